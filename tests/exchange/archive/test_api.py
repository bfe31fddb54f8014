import pytest
from django.test import Client

from campaigns.models import Campaign
from characters.queries import party
from tests.exchange.archive.tables import export
from tests.support import cast

JSON = "application/json"


def test_a_campaign_leaves_and_comes_back(table, program_of, client):
    file = program_of(table.gm).get(f"/api/v1/campaigns/{table.gm.campaign_id}/export")
    assert file.json()["format_version"] == 1 and "Night-Shift.campaign.json" in file["Content-Disposition"]
    reply = client.post("/api/v1/campaigns/import", file.content, JSON)
    made = reply.json()
    assert (reply.status_code, made["skipped"]) == (201, []) and made["join_code"] in made["join_url"]
    theirs = Client(headers={"Authorization": f"Bearer {made['key']}"})
    assert theirs.get(f"/api/v1/campaigns/{made['id']}/characters").json()["items"][0]["name"] == "Hero North"
    assert theirs.get(f"/api/v1/campaigns/{table.gm.campaign_id}/export").status_code == 404
    assert theirs.get(f"/api/v1/characters/{table.hero}/export").status_code == 404


def test_a_character_is_imported_once_however_often_it_is_sent(table, owner, spectator, program_of):
    file = program_of(table.owner).get(f"/api/v1/characters/{table.hero}/export").content
    path, program = f"/api/v1/campaigns/{owner.campaign_id}/characters/import", program_of(owner)
    first, second = (program.post(path, file, JSON, headers={"Idempotency-Key": "a"}) for _ in range(2))
    assert first.status_code == 201 and first.json() == second.json() and len(party(owner)) == 1
    assert first.json()["hold"] == [{"id": "luck", "name": "Luck", "value": party(table.gm)[0].state.pools["luck"]}]
    assert program_of(spectator).post(path, file, JSON).status_code == 403


@pytest.mark.parametrize("key", ["", "wrong", "sesame"])
def test_importing_a_campaign_needs_the_hosts_key(db, client, settings, key):
    file = export(cast.gm("umf", "Small"))
    settings.CREATE_KEY, right = "sesame", key == "sesame"
    reply = client.post("/api/v1/campaigns/import", file, JSON, headers={"X-Create-Key": key})
    assert (reply.status_code, Campaign.objects.count()) == ((201, 2) if right else (403, 1))
