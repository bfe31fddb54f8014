"""A cached macro always draws what the plain one would."""

import pytest
from django.template import engines

from campaigns.changes import log
from campaigns.models import Campaign, Entry, Todo
from tests.support import cast, sheets
from tests.support.cast import do
from umfsite.web import fragment_cache


def cached_macro(body):
    """The macro, and a list that grows each time that it is really drawn."""
    source = "{% macro draw(row) %}{{ drawn.append(1) or '' }}" + body + "{% endmacro %}{% set show = draw|cached %}"
    drawn = []
    return engines["jinja2"].env.from_string(source, {"drawn": drawn}).module.show, drawn


@pytest.fixture
def todo(gm):
    person = do(gm, "add_person", name="Marsh").subject
    return Todo.objects.create(campaign=gm.campaign, text="Owed <b>", subject=person)


def test_a_row_is_drawn_again_only_when_it_or_a_related_row_differs(gm, todo):
    show, drawn = cached_macro("{{ row.text }} {{ row.subject.name }} {{ row.campaign.name }}")

    def shown():
        return show(Todo.objects.select_related("subject", "campaign").get(pk=todo.id))

    first = shown()
    do(gm, "add_thread", text="Something else")
    assert shown() == first == f"Owed &lt;b&gt; Marsh {gm.campaign.name}" and len(drawn) == 1
    do(gm, "edit_person", subject=todo.subject_id, name="Reyes")
    assert "Reyes" in shown()
    Todo.objects.update(text="Paid")
    assert "Paid" in shown()
    Campaign.objects.update(name="Renamed")
    assert "Renamed" in shown()


def test_what_a_macro_had_to_query_for_is_not_kept(gm, todo):
    show, _ = cached_macro("{{ row.subject.name }}")
    assert show(Todo.objects.get(pk=todo.id)) == "Marsh"
    do(gm, "edit_person", subject=todo.subject_id, name="Reyes")
    assert show(Todo.objects.get(pk=todo.id)) == "Reyes"


def test_html_too_long_to_keep_is_still_drawn(db):
    show, _ = cached_macro("{{ 'x' * row }}")
    assert len(show(fragment_cache.MOST_CHARACTERS)) == fragment_cache.MOST_CHARACTERS


def test_an_entry_drawn_for_one_reader_gives_the_next_nothing_of_theirs(gm, owner, teammate, browser_of):
    roll = cast.act(owner, sheets.hero_north(owner), "roll", move="Spout Lore", faces=[1, 1])
    Entry.objects.exclude(pk=roll.id).update(quiet=True)
    logs = (browser_of(seat).get(f"{gm.campaign.url}log").text for seat in (gm, owner, teammate, gm))
    offered = [("Your move: ideas" in html, 'class="log-undo"' in html) for html in logs]
    assert offered == [(True, True), (False, True), (False, False), (True, True)]


def test_an_entry_that_a_live_update_drew_is_not_drawn_again_for_the_log(owner):
    cast.act(owner, sheets.hero_north(owner), "heal", amount=-1)
    show, drawn = cached_macro("{{ row.text }}")
    # A prepared query's first rows come from the ORM, and are built in another way.
    for _ in range(2):
        live, listed = log.since(owner, "start", 1)[0], log.listed(owner).entries[0]
    assert "lost 1 HP" in show(live) == show(listed)
    assert len(drawn) == 1
