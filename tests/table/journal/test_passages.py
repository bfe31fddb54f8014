"""A player who edits a page neither sees its hidden passages, nor destroys them, nor learns that they are there."""

import json
import random

import pytest

from campaigns.changes.perform import perform
from campaigns.links.actions import AddAttachment
from campaigns.models import Attachment, Entry, Note, Passage, Thread
from campaigns.notes.versions import read_version, versions_for
from campaigns.pictures.intake import take_picture
from rules.common.passages import split, weave
from rules.common.refusal import Refusal
from rules.common.revising import Conflict
from table.search.queries import find
from tests.campaigns.people.verbs import add, picture
from tests.exchange.archive.tables import export
from tests.support.cast import do, make
from tests.table.journal.verbs import edit, html, read, write

OPEN = "One.\n\nTwo.\n\nThree."
WHOLE = "One.\n\n> [!secret]\n> MARKER did it.\n\nTwo.\n\nThree.\n\n> [!secret] Later\n> She runs tonight."


@pytest.fixture
def page(gm):
    return write(gm, "Case", WHOLE, shared=True)


def passages():
    return list(Passage.objects.order_by(*Passage.ORDER))


def found(seat, query):
    seat.campaign.refresh_from_db()
    return [hit.title for hit in find(seat, query) if hit.kind == "note"]


def test_any_text_comes_back_as_typed_and_no_marked_line_stays_in_the_open():
    rng, lines = (
        random.Random(1),
        ("", "", "Open", "# Head", "- item", "```", "> [!secret]", " > > [!SECRET]- T", "> q"),
    )
    for _ in range(3000):
        text = "\n".join(rng.choices(lines, k=rng.randrange(9)))
        rest, cuts = split(text)
        assert weave(rest, cuts) == text and "[!secret]" not in rest.lower(), text


def test_passages_leave_no_gap(gm, owner, page):
    assert (read(gm, page), read(owner, page)) == (WHOLE, OPEN)
    assert html(owner, page) == html(owner, write(gm, "Plain", OPEN, shared=True))


@pytest.mark.parametrize(
    ("typed", "whole"),
    [
        (f"Nought.\n\n{OPEN}", f"Nought.\n\n{WHOLE}"),
        (OPEN.replace("One", "First"), WHOLE.replace("One", "First")),
        (f"```\n{OPEN}", f"```\n{WHOLE}"),
        ("", None),
        ("All\nnew\nlines\nhere\nand\nmore", None),
    ],
)
def test_a_players_edit_keeps_them_hidden_and_in_place(gm, owner, page, typed, whole):
    before = [(one.id, one.text.strip()) for one in passages()]
    do(owner, "edit_note", note=page.id, text=typed)
    assert read(owner, page) == typed and (whole is None or read(gm, page) == whole)
    edit(gm, page, "did it", "did it!")
    edit(gm, page, "did it!", "did it")
    assert [(one.id, one.text.strip()) for one in passages()] == before
    assert read(owner, page).split() == typed.split()


def test_the_gm_and_a_player_edit_at_once_and_a_conflict_shows_no_passage(gm, owner, page):
    do(owner, "edit_note", note=page.id, text=OPEN.replace("Two", "Twice"), was={"text": OPEN})
    do(gm, "edit_note", note=page.id, text=WHOLE.replace("did it", "lied"), was={"text": WHOLE})
    assert read(gm, page) == WHOLE.replace("Two", "Twice").replace("did it", "lied")
    with pytest.raises(Conflict) as conflict:
        do(owner, "edit_note", note=page.id, text=OPEN.replace("Two", "Both"), was={"text": OPEN})
    assert "secret" not in f"{conflict.value.theirs}{conflict.value.pieces}"


def test_each_is_revealed_by_itself_and_keeps_its_audience_through_an_edit(gm, owner, teammate, page):
    hero = make(owner)
    assert (found(owner, "marker"), found(gm, "marker")) == ([], ["Case"])
    do(gm, "reveal", id=passages()[0].id, to=[hero])
    edit(gm, page, "> [!secret]\n> MARKER did it.", "> [!secret]\n> A new one.\n\n> [!secret]\n> MARKER did it all.")
    assert [one.known_to for one in passages()] == ["gm", [hero], "gm"]
    assert read(owner, page) == "One.\n\n> [!secret]\n> MARKER did it all.\n\nTwo.\n\nThree."
    assert (read(teammate, page), found(owner, "marker"), found(teammate, "marker")) == (OPEN, ["Case"], [])
    edit(gm, page, "MARKER did it all.", "Zyx wvut.")
    assert (read(owner, page), found(owner, "marker")) == (OPEN, [])


