"""Keys, links and join codes reach no log line and no other site; and nothing logs who used a safety tool."""

import logging

import pytest

from campaigns.changes.perform import ACTIONS
from campaigns.models import Credential
from tests.guards.access.calls import CALLS, PAPER
from tests.guards.access.visitor import PLAYERS, Visitor, post, stored, taken_back


@pytest.mark.extended
@pytest.mark.sqlite
def test_every_route_logs_no_key_and_every_reply_keeps_its_address_at_home(world, caplog):
    gm, calls = Visitor(world.gm), [call for call in CALLS if call.game != "kult" and call not in PAPER]
    kept = [gm.key, gm.cookies["umf_device"], world.ids["code"]]
    with caplog.at_level(logging.INFO, "umf"):
        for call in (call.filled(world) for call in calls if call.url != "/demo"):
            with taken_back():
                response = gm.send(call)
            assert response["Referrer-Policy"] == "same-origin", call
            assert "default-src 'self'" in response["Content-Security-Policy"], call
            assert "unsafe" not in response["Content-Security-Policy"], call
            assert not any(key in response.get("Location", "") for key in kept), call
            assert "private" in response["Cache-Control"] or "no-store" in response["Cache-Control"], call
    ours = [record.getMessage() for record in caplog.records if record.name.startswith("umf")]
    assert len(ours) > 150
    assert [line for line in ours if any(key in line for key in (*kept, "anna", "safety"))] == []


@pytest.mark.extended
@pytest.mark.sqlite
def test_no_key_is_stored_readable(world):
    gm = Visitor(world.gm)
    made = gm.send(post(PLAYERS, "/api/v1/seat/keys"), **{"Idempotency-Key": "one"}).json()["key"]
    everything = repr(stored())
    assert Credential.objects.filter(seat=world.gm).count() == 4
    assert not any(key in everything for key in (made, gm.key, gm.cookies["umf_device"]))


@pytest.mark.extended
@pytest.mark.sqlite
def test_an_anonymous_action_is_refused_on_the_routes_that_log(world):
    owner, before = Visitor(world.owner), stored()
    anonymous = [kind for kind, action in ACTIONS.items() if action.anonymous]
    assert sorted(anonymous) == ["add_limit", "pause", "resume"]
    for kind in anonymous:
        fields = {"type": kind, **({"kind": "line", "text": "Drowning"} if kind == "add_limit" else {})}
        for url in (f"{world.campaign.url}do", f"/api/v1/campaigns/{world.campaign.id}/actions"):
            assert owner.send(post(PLAYERS, url, fields)).status_code == 422
    assert stored() == before
