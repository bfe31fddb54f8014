"""Every page and drawer of both games passes the audit. The whole sweep is slow; the screens of play always run."""

import re

import pytest

from tests.browser.accessibility.audit import faults, open_drawer
from tests.browser.accessibility.screens import explore
from tests.support.games import DRAWN_APART
from tests.support.routes import routes

# Routes that answer a GET with no screen of their own, and that no link leads to.
NO_SCREEN = {
    "check/stream",
    "healthz",
    "import",
    "readyz",
    "manifest.webmanifest",
    "rules/pack.schema.json",
    "worker.js",
    "offline/seats",
    "offline/rules/<slug:game>",
    "c/<campaign_id>/badges",
    "c/<campaign_id>/editor/complete",
    "c/<campaign_id>/game.yaml",
    "c/<campaign_id>/refresh",
    "c/<campaign_id>/stream",
    "c/<campaign_id>/files/discord",
    "c/<campaign_id>/view-as/stop",
    "ch/<character_id>/rolls",
    "people/<subject_id>/portrait",
    "join/<code>/cover/<picture_id>",
    "join/<code>/portrait/<subject_id>",
    "pictures/<holder>/<row_id>/<picture_id>",
    "c/<campaign_id>/handouts/to-keep",
}


@pytest.mark.slow
def test_the_sweep_meets_every_route(db, browser_of, client):
    met = {route for game in DRAWN_APART for route in explore(game, browser_of, tries=1)[1]}
    left = {route for route in routes() if not route.startswith("api/")} - met
    # What a POST draws is audited in test_accessibility_replies.py.
    readable = {route for route in left if client.get("/" + re.sub("<.*?>", "1", route)).status_code != 405}
    assert readable == NO_SCREEN, sorted(readable ^ NO_SCREEN)


@pytest.mark.slow
@pytest.mark.parametrize("part", ["drawers", "pages"])
@pytest.mark.parametrize("game", DRAWN_APART)
def test_every_screen(game, part, desktop, browser_of):
    screens = [one for one in explore(game, browser_of, tries=3)[0] if bool(one.drawer) == (part == "drawers")]
    pages, found = {}, {}
    for seat, path, drawer in screens:
        page = pages[seat] = pages.get(seat) or desktop(seat, path if drawer else None)
        if drawer:
            open_drawer(page, drawer)
        else:
            page.goto(path)
        found[drawer or path] = faults(page)
        print(drawer or path, *found[drawer or path], sep="\n    ", flush=True)
    assert len(found) > 30
    assert not {screen: lines for screen, lines in found.items() if lines}
