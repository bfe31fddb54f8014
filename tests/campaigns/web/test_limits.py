import pytest
from django.core.cache import cache

from campaigns.models import Campaign, Entry, Thread
from campaigns.web import rates


@pytest.fixture(autouse=True)
def limited(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(rates.time, "time", lambda: 1_800_000_030)
    cache.clear()


def start(client, address="127.0.0.1", **headers):
    body = {"name": "Again", "game": "umf"}
    return client.post("/api/v1/campaigns", body, "application/json", REMOTE_ADDR=address, headers=headers)


def add_thread(client, campaign):
    return client.post(
        f"{campaign.url}do",
        "type=add_thread&text=Frost",
        "application/x-www-form-urlencoded",
        headers={"HX-Request": "true"},
    )


def test_the_61st_campaign_in_an_hour_is_refused_for_that_address_alone(db, client):
    assert {start(client).status_code for _ in range(60)} == {201}
    refused = start(client)
    assert (refused.status_code, refused["Retry-After"]) == (429, "3570")
    assert refused.json()["error"]["message"].endswith("Try again in 60 minutes.")
    assert (start(client, "127.0.0.2").status_code, Campaign.objects.count()) == (201, 61)


def test_guesses_at_the_create_key_run_out(db, client, settings):
    settings.CREATE_KEY = "open sesame"
    assert [start(client, **{"X-Create-Key": "guess"}).status_code for _ in range(61)][-2:] == [403, 429]


def test_one_ipv6_network_counts_as_one_address(db, client, monkeypatch):
    monkeypatch.setattr(rates, "STARTING", rates.Rate("new campaigns", 1, 60))
    assert [start(client, f"2001:db8:{n}").status_code for n in (":1", ":2", "1::1")] == [201, 429, 201]


def test_joining_is_limited(campaign, client, monkeypatch):
    monkeypatch.setattr(rates, "JOINING", rates.Rate("people joining", 2, 10))
    body = {"code": campaign.join_code, "name": "Pat"}
    assert [client.post("/api/v1/join", body, "application/json").status_code for _ in range(3)] == [201, 201, 429]


def test_writing_is_limited_and_reading_goes_on(campaign, gm_client, monkeypatch):
    monkeypatch.setattr(rates, "WRITING", rates.Rate("changes", 2, 1))
    assert [add_thread(gm_client, campaign).status_code for _ in range(3)] == [200, 200, 429]
    assert (Thread.objects.count(), gm_client.get(f"{campaign.url}threads").status_code) == (2, 200)


def test_uploads_are_limited_apart_from_other_changes(campaign, gm_client, monkeypatch):
    monkeypatch.setattr(rates, "UPLOADING", rates.Rate("uploads", 1, 10))
    sent = [gm_client.post(f"{campaign.url}do", b"bytes", "application/octet-stream").status_code for _ in range(2)]
    assert (sent, add_thread(gm_client, campaign).status_code) == ([422, 429], 200)


def test_limits_can_be_switched_off(db, client, settings, monkeypatch):
    settings.RATE_LIMITS = False
    monkeypatch.setattr(rates, "STARTING", rates.Rate("new campaigns", 1, 60))
    assert [start(client).status_code for _ in range(2)] == [201, 201]


@pytest.mark.parametrize(("model", "words"), [(Thread, "holds 2 threads at most"), (Entry, "log is full")])
def test_a_full_campaign_says_so(campaign, gm_client, monkeypatch, model, words):
    monkeypatch.setattr(model, "most_rows", 2)
    *_, refused = (add_thread(gm_client, campaign) for _ in range(3))
    assert (refused.status_code, words in refused.json()["error"]["message"], Thread.objects.count()) == (413, True, 2)
