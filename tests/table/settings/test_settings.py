from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import Campaign, Seat
from characters.queries import party
from rules.games import GAMES
from tests.support import cast
from tests.support.cast import do, post


def stored(campaign):
    return Campaign.objects.get(pk=campaign.id).settings


def test_a_closed_paths_move_waits_for_the_gm(campaign, owner, gm_client):
    post(gm_client, campaign, "set_house_rule", setting="closed_paths", values=["umf/psychic", "umf/vampire"])
    hero = cast.make(owner, "Object Reading")
    assert [held.move.name for held in cast.sheet_of(owner, hero).moves.values() if held.pending] == ["Object Reading"]
    post(gm_client, campaign, "set_house_rule", setting="closed_paths")
    assert stored(campaign) == {"closed_paths": []}


def test_settings_are_kept_apart_and_undone_apart(campaign, gm):
    first = do(gm, "set_house_rule", setting="flat_damage", values=["on"])
    do(gm, "set_house_rule", setting="manifest_costs", values=["gm"])
    assert stored(campaign) == {"flat_damage": True, "manifest_costs": "gm"}
    do(gm, "undo", entry=first.id)
    assert stored(campaign) == {"manifest_costs": "gm"}


def test_who_picks_the_costs_is_shown_on_a_manifest_roll_alone(gm, owner, owner_client):
    tray, line = f"/ch/{cast.make(owner)}/roll?move=umf/basic/", "the GM chooses every cost"
    assert line not in owner_client.get(tray + "manifest-power").text
    do(gm, "set_house_rule", setting="manifest_costs", values=["gm"])
    assert line in owner_client.get(tray + "manifest-power").text
    assert line not in owner_client.get(tray + "volley").text


@pytest.mark.parametrize(
    ("setting", "values"),
    [("luck", []), ("closed_paths", ["umf/nowhere"]), ("closed_paths", ["umf/basic"]), ("manifest_costs", [])],
)
def test_a_setting_that_is_not_on_offer_is_refused(campaign, gm_client, setting, values):
    assert post(gm_client, campaign, "set_house_rule", setting=setting, values=values).status_code == 422
    assert stored(campaign) == {}


def test_a_gm_brings_a_deleted_campaign_back(campaign, gm_client, owner_client):
    assert post(gm_client, campaign, "delete_campaign", _next="/")["HX-Redirect"] == "/"
    assert gm_client.get(campaign.url).status_code == owner_client.get(campaign.url).status_code == 404
    assert "Bring it back" in gm_client.get("/").text and "Bring it back" not in owner_client.get("/").text
    assert owner_client.post(f"{campaign.url}restore").status_code == 404
    assert gm_client.post(f"{campaign.url}restore").url == campaign.url
    assert owner_client.get(f"{campaign.url}log").status_code == 200


def test_after_thirty_days_it_stays_deleted(campaign, gm_client):
    Campaign.objects.filter(pk=campaign.id).update(deleted_at=timezone.now() - timedelta(days=30, minutes=1))
    assert "Bring it back" not in gm_client.get("/").text
    assert gm_client.post(f"{campaign.url}restore").status_code == 404


@pytest.mark.extended
@pytest.mark.parametrize("game", GAMES)
def test_a_demo_seats_its_visitor_as_gm_of_a_finished_party(client, stranger_client, game):
    table = client.post("/demo", {"game": game}).url
    gm = Seat.objects.get(campaign__kind="demo", role="gm")
    assert gm.campaign.game == GAMES[game].id and len(party(gm)) >= 3
    for member in party(gm):
        assert not [*member.sheet.gaps(), *member.sheet.warnings()], member.name
        assert client.get(f"/ch/{member.id}/").status_code == 200
    assert (client.get(table).status_code, stranger_client.get(table).status_code) == (200, 404)
    seats = client.get(f"{table}seats").text
    assert "Started the campaign" in seats and "kept a record" not in seats


@pytest.mark.extended
def test_a_demo_needs_the_hosts_key_and_a_real_game(client, db, settings):
    settings.CREATE_KEY = "sesame"
    assert client.post("/demo").status_code == 403
    assert client.post("/demo", {"create_key": "sesame", "game": "../umf"}).status_code == 422
    assert not Campaign.objects.exists()
    assert client.post("/demo", {"create_key": "sesame"}).status_code == 303
