"""Dungeon World's classes, levels, gear and common moves, and that nothing but its pack knows of it."""

import re
from collections import Counter
from pathlib import Path

import pytest

from rules.common.refusal import Refusal
from tests.rules.book.verbs import MISS, STRONG, WEAK, comes, lines, roll
from tests.rules.dw.verbs import (
    AID,
    BLESS,
    CURE,
    DEFY,
    HACK,
    LORE,
    SCORES,
    VOLLEY,
    adventurer,
    ally_of,
    bonus,
    carry,
    offered,
    prepare,
    rolled,
    stats,
    used,
    wound,
)  # fmt: skip
from tests.support.playtest import Party, book

# Base HP, load, damage die; starting moves, moves of levels 2–5 and 6–10, races.
CLASSES = {
    "bard": (6, 9, 6, 4, 10, 10, 2),
    "cleric": (8, 10, 6, 5, 11, 10, 2),
    "druid": (6, 6, 6, 5, 10, 9, 3),
    "fighter": (10, 12, 10, 3, 10, 9, 4),
    "paladin": (10, 12, 10, 4, 10, 10, 1),
    "ranger": (8, 11, 8, 4, 11, 9, 2),
    "thief": (6, 9, 8, 5, 9, 9, 2),
    "wizard": (4, 7, 4, 5, 10, 10, 2),
}


@pytest.mark.parametrize(("playbook", "numbers"), CLASSES.items())
def test_a_class(playbook, numbers):
    hp, load, die, starting, lower, upper, races = numbers
    hero = adventurer(playbook)
    assert (hero.sheet.max_hp, hero.sheet.max_load, len(hero.sheet.moves)) == (hp + 13, load + 2, starting)
    assert rolled(hero, HACK, WEAK) == f"deals+{die}"
    assert Counter(move.min_level for move in book("dw").by_path[f"dw/{playbook}"]) == {1: starting, 2: lower, 6: upper}
    assert len({one.move for one in hero.sheet.playbook.backgrounds}) == races
    assert hero.sheet.picks.open_slots == []


def test_each_debility_lowers_one_modifier_and_no_hp():
    pairs = {"weak": "str", "shaky": "dex", "sick": "con", "stunned": "int", "confused": "wis", "scarred": "cha"}
    for name, stat in pairs.items():
        hero = adventurer("bard")
        hero.act("debility", name=name, marked=True)
        assert ([one for one in SCORES if bonus(hero, DEFY, stat=one) == -1], hero.sheet.max_hp) == ([stat], 19)


def test_a_fighters_starting_gear():
    hero = adventurer("fighter", gear=["scale-armor", "shield", "coins"])
    assert (hero.sheet.armor, hero.sheet.load, hero.sheet.coin) == (3, 1 + 2 + 3 + 2, 22)
    hero.act("kit", option="chainmail")
    hero.act("kit", option="chainmail")
    hero.act("kit", option="coins", chosen=False)
    assert [gear.name for _, gear in hero.sheet.gear] == ["Dungeon rations", "Shield", "Chainmail", "Adventuring gear"]
    assert (hero.sheet.coin, "Starting gear" in [gap.message for gap in hero.sheet.gaps()]) == (0, True)
    hero.act("playbook", playbook="thief")
    assert ([gear.name for _, gear in hero.sheet.gear], hero.sheet.coin) == (["Dungeon rations", "Leather armor"], 10)


def test_a_hundred_coins_weigh_1_and_can_encumber():
    hero = adventurer("wizard")
    hero.act("hold", id="dw-coin", amount=799)
    assert (hero.sheet.load, hero.sheet.max_load, bonus(hero, DEFY)) == (9, 9, 0)
    hero.act("hold", id="dw-coin", amount=1)
    assert bonus(hero, DEFY) == -1


