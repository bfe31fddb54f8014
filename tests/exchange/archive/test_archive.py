"""The archive: what goes in comes out, to the same people."""

import json
from pathlib import Path

import pytest
from django.test import Client

from campaigns.changes import log
from campaigns.homebrew import authors
from campaigns.links import index
from campaigns.links.reader import LinkReader
from campaigns.models import Attachment, Campaign, Case, Note, Picture, PictureFile, Seat, Spot, Subject, Thread
from campaigns.models.links import SOURCES, readable_sources
from campaigns.notes.versions import read_version, versions_for
from campaigns.seats.unclaimed_writing import AUTHORED
from exchange.archive.format import FORMAT_VERSION, lists_of
from exchange.archive.importing import import_campaign, is_export, preview
from exchange.archive.staging import store
from exchange.archive.zipped.format import HEAD, README, Archive
from rules import library
from rules.common.link_syntax import links_in, pinned
from rules.games import GAMES
from table.board.queries import city_board
from tests.campaigns.people.verbs import add
from tests.campaigns.pictures.verbs import decoded, give_picture
from tests.exchange.archive.tables import GM_ONLY, OWNER_ONLY, export, numbered, restore
from tests.exchange.archive.zips import archive, bring_back, claim, note, packed, pictured, records, unpacked
from tests.support import cast
from tests.support.cast import do
from tests.support.tiers import seeds
from tests.table.cases import verbs as cases
from tests.table.cases.test_questions import NEXT

KEPT = Path(__file__).parents[2] / "files" / "kept"


def comparable(data, without=()):
    """An archive's lines, with its ids numbered, and its pictures' bytes."""
    files = {name: one for name, one in unpacked(data).items() if name not in without}
    text = b"\n".join(one for name, one in files.items() if not name.endswith(".webp"))
    return numbered(text).split("\n"), [one for name, one in files.items() if name.endswith(".webp")]


def where_links_lead(seat):
    """Each text as the seat reads it, with the name and the birth of whatever each of its links opens."""
    found = []
    for label, rows in readable_sources(seat).items():
        texts = dict(rows.values_list("id", SOURCES[label].field))
        reader = LinkReader(seat, texts)
        for pk, text in texts.items():
            ends = [reader.destination(pk, link) for link in links_in(text)]
            if ends:
                shown = numbered(reader.shown(pk, text).encode())
                found.append(repr((shown, [end and (end.name, end.row and end.row.created) for end in ends])))
    return sorted(found)


@pytest.mark.parametrize("seed", seeds(2))
def test_a_random_campaign_comes_through_unchanged(db, seed):
    table = pictured(["umf", "kult"][seed % 2], seed, turns=24)
    first, players = archive(table.gm), {table.hero: table.owner, table.ally: table.teammate}
    assert json.loads(unpacked(first)[HEAD])["listed"] == list(lists_of(Archive)), "pictured() must fill every list"
    apart = ["lists/log.jsonl"]
    before = {pk: (comparable(archive(seat), apart), where_links_lead(seat)) for pk, seat in players.items()}
    names, links = {pk: one.name for pk, one in table.gm.party.items()}, where_links_lead(table.gm)
    files = set(PictureFile.objects.values_list("id", flat=True))
    # As on another server, which has none of the pictures.
    Picture.objects.all().delete()

    copy, skipped = bring_back(first)
    assert skipped == []
    assert comparable(archive(copy)) == comparable(first)
    assert where_links_lead(copy) == links
    assert set(PictureFile.objects.values_list("id", flat=True)) == files
    for pk, (seen, links) in before.items():
        player = claim(copy, names[pk])
        assert (comparable(archive(player), apart), where_links_lead(player)) == (seen, links)


def test_each_seat_gets_only_what_it_may_see(db):
    table = pictured("umf")

    def holds(seat):
        files = unpacked(archive(seat))
        words = {word for word in (*GM_ONLY, *OWNER_ONLY) if any(word.encode() in one for one in files.values())}
        assert not any(one.id.encode() in b"".join(files.values()) for one in (table.gm, table.owner, table.teammate))
        return words, sum(name.startswith("pictures/") for name in files), len(records(files, "portraits"))

    # The cover; the ledger's three pages and Olive's sketch; the map, the scene and the place.
    assert holds(table.gm) == ({*GM_ONLY, *OWNER_ONLY}, 8, 3)
    assert holds(table.owner) == (set(OWNER_ONLY), 5, 2)
    assert holds(table.teammate) == holds(cast.spectator(table.gm.campaign)) == (set(), 1, 2)
    assert not any("author" in one for one in records(unpacked(archive(table.teammate)), "notes"))


