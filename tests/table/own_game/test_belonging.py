"""A GM's own game is its campaign's alone, and goes wherever the campaign does."""

import json

import pytest

from campaigns.jobs.purges import erase
from campaigns.models import Campaign, Seat
from characters.models import Character
from rules.models import GameVersion
from tests.exchange.archive.zips import archive, bring_back
from tests.support import cast
from tests.support.cast import HTMX, act, sheet_of
from tests.table.homebrew.verbs import fresh, upload
from tests.table.own_game.verbs import FERRY, READ_THE_WATER, ferry, replace, start

PREPARED = FERRY + "# TWIST\nmissions: [{id: ferry/last, name: TWIST}]\n"


def addresses(game):
    rules = ["", "hits/?q=fend", "paths/crew/", "playbooks/pilot/"]
    calls = ["moves", "playbooks", "gear", "concepts"]
    return [f"/rules/{game}/{one}" for one in rules], [f"/api/v1/games/{game}/{one}" for one in calls]


def test_its_rules_are_for_its_table_alone(
    campaign, owner, owner_client, program_of, client, stranger, stranger_client
):
    pages, calls = addresses(campaign.game)
    assert {owner_client.get(page).status_code for page in pages} == {200}
    assert {program_of(owner).get(call).status_code for call in calls} == {200}
    pages += [f"/offline/rules/{campaign.game}", *addresses("ferry")[0]]
    assert {one.get(page).status_code for one in (client, stranger_client) for page in pages} == {404}
    assert {one.get(call).status_code for one in (client, program_of(stranger)) for call in calls} == {404}
    assert "Last Ferry" not in client.get("/").text + client.get("/rules/").text + client.get("/api/v1/games").text


@pytest.mark.parametrize("path", ["/start", "/solo", "/demo"])
def test_nobody_starts_another_campaign_by_naming_it(campaign, owner_client, path):
    assert owner_client.post(path, {"name": "Mine", "game": campaign.game}, headers=HTMX).status_code == 422


def test_a_link_to_an_earlier_version_leads_on(gm_client, owner_client, stranger_client, campaign):
    replace(gm_client, campaign, ferry(("Oilskin", "Sou'wester")))
    address = f"/rules/{campaign.game}/paths/crew/"
    assert "wester" in owner_client.get(address, follow=True).text
    assert stranger_client.get(address).status_code == 404


def test_two_tables_with_games_of_one_id_each_play_their_own(gm):
    other = start(ferry(("base_hp: 6", "base_hp: 20")))
    assert [sheet_of(one, cast.make(one, playbook="pilot")).max_hp for one in (gm, other)] == [8, 22]


def test_it_travels_in_the_export_and_outlives_the_first_campaign(db, client, program_of, browser_of):
    gm = start(PREPARED)
    pilot = cast.make(gm, playbook="pilot")
    act(gm, pilot, "roll", move=READ_THE_WATER, faces=[8, 8])
    assert (
        upload(
            browser_of(gm), gm.campaign, {"game": "ferry", "gear": [{"id": "homebrew/pole", "name": "Pole"}]}
        ).status_code
        == 200
    )
    state, export = sheet_of(fresh(gm), pilot).state, f"/api/v1/campaigns/{gm.campaign_id}/export"
    file, players_file = (program_of(seat).get(export).content for seat in (gm, cast.owner(gm.campaign)))
    assert b"TWIST" in file and b"TWIST" not in players_file and json.loads(file)["game"] == "ferry"
    erase(gm.campaign_id)
    assert not GameVersion.objects.exists()

    assert client.post("/api/v1/campaigns/import", file, "application/json").status_code == 201
    arrived = Seat.objects.get()
    sheet = sheet_of(arrived, Character.objects.get().pk)
    assert (sheet.state, sheet.max_hp, list(sheet.rules.gear)) == (state, 8, ["homebrew/pole"])
    assert GameVersion.objects.get(campaign=arrived.campaign_id).text == PREPARED
    assert client.post("/api/v1/campaigns/import", players_file, "application/json").status_code == 201


def test_an_export_with_a_faulty_game_is_refused(gm, client, program_of):
    file = program_of(gm).get(f"/api/v1/campaigns/{gm.campaign_id}/export").json()
    for game_file, reason in ((ferry(("{weak: 9, ", "{")), "line 10"), (None, "which this server doesn't have")):
        reply = client.post("/api/v1/campaigns/import", {**file, "game_file": game_file}, "application/json")
        assert reason in reply.json()["error"]["message"]
    assert Campaign.objects.count() == GameVersion.objects.count() == 1


def test_a_character_joins_only_a_table_of_the_same_game(gm, stranger, program_of):
    file = program_of(gm).get(f"/api/v1/characters/{cast.make(gm, playbook='pilot')}/export").content

    def bring(seat):
        return program_of(seat).post(
            f"/api/v1/campaigns/{seat.campaign_id}/characters/import", file, "application/json"
        )

    assert bring(start()).status_code == 201
    assert "is for the game “ferry”" in bring(stranger).json()["error"]["message"]


def test_a_program_starts_a_campaign_from_the_file_and_plays(db, client):
    made = client.post("/api/v1/campaigns", {"name": "Ours", "game_file": FERRY}, "application/json").json()
    headers = {"Authorization": f"Bearer {made['key']}"}
    body = {"name": "Odile", "playbook": "pilot", "debt": "A name"}
    reply = client.post(f"/api/v1/campaigns/{made['id']}/characters", body, "application/json", headers=headers)
    assert (reply.status_code, reply.json()["hp"]) == (201, {"value": 8, "max": 8})


def test_it_travels_in_the_archive(gm):
    pilot = cast.make(gm, playbook="pilot")
    zipped, state = archive(gm), sheet_of(gm, pilot).state
    erase(gm.campaign_id)
    arrived, skipped = bring_back(zipped)
    sheet = sheet_of(fresh(arrived), Character.objects.get().pk)
    assert (sheet.state, sheet.max_hp, skipped, GameVersion.objects.get().text) == (state, 8, [], FERRY)
