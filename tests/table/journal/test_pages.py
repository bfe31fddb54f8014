"""Folders, who may read and edit, completion, and the calls for notes."""

from datetime import timedelta

import pytest
from django.db.models import F

from campaigns.jobs.purges import purge_undo_data
from campaigns.models import Entry, Link, Note, NoteVersion, Subject
from campaigns.notes.folders import PAGE_SIZE, tree_for
from campaigns.seats import seating
from exchange.archive.actions import import_campaign
from exchange.archive.format import CampaignFile
from exchange.archive.parsing.parse import read as read_file
from rules.common.refusal import Refusal
from tests.campaigns.people.verbs import add
from tests.exchange.archive.tables import export
from tests.support import factories
from tests.support.cast import do, make
from tests.table.journal.verbs import edit, html, read, write


def test_a_gms_page_starts_private_and_edit_includes_read(gm, owner, teammate):
    hero, ally, note = make(owner), make(teammate, name="Ally"), write(gm, "Plot", "Text")

    def allow(who, right, allowed=True):
        do(gm, "set_note_access", note=note.id, who=who, right=right, allowed=allowed)
        now = Note.objects.get()
        return now.known_to, now.writers.known_to

    assert not Note.objects.visible_to(owner)
    assert allow(hero, "edit") == ([hero], [hero])
    assert allow("all", "read") == ("all", [hero])
    edit(owner, note, "Text", "More")
    with pytest.raises(Refusal, match="not edit it"):
        edit(teammate, note, "More", "Mine")
    assert allow("all", "edit") == ("all", "all")
    assert allow(hero, "read", False) == ([ally], [ally])
    assert allow(hero, "read") == (sorted([hero, ally]), [ally])


def test_a_player_sees_only_the_folders_and_counts_of_their_own_pages(gm, owner):
    for title, folder, shared in (("10", " City / Docks/", True), ("2", "City/Docks", True), ("X", "City/Cult", False)):
        write(gm, title, folder=folder, shared=shared)
    moving = do(gm, "move_folder", folder="City", to="Lore/Town")
    owner.campaign.refresh_from_db()
    town = tree_for(owner, "").folders["Lore"].folders["Town"]
    assert (town.count, [[note.title for note in one.notes] for one in town.inner]) == (2, [["2", "10"]])
    do(gm, "undo", entry=moving.id)
    assert {note.folder for note in Note.objects.all()} == {"City/Docks", "City/Cult"}


def test_every_page_of_a_large_journal_can_be_reached(campaign, gm, gm_client):
    factories.NoteFactory.create_batch(PAGE_SIZE + 1, campaign=campaign, folder="Many")
    loose = write(gm, "Loose")
    front = gm_client.get(f"{campaign.url}journal").text
    assert loose.url in front and "?folder=Many" in front
    pages = [gm_client.get(f"{campaign.url}journal?folder=Many&page={number}").text for number in (1, 2)]
    assert [page.count('<li id="note-') for page in pages] == [PAGE_SIZE, 1] and "Pages in no folder" in pages[0]


def test_completion_offers_what_the_writer_may_see_and_creates_once(campaign, gm, owner, gm_client, owner_client):
    add(gm, "Marta Quill", revealed=True, look="Keeps bees")
    add(gm, "Quill Salvage", kind="place")
    ours, theirs = (one.get(f"{campaign.url}editor/complete?q=quil").text for one in (gm_client, owner_client))
    assert ours.index("Quill Salvage") < ours.index("Marta Quill") < ours.index('data-creates="place"')
    assert "Marta Quill" in theirs and "Salvage" not in theirs and theirs.count("data-creates") == 1
    assert "Marta" not in gm_client.get(f"{campaign.url}editor/complete?q=bees").text
    for _ in range(2):
        do(gm, "create_linked", name="The Pier", kind="place")
    assert Subject.objects.get(name="The Pier").known_to == "gm"


def test_the_calls_for_notes(campaign, gm, owner, client):
    def call(seat, method, path, body=None):
        headers = {"Authorization": f"Bearer {seating.issue(seat)}"}
        return getattr(client, method)(f"/api/v1/{path}", body, content_type="application/json", headers=headers)

    made = call(gm, "post", f"campaigns/{campaign.id}/notes", {"title": "Plot", "text": "A\n\n> [!secret]\n> B"})
    note, here = made.json(), f"notes/{made.json()['id']}"
    assert (made.status_code, note["known_to"], note["passages"][0]["known_to"]) == (201, "gm", "gm")
    assert call(owner, "get", here).status_code == 404
    do(gm, "reveal", id=note["id"], to="all")
    assert call(owner, "patch", here, {"text": "C"}).status_code == 403
    call(gm, "patch", here, {"editable": True, "folder": "Case"})
    theirs = call(owner, "patch", here, {"text": "C"}).json()
    assert theirs == {
        "id": note["id"],
        "title": "Plot",
        "text": "C",
        "folder": "Case",
        "editable": True,
        "url": note["url"],
    }
    (ours,) = call(gm, "get", f"campaigns/{campaign.id}/notes").json()["items"]
    assert (ours["text"], ours["passages"]) == ("C\n\n> [!secret]\n> B", note["passages"])
    assert [call(seat, "delete", here).status_code for seat in (owner, gm)] == [403, 204]


def test_a_file_carries_folders_editors_passages_and_links_that_have_been_renamed(gm, owner):
    hero, vex = make(owner), add(gm, "Vex")
    note = write(gm, "Plot", "[[Vex]]\n\n> [!secret]\n> [[Vex]] lies.", folder="Case")
    do(gm, "set_note_access", note=note.id, who=hero, right="edit", allowed=True)
    do(gm, "edit_person", subject=vex.id, name="Zoë")
    new_gm = import_campaign(read_file(CampaignFile, export(gm))[0])
    copy, zoe = Note.objects.visible_to(new_gm).get(), Subject.objects.visible_to(new_gm).get(name="Zoë")
    do(new_gm, "edit_person", subject=zoe.id, name="Fox")
    assert read(new_gm, copy) == "[[Fox]]\n\n> [!secret]\n> [[Fox]] lies." and zoe.url in html(new_gm, copy)
    assert (copy.folder, copy.writers.known_to) == ("Case", list(new_gm.party))


def test_a_deleted_pages_versions_and_links_go_once_it_cannot_come_back(gm):
    notes = [write(gm, title, "Old") for title in ("Kept", "Gone")]
    for note in notes:
        edit(gm, note, "Old", "[[New]]")
    do(gm, "delete_note", note=notes[1].id)
    purge_undo_data()
    assert (NoteVersion.objects.count(), Link.objects.count()) == (2, 2)
    Entry.objects.update(created=F("created") - timedelta(days=31))
    purge_undo_data()
    assert NoteVersion.objects.get().note == Link.objects.get().source == notes[0].id
