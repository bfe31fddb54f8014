"""What a spell does to the sheets. The numbers are Dungeon World's."""

import pytest

from rules.engine.building.move_choices import questions
from tests.rules.book.verbs import MISS, STRONG, WEAK, lines, modifier, pair, pc, roll, toggles
from tests.support.playtest import book

BLESS = "umf/cleric/bless"


def channel(hero, spell, target="", total=STRONG, **fields):
    answer = {"cast": f"umf/cleric/{spell}", "target": target}
    return roll(hero, "Channel Divinity", total, answer=answer, **fields)


@pytest.mark.parametrize(("total", "target", "healed"), [(STRONG, "ally", 5), (MISS, "ally", 0), (STRONG, "npc", 0)])
def test_a_healing_spell_heals_whoever_it_is_cast_on(total, target, healed):
    hero, ally = pair("Channel Divinity")
    ally.act("heal", amount=-10)
    channel(hero, "cure-light-wounds", target, total, dice=[5])
    assert (ally.sheet.max_hp - ally.sheet.hp, hero.sheet.hp) == (10 - healed, 14)


def test_healing_that_names_nobody_is_only_rolled():
    hero = pc("Channel Divinity")
    channel(hero, "cure-light-wounds", dice=[5])
    assert (hero.sheet.hp, "It heals 5." in hero.report.said) == (14, True)


def dragon(*spells, more=()):
    return pair("Fire-Breathing Lizard", "Always a Price", *more, choices={"Always a Price": {"spells": list(spells)}})


def test_a_button_that_casts_heals_too():
    hero, ally = dragon("umf/cleric/heal", BLESS)
    ally.act("numbers", adjustments={"max_hp": 20})
    ally.act("heal", amount=-30)
    hero.use("Pay the price", answer={"cast": "umf/cleric/heal", "target": "ally"})
    assert ally.sheet.max_hp - ally.sheet.hp == 30 - 17


def test_harm_hurts_its_caster_as_well():
    hero, _ = dragon("umf/cleric/harm")
    report = hero.use("Pay the price", dice=[8, 7, 4])
    assert (report.data["damage"], hero.sheet.hp) == ({"amount": 15, "piercing": 0, "ignores_armor": True}, 13)


def test_bless_gives_1_ongoing_until_the_fight_ends():
    hero, ally = pair("Channel Divinity")
    before = modifier(ally, "Volley")
    channel(hero, "bless", "ally")
    assert modifier(ally, "Volley") == before + 1
    ally.act("time", event="fight_end")
    assert modifier(ally, "Volley") == before


def test_magic_weapon_adds_a_d4_until_it_is_ended():
    hero = pc("Channel Divinity")
    channel(hero, "magic-weapon")
    assert roll(hero, "Volley", STRONG, on=["enchanted"], dice=[2]).damage.amount == 3 + 2
    hero.act("drop_spell", key=next(iter(hero.sheet.state.casting)))
    assert "enchanted" not in toggles(roll(hero, "Volley", STRONG))


def test_revelation_gives_1_forward():
    hero = pc("Channel Divinity")
    channel(hero, "revelation")
    assert hero.sheet.forward == 1


def test_a_dragons_ongoing_spell_lowers_maximum_hold_instead_of_casting():
    hero, _ = dragon(BLESS, more=["Channel Divinity"])
    hero.use("Pay the price")
    assert (hero.sheet.cap("dragon"), modifier(hero, "Channel Divinity")) == (2, 2)
    channel(hero, "darkness")
    assert (hero.sheet.cap("dragon"), modifier(hero, "Channel Divinity")) == (2, 1)


def test_a_spell_stored_without_its_caster_still_lowers_a_dragons_hold():
    hero, _ = dragon(BLESS)
    stored = {"a": {"order": 1, "name": "Bless", "level": 1, "ongoing": False, "penalty": True}}
    hero.stored["casting"] = stored
    hero.act("xp", amount=1)
    assert (hero.sheet.cap("dragon"), hero.stored["casting"]) == (2, stored)


def test_shape_magic_offers_a_written_in_spell_and_needs_none():
    hero = pc("Shape Magic")
    assert hero.preview("Shape Magic").asks == []
    hero.act("write_spell", name="Witchlight", level=1, ongoing=True)
    ((key, words),) = hero.preview("Shape Magic").asks[0].options
    roll(hero, "Shape Magic", STRONG)
    assert (words, hero.sheet.state.casting) == ("Witchlight (level 1)", {})
    roll(hero, "Shape Magic", WEAK, answer={"cast": key})
    assert ("Cast Witchlight." in hero.report.said, modifier(hero, "Shape Magic")) == (True, 1 - 1)


@pytest.mark.parametrize(("move", "offered"), [("umf/items/magic-wand", True), ("umf/dragon/always-a-price", False)])
def test_only_the_moves_that_the_book_bars_from_animating_the_dead_are(move, offered):
    spell = questions(pc(level=5).sheet, book().moves[move])[0]
    assert ("umf/cleric/animate-dead" in spell.options) is offered


def weaver(*more):
    return pc("Courted", "Faerie Magic", "Weave Enchantment", *more, level=4, hold={"elan": 3})


def test_a_12_moves_a_flawed_enchantment_to_the_sound_ones():
    hero = weaver()
    for text in ("Sleep", "Frog"):
        roll(hero, "Faerie Magic", WEAK, answer={"record": text})
    roll(hero, "Weave Enchantment", 12, pick=["Move it"], answer={"record": "Frog"})
    assert (lines(hero, "enchantments"), lines(hero, "flawed-enchantments")) == (["Frog"], ["Sleep"])


def test_the_weaving_penalty_ends_with_elan_from_any_move():
    hero = weaver("Fuel")
    roll(hero, "Weave Enchantment", WEAK, pick=["until you next gain elan"])
    roll(hero, "Weave Enchantment", STRONG)
    assert modifier(hero, "Weave Enchantment") == 1 - 1
    roll(hero, "Fuel", WEAK, answer={"pool": "elan"})
    assert modifier(hero, "Weave Enchantment") == 1
