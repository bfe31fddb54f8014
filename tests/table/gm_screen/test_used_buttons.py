"""Dealing a blow, keeping a result and copying a motif show as used, and repeat only when asked to."""

import json
import re

import pytest

from campaigns.models import Beat, Mission, Profile, Subject, Thread
from tests.campaigns.people.verbs import add
from tests.support import cast
from tests.support.cast import HTMX, act, do, post
from tests.table.sessions.test_bookkeeping import both_games, character
from tests.table.sessions.test_sessions import refused


@pytest.fixture
def gm(request, db):
    return cast.gm(getattr(request, "param", "umf"))


@pytest.fixture
def co_gm_client(campaign, browser_of):
    return browser_of(cast.co_gm(campaign))


def buttons(response, kind):
    found = [json.loads(one) for one in re.findall(r"hx-vals='([^']+)'", response.text)]
    return [values for values in found if values.get("type") == kind]


def press(client, campaign, values):
    return client.post(f"{campaign.url}do", values, headers=HTMX).status_code


@pytest.fixture
def blow(owner):
    hero = character(owner)
    if owner.campaign.game == "umf":
        return act(owner, hero, "roll", move="Hack and Slash", faces=[6, 6])
    act(owner, hero, "write_gear", name="Knife", damage=2)
    return act(owner, hero, "roll", move="Engage in Combat", faces=[10, 10])


@both_games
def test_a_blow_is_dealt_once_from_two_screens_and_again_on_purpose(campaign, gm, blow, gm_client, co_gm_client):
    add(gm, "Vex", hp={"max": 99})
    drawer, amount = f"{campaign.url}log/{blow.id}/deal", blow.data["damage"]["amount"]
    (mine,), (theirs,) = (buttons(client.get(drawer), "deal_blow") for client in (gm_client, co_gm_client))
    cursor = re.search(r'data-cursor="(\w+)"', co_gm_client.get(f"{campaign.url}log").text)[1]
    assert [press(gm_client, campaign, mine), press(co_gm_client, campaign, theirs)] == [200, 409]
    assert Profile.objects.get(subject__name="Vex").hp == 99 - amount
    asking = {**HTMX, "HX-Current-URL": f"{campaign.url}log", "UMF-Cursor": cursor}
    assert "Dealt." in co_gm_client.get(f"{campaign.url}refresh", headers=asking).text
    warned = co_gm_client.get(drawer)
    assert "Already dealt to Vex" in warned.text
    assert press(co_gm_client, campaign, buttons(warned, "deal_blow")[0]) == 200
    assert Profile.objects.get(subject__name="Vex").hp == 99 - 2 * amount


def test_an_undone_deal_is_usable_again_and_an_undone_roll_is_not(campaign, gm, blow, gm_client):
    fields = {"entry": blow.id, "subject": add(gm, "Vex", hp={"max": 99}).id, "amount": blow.data["damage"]["amount"]}
    do(gm, "undo", entry=do(gm, "deal_blow", **fields).id)
    assert f"Deal {fields['amount']} to…" in gm_client.get(f"{campaign.url}log").text
    do(gm, "undo", entry=do(gm, "deal_blow", **fields).id)
    refused(409, do, gm, "deal_blow", **{**fields, "amount": fields["amount"] + 1})
    do(gm, "undo", entry=blow.id)
    refused(409, do, gm, "deal_blow", **fields)


@both_games
@pytest.mark.parametrize("way_back", ["undo", "delete"])
@pytest.mark.parametrize(
    ("kind", "fields", "model"), [("keep_person", {"name": "Vex"}, Subject), ("keep_thread", {"text": "Fog"}, Thread)]
)
def test_a_result_is_kept_once(campaign, gm, gm_client, co_gm_client, kind, fields, model, way_back):
    def listed():
        return re.search(r'data-results="([^"]*)"', co_gm_client.get(f"{campaign.url}generators").text)[1]

    entry = do(gm, kind, result="abc", **fields)
    assert (post(co_gm_client, campaign, kind, result="abc", **fields).status_code, listed()) == (409, "abc")
    if way_back == "undo":
        do(gm, "undo", entry=entry.id)
    elif model is Subject:
        do(gm, "delete_person", subject=entry.subject_id)
    else:
        do(gm, "delete_thread", thread=entry.data["thread"])
    assert listed() == ""
    do(gm, kind, result="abc", **fields)
    do(gm, kind, result="abc", again=True, **fields)
    assert model.objects.count() == 2


@both_games
def test_a_motif_goes_to_the_threads_once(campaign, gm, gm_client, co_gm_client):
    do(gm, "add_mission", name="Low Tide")
    do(gm, "add_beat", mission=Mission.objects.get().id, kind="motif", text="Wet footprints")
    page, beat = f"{campaign.url}missions/{Mission.objects.get().id}", Beat.objects.get(kind="motif").id
    (stale,) = buttons(co_gm_client.get(page), "copy_motif")
    do(gm, "undo", entry=do(gm, "copy_motif", beat=beat).id)
    assert "To threads" in gm_client.get(page).text
    thread = do(gm, "copy_motif", beat=beat).data["thread"]
    do(gm, "edit_thread", thread=thread, text="Wet footprints, going up")
    assert press(co_gm_client, campaign, stale) == 409
    used = co_gm_client.get(page)
    assert "In threads" in used.text and "To threads" not in used.text
    assert press(co_gm_client, campaign, buttons(used, "copy_motif")[0]) == 200
    assert [one.secret for one in Thread.objects.all()] == [True, True]
