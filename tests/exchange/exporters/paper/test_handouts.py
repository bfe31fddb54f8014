"""Blank playbooks, the basic moves and the GM's brief."""

import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from tests.exchange.exporters.paper.pdf_text import POINTS, Printed
from tests.support import sheets
from tests.support.cast import do

# Typesetting is slow, and the same on either database.
pytestmark = [pytest.mark.extended, pytest.mark.sqlite]
# The colours of the two drawings in static/img.
HILLS, SKYLINE = (0x9C, 0xC0, 0xA4), (0x8C, 0xA0, 0xD0)


def test_a_blank_playbook_needs_no_seat(client, db):
    printed = Printed(client.get("/rules/umf/playbook.pdf?playbook=dedicated&size=letter"))
    assert printed.size == POINTS["letter"] and not printed.strays
    numbers = ("8 + Constitution", "10 + STR", "16, 15, 13, 12, 9, 8", "13–15 is +1")
    assert not printed.lacks(*numbers, "Deep Wisdom", "Law Enforcement", "Shotgun", "Tough-Minded", "A Friend to All")


@pytest.mark.parametrize("size", POINTS)
def test_a_blank_archetype_is_one_page(client, db, size):
    printed = Printed(client.get(f"/rules/kult/playbook.pdf?playbook=revenant&size={size}"))
    assert len(printed.pages) == 1
    assert not printed.lacks("The Revenant", "Composed", "Broken", "Dark Secret", "Advancement: Enlightened")


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("umf", ["2d6", "Defy Danger", "Manifest Power", "Volley", "Assist", "Make Camp", "Last Breath"]),
        ("kult", ["2d10", "Avoid Harm", "Keep it Together", "See Through the Illusion", "Help or Hinder"]),
    ],
)
def test_the_handout_has_the_moves_that_everyone_has(client, db, game, moves):
    printed = Printed(client.get(f"/rules/{game}/moves.pdf"))
    assert not printed.lacks(*moves) and not printed.shows("Poltergeist") and not printed.strays


def test_the_brief_has_the_gms_prep_and_is_the_gms_alone(gm, owner, gm_client, owner_client):
    sheets.hero_north(owner)
    do(gm, "start_session")
    sheets.vampire(owner)
    do(gm, "drop_in_mission", source="umf/the-revelation")
    do(gm, "add_thread", text="A train with no driver", secret=True)
    do(gm, "add_person", name="Otto", in_scene=True, secrets=["He drove it"])
    do(gm, "add_person", name="Bystander Bo")
    address = f"{gm.campaign.url}brief.pdf"
    printed = Printed(gm_client.get(address))
    assert not printed.lacks("Session 1: The Revelation", "Hero North", "HP 17 / 17", "Make rent", "Anna Forth")
    assert not printed.lacks("A train with no driver", "Otto", "He drove it") and not printed.shows("Bystander Bo")
    assert owner_client.get(address).status_code == 403
    do(gm, "end_session", answers=[False] * 3)
    assert not Printed(gm_client.get(address)).lacks("Session 2", "Last time", "Dallas joined the party")


def test_a_kult_brief_has_the_dark_secrets_and_stat_blocks(kult_gm, detective, browser_of):
    do(kult_gm, "add_person", name="The Janitor", in_scene=True, block={"harm_moves": "He stops smiling"})
    printed = Printed(browser_of(kult_gm).get(f"{kult_gm.campaign.url}brief.pdf"))
    assert not printed.lacks("Ingrid Voss", "Shaken", "The cellar door", "Sleepless", "Go back to the house")
    assert not printed.lacks("The Janitor", "He stops smiling")


def test_pages_link_to_what_the_reader_may_print(gm, owner, gm_client, owner_client, client):
    hero, drawer = sheets.hero_north(owner), f"{gm.campaign.url}print"

    def offered(client, path):
        return set(re.findall(r'(\w+)\.pdf\?[^"]*size=letter"', client.get(path).text))

    assert offered(gm_client, drawer) == {"brief", "sheet", "moves", "playbook"}
    assert offered(owner_client, drawer) == {"sheet", "moves", "playbook"}
    assert offered(client, "/rules/kult/") == {"moves", "playbook"}
    assert offered(client, "/rules/umf/playbooks/fast/") == {"playbook"}
    assert all(drawer in owner_client.get(page).text for page in (f"/ch/{hero}/", f"{gm.campaign.url}files"))


def test_an_unknown_game_or_playbook_is_missing(client, db):
    for path in ("chess/moves.pdf", "umf/playbook.pdf", "umf/playbook.pdf?playbook=detective"):
        assert client.get(f"/rules/{path}").status_code == 404


@pytest.mark.parametrize(("game", "has_hills"), [("dw", True), ("kult", False)])
def test_the_head_of_a_page_has_the_games_own_horizon(client, db, game, has_hills):
    drawn = PdfReader(BytesIO(client.get(f"/rules/{game}/moves.pdf").content)).pages[0].get_contents().operations
    fills = {tuple(round(part * 255) for part in parts) for parts, name in drawn if name == b"scn"}
    assert (HILLS in fills, SKYLINE in fills) == (has_hills, not has_hills)
