import pytest

from campaigns.models import Mission, Note
from campaigns.notes import wiki
from rules.common.refusal import Refusal
from rules.common.revising import Conflict
from tests.campaigns.people.verbs import add
from tests.support.cast import do, make


def write(seat, title, text="", shared=False):
    return Note.objects.get(pk=do(seat, "add_note", title=title, text=text, shared=shared).data["note"])


def test_links_reach_people_missions_notes_and_sessions(gm):
    vex, note = add(gm, "Zoë Vex"), write(gm, "The Docks")
    do(gm, "add_mission", name="Low Tide")
    do(gm, "start_session")
    html = wiki.render(gm, "[[zoe vex]], **[[Low Tide|the job]]**, [[The Docks]], [[Session 1]]")
    assert f'href="/people/{vex.id}"' in html
    assert f'/missions/{Mission.objects.get().id}" rel="noopener noreferrer">the job</a></strong>' in html
    assert f'href="{note.url}"' in html
    assert "/journal/sessions/1" in html


def test_a_link_to_something_hidden_looks_exactly_like_a_link_to_nothing(gm, owner, teammate):
    text = "[[Vex]] [[Low Tide]] [[Diary]] [[Plot]]"
    before = wiki.render(owner, text)
    vex = add(gm, "Vex")
    do(gm, "add_mission", name="Low Tide")
    write(teammate, "Diary")
    write(gm, "Plot")
    assert wiki.render(owner, text) == before
    assert wiki.render(gm, text).count("<a ") == 4
    do(gm, "edit_person", subject=vex.id, revealed=True)
    assert wiki.render(owner, text).count("<a ") == 1


def test_a_secret_namesake_never_takes_a_link_from_what_is_known(gm, owner):
    add(gm, "Vex")
    add(gm, "Vex", revealed=True)
    assert wiki.render(gm, "[[Vex]]") == wiki.render(owner, "[[Vex]]")


def text_of(*notes):
    return [Note.objects.get(pk=note.id).text for note in notes]


def test_links_follow_a_new_name_and_undo_takes_them_back(gm, owner):
    vex = add(gm, "Vex", revealed=True)
    notes = write(owner, "Diary", "[[vex]], [[Vex|she]], Vex, [[Vexed]]"), write(gm, "Plot", "[[Vex]]", shared=True)
    renaming = do(gm, "edit_person", subject=vex.id, name="Zoë [the Fox]")
    assert text_of(*notes) == ["[[Zoë the Fox]], [[Zoë the Fox|she]], Vex, [[Vexed]]", "[[Zoë the Fox]]"]
    assert len(wiki.backlinks(gm, f"/people/{vex.id}")) == 2
    do(gm, "undo", entry=renaming.id)
    assert text_of(*notes) == [note.text for note in notes]


def test_links_follow_characters_missions_and_notes(gm, owner):
    hero, docks = make(owner, name="Hero"), write(owner, "Docks", shared=True)
    do(gm, "add_mission", name="Tide")
    shared, plot = write(gm, "Clues", "[[Hero]] [[Docks]]", shared=True), write(gm, "Plot", "[[Tide]]")
    do(owner, "rename_character", character=hero, name="Wren")
    do(owner, "edit_note", note=docks.id, title="Pier")
    do(gm, "edit_mission", mission=Mission.objects.get().id, name="Flood")
    assert text_of(shared, plot) == ["[[Wren]] [[Pier]]", "[[Flood]]"]


def test_a_secrets_new_name_reaches_no_note_that_a_player_reads(gm, owner):
    vex = add(gm, "Vex")
    notes = [write(seat, "Note", "[[Vex]]", shared) for seat, shared in ((gm, False), (gm, True), (owner, False))]
    do(gm, "edit_person", subject=vex.id, name="MARKER")
    assert text_of(*notes) == ["[[MARKER]]", "[[Vex]]", "[[Vex]]"]


