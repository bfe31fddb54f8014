"""A page that is sent only what changed must end up just as a fresh one would be drawn."""

import re
from contextlib import suppress
from random import Random

import pytest

from campaigns.models import Entry
from characters.queries import member
from rules.common.refusal import Refusal
from rules.engine.character import picks
from rules.games import GAMES
from tests.characters.sheet.test_undo_property import some_action
from tests.exchange.archive.tables import brew, kult_action
from tests.support import cast, sheets
from tests.support.cast import act, do, make
from tests.support.games import DRAWN_APART
from tests.support.playtest import book

PART = re.compile(r'<hx-partial hx-target="#([\w-]+)" hx-swap="outerMorph">(.*?)</hx-partial>', re.DOTALL)
NERVE, FURY = "homebrew/desperado/last-nerve", "homebrew/desperado/fury"


def squeezed(html):
    return " ".join(html.split())


class OpenPage:
    """Keeps the parts that a browser would: those that it has been sent, else what it loaded."""

    def __init__(self, client, seat, path):
        self.client, self.path, self.refresh = client, path, f"{seat.campaign.url}refresh"
        self.html = self.fresh()
        self.cursor = re.search(r'data-cursor="(\w+)"', self.html)[1]

    def fresh(self):
        picks._kept.cache_clear()
        return squeezed(self.client.get(self.path).text)

    def catch_up(self):
        headers = {"HX-Request": "true", "HX-Current-URL": self.path, "UMF-Cursor": self.cursor}
        response = self.client.get(self.refresh, headers=headers)
        self.cursor = [self.cursor, *response.get("UMF-Entries", "").split()][-1]
        sent = dict(PART.findall(response.text))
        for name, html in sent.items():
            if old := element(self.html, name):
                self.html = self.html.replace(old, squeezed(html), 1)
        return set(sent)

    def stale(self, names):
        fresh = self.fresh()
        assert all(element(fresh, name) for name in names)
        return [name for name in names if element(self.html, name) != element(fresh, name)]


def element(html, name):
    if (marked := html.find(f' id="{name}"')) < 0:
        return None
    start, depth = html.rindex("<", 0, marked), 0
    kind = html[start + 1 : marked].split()[0]
    for tag in re.compile(rf"<(/?){kind}\b[^>]*>").finditer(html, start):
        depth += -1 if tag[1] else 1
        if not depth:
            return html[start : tag.end()]
    raise AssertionError(f"#{name} is never closed")


SHEET = ("vitals", "waiting", "stats", "gear", "moves", "loose-ends", "details", "wishes")
TABLE = ("party", "asks", "todos", "tonight-threads")


@pytest.mark.extended
@pytest.mark.parametrize(("game", "seed"), [*((game, 0) for game in DRAWN_APART), ("umf", 1)])
def test_open_pages_equal_fresh_ones_after_random_play(db, browser_of, monkeypatch, game, seed):
    rng, gm = Random(seed), cast.gm(game)
    monkeypatch.setattr("characters.sheet.transaction.SystemRandom", lambda: rng)
    owner, teammate = cast.owner(gm.campaign), cast.teammate(gm.campaign)
    takeable = [move.id for move in book().moves.values() if book().path_of(move).kind in ("mortal", "supernatural")]
    hero = make(owner, *rng.sample(takeable, 6), gear=["pistol"]) if game == "umf" else make(owner, archetype="agent")
    pages = [
        (OpenPage(browser_of(owner), owner, f"/ch/{hero}/"), SHEET),
        (OpenPage(browser_of(teammate), teammate, f"/ch/{hero}/"), SHEET),
        (OpenPage(browser_of(gm), gm, gm.campaign.url), TABLE),
        (OpenPage(browser_of(teammate), teammate, f"{gm.campaign.url}party"), ("party",)),
    ]
    tallies = [kind for kind in ("heal", "damage", "xp", "forward", "ongoing", "roll") if kind in GAMES[game].actions]
    sizes = set()
    for _ in range(24):
        options = (some_action if game == "umf" else kult_action)(member(gm, hero), rng)
        options = {"forward": {"amount": 1}, "ongoing": {"amount": -1}, **options}
        kind = rng.choice(rng.choice([sorted(options), tallies, [*tallies, "undo", "undo"]]))
        with suppress(Refusal):
            if kind == "undo":
                do(gm, "undo", entry=Entry.objects.filter(subject=hero).latest("seq").id)
            else:
                act(owner, hero, kind, **options[kind])
        sizes.add(len(pages[0][0].catch_up() & set(SHEET)))
        for page, names in pages:
            page.catch_up()
            assert page.stale(names) == [], kind
    assert {2, 7} <= sizes


def test_a_tap_on_hp_redraws_only_the_vitals(owner, owner_client):
    for hero in (sheets.hero_north(owner), sheets.vampire(owner)):
        page = OpenPage(owner_client, owner, f"/ch/{hero}/")
        act(owner, hero, "heal", amount=-1)
        assert page.catch_up() == {"vitals"}


def test_a_tally_that_brings_or_ends_a_prompt_redraws_what_waits(owner, owner_client):
    hero = sheets.hero_north(owner)
    page = OpenPage(owner_client, owner, f"/ch/{hero}/")
    for kind, amount, words in (("heal", -99, "Last Breath"), ("xp", 20, "Level up")):
        act(owner, hero, kind, amount=amount)
        assert page.catch_up() == {"vitals", "waiting"}
        assert words in element(page.html, "waiting")
    act(owner, hero, "heal", amount=1)
    page.catch_up()
    assert "Last Breath" not in element(page.html, "waiting")


@pytest.mark.parametrize(
    ("effect", "shown"),
    [
        ({"effect": "note", "text": "Cornered!", "moves": [NERVE]}, "Cornered!"),
        ({"effect": "grant", "move": FURY}, "Red Fury"),
    ],
)
def test_a_move_that_reads_hp_is_redrawn_with_it(gm, owner, owner_client, effect, shown):
    nerve = {"id": NERVE, "name": "Last Nerve", "text": "Hold on.", "effects": [{**effect, "if": "hp < 5"}]}
    fury = {"id": FURY, "name": "Red Fury", "text": "Let go."}
    brew(gm, paths=[{"id": "homebrew/desperado", "name": "Desperado"}], moves=[nerve, fury])
    hero = make(owner)
    act(gm, hero, "take_move", move=NERVE, free=True)
    page = OpenPage(owner_client, owner, f"/ch/{hero}/")
    # The move's own description names its effect at any HP.
    described = element(page.html, "moves").count(shown)
    for amount, showing in ((-99, True), (99, False)):
        act(owner, hero, "heal", amount=amount)
        page.catch_up()
        assert (element(page.html, "moves").count(shown) > described) is showing
