"""Markup typed into any text stays text."""

from dataclasses import replace
from html.parser import HTMLParser
from typing import get_args

import pytest

from campaigns.changes.perform import ACTIONS
from rules.common.inputs import Line, Name, Prose
from rules.games import GAMES
from tests.guards.access.actions import ACTION_CALLS, ON_SHEET
from tests.guards.access.calls import CALLS
from tests.guards.access.planted import planted
from tests.guards.access.test_secrecy import SIZES, addresses, sample_of, walk
from tests.guards.access.visitor import Visitor, text_of

# Breaks out of an element, either kind of attribute, a text area, a title, a link and a template.
MARKUP = """Zed <u9>" o9=1 ' o9=1 </textarea></title><u9> [a](javascript:x) {{7*191}} *b* @everyone #x[y]"""


def texts_of(shape):
    """The fields that take free text."""

    def is_text(kind):
        return kind in (Name, Line, Prose) or any(map(is_text, get_args(kind)[:2]))

    for name, field in shape.model_fields.items():
        lengths = [getattr(rule, "max_length", None) for rule in field.metadata]
        if (field.annotation is str and {120, 500, 50_000} & set(lengths)) or is_text(field.annotation):
            yield name


def _forms(game):
    """Each call that stores a text, with the names of its texts."""
    for call in ACTION_CALLS:
        kind = call.body["type"]
        if call.game in ("", game) and "was.text" not in call.body and kind not in ("level_up", "connect_discord"):
            yield call, texts_of((GAMES[game].actions if call in ON_SHEET else ACTIONS)[kind])
    for call in CALLS:
        if call.method == "POST" and call.url.endswith(("/save", "/keys", "/limits", "/claim", "/seat", "/notes")):
            yield call, ("name", "label", "text", "title", "summary", "advice", "tags", "group", "rows")


def written_everywhere(world):
    """Sends every form that has a text, with markup in each one that will take it. Returns how many were sent."""
    gm, filled = Visitor(world.gm), 0
    more = {
        "details": dict.fromkeys(("eyes", "face", "drive", "income"), MARKUP),
        "secrets": [MARKUP],
        "spends": [MARKUP],
    }
    for listed, names in _forms(world.game):
        call, texts = listed.filled(world), {name: more.get(name, MARKUP) for name in names}
        while texts:
            response = gm.send(replace(call, body={**call.body, **texts}))
            if response.status_code < 400:
                filled += len(texts)
                break
            # Such as dice, which must be dice.
            texts.pop(response.json()["error"].get("field"), None) or texts.popitem()
    return filled


class Inspector(HTMLParser):
    """Finds what got through, and whatever else the content policy would block."""

    def __init__(self, html):
        super().__init__()
        self.faults = ["a template ran"] if "Zed" in html and "1337 *b" in html else []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        if tag in ("u9", "style") or (
            tag == "script" and "src" not in named and named.get("type") != "application/json"
        ):
            self.faults.append(f"<{tag}>")
        for name, value in attributes:
            if name in ("o9", "style") or name.startswith(("on", "hx-on")) or str(value).startswith("javascript:"):
                self.faults.append(f"<{tag} {name}>")


@pytest.mark.extended
@pytest.mark.sqlite
@pytest.mark.parametrize(("game", "size"), SIZES)
def test_markup_in_every_text_stays_text_on_every_page(db, game, size):
    world = planted(game)
    assert written_everywhere(world) > 50
    gm = Visitor(world.gm)
    packed = ("/api/", "export", "vault", "stream", ".pdf", ".csv", ".yaml", "portrait", "/pictures/", "/rolls")
    packed += ("/archive", ".ics")
    urls = [url for url in addresses(world) if not any(word in url for word in packed)]
    pages = walk(gm, urls if size == "whole" else sample_of(world, urls))
    pages |= {"watch": text_of(Visitor(world.spectator).read(world.campaign.url + "watch"))}
    assert {url: found for url, html in pages.items() if (found := Inspector(html).faults)} == {}
    assert sum("&lt;u9&gt;" in html for html in pages.values()) > (40 if size == "whole" else 20)
    web = text_of(gm.read(world.campaign.url + "people/ties"))
    assert "Zed &lt;u9" in web[web.index("board-world") :]

    for url in (f"/ch/{world.ids['hero']}/sheet.pdf", world.campaign.url + "brief.pdf"):
        printed = "".join(text_of(gm.read(url)).split())
        assert "<u9>" in printed and "{{7*191}}" in printed and "#x[y]" in printed, url


def test_the_inspector_notices_markup_that_gets_through():
    for careless in ("<p>{}</p>", '<p title="{}">', "<p title='{}'>", "<textarea>{}</textarea>"):
        assert Inspector(careless.format(MARKUP)).faults
