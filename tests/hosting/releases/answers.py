"""Records what a release's own server says of its database, and the files that it gives out."""

import json
import lzma
import re
from html import unescape

from tests.hosting.releases.kept import SEATS, ask, campaigns_of, follow, markers

# A name in braces is one of a campaign's ids. An address is left out for a campaign that lacks the id.
BOOKMARKS = (
    *("/c/{campaign}/", "/c/{campaign}/people", "/c/{campaign}/threads"),
    *("/c/{campaign}/journal/sessions/1", "/c/{campaign}/missions/{mission}", "/c/{campaign}/homebrew-rule/{luck}"),
    *("/c/{campaign}/journal/notes/{note}", "/c/{campaign}/journal/notes/{prep}"),
    *("/c/{campaign}/journal/notes/{private}", "/c/{campaign}/cases/{told_case}"),
    *("/ch/{hero}/", "/people/{npc}", "/people/{hidden}", "/people/{informant}"),
)
CALLS = (
    *("seat", "campaigns/{campaign}/characters", "campaigns/{campaign}/npcs", "campaigns/{campaign}/threads"),
    *("campaigns/{campaign}/log", "characters/{hero}/buttons", "npcs/{hidden}"),
)
# By the end of the file's name. A release that lacks the address, or a campaign that has no such file, answers 404.
DOWNLOADS = {
    "campaign.json": "/c/{campaign}/files/export",
    "character.json": "/ch/{hero}/export",
    "umf.zip": "/c/{campaign}/files/archive",
    "pack.yaml": "/c/{campaign}/homebrew/pack.yaml",
    "game.yaml": "/c/{campaign}/game.yaml",
}


def filled(addresses, ids):
    return [one.format(**ids) for one in addresses if set(re.findall(r"{(\w+)}", one)) <= ids.keys()]


def heading(html):
    found = re.search(r"<h1[^>]*>(.*?)</h1>", html, re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", found[1])).split()) if found else ""


def answers_to(server, ids, way_in):
    """What one seat is told: by each bookmark, by each call of the API, and by its export."""
    pages = {path: follow(server, path, device=way_in["device"]) for path in filled(BOOKMARKS, ids)}
    calls = {path: ask(server, f"/api/v1/{path}", key=way_in["key"]) for path in filled(CALLS, ids)}
    export = ask(server, f"/api/v1/campaigns/{ids['campaign']}/export", key=way_in["key"])
    replies = (*pages.values(), *calls.values(), export)
    assert {reply.status for reply in replies} <= {200, 403, 404}
    return {
        "pages": {path: {"status": reply.status, "heading": heading(reply.text)} for path, reply in pages.items()},
        "calls": {path: _body(server, reply) for path, reply in calls.items()},
        "exported": sorted(markers(export.text)),
        "read": sorted(markers(" ".join(reply.text for reply in replies))),
    }


def _body(server, reply):
    return json.loads(reply.text.replace(server.url, "")) if reply.status == 200 else reply.status


def rules_page(html):
    """Its heading, and the places in it that an address can name."""
    return {"heading": heading(html), "anchors": re.findall(r'<(?:article|section|li)\s[^>]*?\bid="([^"]+)"', html)}


def rules_of(server, game):
    """The ids of a game's rules, and each rules page that its contents lead to."""
    lists = {kind: ask(server, f"/api/v1/games/{game}/{kind}").text for kind in ("moves", "playbooks", "gear")}
    paths = sorted(set(re.findall(rf'href="(/rules/{game}/[^"#?]*/)["#]', ask(server, f"/rules/{game}/").text)))
    return {
        "ids": {kind: [rule["id"] for rule in json.loads(text)["items"]] for kind, text in lists.items()},
        "pages": {path: rules_page(ask(server, path).text) for path in paths},
    }


def record(server, release):
    answers = {"seats": {}, "rules": {}}
    for stored in campaigns_of(release):
        ids, ways_in = stored["ids"], stored["ways_in"]
        game = ids["game"]
        answers["seats"][game] = {seat: answers_to(server, ids, ways_in[seat]) for seat in SEATS}
        # A GM's own game has no public rules.
        if game != "own":
            answers["rules"][game] = rules_of(server, game)
        for ending, address in DOWNLOADS.items():
            if (reply := ask(server, address.format(**ids), device=ways_in["gm"]["device"])).status != 404:
                assert reply.status == 200, (address, reply.text)
                (release / f"{game}.{ending}").write_bytes(reply.content)
    (release / "answers.json.xz").write_bytes(lzma.compress(json.dumps(answers, indent=1).encode()))
