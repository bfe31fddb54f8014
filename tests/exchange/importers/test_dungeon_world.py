"""Foundry's Dungeon World characters in a campaign of that game. The numbers are the book's."""

import pytest

from campaigns.changes.perform import perform
from campaigns.homebrew import rules_of
from exchange.importers.actions import one_from_foundry
from tests.exchange.importers.files import as_file, item
from tests.support import cast


@pytest.fixture
def gm(db):
    return cast.gm("dw")


def imported(gm, playbook, race, level, *items):
    scores = {"str": 16, "dex": 13, "con": 15, "int": 12, "wis": 9, "cha": 8}
    system = {
        "abilities": {key: {"value": value, "debility": key == "dex"} for key, value in scores.items()},
        "attributes": {"level": {"value": level}, "coin": {"value": 31}},
        "details": {"class": playbook, "race": {"value": race}, "alignment": {"value": "Good"}},
    }
    action, _ = one_from_foundry(gm, as_file({"name": "Ash", "type": "character", "system": system, "items": items}))
    sheet = cast.sheet_of(gm, perform(gm, action).subject_id)
    gm.campaign.refresh_from_db()
    assert rules_of(gm.campaign).packs[1:] == (), "Nothing should have needed homebrew."
    assert [key for key, held in sheet.moves.items() if held.pending] == []
    return sheet


def moves(*names):
    return [item("move", name) for name in names]


def test_a_fighter_has_the_class_its_moves_and_their_sums(gm):
    own = moves("Hack & Slash", "Defy Danger (STR)", "Bend Bars, Lift Gates", "Merciless", "Steel Hide")
    sheet = imported(gm, "The Fighter", "Dwarf", 6, *own, item("bond", "Ilse owes me her life"))
    assert (sheet.state.playbook, sheet.state.background, sheet.state.details) == (
        "fighter",
        "dwarf",
        {"alignment": "Good"},
    )
    assert {"dw/fighter/merciless", "dw/fighter/steel-hide", "dw/fighter/armored"} <= sheet.moves.keys()
    assert (sheet.max_hp, sheet.max_load, sheet.armor, sheet.damage_die, sheet.coin) == (25, 14, 2, 10, 31)
    assert list(sheet.state.debilities) == ["shaky"]
    assert [line.text for _, line in sheet.lines("dw-bonds")] == ["Ilse owes me her life"]


def test_a_wizard_casts_as_a_wizard_and_keeps_the_spellbook(gm):
    spells = [item("spell", "Magic Missile", prepared=True), item("spell", "Alarm", prepared=False)]
    sheet = imported(gm, "The Wizard", "Human", 1, *moves("Cast a Spell", "Spellbook"), *spells)
    assert "dw/wizard/cast-a-spell" in sheet.moves and "dw/cleric/cast-a-spell" not in sheet.moves
    chosen = {key.partition(":")[0]: ids for key, ids in sheet.state.choices.items()}
    assert chosen == {
        "dw/wizard/spellbook": ["dw/wizard/magic-missile", "dw/wizard/alarm"],
        "dw/wizard/prepare-spells": ["dw/wizard/magic-missile"],
    }


def test_a_move_that_the_compendium_misspells_is_still_the_druids(gm):
    sheet = imported(gm, "The Druid", "Elf", 6, *moves("Doppleganger's Dance"))
    assert [key.rpartition("/")[0] for key in sheet.state.moves] == ["dw/druid"]