def test_every_model_with_an_author_is_handed_over():
    authored = (one.model for one in lists_of(Archive).values())
    assert {model for model in authored if hasattr(model, "author")} == set(AUTHORED)


@pytest.fixture
def diaries(gm, owner, teammate):
    hero = cast.make(owner)
    cast.make(teammate, name="Wren")
    do(owner, "add_note", title="Diary", text="I did it.")
    do(owner, "add_thread", text="Who knows?", secret=True)
    do(owner, "whisper", text="I pocket the key.", to="gm")
    cast.act(owner, hero, "roll", move="umf/basic/defy-danger", stat="wis", secret=True)
    return hero


def private_things(seat):
    entries = log.listed(Seat.objects.get(pk=seat.id)).entries
    return (
        bool(note(seat, "Diary")),
        Thread.objects.visible_to(seat).filter(secret=True).exists(),
        any("I pocket the key." in entry.text for entry in entries),
        any(entry.kind == "roll" for entry in entries),
    )


def test_private_things_return_to_whoever_claims_the_character(gm, diaries, browser_of):
    # It moves twice, with nobody claiming anything between.
    copy, _ = bring_back(archive(bring_back(archive(gm))[0]))
    assert Seat.objects.filter(campaign=copy.campaign, removed=False).get() == copy
    assert private_things(cast.owner(copy.campaign)) == private_things(claim(copy, "Wren")) == (False,) * 4
    player = claim(copy, "Hero North")
    assert private_things(player) == (True,) * 4
    do(player, "edit_note", note=note(player, "Diary").id, title="Mine")
    assert "I pocket the key." in browser_of(player).get(f"{copy.campaign.url}log").text


def test_taking_the_character_as_a_ready_one_returns_them_until_that_is_undone(gm, diaries):
    copy, _ = bring_back(archive(gm))
    hero, taker = Subject.objects.get(campaign=copy.campaign, name="Hero North"), cast.owner(copy.campaign)
    do(copy, "leave_character", character=hero.id)
    taking = do(taker, "take_character", character=hero.id)
    assert private_things(taker) == (True,) * 4
    do(taker, "undo", entry=taking.id)
    assert private_things(taker) == (False,) * 4
    assert private_things(claim(copy, "Wren")) == (False,) * 4


def test_a_gm_who_plays_the_character_meanwhile_keeps_nothing_from_its_player(gm, diaries):
    copy, _ = bring_back(archive(gm))
    hero = Subject.objects.get(campaign=copy.campaign, name="Hero North")
    do(copy, "leave_character", character=hero.id)
    do(copy, "take_character", character=hero.id)
    assert private_things(claim(copy, "Hero North")) == (True,) * 4


def test_a_players_versions_board_and_homebrew_come_back_to_them(gm, owner, teammate, homebrew):
    hero, _ = cast.make(owner), cast.make(teammate, name="Wren")
    homebrew(gear=[{"id": "home/dagger", "name": "Dagger"}], moves=[{"id": "umf/psychic/parry", "name": "Parry"}])
    for model in library.MODELS:
        model.objects.filter(pack=Campaign.objects.get().pack_id).update(author=owner.id)
    do(owner, "move_card", card=hero, x=5, y=7)
    do(gm, "add_note", title="Plan", text="Open\n\n> [!secret]\n> Closed", shared=True)
    do(gm, "edit_note", note=note(gm, "Plan").id, text="Reopened\n\n> [!secret]\n> Closed")

    copy, skipped = bring_back(archive(bring_back(archive(gm))[0]))
    player, page = claim(copy, "Hero North"), note(copy, "Plan")
    assert skipped == [] and list(authors(player.campaign).values()) == [player] * 2
    assert [(card.x, card.y) for card in city_board(player).cards if card.title == "Hero North"] == [(5, 7)]
    [version] = versions_for(player, page)
    then, passages = read_version(player, page, version.id)
    assert (then.text, passages) == ("Open", [])
    assert [one.id for one in read_version(copy, page, version.id)[1]] == [page.passages.get().id]
    assert "lists/note_versions.jsonl" not in unpacked(archive(player))


def test_the_archive_says_when_a_player_has_no_character(gm, owner):
    do(owner, "add_note", title="Diary")
    data = archive(gm)
    copy, [notice] = bring_back(data)
    assert notice.startswith("Olive has no character") and notice in unpacked(data)[README].decode()
    assert Note.objects.get(campaign=copy.campaign).author is None
    assert bring_back(archive(cast.teammate(gm.campaign)))[1] == []