def test_players_hear_nothing_of_an_edit_to_a_passage(gm, owner, page):
    def heard():
        return list(Entry.objects.visible_to(owner)), versions_for(owner, page)

    before = heard()
    edit(gm, page, "did it", "did not")
    edit(gm, page, "> [!secret]\n> MARKER did not.\n\n", "")
    assert heard() == before and len(versions_for(gm, page)) == 2


def test_a_players_undo_ignores_a_passage_that_has_gone(gm, owner, page):
    mine = edit(owner, page, "One.", "Nought.\n\nOne.")
    edit(gm, page, "> [!secret]\n> MARKER did it.\n\n", "")
    do(owner, "undo", entry=mine.id)
    assert read(gm, page) == WHOLE.replace("> [!secret]\n> MARKER did it.\n\n", "")


def test_a_players_own_passage_is_theirs_and_the_gms(gm, owner, teammate):
    note = write(owner, "Case", WHOLE, shared=True)
    assert (read(owner, note), read(gm, note), read(teammate, note)) == (WHOLE, WHOLE, OPEN)


def test_a_player_who_deletes_their_page_leaves_the_gm_its_passages(gm, owner):
    note = write(owner, "Case", OPEN)
    do(gm, "edit_note", note=note.id, text=WHOLE)
    deleting = do(owner, "delete_note", note=note.id)
    assert "MARKER" in read(gm, Note.objects.get()) and not Note.objects.visible_to(owner)
    do(owner, "undo", entry=deleting.id)
    assert (read(gm, note), Note.objects.count()) == (WHOLE, 1)


def test_a_released_notes_callout_stays_with_its_readers(gm, owner, page):
    Passage.objects.all().delete()
    Note.objects.update(text=WHOLE)
    edit(gm, page, "Two", "Twice")
    assert read(owner, page) == WHOLE.replace("Two", "Twice")


def test_going_back_to_a_version_keeps_the_passages_and_can_be_undone(gm, owner, page):
    edit(owner, page, OPEN, "Oops.")
    (version,) = versions_for(owner, page)
    assert read_version(owner, page, version.id)[1] == []
    going_back = do(owner, "restore_note", note=page.id, version=version.id)
    assert (read(owner, page), read(gm, page)) == (OPEN, WHOLE)
    do(owner, "undo", entry=going_back.id)
    do(gm, "restore_note", note=page.id, version=version.id)
    assert read(gm, page) == WHOLE


def test_a_player_who_goes_back_keeps_a_passage_revealed_since_as_it_now_reads(gm, owner, page):
    edit(owner, page, "Two", "Twice")
    edit(gm, page, "MARKER", "Somebody")
    do(gm, "reveal", id=passages()[0].id, to="all")
    do(owner, "restore_note", note=page.id, version=versions_for(owner, page)[-1].id)
    assert read(gm, page) == WHOLE.replace("MARKER", "Somebody")
    assert [one.known_to for one in passages()] == ["all", "gm"]


def test_no_version_shows_a_player_what_was_cut_before_sharing_or_hidden_since(gm, owner):
    note = write(gm, "Case", "The butler did it.", editable=True)
    edit(gm, note, "The butler did it.", "Somebody did it.\n\nShe has a twin.")
    do(gm, "reveal", id=note.id, to="all")
    edit(owner, note, "Somebody", "Nobody")
    assert len(versions_for(owner, Note.objects.get())) == 1
    edit(gm, note, "She has", "> [!secret]\n> She has")
    assert versions_for(owner, Note.objects.get()) == []
    with pytest.raises(Refusal):
        do(owner, "restore_note", note=note.id, version=versions_for(gm, note)[-1].id)


def test_a_picture_in_a_passage_is_seen_only_with_it(gm, owner, owner_client, page):
    name = perform(gm, AddAttachment(filename="Scan.png", picture=take_picture(picture(), None).id)).detail
    address = Attachment.objects.get().picture_url
    edit(gm, page, "did it.", f"did it.\n> ![[{name}]]")
    guess = write(owner, "Guess", f"![[{name}]]")
    assert f'src="{address}' in html(gm, page) and "<img" not in html(owner, guess)
    assert owner_client.get(address).status_code == 404 and b"Scan" not in export(owner).replace(name.encode(), b"", 1)
    do(gm, "reveal", id=passages()[0].id, to="all")
    assert owner_client.get(address).status_code == 200 and "<img" in html(owner, page)


