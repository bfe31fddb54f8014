"""Every page and drawer, found by following links through a demo campaign and held against the URL configuration."""

import json
from collections import Counter, deque
from collections.abc import Collection
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

from django.test import Client
from django.urls import resolve

from campaigns.changes.perform import perform
from campaigns.models import Handout, Seat, Subject
from characters.queries import party
from characters.sheet.actions import NewCharacter
from rules.games import GAMES
from table.demo.script import start_demo
from tests.exchange.intake.verbs import VAULT, previewed, zipped
from tests.support import cast
from tests.support.cast import act, do

# Parts of an address that choose a template, where the others only choose a row.
KINDS = ("name", "step", "section", "game")


class Screen(NamedTuple):
    seat: Seat | None
    page: str
    drawer: str = ""
    shapes: Collection = ()
    # A visitor has no seat, but may be waiting for one.
    cookies: Collection = ()


class Markup(HTMLParser):
    """Where a page leads, and the kinds of element that it is made of."""

    def __init__(self, html):
        super().__init__()
        self.leads, self.shapes = [], set()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.shapes.add((tag, attrs.get("class"), attrs.get("type")))
        if tag == "a" and "href" in attrs:
            self.leads.append(("file" if "download" in attrs or ".pdf" in attrs["href"] else "page", attrs["href"]))
        elif url := attrs.get("hx-get"):
            if values := json.loads(attrs.get("hx-vals", "{}")):
                url += "?&"["?" in url] + urlencode(values, doseq=True)
            self.leads.append(("part" if attrs.keys() & {"hx-target", "hx-swap"} else "drawer", url))


def furnished(game, browser_of):
    """The demo, with what it lacks added: each visitor's seat and client, and the addresses that no link leads to."""
    gm = start_demo(game)
    campaign, hero = gm.campaign, party(gm)[0]
    player, home = hero.subject.seat, gm.campaign.url
    npc = Subject.objects.filter(campaign=campaign, kind="npc", revealed=True).first()
    act(player, hero.id, "xp", amount=12)
    do(gm, "add_relation", source=npc.id, text="watches", target=hero.id, secret=True)
    do(gm, "add_note", title="The key", text=f"# Found\n\nAsk [[{npc.name}]] about it.\n\n- Brass\n- Cold", shared=True)
    do(gm, "delete_thread", thread=do(gm, "add_thread", text="A false lead").data["thread"])
    do(gm, "add_limit", kind="line", text="Harm to children")
    playbook = {"umf": "dedicated", "kult": "agent", "dw": "cleric"}[game]
    draft = perform(player, NewCharacter(build=GAMES[game].actions["playbook"](playbook=playbook))).subject_id
    visitor, invitation = Client(), f"/join/{campaign.join_code}"
    waiting = visitor.post(f"{invitation}/claim", {"subject": hero.id, "name": "Pat"}).url
    handout = Handout.objects.filter(campaign=campaign, revealed=True).first()
    spectator, beginner = cast.spectator(campaign), cast.gm(game, "Just Begun")
    # Only a second GM can be made a player.
    cast.co_gm(campaign)
    gm_client = browser_of(gm)
    waiting_import = previewed(gm_client, zipped(VAULT), campaign=campaign)
    move = {"umf": "umf/basic/volley", "kult": "kult/player/avoid-harm", "dw": "dw/basic/volley"}[game]
    return [
        (
            gm,
            gm_client,
            [
                home,
                f"/people/{npc.id}",
                f"{home}start-session",
                f"{home}homebrew/wording?move={move}",
                waiting_import.url,
            ],
        ),
        (
            player,
            browser_of(player),
            [f"/ch/{hero.id}/", f"/ch/{draft}/", f"{home}sheet", f"{handout.url}/copy", f"{home}mine", f"{home}new"],
        ),
        # Only a new campaign has the list of first steps.
        (beginner, browser_of(beginner), [beginner.campaign.url]),
        (spectator, browser_of(spectator), [f"{home}watch", f"{home}people/ties"]),
        (
            None,
            visitor,
            ["/", "/check", invitation, waiting, "/key", "/offline/", f"/rules/{game}/?q=harm", "/c/gone/"],
        ),
    ]


def explore(game, browser_of, tries):
    """The screens that differ from one another, and the routes met. Each seat opens `tries` addresses of a kind."""
    screens, met, kinds, shapes = [], set(), set(), set()
    for seat, client, starts in furnished(game, browser_of):
        line, tried, seen = deque(("page", url, url) for url in starts), Counter(), set()
        while line:
            role, url, page = line.popleft()
            parts = urlsplit(url)
            match = resolve(parts.path)
            met.add(match.route)
            kind = (
                match.route,
                *map(match.kwargs.get, KINDS),
                *sorted({key.split(".")[0] for key in parse_qs(parts.query)}),
            )
            elsewhere = match.kwargs.get("game", game) != game or match.route.startswith("api/")
            if role == "file" or elsewhere or url in seen or (tried[kind] >= tries and url not in starts):
                continue
            seen.add(url)
            tried[kind] += 1
            reply = client.get(url, headers={} if role == "page" else {"HX-Request": "true"})
            if reply.status_code in (302, 303):
                line.append((role, reply.url, reply.url))
            if role == "part" or not reply.get("Content-Type", "").startswith("text/html") or not reply.content:
                continue
            markup = Markup(reply.text)
            page = url if role == "page" else page
            if kind not in kinds or not markup.shapes <= shapes:
                cookies = () if seat else list(client.cookies.values())
                screens.append(Screen(seat, page, url if role == "drawer" else "", markup.shapes, cookies))
            kinds.add(kind)
            shapes |= markup.shapes
            onward = ((role, urljoin(page, lead).partition("#")[0]) for role, lead in markup.leads)
            line.extend((role, lead, page) for role, lead in onward if lead.startswith("/"))
    return screens, met