@pytest.mark.parametrize("through", [lambda gm: bring_back(archive(gm)), lambda gm: restore(export(gm))])
def test_links_keep_their_targets_and_give_no_new_name_away(gm, through):
    stranger, _, second = add(gm, "The stranger"), add(gm, "Sam", revealed=True), add(gm, "Sam", look="Second")
    do(gm, "add_note", title="Met", text=f"[[The stranger]] and [[{pinned('Sam', second.id)}]]", shared=True)
    do(gm, "edit_person", subject=stranger.id, name="Lucifer")
    copy, _ = through(gm)
    page, player = note(copy, "Met"), cast.owner(copy.campaign)
    reader = LinkReader(copy, {page.id: page.text})
    ends = [reader.destination(page.id, link).row for link in links_in(page.text)]
    assert [(end.name, end.tagline) for end in ends] == [("Lucifer", ""), ("Sam", "Second")]
    assert LinkReader(player, {page.id: page.text}).shown(page.id, page.text).startswith("[[The stranger]]")


def test_typing_a_pictures_name_ahead_does_not_get_it_through_an_import(gm, owner):
    cast.make(owner)
    do(owner, "add_note", title="Guess", text="![[plan.webp]]")
    secret = Attachment(campaign=gm.campaign, name="plan.webp", picture_id=give_picture(gm, gm.campaign))
    secret.save()
    index.build(gm.campaign_id, store, keep_links=True)
    assert not Attachment.objects.visible_to(owner).exists()
    copy, _ = bring_back(archive(gm))
    assert Attachment.objects.visible_to(copy).exists()
    assert not Attachment.objects.visible_to(claim(copy, "Hero North")).exists()


def test_a_waiting_question_is_still_waiting(gm, owner, browser_of):
    cases.discern(owner, cast.make(owner), NEXT)
    asked = cases.waiting(gm)
    for copy, _ in (bring_back(archive(gm)), restore(export(gm))):
        assert cases.waiting(copy) == asked and len(asked) == 1
        assert asked[0] in browser_of(copy).get(copy.campaign.url).text
        do(copy, "answer_question", question=cases.first_question(copy), text="The clock.")
        assert not any("questions" in entry for entry in json.loads(export(copy))["log"])


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_leaves_and_comes_back_by_the_api(db, program_of, client, game):
    gm = cast.gm(game)
    give_picture(gm, gm.campaign, (500, 20))
    reply = program_of(gm).get(f"/api/v1/campaigns/{gm.campaign_id}/archive")
    assert reply["Content-Disposition"] == 'attachment; filename="Night-Shift.umf.zip"'
    data = reply.getvalue()
    Picture.objects.all().delete()
    made = client.post("/api/v1/campaigns/import", data, "application/zip").json()
    copy = Campaign.objects.get(pk=made["id"])
    assert (made["skipped"], copy.game) == ([], game) and copy.size > 0
    theirs = Client(headers={"Authorization": f"Bearer {made['key']}"})
    assert decoded(theirs.get(f"{copy.picture_url}?w=320")).width == 320


def test_the_order_of_boards_does_not_hang_on_the_id_of_a_case(gm, owner):
    hero, boards = cast.make(owner), ["f" * 16, "city"]
    Case.objects.create(id=boards[0], campaign=gm.campaign, title="Last of all")
    for board in boards:
        for layer in (Spot.GM, owner.id):
            Spot.objects.create(campaign=gm.campaign, board=board, layer=layer, card=hero, x=0, y=0)
    files = unpacked(archive(gm))
    for name in ("spots", "player_spots"):
        assert [spot["board"] for spot in records(files, name)] == boards


def test_the_preview_counts_everything_and_progress_only_rises(db, tmp_path):
    table, path, steps = pictured("umf"), tmp_path / "sent", []
    path.write_bytes(archive(table.gm))
    shown = preview(path)
    assert (shown.name, shown.party[0], Campaign.objects.count()) == ("Night Shift", "Hero North", 1)
    counts = {"Cases": 1, "Maps": 1, "Scenes": 1, "Clues": 4, "Handouts": 3, "Portraits": 3, "Other pictures": 8}
    assert counts.items() <= shown.counts.items() and shown.is_archive
    import_campaign(path, lambda done, total: steps.append(done / total))
    assert steps == sorted(set(steps)) and steps[0] < 0.1 and 0.9 < steps[-1] <= 1
    ours = [path.read_bytes(), export(table.gm), export(table.gm).decode().encode("utf-16")]
    for data in (*ours, packed({"campaign.json": b"{}"}), b'{"name": "An actor"}', b"", ours[0][:-99]):
        path.write_bytes(data)
        assert is_export(path) is (data in ours)


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_an_archive_from_each_format_still_opens(db, version):
    """This file stands for what people have on their disks: never make it again."""
    copy, skipped = import_campaign(KEPT / f"{version}-umf.umf.zip")
    assert (skipped, Picture.objects.count()) == ([], 8)
    assert Attachment.objects.visible_to(claim(copy, "Hero North")).count() == 1
