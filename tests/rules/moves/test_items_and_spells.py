"""Magic items and hirelings, and the spells with a sum. The spells' numbers are Dungeon World's."""

import pytest

from tests.rules.book.verbs import MISS, STRONG, WEAK, modifier, roll
from tests.rules.moves.verbs import DEFY, HACK, after, ally_of, each_result, player, rolled, row, struck, used

WAND, ORDER = "Magic Wand", "Order Hirelings"
MISSILE = {WAND: {"spell": "umf/wizard/magic-missile"}}

test_each_result = each_result(
    row(WAND, "", "dazed+1 deals+8", "dazed+1 deals+8", "dazed+1", choices=MISSILE),
    row(ORDER, ""),
)


def carrying(item, **build):
    return player(gear=[f"umf/gear/{item}"], **build)


@pytest.mark.parametrize(("own", "adds"), [("minus-1", -1), ("zero", 0), ("plus-1", 1), ("plus-2", 2), ("plus-3", 3)])
def test_magic_wand_rolls_its_own_modifier_whatever_your_debilities(own, adds):
    hero = player(WAND, marked=["dazed"], choices={WAND: {"modifier": own}})
    assert modifier(hero, WAND) == adds


def test_magic_wand_pays_a_casters_cost_until_you_prepare():
    hero = player(WAND, choices={WAND: {"spell": "umf/cleric/cause-fear"}})
    assert rolled(hero, WAND, WEAK, "−1") == "dazed+1 ongoing-1 spells+1"
    assert modifier(hero, WAND) == -2
    assert rolled(hero, WAND, WEAK, "out of reach", mark="weakened") == "weakened+1 wand-spell-lost+1 spells+1"
    assert used(hero, "hour to prepare") == "ongoing+1 wand-spell-lost-1"


def test_magic_wand_stays_drained_after_a_rest_and_the_gm_is_told():
    hero = player(WAND, marked=["weakened", "miserable"], choices=MISSILE)
    assert rolled(hero, WAND, MISS) == "dazed+1 wand-drained+1 xp+1"
    hero.use("few days")
    assert rolled(hero, WAND, STRONG) == "dazed+1 deals+8 todo+1"


def test_healing_shot_heals_another_a_d8():
    assert used(carrying("healing-shot", hurt=9), "Down the shot") == "ally:hp+8 gear-1 uses-1 moves-1"


def test_contingency_ring_casts_with_no_roll():
    hero = carrying("contingency-ring", hurt=9)
    hero.act("choose", move="Contingency Ring", choices={"spell": "umf/cleric/cure-light-wounds"})
    assert used(hero, "trigger comes", target=hero.id) == "hp+8 uses-1"


def test_tyrfing_curses_each_wielder_once():
    hero = carrying("tyrfing")
    assert used(hero, "first time") == "gm:tyrfing+3 tyrfing-drawn+1"
    assert not [words for words in hero.steps().values() if "first time" in words]


def test_aegis_guards_only_while_it_is_carried():
    hero = carrying("aegis", states=["aegis-shield"])
    assert struck(hero, 5) == "hp-3"
    hero.act("carry_gear", key=hero.sheet.gear[-1][0], carried=False)
    assert struck(hero, 5) == "hp-5"


def test_caliburns_scabbard_sharpens_no_bullet():
    hero = carrying("caliburns-scabbard")
    assert roll(hero, HACK, WEAK, on=["scabbard's blade"]).damage.piercing == 1
    assert not [one for one in roll(hero, "Volley", WEAK).toggles if "scabbard" in one.reason]


def test_the_book_of_night_without_moon_adds_1_to_the_roll_and_not_the_damage():
    tray = carrying("the-book-of-night-without-moon").roll(HACK, 3, 4, on=["Against demons"])
    assert (tray.total, tray.damage.amount) == (7, 2)


def test_order_hirelings_follows_how_they_are_treated():
    hero = player("Ivory Tower")
    assert [used(hero, words) for words in ("were kind", "disrespect")] == ["forward+1", "forward-1"]


