"""Paper holds all that a table needs from it, with no page wasted."""

import pytest

from campaigns.models import Mission
from rules import library
from tests.exchange.archive.tables import brew
from tests.exchange.exporters.paper.pdf_text import POINTS, Printed, squeezed
from tests.support import sheets
from tests.support.cast import do

# Typesetting is slow, and the same on either database.
pytestmark = [pytest.mark.extended, pytest.mark.sqlite]

# What the running head and foot come to, and a little more.
LEAST_LETTERS = 330


def blank(client, playbook, size="letter"):
    return Printed(client.get(f"/rules/umf/playbook.pdf?playbook={playbook}&size={size}"))


def empty_pages(printed):
    return [at for at, page in enumerate(printed.pages) if len(squeezed(page.extract_text())) < LEAST_LETTERS]


def test_the_genius_has_no_empty_page_on_letter_and_a_line_for_what_is_written_in(client, db):
    printed = blank(client, "genius")
    assert empty_pages(printed) == []
    rules = library.catalogue("umf")
    own = [move for move in rules.moves.values() if not rules.is_borrowed(move.id)]
    moves = [move for move in own if printed.shows(move.text[-30:] or "?!")]
    asked = [choice.label for move in moves for choice in move.choices if choice.kind == "text"]
    assert asked and not printed.lacks(*(f"Fill in: {label}" for label in asked))


@pytest.mark.slow
@pytest.mark.parametrize("size", POINTS)
def test_no_blank_playbook_has_an_empty_page(client, db, size):
    playbooks = library.catalogue("umf").playbooks
    assert {key: pages for key in playbooks if (pages := empty_pages(blank(client, key, size)))} == {}


def test_a_homebrew_playbook_prints_its_own_moves(gm, gm_client):
    brew(
        gm,
        paths=[{"id": "homebrew/night", "name": "Night Work", "kind": "mortal"}],
        moves=[
            {"id": "homebrew/night/owl", "name": "Owl Eyes", "text": "You see by starlight."},
            {"id": "homebrew/night/keys", "name": "Ring of Keys", "text": "One of them always fits."},
        ],
        playbooks=[
            {
                "id": "porter",
                "name": "Porter",
                "signature": "homebrew/night/owl",
                "backgrounds": [{"id": "hotel", "name": "Hotel", "move": "homebrew/night/keys"}],
            }
        ],
    )
    printed = Printed(gm_client.get(f"{gm.campaign.url}playbook.pdf?playbook=porter"))
    assert not printed.lacks("You see by starlight", "One of them always fits")


def test_the_sheet_and_the_handout_say_how_damage_is_worked_out(owner, owner_client):
    for address in (f"/ch/{sheets.hero_north(owner)}/sheet.pdf", "/rules/umf/moves.pdf"):
        assert not Printed(owner_client.get(address)).lacks("the lower of your two kept dice, and add the stat")


def test_the_brief_has_the_premise_and_the_gms_notes(gm, gm_client):
    do(gm, "add_mission", kind="frame", name="Night Court")
    do(gm, "add_mission", name="The Ferry")
    for mission, text in zip(Mission.objects.order_by("created"), ("You all owe", "It sank"), strict=True):
        do(gm, "edit_mission", mission=mission.id, text=f"{text}, **twice**.")
    do(gm, "add_person", name="Otto", in_scene=True, notes="Speaks in a whisper")
    printed = Printed(gm_client.get(f"{gm.campaign.url}brief.pdf"))
    assert not printed.lacks("Night Court", "You all owe, twice", "It sank, twice", "Speaks in a whisper")


def test_a_countdown_stays_on_one_page_with_its_heading(gm, gm_client):
    for number in range(12):
        do(gm, "add_mission", kind="countdown", name=f"Clock {number}x", steps=7)
    printed = Printed(gm_client.get(f"{gm.campaign.url}brief.pdf"))
    pages = [squeezed(page.extract_text()) for page in printed.pages]
    assert len(pages) > 1
    for page in pages:
        assert page.count("clock") == page.count("step1") == page.count("step7")
