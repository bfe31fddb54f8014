"""Every page and drawer of every game passes the audit. The whole sweep is slow; the screens of play always run."""

import os
import re

import pytest

from rules.games import GAMES
from tests.browser.accessibility.audit import faults, open_drawer, resize
from tests.browser.accessibility.extremes import crowded, empty, main_screens
from tests.browser.accessibility.photographs import photograph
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
    # What a POST draws is audited in test_replies.py.
    readable = {route for route in left if client.get("/" + re.sub("<.*?>", "1", route)).status_code != 405}
    assert readable == NO_SCREEN, sorted(readable ^ NO_SCREEN)


def sweep(screens, desktop, name):
    """Audits these screens, or those whose address matches $SCREENS, and photographs them for $SCREENSHOTS."""
    wanted = [one for one in screens if re.search(os.environ.get("SCREENS", ""), one.drawer or one.page)]
    pages, found = {}, {}
    for number, (seat, path, drawer, _, cookies) in enumerate(wanted):
        page = pages[seat] = pages.get(seat) or desktop(seat, path if drawer else None)
        for cookie in cookies:
            page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "domain": "127.0.0.1", "path": "/"}])
        # The last audit left it at a phone's size.
        resize(page, "desktop")
        if drawer:
            open_drawer(page, drawer)
        else:
            # Otherwise an error page could pass in a screen's place.
            assert page.goto(path).ok or path == "/c/gone/", path
        title = f"{seat.role if seat else 'visitor'} {drawer or path}"
        photograph(page, name, number, title)
        found[title] = faults(page)
        print(number, title, *(f"\n    {line}" for line in found[title]), flush=True)
    assert found
    assert not {screen: lines for screen, lines in found.items() if lines}


@pytest.mark.slow
@pytest.mark.parametrize("part", ["drawers", "pages"])
@pytest.mark.parametrize("game", DRAWN_APART)
def test_every_screen(game, part, desktop, browser_of):
    screens = [one for one in explore(game, browser_of, tries=3)[0] if bool(one.drawer) == (part == "drawers")]
    assert len(screens) > 30
    sweep(screens, desktop, f"{game}-{part}")


@pytest.mark.slow
@pytest.mark.parametrize("game", [game for game in GAMES if game not in DRAWN_APART])
def test_what_another_game_adds(game, desktop, browser_of):
    """It shares the first game's templates, so only a character's pages and new markup can differ."""
    known = {shape for one in explore(DRAWN_APART[0], browser_of, tries=3)[0] for shape in one.shapes}
    screens = explore(game, browser_of, tries=3)[0]
    own = [one for one in screens if one.page.startswith("/ch/") and not one.drawer]
    sweep([one for one in screens if one in own or not one.shapes <= known], desktop, f"{game}-added")


@pytest.mark.slow
@pytest.mark.parametrize("fill", [empty, crowded])
@pytest.mark.parametrize("game", GAMES)
def test_the_main_screens_at_their_extremes(game, fill, desktop, db):
    sweep(main_screens(*fill(game)), desktop, f"{game}-{fill.__name__}")
