"""Links point at ids."""

import re
from datetime import timedelta
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.db.models import F

from campaigns import migrations
from campaigns.links import index, syntax
from campaigns.links.drawing import draw
from campaigns.links.mentions import mentions_of
from campaigns.models import Link, LinkName, Mission, Note, Subject
from table.search.queries import find
from tests.campaigns.people.verbs import add
from tests.support import factories
from tests.support.cast import do, make
from tests.table.journal.verbs import edit, html, read, write


def rename(gm, subject, name):
    return do(gm, "edit_person", subject=subject.id, name=name)


def leads_to(seat, note, subject):
    return f'href="{subject.url}"' in html(seat, note)


def mentioned_in(seat, subject):
    return [page.title for page in mentions_of(seat, Subject.objects.get(pk=subject.id)).pages]


def test_links_follow_a_new_name_and_undo_takes_them_back(gm, owner):
    vex, typed = add(gm, "Vex", revealed=True), "[[vex]], [[Vex#Debts|she]], Vex, [[Vexed]], `[[Vex]]`"
    note = write(owner, "Diary", typed)
    renaming = rename(gm, vex, "Zoë [the Fox]")
    assert read(owner, note) == "[[Zoë the Fox]], [[Zoë the Fox#Debts|she]], Vex, [[Vexed]], `[[Vex]]`"
    assert html(owner, note).count(f'href="{vex.url}"') == 2
    assert (Note.objects.get().text, mentioned_in(owner, vex)) == (typed, ["Diary"])
    do(gm, "undo", entry=renaming.id)
    assert read(owner, note) == typed


def test_links_follow_characters_missions_and_notes_into_pages_that_the_renamer_cannot_see(gm, owner):
    hero, docks = make(owner, name="Hero"), write(owner, "Docks", shared=True)
    do(gm, "add_mission", name="Tide")
    plot = write(gm, "Plot", "[[Hero]] [[Docks]] [[Tide]]")
    do(owner, "rename_character", character=hero, name="Wren")
    do(owner, "edit_note", note=docks.id, title="Pier")
    do(gm, "edit_mission", mission=Mission.objects.get().id, name="Flood")
    assert read(gm, plot) == "[[Wren]] [[Pier]] [[Flood]]"


def test_a_pause_while_retyping_a_name_loses_no_link_and_takes_none(gm):
    vex, zo = add(gm, "Vex"), add(gm, "Zo")
    note = write(gm, "Plot", "[[Vex]] [[Zo]] [[V]]")
    for name in ("Ve", "V", "Zo", "Zoë"):
        rename(gm, vex, name)
    assert read(gm, note) == "[[Zoë]] [[Zo]] [[V]]"
    assert leads_to(gm, note, vex) and leads_to(gm, note, zo) and html(gm, note).count("loose-link") == 1


def test_a_link_written_before_its_target_follows_it_too(gm):
    note = write(gm, "Plot", "[[Vex]] [[Moth]]")
    vex, moth = add(gm, "Vex"), add(gm, "Someone")
    rename(gm, moth, "Moth")
    assert mentioned_in(gm, moth) == ["Plot"]
    LinkName.objects.update(renamed=F("renamed") - timedelta(minutes=5))
    rename(gm, vex, "Zoë")
    rename(gm, moth, "Mr Moth")
    assert read(gm, note) == "[[Zoë]] [[Mr Moth]]"


def test_a_secrets_new_name_reaches_players_only_with_the_secret(gm, owner):
    vex = add(gm, "Vex")
    notes = [write(gm, "Shared", "Ask [[Vex]].", shared=True), write(owner, "Own", "Ask [[Vex]].")]
    before = html(owner, notes[0])
    rename(gm, vex, "MARKER")
    assert html(owner, notes[0]) == before
    for note in notes:
        assert read(gm, note) == "Ask [[MARKER]]."
        edit(gm, note, "Ask", "Find")
        assert read(owner, note) == "Find [[Vex]]."
    do(gm, "reveal", id=vex.id, to="all")
    assert all(read(owner, note) == "Find [[MARKER]]." and leads_to(owner, note, vex) for note in notes)


def test_links_follow_a_merge_and_its_undoing(gm, owner):
    mask, mayor = add(gm, "The Mask", revealed=True), add(gm, "The Mayor", revealed=True)
    note = write(owner, "Diary", "[[The Mask]]")
    merging = do(gm, "merge_people", subject=mask.id, into=mayor.id)
    assert leads_to(owner, note, mayor) and mentioned_in(owner, mayor) == ["Diary"]
    do(gm, "undo", entry=merging.id)
    assert leads_to(owner, note, mask) and mentioned_in(owner, mayor) == []


