import json

from campaigns.models import Campaign
from campaigns.seats import seating
from campaigns.seats.access import digest_of
from tests.exchange.archive.tables import GM_ONLY, KULT_ONLY, OWNER_ONLY, export
from tests.support import cast
from tests.support.cast import do

ALL = (*GM_ONLY, *OWNER_ONLY, *KULT_ONLY)


def told(file):
    return {word for word in ALL if word in file.decode()}


def test_each_seat_gets_what_it_may_see(either):
    own = {*OWNER_ONLY, *(KULT_ONLY if either.gm.campaign.game == "kult" else ())}
    spectator = cast.spectator(either.gm.campaign)
    assert told(export(either.gm)) == {*GM_ONLY, *own}
    assert told(export(either.owner)) == own
    assert told(export(either.teammate)) == told(export(spectator)) == set()
    assert told(export(either.teammate, either.hero)) == set()
    assert (
        told(export(either.gm, either.hero))
        == told(export(either.owner, either.hero))
        == own - {"PRIVATENOTE", "MYTHREAD"}
    )
    assert b"Spiders" in export(either.teammate) and b"Spiders" not in export(spectator)


def test_a_players_file_neither_names_nor_counts_what_is_hidden(table):
    do(table.gm, "edit_person", subject=table.hidden.id, name="Nemo", revealed=True)
    do(table.gm, "edit_person", subject=table.hidden.id, revealed=False)
    file = export(table.teammate)
    assert table.hidden.id not in file.decode()
    data = json.loads(file)
    assert len(data["portraits"]) == 2 and data["profiles"] == data["missions"] == data["todos"] == []
    assert [sorted(secret) for secret in data["secrets"]] == [["id", "person", "revealed", "text"]]
    assert not any("seq" in entry for entry in data["log"])
    told = [(entry["text"], entry["known_to"]) for entry in data["log"] if entry["private"]]
    assert told == [("Revealed: Wet boots.", [table.ally])]
    assert not any("used_at" in thread for thread in data["threads"])


def test_no_export_holds_a_way_in_or_a_trace_of_the_x_card(table):
    campaign, key = table.gm.campaign, seating.issue(table.gm)
    Campaign.objects.filter(pk=campaign.id).update(settings={"webhook": "https://example.com/hook"})
    campaign.refresh_from_db()
    assert campaign.paused
    for file in (export(table.gm).decode(), export(table.gm, table.hero).decode()):
        for word in (campaign.join_code, key, digest_of(key), table.gm.id, table.owner.id, "example.com", '"undo"'):
            assert word not in file
        assert "pause" not in file.lower() and "safety" not in file and '"steps"' not in file


def test_downloads_are_for_the_table_alone(table, browser_of, stranger_client, client):
    url = table.gm.campaign.url
    for path in (f"{url}files", f"{url}files/export", f"{url}files/vault", f"/ch/{table.hero}/export"):
        assert browser_of(table.teammate).get(path).status_code == 200
        assert stranger_client.get(path).status_code == 404
        assert client.get(path).status_code in (401, 404)
