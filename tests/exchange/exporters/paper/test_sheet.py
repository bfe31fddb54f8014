"""The character's sheet, read back from its PDF."""

import io
import re

import pytest
from markupsafe import Markup
from PIL import Image

from campaigns.changes.perform import perform
from campaigns.models import Subject
from characters.models import Character
from characters.sheet.note_actions import WriteNote
from rules.common.markup import inline, markdown
from tests.exchange.exporters.paper.pdf_text import POINTS, Printed
from tests.support import cast, sheets
from tests.support.factories import PortraitFactory
from tests.support.playtest import book

# Typesetting is the same on either database.
pytestmark = pytest.mark.sqlite


def sheet(client, character, size="a4"):
    return Printed(client.get(f"/ch/{character}/sheet.pdf?size={size}"))


def test_a_sheet_has_its_numbers_gear_and_story(owner, program_of):
    hero = sheets.hero_north(owner)
    cast.act(owner, hero, "damage", amount=5)
    printed = Printed(program_of(owner).get(f"/api/v1/characters/{hero}/sheet.pdf"))
    assert printed.size == POINTS["a4"]
    wanted = ("Hero North", "HP 12 / 17", "Load 5 / 9", "WIS +2 16", "Shotgun", "Risky Parkour", "Make rent")
    assert not printed.lacks(*wanted, "They will turn on me once they know", "The gold box was cold")
    assert "Tam H (CC BY 4.0)" in printed.pages[0].extract_text()


@pytest.mark.extended
@pytest.mark.sqlite
@pytest.mark.parametrize("size", POINTS)
def test_25_moves_and_long_notes_are_all_there(gm, owner, owner_client, size):
    elder = sheets.elder_vampire(owner, gm)
    moves = [held.move for held in cast.sheet_of(owner, elder).moves.values()]
    notes = " ".join(f"Night {n} was long." for n in range(700))
    remark = " ".join(f"Debt {n}." for n in range(45))
    perform(owner, WriteNote(character=elder, text=f"{notes}\n{'W' * 400}"))
    cast.act(owner, elder, "choose", move=moves[3].id, note=remark)
    printed = sheet(owner_client, elder, size)
    steps = [step for move in moves if move.roll for step in (move.roll.strong, move.roll.weak, move.roll.miss) if step]
    rules = [*(markdown(move.text) for move in moves), *(inline(step.text) for step in steps)]
    assert len(moves) == 25 and printed.size == POINTS[size] and len(printed.pages) > 4
    assert not printed.lacks(notes, remark, "W" * 400, *(move.name for move in moves), *map(Markup.striptags, rules))
    assert not printed.strays and "W" * 100 not in printed.text


def test_markup_stays_text(owner, owner_client):
    words = ['#panic("no")', '#read("/manage.py")', "<b>bold</b>", "*star*", "$x^2$", "@ref", "]}", "&amp;", "\\n"]
    hero = cast.make(owner, name="#pagebreak() <i>")
    perform(owner, WriteNote(character=hero, text="\n".join(words)))
    text = re.sub(r"[\s\u200b]", "", sheet(owner_client, hero).text)
    assert [word for word in [*words, "#pagebreak()<i>"] if word not in text] == []


@pytest.mark.needs("CJK fonts")
def test_names_in_six_scripts_are_drawn_with_real_glyphs(owner, owner_client):
    names = ["Łukasz Nguyễn", "Ζωή", "Жанна", "李明", "さくら", "김민", "ليلى", "कमल"]
    printed = sheet(owner_client, cast.make(owner, name=" ".join(names)))
    fonts = " ".join(font["/BaseFont"] for font in printed.pages[0]["/Resources"]["/Font"].values())
    assert all(family in fonts for family in ("Lora", "NotoSans-", "CJK", "Arabic"))
    assert set("".join(names)) <= set(printed.text) and printed.lacks("has no font")


@pytest.mark.extended
@pytest.mark.sqlite
def test_a_missing_glyph_is_named(owner, owner_client):
    # A private-use character, which no font is meant to have.
    printed = sheet(owner_client, cast.make(owner, name="Ζωή \U0010fffd"))
    assert not printed.lacks("has no font for them: U+10FFFD. Whoever")


def test_a_portrait_is_printed(owner, owner_client):
    hero, picture = cast.make(owner), io.BytesIO()
    Image.new("RGB", (64, 64), "teal").save(picture, "WEBP")
    PortraitFactory(campaign=owner.campaign, subject=Subject.objects.get(pk=hero), image=picture.getvalue())
    assert [one.image.size for one in sheet(owner_client, hero).pages[0].images] == [(64, 64)]


def test_secrets_are_printed_only_for_their_player_and_the_gm(kult_gm, kult_player, detective, browser_of):
    perform(kult_player, WriteNote(character=detective, private=True, text="I kept the key"))
    secrets = ("The cellar door", "heard him knocking", "Sleepless", "The knocking wakes you", "I kept the key")
    public = (
        "Ingrid Voss",
        "+3 Reason",
        "Stability 7 Shaken",
        "Glass in the thigh",
        "Cold Reader",
        "Ask twice",
        "2 Harm",
    )
    for seat in (kult_player, kult_gm):
        assert not sheet(browser_of(seat), detective).lacks(*secrets, *public)
    others = sheet(browser_of(cast.teammate(kult_gm.campaign)), detective)
    assert not others.shows(*secrets) and not others.lacks(*public)


def test_a_draft_with_nothing_chosen_prints(owner, kult_player, browser_of):
    for seat in (owner, kult_player):
        assert not sheet(browser_of(seat), sheets.draft(seat)).lacks("New character", "Gear")


def test_refusals(owner, owner_client, stranger, stranger_client, program_of, client):
    hero = cast.make(owner)
    page, call = f"/ch/{hero}/sheet.pdf", f"/api/v1/characters/{hero}/sheet.pdf"
    assert [one.get(page).status_code for one in (client, stranger_client)] == [401, 404]
    assert [one.get(call).status_code for one in (owner_client, program_of(stranger))] == [401, 404]
    assert owner_client.get(f"{page}?size=a3").status_code == 422
    assert program_of(owner).get(f"{call}?size=a3").json()["error"]["field"] == "size"


@pytest.mark.slow
def test_every_official_move_prints_on_a_sheet(gm, gm_client):
    hero = cast.make(gm)
    row = Character.objects.get(pk=hero)
    moves = [move for move in book().moves.values() if move not in book().common]
    row.state["moves"] = {move.id: {"free": True} for move in moves}
    row.save()
    printed = sheet(gm_client, hero)
    assert not printed.lacks(*(move.name for move in moves)) and not printed.strays and not printed.shows("has no font")
