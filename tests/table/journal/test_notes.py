import pytest

from campaigns.links.drawing import draw
from campaigns.links.mentions import mentions_of
from campaigns.models import Mission, Note
from rules.common.refusal import Refusal
from rules.common.revising import Conflict
from tests.campaigns.people.verbs import add
from tests.support.cast import do
from tests.table.journal.verbs import write


def test_links_reach_people_missions_notes_and_sessions(gm):
    vex, note = add(gm, "Zoë Vex"), write(gm, "The Docks")
    do(gm, "add_mission", name="Low Tide")
    do(gm, "start_session")
    html = draw(gm, "[[zoe vex]], **[[Low Tide|the job]]**, [[The Docks]], [[Session 1]]")
    assert f'href="/people/{vex.id}"' in html
    assert f'/missions/{Mission.objects.get().id}" rel="noopener noreferrer">the job</a></strong>' in html
    assert f'href="{note.url}"' in html
    assert "/journal/sessions/1" in html


def test_a_link_to_something_hidden_looks_exactly_like_a_link_to_nothing(gm, owner, teammate):
    text = "[[Vex]] [[Low Tide]] [[Diary]] [[Plot]]"
    before = draw(owner, text)
    vex = add(gm, "Vex")
    do(gm, "add_mission", name="Low Tide")
    write(teammate, "Diary")
    write(gm, "Plot")
    assert draw(owner, text) == before
    assert draw(gm, text).count("<a ") == 4
    do(gm, "edit_person", subject=vex.id, revealed=True)
    assert draw(owner, text).count("<a ") == 1


def test_a_secret_namesake_never_takes_a_link_from_what_is_known(gm, owner):
    add(gm, "Vex")
    add(gm, "Vex", revealed=True)
    assert draw(gm, "[[Vex]]") == draw(owner, "[[Vex]]")


@pytest.mark.parametrize(
    "text", ["<img src=x onerror=y>", "[[<img src=x>]]", "[[a|<img src=x>]]", "[a](javascript:y)", "![a](http://b/c)"]
)
def test_markup_in_a_note_stays_text(gm, text):
    html = draw(gm, text)
    assert "<img" not in html
    assert 'href="javascript' not in html


def test_backlinks_come_only_from_notes_that_the_reader_sees(gm, owner, gm_client, owner_client):
    vex = add(gm, "Vex", revealed=True)
    write(gm, "Who did it", "[[Vex]]")
    write(owner, "Suspects", "[[vex|her]]", shared=True)
    write(owner, "Syntax", "`[[Vex]]`", shared=True)
    address = f"/people/{vex.id}"
    assert [note.title for note in mentions_of(gm, vex).pages] == ["Who did it", "Suspects"]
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
