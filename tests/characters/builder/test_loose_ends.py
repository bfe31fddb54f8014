"""What the sheet says of a character who went straight to play, and other small words on it."""

import re

from campaigns.changes.perform import perform
from characters.sheet.tie_actions import AddWish
from rules.engine.building.move_choices import questions
from tests.characters.builder.conftest import make, words
from tests.rules.book.verbs import pc, toggles
from tests.support.cast import act, sheet_of
from tests.support.playtest import book, move_id


def loose_ends(client, character):
    return re.search(r'<section id="loose-ends".*?</section>', client.get(f"/ch/{character}/").text, re.DOTALL)[0]


def test_play_now_lists_the_missing_ties_until_they_are_written(owner, owner_client):
    hero = make(owner, ready=True)
    assert all(gap in loose_ends(owner_client, hero) for gap in ("A dread", "A desire", "An entanglement"))
    perform(owner, AddWish(character=hero, kind="dread", text="The dark"))
    assert "A dread" not in loose_ends(owner_client, hero)


def test_the_sheet_says_how_damage_is_worked_out(owner, owner_client):
    plain, harder = make(owner, ready=True), make(owner, ready=True, edge="damage")
    assert "Your damage The lower kept die + the stat you rolled Add" in words(owner_client.get(f"/ch/{plain}/"))
    assert "Your damage The lower kept die + the stat you rolled + 1" in words(owner_client.get(f"/ch/{harder}/"))


def test_a_level_says_when_its_pick_is_already_spent(owner, owner_client):
    hero = make(owner, "Stoic", "Tactician", "Evasive", ready=True)
    act(owner, hero, "xp", amount=8)
    assert "This level's pick pays for Evasive" in words(owner_client.get(f"/ch/{hero}/level-up"))


def test_a_look_keeps_the_capitals_of_a_name(owner):
    hero = make(owner)
    act(owner, hero, "describe", details={"eyes": "Haunted", "hair": "Grey", "clothing": "NYPD", "body": "Petite"})
    assert sheet_of(owner, hero).look == "Haunted eyes, grey hair, NYPD clothing, petite"


def test_a_choice_that_isnt_made_leaves_a_blank():
    assert "Known as …" in toggles(pc("Reputation").preview("Defy Danger"))


def test_two_spells_of_one_name_can_be_told_apart():
    hero = pc("Scar Collector", choices={"Scar Collector": {"power": "spell"}})
    (spell,) = (q for q in questions(hero.sheet, book().move(move_id("Scar Collector"))) if q.choice.id == "spell")
    assert {"Light, cleric (0)", "Light, wizard (0)"} <= set(spell.options.values())
    assert len(set(spell.options.values())) == len(spell.options)