def test_a_merge_does_not_tell_players_who_a_hidden_name_is(gm, owner):
    grey, anna = add(gm, "Mister Grey"), add(gm, "Anna", revealed=True)
    note = write(gm, "Rumours", "[[Mister Grey]]", shared=True)
    before = html(owner, note)
    do(gm, "merge_people", subject=grey.id, into=anna.id)
    assert (html(owner, note), read(owner, note), mentioned_in(owner, anna)) == (before, "[[Mister Grey]]", [])
    assert leads_to(gm, note, anna)


def test_an_alias_leads_only_those_who_know_it(gm, owner):
    anna = add(gm, "Anna", revealed=True)
    note = write(gm, "Rumours", "[[The Ferryman]]", shared=True)
    index.follow_move(gm, [factories.AliasFactory(campaign=gm.campaign, subject=anna, name="The Ferryman")])
    assert leads_to(gm, note, anna) and mentioned_in(gm, anna) == ["Rumours"]
    assert not leads_to(owner, note, anna) and mentioned_in(owner, anna) == []


def test_a_link_to_what_is_deleted_is_like_one_to_nothing_until_that_comes_back(gm):
    vex = add(gm, "Vex")
    note = write(gm, "Plot", "[[Vex]]")
    rename(gm, vex, "Zoë")
    deleting = do(gm, "delete_person", subject=vex.id)
    assert html(gm, note) == draw(gm, "[[Nobody]]").replace("Nobody", "Vex")
    do(gm, "undo", entry=deleting.id)
    do(gm, "undo", entry=do(gm, "delete_note", note=note.id).id)
    do(gm, "undo", entry=do(gm, "edit_note", note=note.id, text="").id)
    assert leads_to(gm, note, vex) and mentioned_in(gm, vex) == ["Plot"]


def test_a_hidden_namesake_changes_nothing_for_a_players_link(gm, owner):
    add(gm, "Vex")
    note = write(owner, "Diary", "[[Vex]]")
    known = add(gm, "Vex", revealed=True)
    assert leads_to(owner, note, known) and mentioned_in(owner, known) == ["Diary"]
    rename(gm, known, "Zoë")
    assert read(owner, note) == "[[Zoë]]"


def test_obsidians_ways_of_writing_a_link_all_lead_there(gm):
    crane, room = add(gm, "Hesper Crane"), add(gm, "Room #4/B", kind="place")
    links = "[[Hesper Crane#Debts]] [[Hesper Crane#Debts|she]] [[People/Hesper Crane|path]] [[Room #4/B]]"
    note = write(gm, "Plot", f"{links}\n\n| Who |\n|---|\n| [[Hesper Crane\\|in a table]] |")
    rename(gm, crane, "Keeper")
    rename(gm, room, "Attic")
    assert html(gm, note).count(f'href="{crane.url}"') == 4
    assert "[[Keeper#Debts|she]] [[Keeper|path]] [[Attic]]" in read(gm, note) and "[[Keeper\\|in a" in read(gm, note)


def test_backlinks_parse_no_text_and_quote_their_line(gm, monkeypatch):
    vex = add(gm, "Vex")
    write(gm, "Plot", "First.\n- [ ] Ask **[[Vex|her]]** about [[The Pier]].")
    do(gm, "edit_person", subject=add(gm, "Anna").id, notes="Fears [[Vex]]")
    monkeypatch.setattr(syntax.parser, "parse", None)
    found = [(page.title, page.excerpt) for page in mentions_of(gm, vex).pages]
    assert found == [("Plot", "Ask her about The Pier."), ("Anna", "Fears Vex")]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("> [!warning] Mind *this*\n> Body", '<p class="callout-title">Mind <em>this</em></p><p>Body</p>'),
        ("> [!tip]- Folded\n> Body", '<details class="callout tone-neon"><summary class="callout-title">Folded'),
        ("- [x] Done\n- [ ] Not", '<li class="task"><span class="tick-box is-done" role="img" aria-label="Done">'),
        ("> Just a quote", "<blockquote>"),
    ],
)
def test_callouts_and_tick_boxes_are_drawn(gm, text, wanted):
    assert wanted in draw(gm, text)


