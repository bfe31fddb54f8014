"""No input gives a 500. Each field of each call is sent odd values: a seeded few in CI, and all of them when slow."""

import json
from dataclasses import replace
from random import Random
from urllib.parse import parse_qsl, quote, urlsplit

import pytest

from campaigns.changes.perform import ACTIONS
from rules.games import GAMES
from table.homebrew.forms.kinds import FORMS
from tests.guards.access.actions import ACTION_CALLS, ON_CAMPAIGN, ON_SHEET
from tests.guards.access.calls import CALLS
from tests.guards.access.visitor import Visitor, form_encoded, taken_back

TEXTS = [
    *("", " ", "\x00", "a\x00b", "\ud800", "/a\r\nb: c", "x" * 201, "é" * 100_000, "0" * 16, "../..", "%", "²", "//["),
    *("-1", "0", "999", "9" * 30, "1e9", "nan", "true", "[]", "umf/basic", "İ" * 120, "ß" * 120, "\u202e🦇"),
]
SHAPES = [None, True, -1, 1.5, 10**30, [], [[]], ["a", "b"], [0] * 2000, {}, {"a": {"b": "c"}}, {"0": "\x00"}, {"": ""}]
HEADERS = ("UMF-Seat", "UMF-Cursor", "HX-Current-URL", "Idempotency-Key", "Last-Event-ID", "Referer", "Authorization")


def fields_of(call, game):
    shape = None
    if call in ON_CAMPAIGN:
        shape = ACTIONS[call.body["type"]]
    elif call in ON_SHEET:
        shape = GAMES[game].actions[call.body["type"]]
    elif call.url.endswith("/roll"):
        shape = GAMES[game].actions["roll"]
    elif "/homebrew/" in call.url:
        shape = FORMS.get(call.url.split("/")[-2])
    given = call.body if isinstance(call.body, dict) else {}
    return sorted({*given, *(shape.model_fields if shape else ())})


def variants(listed, world):
    """For each place that a value can go: a function from the value to the request, and the values to try."""
    call = listed.filled(world)
    address = urlsplit(call.url)
    query = dict(parse_qsl(address.query, keep_blank_values=True))
    for name in sorted(replace(listed, url=urlsplit(listed.url).path, body={}).names):
        yield (
            lambda v, name=name: replace(call, url=replace(listed, body={}).filled(world, **{name: _quoted(v)}).url),
            TEXTS,
        )
    for name in query:
        yield (
            lambda v, name=name: replace(call, url=f"{address.path}?{form_encoded({**query, name: v})}"),
            TEXTS + SHAPES,
        )
    for name in fields_of(listed, world.game):
        sent_as_file = any(isinstance(value, bytes) for value in call.body.values())
        values = [b"", b"\x00\xff", b"{}", b"PK\x03\x04", "text"] if sent_as_file else TEXTS + SHAPES
        yield lambda v, name=name: replace(call, body={**call.body, name: v}), values
    if call.method != "GET":
        yield (
            lambda v: replace(call, body=v),
            [b"", b"\xff\xfe", b"null", b"[" * 5000, json.dumps({"\ud800": 1}).encode()],
        )


def _quoted(text):
    return quote(text[:3000], safe="", errors="surrogatepass")


def failures(visitor, requests):
    found = {}
    for call, headers in requests:
        try:
            with taken_back():
                status = visitor.send(call, **headers).status_code
            assert status < 500, status
        except Exception as error:
            found.setdefault(f"{type(error).__name__}: {error}"[:100], f"{call} {call.body!a:.200} {headers!a:.99}")
    return found


def odd_requests(world, pick):
    for listed in (*CALLS, *ACTION_CALLS):
        # What the games share is tried in the first, but for sheets, which differ throughout.
        if (listed.game or (world.game if "{hero}" in listed.url else "umf")) == world.game:
            for make, values in variants(listed, world):
                yield from ((make(value), {}) for value in pick(values))


@pytest.mark.extended
@pytest.mark.on_strictest
def test_a_few_odd_values_in_every_field(either):
    rng = Random(either.game)
    assert failures(Visitor(either.gm), odd_requests(either, lambda values: rng.sample(values, 1))) == {}


@pytest.mark.slow
def test_every_odd_value_in_every_field(either):
    assert failures(Visitor(either.gm), odd_requests(either, list)) == {}


@pytest.mark.extended
def test_odd_headers_cookies_and_ways_onward(world):
    table, sheet = world.campaign.url, f"/ch/{world.ids['hero']}/"
    wanted = (f"{table}do", f"{sheet}do", f"{table}view-as", f"{table}refresh", f"{table}stream", "/rules/", "/key")
    calls = [call.filled(world) for call in CALLS if not callable(call.body) and "/import" not in call.url]
    some = [
        call for call in calls if urlsplit(call.url).path in (*wanted, f"/api/v1/campaigns/{world.campaign.id}/threads")
    ]
    # A server passes on a header's bytes as Latin-1, and lets no line break or NUL through.
    odd = [
        "",
        "x" * 5000,
        "\xff\xfe",
        "http://[",
        "//",
        "Bearer",
        f"http://testserver{sheet}level-up?moves.0.id=%00",
        "/ch/%00/",
    ]
    live = {"HX-Request": "true", "UMF-Cursor": "start"}
    gm = Visitor(world.gm)
    requests = [
        (call, {**live, name: value}) for call in some for name in HEADERS for value in odd[len(call.url) % 2 :: 2]
    ]
    for call in some:
        if "_next" in call.body:
            requests += [(replace(call, body={**call.body, "_next": text}), {}) for text in TEXTS]
    assert failures(gm, requests) == {}
    for cookie in ("umf_view_as", "rules_way_back", "umf_own_dice", "umf_device"):
        for value in (f"{world.campaign.id}.\x00", "\xff", "/" + "x" * 5000):
            gm.cookies[cookie] = value
            assert failures(gm, [(call, {}) for call in some if call.method == "GET"]) == {}