def test_a_rename_leaves_alone_the_links_of_a_namesake_and_notes_out_of_sight(gm, owner):
    first, second = add(gm, "Vex", revealed=True), add(gm, "Vex", revealed=True)
    hero, note = make(owner, name="Hero"), write(gm, "Plot", "[[Vex]] [[Hero]]")
    do(gm, "edit_person", subject=second.id, name="Twin")
    do(gm, "edit_person", subject=first.id, name="Twin")
    do(owner, "rename_character", character=hero, name="Wren")
    assert text_of(note) == ["[[Vex]] [[Hero]]"]


@pytest.mark.parametrize(
    "text", ["<img src=x onerror=y>", "[[<img src=x>]]", "[[a|<img src=x>]]", "[a](javascript:y)", "![a](http://b/c)"]
)
def test_markup_in_a_note_stays_text(gm, text):
    html = wiki.render(gm, text)
    assert "<img" not in html
    assert 'href="javascript' not in html


def test_backlinks_come_only_from_notes_that_the_reader_sees(gm, owner, gm_client, owner_client):
    vex = add(gm, "Vex", revealed=True)
    write(gm, "Who did it", "[[Vex]]")
    write(owner, "Suspects", "[[vex|her]]", shared=True)
    write(owner, "Syntax", "`[[Vex]]`", shared=True)
    address = f"/people/{vex.id}"
    assert [note.title for note in wiki.backlinks(gm, address)] == ["Who did it", "Suspects"]
    assert "Who did it" in gm_client.get(address).text
    seen = owner_client.get(address).text
    assert "Suspects" in seen
    assert "Who did it" not in seen


def test_a_private_note_reaches_only_its_author_and_the_gm(campaign, owner, gm_client, owner_client, teammate_client):
    note = write(owner, "MARKER title", "MARKER text")
    for path in (note.url, f"{note.url}/edit", f"{campaign.url}journal", f"{campaign.url}search/hits?q=title"):
        assert "MARKER" in owner_client.get(path).text
        assert "MARKER" in gm_client.get(path).text
        assert "MARKER" not in teammate_client.get(path).text
    assert teammate_client.get(note.url).status_code == 404


def test_anyone_adds_to_a_shared_note_but_only_its_keepers_hide_or_delete_it(owner, teammate):
    note = write(owner, "Clues", shared=True)
    do(teammate, "edit_note", note=note.id, text="A matchbook")
    for kind, fields in (("edit_note", {"shared": False}), ("delete_note", {})):
        with pytest.raises(Refusal, match="Only whoever"):
            do(teammate, kind, note=note.id, **fields)
    hidden = do(owner, "edit_note", note=note.id, shared=False, title="MARKER")
    assert (hidden.audience, "MARKER" in str(hidden.as_json())) == ("all", False)
    do(owner, "undo", entry=do(owner, "delete_note", note=note.id).id)
    assert Note.objects.get().text == "A matchbook"


def test_the_second_of_two_writers_gets_both_texts(owner, teammate):
    note = write(owner, "Clues", "old", shared=True)
    do(owner, "edit_note", note=note.id, text="mine", was={"text": "old"})
    with pytest.raises(Conflict) as refused:
        do(teammate, "edit_note", note=note.id, text="yours", was={"text": "old"})
    assert refused.value.theirs == "mine"


def test_a_write_up_is_secret_until_shared_and_its_absence_looks_the_same(campaign, gm, owner, owner_client):
    def attempts():
        write_in = owner_client.post(f"{campaign.url}do", {"type": "write_session", "session": 1, "text": "Hi"})
        return write_in.status_code, owner_client.get(f"{campaign.url}journal/sessions/1/edit").status_code

    do(gm, "start_session")
    before = attempts()
    do(gm, "write_session", session=1, title="MARKER", text="MARKER")
    assert attempts() == before == (403, 404)
    assert "MARKER" not in owner_client.get(f"{campaign.url}journal").text
    do(gm, "write_session", session=1, shared=True)
    do(owner, "write_session", session=1, text="We lived.")
    assert "Session 1: MARKER" in owner_client.get(f"{campaign.url}journal").text
    assert owner_client.get(f"{campaign.url}journal/sessions/2").status_code == 404
