"""Every route and every action, asked for by everybody."""

from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from campaigns.changes.perform import ACTIONS
from rules.games import GAMES
from tests.guards.access.actions import ACTION_CALLS, ELSEWHERE, ON_CAMPAIGN, ON_SHEET
from tests.guards.access.calls import CALLS
from tests.guards.access.conftest import everyone
from tests.guards.access.visitor import ANYONE, SEATED, Call, Visitor, stored, taken_back, writes
from tests.guards.access.world import World
from tests.support.games import DRAWN_APART
from tests.support.routes import routes

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
# The ids that belong to one campaign. The others name rules, or lines within a sheet.
ROWS = {
    *("gm", "owner", "teammate", "key", "claim", "hero", "ally", "npc", "place", "hidden", "tie", "secret", "thread"),
    *("spent", "desire", "gm_thread", "own_thread", "note", "private", "prep", "limit", "mission", "beat", "role"),
    *("scene", "staged", "scene_link", "scene_line"),
    *("todo", "entry", "roll", "blow", "secret_roll", "gm_dice"),
}


def for_game(calls, game):
    """What the games share is tried in the first."""
    return [call for call in calls if (call.game or "umf") == game]


def route_of(call, world):
    return resolve(urlsplit(call.filled(world).url).path).route


@pytest.mark.sqlite
def test_every_route_is_listed_with_every_method_that_it_takes(world):
    listed, samples = {}, {}
    for call in CALLS:
        route = route_of(call, world)
        listed.setdefault(route, set()).add(call.method)
        samples[route] = call
    assert set(routes()) - set(listed) == set(), "add these to tests/guards/access/calls.py"
    gm = Visitor(world.gm)
    unlisted = [
        Call(ANYONE, method, replace(call, body={}).filled(world).url)
        for route, call in samples.items()
        for method in METHODS
        if method not in listed[route] and call.who
    ]
    assert [str(call) for call in unlisted if gm.send(call).status_code != 405] == []


def test_every_action_is_listed():
    assert {call.body["type"] for call in ON_CAMPAIGN} | ELSEWHERE == set(ACTIONS)
    for game in DRAWN_APART:
        alike = (other for other in GAMES.values() if other.templates == GAMES[game].templates)
        actions = {name for other in alike for name in other.actions}
        assert {call.body["type"] for call in ON_SHEET if call.game in ("", game)} == actions


@pytest.mark.extended
@pytest.mark.on_strictest
@pytest.mark.parametrize("calls", [CALLS, ACTION_CALLS], ids=["routes", "actions"])
def test_each_works_for_those_listed_and_changes_nothing_for_the_rest(either, calls):
    visitors, faults = everyone(either), []
    for listed in for_game(calls, either.game):
        call = listed.filled(either)
        before = stored() if call.method != "GET" else None
        with writes() as written:
            for name in ANYONE - call.who:
                status = visitors[name].send(call).status_code
                if status not in _refusals(name, call):
                    faults.append(f"{listed} as {name}: {status}")
        if written and stored() != before:
            faults.append(f"{listed} was refused, and changed something")
        # An open call is the same to all, so the two ends of the range do.
        for name in ("gm", "nobody") if call.who == ANYONE else call.who:
            with taken_back(), writes() as written:
                response = visitors[name].send(call)
            if response.status_code >= 400 and not _is_for_the_rules_to_refuse(listed, response):
                faults.append(f"{listed} as {name}: {response.status_code}")
            if call.method == "GET" and written:
                faults.append(f"{listed} as {name} writes: {written[0][:80]}")
    assert not faults, "\n".join(faults)


def _refusals(name, call):
    if call.url.endswith("/demo") and name in ("nobody", "revoked"):
        # The switch is for a demo's GM, and none of these campaigns is a demo.
        return (401,)
    if not call.who or call.url.endswith("/restore"):
        return (404,)
    if name in ("nobody", "revoked"):
        return (401,)
    if call.body and isinstance(call.body, dict) and call.body.get("type") == "assist" and name != "stranger":
        return (403, 409)
    return (403, 404) if name in SEATED else (404,)


def _is_for_the_rules_to_refuse(call, response):
    """A sheet's action may not fit the sheet as it stands, or a text may be stale; but that comes after the door."""
    if "withdraw_shift" in str(call.body):
        # Nobody has shifted this roll. Who may take a shift back is in tests/characters/rolls/test_shifts.py.
        return response.status_code == 409
    return response.status_code in (409, 422) and (call in ON_SHEET or "stale" in str(call.body))


@pytest.mark.sqlite
@pytest.mark.extended
def test_another_campaigns_ids_are_refused_even_from_the_gm_of_both(either):
    other = World(either.game).plant()
    both, faults, tried = Visitor(either.gm, other.gm), [], 0
    before = stored()
    for listed in for_game([*CALLS, *ACTION_CALLS], either.game):
        # With its one id changed, such a call is simply one on the other campaign.
        if len(listed.names & {*ROWS, "campaign", "code"}) < 2:
            continue
        for name in listed.names & ROWS:
            tried += 1
            response = both.send(listed.filled(either, **{name: other.ids[name]}))
            if response.status_code not in (404, 422) and not _only_narrows(listed, name):
                faults.append(f"{listed} with their {name}: {response.status_code}")
    assert tried and not faults, "\n".join(faults)
    assert stored() == before


def _only_narrows(call, name):
    """In a page's query, an id picks among the campaign's own rows; one that matches none is passed over."""
    return call.method == "GET" and f"{{{name}}}" in urlsplit(call.url).query and "entry=" not in call.url


@pytest.mark.extended
@pytest.mark.sqlite
def test_no_write_takes_a_cookie_without_its_csrf_token(world):
    gm, before = Visitor(world.gm), None
    calls = [call.filled(world) for call in CALLS if call.method != "GET"]
    gm.key, before = "", stored()
    for call in calls:
        if not call.url.startswith("/api/"):
            for forged in ({"X-CSRFToken": ""}, {"X-CSRFToken": "d" * 32}, {"Origin": "https://elsewhere.example"}):
                response = gm.send(call, **forged)
                assert (response.status_code, response.json()["error"]["code"]) == (403, "csrf"), call
        elif call.who != ANYONE:
            assert gm.send(call).status_code == 401, f"{call} read a cookie"
    assert stored() == before


@pytest.mark.extended
@pytest.mark.sqlite
def test_a_gm_who_views_as_a_player_changes_nothing(world):
    gm = Visitor(world.gm)
    gm.cookies["umf_view_as"] = f"{world.campaign.id}.{world.owner.id}"
    inside = [
        call
        for call in for_game([*CALLS, *ACTION_CALLS], "umf")
        if call.method != "GET" and call.who - {"nobody"} == call.who
    ]
    calls = [call.filled(world) for call in inside if call.who and not call.url.startswith("/api/")]
    before = stored()
    allowed = {urlsplit(call.url).path.split("/", 3)[3] for call in calls if _passes(gm, call)}
    assert allowed == {"safety/pause", "safety/resume", "safety/limits", "restore"}
    assert stored() == before


def _passes(visitor, call):
    with taken_back():
        return visitor.send(call).status_code != 403