def test_a_box_is_ticked_wherever_its_line_has_gone(gm, owner):
    note = write(gm, "Jobs", "> [!secret]\n> - [ ] Pay\n\n- [ ] Pay\n- [ ] Pay", shared=True)
    edit(gm, note, "\n\n", "\n\n- [ ] First\n")
    for _ in range(2):
        do(owner, "tick_note", note=note.id, words="Pay", nth=1, done=True)
    assert read(gm, note) == "> [!secret]\n> - [ ] Pay\n\n- [ ] First\n- [ ] Pay\n- [x] Pay"


def test_an_export_holds_the_passages_that_its_seat_knows(gm, owner, page):
    do(gm, "reveal", id=passages()[1].id, to="all")
    ours, theirs = (json.loads(export(seat)) for seat in (gm, owner))
    assert (len(ours["passages"]), len(theirs["passages"]), theirs["notes"][0]["text"]) == (2, 1, OPEN)


@pytest.mark.parametrize("text", ["\ufeff> [!secret]\n> MARKER", "> [!secret|wide] MARKER"])
def test_a_callout_from_a_saved_file_hides_too(text):
    assert split(text)[0] == ""


@pytest.mark.parametrize("way", ["reveal", "edit_note", "set_note_access", "edit first"])
def test_a_released_private_notes_callouts_stay_hidden_when_it_is_shared(gm, owner, way):
    note = write(gm, "Case")
    Note.objects.update(text=WHOLE)
    if way == "edit first":
        edit(gm, note, "Two", "Twice")
        edit(gm, note, "Twice", "Two")
    fields = {
        "edit_note": {"note": note.id, "shared": True},
        "set_note_access": {"note": note.id, "who": "all", "right": "edit", "allowed": True},
    }
    sharing = do(gm, way, **fields[way]) if way in fields else do(gm, "reveal", id=note.id, to="all")
    assert (read(gm, note), read(owner, note), found(owner, "marker")) == (WHOLE, OPEN, [])
    assert versions_for(owner, Note.objects.get()) == []
    do(gm, "undo", entry=sharing.id)
    assert read(gm, note) == WHOLE and not Note.objects.visible_to(owner)


def test_a_player_keeps_the_callouts_of_their_released_note_when_the_gm_edits_it(gm, owner):
    note = write(owner, "Diary")
    Note.objects.update(text=WHOLE)
    edit(gm, note, "Two", "Twice")
    assert read(owner, note) == WHOLE.replace("Two", "Twice")


def test_texts_that_players_read_whole_refuse_a_passage(gm, owner):
    vex, hero = add(gm, "Vex", revealed=True), make(owner)
    for action, fields in (
        ("write_handout", {"title": "Letter", "text": WHOLE}),
        ("set_pitch", {"pitch": WHOLE}),
        ("add_clue", {"text": "Wet shoes. > [!SECRET] MARKER"}),
        ("add_remark", {"subject": vex.id, "text": WHOLE}),
        ("edit_person", {"subject": vex.id, "look": WHOLE, "was": {"look": ""}}),
        ("write_sheet_note", {"character": hero, "text": WHOLE, "was": {"text": ""}}),
    ):
        with pytest.raises(Refusal, match="Players would read this"):
            do(gm, action, **fields)
    assert b"MARKER" not in export(gm)
    do(gm, "edit_person", subject=vex.id, notes=WHOLE, was={"notes": ""})
    assert b"MARKER" in export(gm) and b"MARKER" not in export(owner)


def test_a_page_sends_no_passage_in_a_secret_a_thread_or_a_whisper(gm, gm_client):
    vex, text = add(gm, "Vex", revealed=True), "Wet shoes. > [!secret] MARKER"
    for fields in ({"type": "add_secret", "subject": vex.id}, {"type": "add_thread"}, {"type": "whisper", "to": "all"}):
        reply = gm_client.post(f"{gm.campaign.url}do", {**fields, "text": text})
        assert reply.status_code == 422 and "Players would read this" in reply.text
    assert b"MARKER" not in export(gm)


def test_a_passage_that_a_program_stored_does_not_stop_a_pages_edits(gm, gm_client):
    old = "Wet shoes. > [!secret] Hers"
    do(gm, "add_thread", text=old)
    edit = {"type": "edit_thread", "thread": Thread.objects.get().id, "was.text": old}
    replies = [gm_client.post(f"{gm.campaign.url}do", {**edit, "text": old + end}) for end in (" [!secret]", "!")]
    assert replies[0].status_code == 422 and Thread.objects.get().text == f"{old}!"