def test_the_migration_gives_released_notes_their_links_and_keeps_their_editors(campaign, gm, owner):
    hidden, known = (factories.SubjectFactory(campaign=campaign, name="Vex", revealed=one) for one in (False, True))
    note = factories.NoteFactory(campaign=campaign, text="[[vex|her]] [[Nobody]] `[[Code]]`", shared=True)
    assert not Link.objects.exists()
    name = next(Path(migrations.__file__).parent.glob("*_index_links.py")).stem
    import_module(f"campaigns.migrations.{name}").index(apps, None)
    rename(gm, known, "Zoë")
    assert read(owner, note) == "[[Zoë|her]] [[Nobody]] `[[Code]]`"
    assert (mentioned_in(gm, known), mentioned_in(gm, hidden), note.edited_by(owner)) == ([note.title], [], True)


def test_completion_tells_namesakes_apart_and_the_link_keeps_to_its_own(campaign, gm, gm_client):
    ship, captain = add(gm, "Eastland", kind="place"), add(gm, "Eastland")
    assert 'data-link="People/Eastland|Eastland"' in gm_client.get(f"{campaign.url}editor/complete?q=east").text
    note = write(gm, "Plot", "[[People/Eastland|Eastland]]")
    assert leads_to(gm, note, captain) and (mentioned_in(gm, captain), mentioned_in(gm, ship)) == (["Plot"], [])


def test_a_name_that_was_cut_from_a_page_tells_a_player_nothing(gm, owner):
    grey = add(gm, "Grey")
    note = write(gm, "Rumours", "[[Grey]]", shared=True)
    edit(gm, note, "[[Grey]]", "Somebody")
    do(gm, "edit_person", subject=grey.id, name="Anna", revealed=True)
    edit(owner, note, "Somebody", "[[Grey]]")
    assert read(owner, note) == "[[Grey]]" and not leads_to(owner, note, grey)


def offered(client, campaign, typed):
    return re.findall(r'data-link="([^"]*)">', client.get(f"{campaign.url}editor/complete?q={typed}").text)


def test_namesakes_of_one_kind_each_keep_the_link_that_was_picked(campaign, gm, gm_client):
    first, second = add(gm, "Ghoul", look="Tall"), add(gm, "Ghoul", look="Lame")
    notes = [write(gm, "Plot", f"[[{link}]]") for link in offered(gm_client, campaign, "ghoul")]
    assert [[leads_to(gm, note, one) for one in (first, second)] for note in notes] == [[True, False], [False, True]]
    assert ">Ghoul</a>" in html(gm, notes[1])
    rename(gm, second, "Limper")
    assert read(gm, notes[1]) == "[[Limper]]" and mentioned_in(gm, second) == ["Plot"]


def test_a_link_with_a_folder_takes_a_new_name_but_only_for_those_who_know_it(gm, owner):
    ship = add(gm, "Eastland", kind="place")
    note = write(gm, "Plot", "Board [[Places/Eastland|Eastland]].", shared=True)
    rename(gm, ship, "MARKER")
    edit(gm, note, "Board [[MARKER]]", "Sink [[MARKER]]")
    assert (read(gm, note), read(owner, note)) == ("Sink [[MARKER]].", "Sink [[Places/Eastland|Eastland]].")


def test_a_name_that_has_passed_to_another_can_be_linked_beside_its_old_link(gm):
    old = add(gm, "Vex")
    note = write(gm, "Plot", "[[Vex]] ran.")
    rename(gm, old, "Zed")
    new = add(gm, "Vex")
    edit(gm, note, "ran", "ran from [[Vex]]")
    assert read(gm, note).startswith("[[Zed]] ran from [[Vex") and leads_to(gm, note, old) and leads_to(gm, note, new)


def test_completion_offers_the_aliases_that_the_writer_knows(campaign, gm, owner, gm_client, owner_client):
    anna = add(gm, "Anna", revealed=True)
    do(gm, "add_alias", subject=anna.id, name="The Ferryman")
    assert (offered(gm_client, campaign, "ferry"), offered(owner_client, campaign, "ferry")) == (["The Ferryman"], [])
    do(gm, "reveal", id=anna.aliases.get().id, to="all")
    assert offered(owner_client, campaign, "ferry") == ["The Ferryman"]
    assert [hit.title for hit in find(gm, "ferryman") if hit.url == anna.url] == ["Anna"]
