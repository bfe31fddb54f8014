"""A GM and two players play at random over bad lines. Every change must count once, and no page may be stale."""

import os
from types import SimpleNamespace

import pytest

from campaigns.models import Note
from tests.browser.chaos.evening import Evening
from tests.browser.chaos.ledger import Ledger
from tests.browser.chaos.people import DESKTOP, PHONE, Person
from tests.browser.conftest import LAN_NAME
from tests.support import cast

LONG_SEEDS = [int(seed) for seed in os.environ.get("CHAOS_SEEDS", "1 2 3 4 5 6 7 8").split()]


@pytest.fixture
def heroes(gm, owner, teammate):
    heroes = [cast.make(owner), cast.make(teammate, name="Wren", playbook="fast")]
    for hero in heroes:
        # HP stays far from both ends, where the order of two taps would matter.
        cast.act(gm, hero, "numbers", adjustments={"max_hp": 200})
        cast.act(gm, hero, "heal", amount=-100)
    return heroes


@pytest.fixture
def places(gm, owner, teammate):
    made = cast.do(owner, "add_note", title="Clues", text="The door is red.\nAnna has the key.", shared=True)
    for seat in (owner, teammate):
        cast.do(seat, "add_thread", text=f"{seat.name} owes a favour")
    return SimpleNamespace(note=Note.objects.get(pk=made.data["note"]).url, threads=f"{gm.campaign.url}threads")


@pytest.fixture
def people(chromium, server, gm, owner, teammate, heroes, places):
    note, threads = places.note, places.threads
    olives, theos = (f"/ch/{hero}/" for hero in heroes)
    table, journal, party = (gm.campaign.url + page for page in ("", "journal", "party"))
    people = [
        Person(chromium, server, gm, [olives, olives, theos, note, note, threads, threads, table, journal], DESKTOP),
        Person(chromium, server, owner, [olives, olives, olives, note, note, threads, party], PHONE, host=LAN_NAME),
        Person(chromium, server, teammate, [note, note, theos, theos, threads], DESKTOP),
    ]
    for person in people:
        person.others = [other for other in people if other is not person]
    yield people
    for person in people:
        person.leave()


@pytest.fixture
def evening(people, gm, heroes):
    return Evening(people, Ledger(gm, heroes))


def test_a_short_evening_on_bad_lines(evening, people, places):
    gm, olive, theo = people
    with evening.told():
        # Chance could leave out the faults that matter most, so the evening begins with them.
        olive.line.planned["POST"].extend([("reply lost", 0), ("repeated", 0), ("copy comes late", 0)])
        evening.uses(olive, "tap", "tap", "text", "sheet drawer", "close", "dice drawer", "dice", "close", "tab")
        evening.uses(gm, "stat", "roll", "close", "old roll", "close", "undo")
        evening.uses(theo, "new thread", "editor", "text", "save thread", "editor", "delete thread", at=places.threads)
        for person in (gm, theo):
            evening.uses(person, "editor", at=places.note)
        evening.play(seed=0, length=50)
    assert evening.faults_met.keys() >= {"reply lost", "repeated", "copy comes late"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", LONG_SEEDS)
def test_a_long_evening_on_bad_lines(evening, seed):
    with evening.told():
        evening.play(seed, length=300)
    assert evening.ledger.words and evening.ledger.taps and evening.faults_met, "Nothing was tried."
