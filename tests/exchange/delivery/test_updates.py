"""Bringing a file again."""

import re

import pytest

from campaigns.links.mentions import mentions_of
from campaigns.models import Alias, Entry, Note, Passage, Portrait, Subject, Whereabouts
from campaigns.notes.reading import text_for
from exchange.delivery import storing
from exchange.delivery.settling import settle_all
from tests.campaigns.people.verbs import add, picture
from tests.exchange.intake.verbs import VAULT, bring, named, page, read_by, update
from tests.support.cast import do

pytestmark = pytest.mark.extended

FLOOD, HESPER, TOBIAS = (
    f"Tidewater/{path}.md" for path in ("Lore/The Flood", "NPCs/Hesper Crane", "NPCs/Tobias Crane")
)


@pytest.fixture(autouse=True)
def brought(gm):
    bring(gm, VAULT)


def reason_for(reply, title):
    return next(one["reason"] for one in reply["skipped"] if one["where"].endswith(title))


def test_the_same_file_stores_nothing_and_a_changed_one_is_skipped_unless_asked(gm):
    assert update(gm, VAULT)["entry"] is None
    reply = bring(gm, {**VAULT, TOBIAS: "He swims now.", "Tidewater/New.md": "About [[Tobias Crane]]."})
    assert (reply["made"]["notes"], reply["made"]["npcs"], reply["updated"]) == (1, 0, 0)
    assert "never learned" in named(gm, "Tobias Crane").profile.notes and "here already" in reason_for(reply, "Crane")
    assert named(gm, "Tobias Crane").url in read_by(gm, page(gm, "New"))


def test_an_update_keeps_who_knows_tells_their_pages_and_is_undone(gm, owner):
    flood = page(gm, "The Flood")
    for row in (flood, flood.passages.get()):
        do(gm, "reveal", id=row.id, to="all")
    before, heard = text_for(gm, flood), Entry.objects.visible_to(owner).count()
    text = "> [!secret]\n> A new one.\n\n[[Tobias Crane]] saw it.\n\n> [!secret]\n> She opened the sluice, twice.\n"
    reply = update(gm, {**VAULT, FLOOD: text})
    told = text_for(owner, page(gm, "The Flood", id=flood.id, shared=True))
    assert "saw it." in told and "twice" in told and "A new one" not in told
    assert Entry.objects.visible_to(owner).count() == heard + 1
    assert not mentions_of(gm, named(gm, "Hesper Crane")).pages
    do(gm, "undo", entry=reply["entry"])
    settle_all()
    assert text_for(gm, page(gm, "The Flood")) == before and Passage.objects.get().revealed
    assert mentions_of(gm, named(gm, "Hesper Crane")).pages and Entry.objects.visible_to(owner).count() == heard + 2
    assert update(gm, {**VAULT, FLOOD: text})["updated"] == 1


def test_what_was_edited_here_stays_and_the_rest_of_it_is_updated(gm):
    tobias = named(gm, "Tobias Crane")
    do(gm, "edit_person", subject=tobias.id, name="Toby")
    do(gm, "edit_note", note=page(gm, "The Flood").id, text="My own words.")
    files = {**VAULT, FLOOD: "Theirs.", TOBIAS: "He swims now.", "Tidewater/New.md": "[[Tobias Crane]]"}
    reply = update(gm, files)
    assert page(gm, "The Flood").text == "My own words." and "its text" in reason_for(reply, "The Flood")
    assert named(gm, "Toby").profile.notes == "He swims now." and reply["updated"] == 1
    assert re.search(f'href="{tobias.url}".*>Toby<', read_by(gm, page(gm, "New")))


def test_what_was_deleted_stays_out_and_what_was_merged_is_left_alone(gm, owner):
    anna = add(gm, "Anna Forth", revealed=True)
    do(gm, "merge_people", subject=named(gm, "Tobias Crane").id, into=anna.id)
    do(gm, "delete_note", note=page(gm, "The Flood").id)
    reply = update(gm, {**VAULT, FLOOD: "Again.", TOBIAS: "Again.", "Tidewater/New.md": "[[Tobias Crane]]"})
    assert "deleted here" in reason_for(reply, "The Flood") and "merged" in reason_for(reply, "Tobias Crane")
    assert not Note.objects.filter(title="The Flood") and "Again" not in named(gm, "Anna Forth").profile.notes
    do(gm, "reveal", id=page(gm, "New").id, to="all")
    assert anna.url in read_by(gm, page(gm, "New")) and "Anna" not in read_by(owner, page(gm, "New"))


def test_new_facts_a_new_home_and_a_new_portrait_arrive_and_are_undone(gm):
    hesper = named(gm, "Hesper Crane")
    Alias.objects.get().delete()
    text = VAULT[HESPER].replace("Keeper]", "Keeper, Hess]").replace("[[Weir End]]", "[[The Mill]]")
    more = {HESPER: text, "Tidewater/Locations/The Mill.md": "Dusty.", "Tidewater/Art/hesper.png": picture((70, 50))}
    reply = update(gm, {**VAULT, **more})
    assert [one.name for one in Alias.objects.all()] == ["Hess"] and Whereabouts.objects.get().place.name == "The Mill"
    assert named(gm, "Hesper Crane").portrait_version == Portrait.objects.get().id != hesper.portrait_version
    do(gm, "undo", entry=reply["entry"])
    assert not Alias.objects.exists() and Whereabouts.objects.get().place.name == "Weir End"
    assert named(gm, "Hesper Crane").portrait_version == Portrait.objects.get().id == hesper.portrait_version


def test_a_newcomer_who_was_revealed_keeps_a_home_from_before_when_the_import_is_undone(gm):
    entry = bring(gm, {f"Tidewater/NPCs/{name}.md": "---\nhome: Weir End\n---" for name in ("Kit", "Lu")} | VAULT)[
        "entry"
    ]
    do(gm, "reveal", id=Whereabouts.objects.get(subject__name="Kit").id, to="all")
    do(gm, "undo", entry=entry)
    homes = Whereabouts.objects.filter(place__name="Weir End")
    assert sorted(one.subject.name for one in homes) == ["Hesper Crane", "Kit"]


@pytest.mark.parametrize("meanwhile", ["an edit", "the same import"])
def test_a_change_that_comes_while_it_is_being_stored_is_not_overwritten_or_doubled(gm, monkeypatch, meanwhile):
    files, perform = {**VAULT, FLOOD: "Theirs.", "Tidewater/NPCs/Kit.md": "New."}, storing.perform

    def interrupted(*arguments):
        monkeypatch.setattr(storing, "perform", perform)
        if meanwhile == "an edit":
            do(gm, "edit_note", note=page(gm, "The Flood").id, text="Mine.")
        else:
            update(gm, files)
        return perform(*arguments)

    monkeypatch.setattr(storing, "perform", interrupted)
    update(gm, files)
    assert page(gm, "The Flood").text == ("Mine." if meanwhile == "an edit" else "Theirs.")
    assert Subject.objects.filter(name="Kit").count() == 1


def test_a_note_that_grows_and_shrinks_gains_and_loses_its_later_pages(gm):
    update(gm, {**VAULT, FLOOD: "It rained and rained.\n\n" * 2500})
    assert page(gm, "The Flood (2)").url in read_by(gm, page(gm, "The Flood"))
    entry = update(gm, {**VAULT, FLOOD: "It stopped."})["entry"]
    assert [one.text for one in Note.objects.filter(title__startswith="The Flood")] == ["It stopped."]
    do(gm, "undo", entry=entry)
    assert Note.objects.filter(title__startswith="The Flood").count() == 2
