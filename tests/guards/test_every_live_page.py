"""After any action, every page that was open and has caught up shows what a fresh one does.

The pages come from the URL configuration, and the actions from the access matrix, which lists them all.
"""

import re
from urllib.parse import urlsplit

import pytest
from django.test import RequestFactory
from django.urls import URLResolver, get_resolver, resolve

from campaigns import topics
from campaigns.city.list_views import PeoplePage
from campaigns.models import Entry, EntryData
from rules.common.refusal import Refusal
from tests.guards.access.actions import ON_CAMPAIGN, ON_SHEET
from tests.guards.access.calls import CALLS
from tests.guards.access.planted import planted
from tests.guards.access.visitor import Visitor, taken_back
from tests.guards.test_live_parts import PART, element, squeezed
from tests.support.cast import act
from tests.support.games import DRAWN_APART
from tests.support.streams import opening_of, updates_in

READERS = ("gm", "owner", "spectator")
# Each of these once left a page stale.
SAMPLE = {"rename_character", "end_session"}
# These differ each time that they are drawn.
RANDOM = re.compile(r'csrfmiddlewaretoken" value="\w+"')


def page_class(url):
    return getattr(resolve(urlsplit(url).path).func, "page", None)


def routed_pages(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routed_pages(pattern.url_patterns)
        elif hasattr(pattern.callback, "page"):
            yield pattern.callback.page


class Tab:
    """One page, as one seat loaded it."""

    def __init__(self, name, visitor, url):
        self.name, self.visitor, self.url, self.kind = name, visitor, url, page_class(url)
        self.response = visitor.read(url)
        self.html = drawn(self.response.text)

    def reopened(self):
        request = RequestFactory().get(self.url)
        request.COOKIES = self.visitor.cookies
        request.htmx = self.response.wsgi_request.htmx
        return self.kind(request, request.GET, resolve(request.path).kwargs)

    def fresh_parts(self):
        """The parts as they would be drawn now. Leaving out the rest of the page halves the time."""
        parts = self.reopened().changed_parts({topics.EVERYTHING})
        return {name: element(drawn(html), name) for name, html in parts.items() if element(self.html, name)}

    def stale_parts(self):
        try:
            fresh = self.fresh_parts()
        except Refusal:
            # The page has gone, or the seat has.
            return []
        differing = [name for name in fresh if element(self.html, name) != fresh[name]]
        html = self.caught_up() if differing else None
        return [name for name in differing if html and element(html, name) != fresh[name]]

    def caught_up(self):
        """The page once it has asked what changed, or None if it is told to load afresh."""
        cursor = re.search(r'data-cursor="(\w+)"', self.html)[1]
        headers = {"HX-Request": "true", "HX-Current-URL": self.url, "UMF-Cursor": cursor}
        seat = self.reopened().seat
        reply, html = self.visitor.read(f"{seat.campaign.url}refresh", **headers), self.html
        assert reply.status_code == 200
        updates = updates_in(opening_of(self.visitor, seat.campaign.url, seat=seat.id, page=self.url, after=cursor))
        assert [drawn(one["html"]) for one in updates] == ([drawn(reply.text)] if "UMF-Entries" in reply else [])
        for name, part in PART.findall(drawn(reply.text)):
            if old := element(html, name):
                html = html.replace(old, part.strip(), 1)
        return None if "HX-Refresh" in reply or "HX-Redirect" in reply else html


def drawn(html):
    return RANDOM.sub("", squeezed(html))


def visitors_to(world):
    return {name: Visitor(getattr(world, name)) for name in ("owner", "gm", "teammate", "spectator")}


def open_tabs(world, visitors, one_of_a_kind=False):
    """Each page for each reader who may open it. A page that the matrix lists several times may be opened just once."""
    calls = [call for call in CALLS if call.method == "GET" and call.game in ("", world.game)]
    urls = [(call, url) for call in calls if page_class(url := call.filled(world).url)]
    wanted = [(name, url) for call, url in urls for name in READERS if name in call.who]
    if one_of_a_kind:
        wanted = {(name, page_class(url)): (name, url) for name, url in reversed(wanted)}.values()
    tabs = [Tab(name, visitors[name], url) for name, url in wanted]
    return [tab for tab in tabs if tab.response.status_code == 200]


def stale_after(world, visitors, tabs, calls):
    # A page with no parts of its own has only the frame's, which the others show too.
    tabs = [tab for tab in tabs if tab.kind.parts]
    stale, refused = set(), []
    for call in calls:
        with taken_back():
            actor = next(visitor for name, visitor in visitors.items() if name in call.who)
            if actor.send(call.filled(world)).status_code != 200:
                refused.append(str(call))
                continue
            for tab in tabs:
                stale |= {(tab.kind.__name__, part, tab.name, call.body["type"]) for part in tab.stale_parts()}
            keys = {key for data in Entry.objects.values_list("data", flat=True) for key in data}
            assert keys <= EntryData.__optional_keys__, "Declare it in campaigns/models/entry_data.py."
    # The matrix has a few calls that get past the access checks only to be refused.
    assert len(refused) <= len(calls) // 5, refused
    return sorted(stale)


@pytest.mark.sqlite
@pytest.mark.extended
def test_no_page_is_left_stale_by_a_sample_of_actions(db):
    world = planted("umf")
    visitors = visitors_to(world)
    tabs = open_tabs(world, visitors, one_of_a_kind=True)
    assert {tab.kind for tab in tabs} == set(routed_pages(get_resolver().url_patterns))
    assert (
        stale_after(world, visitors, tabs, [call for call in ON_CAMPAIGN + ON_SHEET if call.body["type"] in SAMPLE])
        == []
    )


@pytest.mark.extended
@pytest.mark.sqlite
def test_a_roll_that_changes_no_sheet_reaches_the_parts_that_count_rolls(db):
    world = planted("umf")
    pages = (f"{world.campaign.url}{name}" for name in ("threads", "journal"))
    tabs = [Tab("gm", Visitor(world.gm), url) for url in pages]
    rolled = act(world.owner, world.ids["hero"], "roll", stat="wis", faces=[6, 6])
    assert topics.PARTY not in rolled.topics
    for tab in tabs:
        assert tab.caught_up() != tab.html and tab.stale_parts() == []


@pytest.mark.extended
@pytest.mark.sqlite
def test_a_part_that_lacks_a_topic_is_found(db, monkeypatch):
    world = planted("umf")
    visitors = visitors_to(world)
    monkeypatch.setitem(PeoplePage.parts, "people", PeoplePage.parts["people"]._replace(topics=()))
    tabs = [Tab("gm", visitors["gm"], f"{world.campaign.url}people")]
    calls = [call for call in ON_CAMPAIGN if call.body["type"] == "add_person"]
    assert stale_after(world, visitors, tabs, calls) == [("PeoplePage", "people", "gm", "add_person")]


@pytest.mark.slow
@pytest.mark.parametrize("game", DRAWN_APART)
def test_no_page_is_left_stale_by_any_action(db, game):
    world = planted(game)
    visitors = visitors_to(world)
    calls = [call for call in ON_CAMPAIGN + ON_SHEET if (call.game or "umf") == game]
    assert stale_after(world, visitors, open_tabs(world, visitors), calls) == []