def test_order_hirelings_uses_each_skill_at_its_rank():
    hero = player("Ivory Tower", hurt=9)
    assert used(hero, "use a skill", "priest tends", number=2) == "ally:hp+2"
    assert used(hero, "use a skill", "warrior", number=2) == "deals+2"
    trap = "forward+2 hireling-armor+2 ally:forward+2 ally:hireling-armor+2"
    assert used(hero, "use a skill", "burglar", number=2) == trap
    assert struck(ally_of(hero), 3) == "hp-1 hireling-armor-2"


def caster(spell):
    """A dragon, who pays 1 hold and no HP. Both characters have lost 30 HP."""
    hero = player("Fire-Breathing Lizard", "Always a Price", choices={"Always a Price": {"spells": f"umf/{spell}"}})
    for one in hero.party.members:
        one.act("numbers", adjustments={"max_hp": 20})
        one.act("heal", amount=-30)
    return hero


@pytest.mark.parametrize(
    ("spell", "change"),
    [
        ("cleric/bless", "ally:ongoing+1 spells+1"),
        ("cleric/cure-light-wounds", "ally:hp+8"),
        ("cleric/magic-weapon", "spells+1"),
        ("cleric/cure-moderate-wounds", "ally:hp+16"),
        ("cleric/revelation", "forward+1"),
        ("cleric/cure-critical-wounds", "ally:hp+24"),
        ("cleric/trap-soul", "ongoing+1"),
        ("cleric/heal", "ally:hp+30"),
        ("cleric/harm", "deals+16 hp-6"),
        ("wizard/magic-missile", "deals+8"),
        ("wizard/fireball", "deals+12"),
        ("wizard/mirror-image", "mirror-image+1"),
        ("wizard/soul-gem", "ongoing+1"),
        ("wizard/dominate", "domination+4 spells+1"),
    ],
)
def test_each_spell(spell, change):
    assert used(caster(spell), "Pay the price", target="ally") == f"dragon-1 {change}"


@pytest.mark.parametrize(
    ("spell", "words"),
    [
        ("wizard/sleep", "Enemies who fall asleep: 4."),
        ("wizard/summon-monster", "Traits to choose for it: 6."),
        ("cleric/animate-dead", "Traits to choose for it: 4."),
    ],
)
def test_a_spell_rolls_how_many(spell, words):
    assert words in caster(spell).use("Pay the price", dice=[100]).said


def test_the_last_point_of_a_domination_says_that_it_is_over():
    hero = caster("wizard/dominate")
    hero.use("Pay the price", dice=[2])
    assert ["Dominate is over" in " ".join(hero.use("takes damage").said) for _ in range(2)] == [False, True]


def test_a_mirror_image_takes_one_attack_on_a_4_to_6():
    hero = caster("wizard/mirror-image")
    hero.use("Pay the price")
    assert struck(hero, 1, dice=[6]) == "hp-1"
    assert [struck(hero, 1, "your double", dice=[face]) for face in (3, 4)] == ["hp-1", "mirror-image-1"]


@pytest.mark.parametrize("spell", ["wizard/invisibility", "wizard/dominate"])
def test_a_spell_that_bars_casting_warns_while_it_lasts(spell):
    hero = caster(spell)
    hero.act("take_move", move="Shape Magic")
    hero.use("Pay the price")
    assert len(hero.preview("Shape Magic").warnings) == 1
    hero.act("drop_spell", key=next(iter(hero.sheet.state.casting)))
    assert hero.preview("Shape Magic").warnings == []


def test_ending_a_blessing_ends_its_bonus_for_that_ally_alone():
    hero = caster("cleric/bless")
    for target in ("ally", "ally", hero.id):
        hero.use("Pay the price", answer={"target": target})
    left = []
    for key, _ in sorted(hero.sheet.state.casting.items(), key=lambda pair: pair[1].order):
        hero.act("drop_spell", key=key)
        left.append([modifier(one, DEFY, stat="dex") for one in hero.party.members])
    assert left == [[1, 1], [1, 0], [0, 0]]


def test_a_blessing_can_be_ended_after_the_fight_or_after_its_target_has_left():
    hero = caster("cleric/bless")
    hero.use("Pay the price", answer={"target": "ally"})
    assert after(ally_of(hero), "fight_end") == "ongoing-1"
    hero.party.members.pop()
    hero.act("drop_spell", key=next(iter(hero.sheet.state.casting)))
    assert hero.sheet.state.casting == {}