def test_a_bow_spends_the_arrows_and_a_thrown_weapon_spends_nothing():
    hero = adventurer("ranger", gear=["short-sword"])
    assert rolled(hero, VOLLEY, WEAK, "shot after shot") == "deals+8 ammo-1"
    thrower = adventurer("druid", gear=["spear"])
    assert len(roll(thrower, VOLLEY, WEAK).outcomes[0].options) == 2


def test_a_weapon_adds_to_the_die_with_a_roll_or_without():
    hero = adventurer("paladin", "dw/fighter/merciless", gear=["halberd"])
    assert rolled(hero, HACK, STRONG, "Hit harder") == f"deals+{10 + 1 + 6 + 4}"
    assert used(hero, "Hack and Slash: Just deal") == f"deals+{10 + 1 + 4}"
    assert stats(adventurer("thief", gear=["rapier"]), HACK) == {"str", "dex"}


def test_camp_costs_a_ration_and_heals_half():
    hero = adventurer("fighter")
    wound(hero)
    assert used(hero, "Eat and sleep") == "uses-1 hp+12"
    hero.act("drop_gear", key=hero.sheet.gear[0][0])
    assert used(hero, "Eat and sleep") == "hp+8 todo+1"


def test_dungeon_gear():
    hero = adventurer("fighter")
    wound(hero, ally_of(hero))
    carry(hero, "bandages", "poultices-and-herbs", "healing-potion", "bag-of-books", "halfling-pipeleaf")
    assert used(hero, "Bind their") == "uses-1 ally:hp+4"
    assert used(hero, "Dress the") == "uses-1 ally:hp+7"
    assert used(hero, "Drink to heal") == "hp+10 gear-1 moves-1"
    assert used(hero, "Share a pipe") == "uses-2 forward+1"
    assert rolled(hero, LORE, STRONG, on=["right book"]) == "uses-1"


def test_aid_adds_bonds_and_gives_plus_1_or_minus_2():
    hero = adventurer("bard")
    assert bonus(hero, AID, "A bond", "A bond") == 2
    assert (rolled(hero, AID, STRONG, "You help"), rolled(hero, AID, WEAK, "hinder")) == (
        "ally:forward+1",
        "ally:forward-2",
    )


def test_carousing_costs_100_and_100_for_each_plus_1():
    hero = adventurer("bard")
    hero.act("hold", id="dw-coin", amount=350)
    assert rolled(hero, "dw/special/carouse", MISS - 2, on=["further 100"] * 2) == "dw-coin-300 xp+1"
    with pytest.raises(Refusal, match="100 Coin"):
        roll(hero, "dw/special/carouse", STRONG)


def test_a_bond_is_resolved_at_the_end_of_a_session():
    hero = adventurer("bard")
    hero.act("add_line", list="dw-bonds", text="Mara")
    comes(hero, "session_end")
    assert used(hero, "Resolve a bond") == "xp+1 dw-bonds-1 dw-resolved-bonds+1"
    assert lines(hero, "dw-resolved-bonds") == ["Mara"]


def test_with_no_bond_written_the_question_says_so():
    hero = adventurer("bard")
    comes(hero, "session_end")
    (step,) = (key for key, words in hero.steps().items() if "Resolve a bond" in words)
    (ask,) = hero.game.actions["use"](step=step).preview(hero.edit()).asks
    assert ask.label.startswith("Nothing is written under Bonds.")


def level_up(hero, *moves, score="wis"):
    hero.act("xp", amount=hero.sheet.state.level + 7)
    hero.act("level_up", score=score, moves=[f"dw/{move}" for move in moves])
    assert hero.sheet.state.xp == 0


def test_a_level_brings_one_move_of_your_own_class():
    hero = adventurer("fighter")
    level_up(hero, "fighter/merciless", score="con")
    assert (hero.pending, hero.sheet.hp, hero.sheet.max_hp) == ([], 24, 24)
    level_up(hero, "thief/underdog")
    level_up(hero, "fighter/bloodthirsty")
    assert [held.problem[:13] for held in hero.sheet.moves.values() if held.pending] == [
        "It is another",
        "Needs level 6",
    ]


