"""Every page that a seated reader can open follows the X-card, and every drawer has one.

The pages come from the access matrix, which lists every route.
"""

import re
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from tests.guards.access.calls import CALLS
from tests.guards.access.planted import planted
from tests.guards.access.visitor import Visitor
from tests.support import cast
from tests.support.cast import HTMX, do
from tests.support.games import drawn_apart

# These lie outside any campaign: its reader hasn't sat down yet, or is reading for a program.
OUTSIDE = {"", "key", "join/<code>", "join/<code>/mine", "join/<code>/ready", "offline/", "api/v1/docs"}
OUTSIDE |= {"check", "imports"}
# This is shown only with no signal, when no X-card could be heard.
OUTSIDE.add("c/<campaign_id>/handouts/<handout_id>/copy")
PAUSED = 'data-paused="true"'


def faults_of(visitor, url, html, campaign, role):
    """What is wrong with a page that was opened before the pause."""
    body = re.search(r'data-seat="(\w+)"\s+data-cursor="(\w+)"', html)
    if not body or 'id="pause"' not in html:
        return ["doesn't listen"]
    asking = {**HTMX, "HX-Current-URL": url, "UMF-Seat": body[1], "UMF-Cursor": body[2]}
    checks = {
        "has the wrong X-card": ("data-x-card" in html) == (role != "spectator"),
        "isn't told": PAUSED in visitor.read(f"{campaign.url}refresh", **asking).text,
    }
    return [fault for fault, passes in checks.items() if not passes]


@pytest.mark.sqlite
@pytest.mark.extended
@pytest.mark.parametrize("game", drawn_apart(others=pytest.mark.slow))
def test_every_page_follows_the_x_card_and_every_drawer_can_press_it(db, game):
    world = planted(game)
    pages, drawers = [], {}
    for name in ("gm", "owner", "spectator"):
        visitor = Visitor(getattr(world, name))
        for call in CALLS:
            url = call.filled(world).url if call.method == "GET" and call.game in ("", game) else ""
            if not url or name not in call.who or url.startswith("/api/") or ".pdf" in url:
                continue
            response = visitor.read(url)
            if response.status_code != 200 or not response["Content-Type"].startswith("text/html"):
                continue
            if "<body" in response.text and resolve(urlsplit(url).path).route not in OUTSIDE:
                pages.append((name, visitor, url, response.text))
            elif "<body" not in response.text and 'id="drawer-title"' in response.text:
                drawers[url] = "data-presses-x-card" in response.text
    do(world.owner, "pause")
    faults = {(name, url): faults_of(visitor, url, html, world.campaign, name) for name, visitor, url, html in pages}
    assert {page: found for page, found in faults.items() if found} == {}
    assert [url for url, has_one in drawers.items() if not has_one] == []
    assert len(pages) > 60 and len(drawers) > 20 and any(url.startswith("/rules/") for _, url in faults)


def test_the_rules_follow_the_table_that_their_reader_came_from(campaign, owner, stranger):
    hero, both = cast.make(owner), Visitor(owner, stranger)
    do(owner, "pause")
    do(stranger, "add_thread", text="The other table is the busier")
    for page, paused in ((f"/ch/{hero}/", True), (f"{campaign.url}log", True), (stranger.campaign.url, False)):
        html = both.read("/rules/umf/", Referer=f"http://testserver{page}").text
        assert (PAUSED in html, f"{campaign.url}safety/pause" in html) == (paused, paused)


def test_the_rules_show_nothing_of_a_table_to_anybody_else(campaign, owner, client, stranger_client, owner_client):
    do(owner, "pause")
    for other in (client, stranger_client):
        response = other.get("/rules/umf/", headers={"Referer": f"http://testserver{campaign.url}log"})
        assert response.status_code == 200
        assert PAUSED not in response.text and f"{campaign.url}safety" not in response.text
        assert campaign.name not in response.text
    seated = owner_client.get("/rules/umf/")
    assert PAUSED in seated.text and "private" in seated["Cache-Control"] and "Cookie" in seated["Vary"]
    assert campaign.join_code not in seated.text
