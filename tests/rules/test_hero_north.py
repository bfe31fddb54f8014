"""The book's own example character."""

import pytest

from tests.support.playtest import Party


@pytest.fixture
def hero():
    moves = ("Tough-Minded", "Object Reading", "Poltergeist")
    return Party().make(*moves, background="law-enforcement", gear=["field-kit", "shotgun"], talents=["Risky Parkour"])


def test_she_builds_with_her_sheets_numbers(hero):
    sheet = hero.sheet
    assert (sheet.max_hp, sheet.load, sheet.max_load, sheet.armor, sheet.xp_to_level) == (17, 5, 9, 0, 8)
    assert hero.move_names == {
        "Tough-Minded",
        "Object Reading",
        "Poltergeist",
        "Deep Wisdom",
        "Investigative Specialist",
    }


def test_her_one_warning_is_the_gated_move(hero):
    assert hero.pending == ["Tough-Minded"]
    assert [flag.code for flag in hero.sheet.warnings()] == ["pending_move"]


def test_a_shotgun_volley_with_everything_switched_on(hero):
    hero.act("forward", amount=1)
    tray = hero.roll("Volley", 4, 1, 3, signature=True, on=["Parkour", "forward"], pick=["shot after shot"])
    assert (tray.total, tray.band, tray.damage.amount) == (9, "weak", 3)
    assert [die.kept for die in tray.dice] == [True, False, True]
    assert [owed.kind for owed in hero.report.owed] == ["complication"]
    assert hero.sheet.forward == 0
    assert [gear.ammo for _, gear in hero.sheet.gear if gear.name == "Shotgun"] == [1]