def test_a_move_that_replaces_another_needs_it_and_takes_its_place():
    hero = adventurer("fighter", level=6)
    hero.act("take_move", move="dw/fighter/steel-hide")
    assert hero.sheet.moves["dw/fighter/steel-hide"].problem == "Needs Iron Hide, which it replaces"
    hero.act("take_move", move="dw/fighter/iron-hide")
    assert (hero.pending, hero.sheet.armor, len(hero.sheet.picks.open_slots)) == ([], 2, 3)
    with pytest.raises(Refusal, match="replaced"):
        hero.act("take_move", move="dw/fighter/iron-hide")
    hero.act("drop_move", move="dw/fighter/steel-hide")
    assert hero.sheet.armor == 1


def test_multiclassing_is_a_level_lower_and_keeps_requirements():
    assert "dw/thief/underdog" not in offered(adventurer("fighter", "multiclass-dabbler", level=2))
    assert "dw/thief/underdog" in offered(adventurer("fighter", "multiclass-dabbler", level=3))
    assert "dw/thief/evasion" not in offered(adventurer("fighter", "multiclass-dabbler", level=6))
    assert adventurer("fighter", "multiclass-dabbler", "dw/cleric/anointed", level=7).pending == ["Anointed"]


def test_ajax_takes_the_clerics_spells_at_level_3():
    ajax = adventurer("fighter", level=2)
    level_up(ajax, "fighter/multiclass-dabbler", "cleric/cast-a-spell")
    assert ajax.pending == [] and {"Commune", "Cast a Spell"} <= ajax.move_names
    assert (prepare(ajax, CURE, BLESS), prepare(ajax, CURE, CURE, BLESS)) == ("", "todo+1")
    level_up(ajax)
    assert (prepare(ajax, CURE, CURE, BLESS), prepare(ajax, "dw/cleric/darkness")) == ("", "todo+1")


def test_casting_starts_at_level_1_even_after_another_move_of_that_class():
    hero = adventurer("bard")
    level_up(hero, "bard/multiclass-dabbler", "cleric/turn-undead")
    level_up(hero, "bard/multiclass-initiate", "cleric/commune")
    assert (hero.pending, prepare(hero, CURE, BLESS), prepare(hero, CURE, CURE, BLESS)) == ([], "", "todo+1")


def test_the_example_of_missing_gear_comes_from_a_choice_that_is_still_open():
    hero = adventurer("cleric", gear=["shield", "staff"])
    assert [gap.example for gap in hero.sheet.gaps() if gap.code == "gear"] == ["Adventuring gear and rations"]


def test_changing_class_at_the_top_keeps_race_and_hp():
    hero = adventurer("fighter", level=10, background="elf")
    hero.act("playbook", playbook="wizard")
    assert (hero.sheet.max_hp, {"Elf Wizard", "Spellbook"} <= hero.move_names) == (23, True)


def test_a_game_without_talents_refuses_one():
    with pytest.raises(Refusal, match="no choice of"):
        Party("dw").make(playbook="bard", talents=["Juggling"])


def test_only_its_pack_and_the_tests_name_its_id():
    """The importers may too, and the manual may point at the pack."""
    root = Path(__file__).parents[3]
    folders = (
        "rules",
        "campaigns",
        "characters",
        "table",
        "exchange",
        "umfsite",
        "templates",
        "static",
        "bench",
        "scripts",
    )
    kinds = ("", ".py", ".html", ".js", ".css", ".yaml", ".typ")
    files = [one for folder in folders for one in (root / folder).rglob("*") if one.is_file() and one.suffix in kinds]
    assert len(files) > 500
    its_id = re.compile(rb"(?<![a-zA-Z0-9])dw(?![a-zA-Z0-9])")
    assert its_id.search((root / "fixtures/dw/game.yaml").read_bytes())
    ours = (one for one in files if not {"importers", "vendor"} & set(one.relative_to(root).parts))
    assert [one for one in ours if its_id.search(one.read_bytes())] == []
