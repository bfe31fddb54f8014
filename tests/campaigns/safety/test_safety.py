import pytest

from campaigns.changes.snapshots import snapshot
from campaigns.models import Campaign, Entry, Limit, Receipt
from tests.support.cast import do

HTMX = {"HX-Request": "true", "Idempotency-Key": "once"}


def ask(client, campaign, path, **fields):
    return client.post(f"{campaign.url}safety/{path}", fields, headers=HTMX)


@pytest.mark.parametrize("path", ["pause", "resume", "limits"])
def test_nothing_stored_says_who(path, campaign, owner, owner_client):
    assert ask(owner_client, campaign, path, kind="line", text="Spiders").status_code == 200
    entry = Entry.objects.get(campaign=campaign, kind="safety")
    stored = str([snapshot(row) for row in (entry, *Limit.objects.all(), Campaign.objects.get(pk=campaign.pk))])
    assert owner.id not in stored
    assert owner.name not in stored
    assert entry.quiet
    assert not Receipt.objects.exists()


def test_a_page_opened_during_a_pause_is_paused_until_anyone_resumes(campaign, owner_client, teammate_client):
    ask(owner_client, campaign, "pause")
    assert 'data-paused="true"' in teammate_client.get(f"{campaign.url}log").text
    ask(teammate_client, campaign, "resume")
    assert 'data-paused="false"' in owner_client.get(f"{campaign.url}log").text


def test_limits_are_listed_once_and_by_alphabet(campaign, owner_client, gm_client):
    for text in ("Spiders", "Drowning", "Spiders"):
        ask(owner_client, campaign, "limits", kind="veil", text=text)
    page = gm_client.get(f"{campaign.url}safety/").text
    assert Limit.objects.count() == 2
    assert page.index("Drowning") < page.index("Spiders")
    assert ask(owner_client, campaign, "limits", kind="veil", text=" ").status_code == 422


def test_only_the_gm_removes_a_limit_and_can_undo_it(campaign, gm, owner, owner_client):
    do(owner, "add_limit", kind="line", text="Spiders")
    limit = Limit.objects.get().id
    assert owner_client.post(f"{campaign.url}do", {"type": "remove_limit", "limit": limit}).status_code == 403
    entry = do(gm, "remove_limit", limit=limit)
    assert not Limit.objects.exists()
    do(gm, "undo", entry=entry.id)
    assert Limit.objects.get().text == "Spiders"


def test_spectators_and_strangers_neither_read_nor_pause(campaign, owner, spectator, browser_of, stranger_client):
    do(owner, "add_limit", kind="line", text="Spiders")
    assert "Spiders" not in browser_of(spectator).get(f"{campaign.url}safety/").text
    assert ask(browser_of(spectator), campaign, "pause").status_code == 403
    assert ask(stranger_client, campaign, "pause").status_code == 404


def test_a_horror_contract_in_the_rules_stands_beside_the_tools(campaign, owner_client, homebrew):
    assert "Horror Contract" not in owner_client.get(f"{campaign.url}safety/").text
    terms = [{"name": "Lights low"}]
    contract = {"id": "homebrew/terms", "name": "Horror Contract", "kind": "principles", "entries": terms}
    homebrew(gm_lists=[contract | {"safety": True}, contract | {"id": "homebrew/other", "name": "Other"}])
    page = owner_client.get(f"{campaign.url}safety/").text
    assert ("Horror Contract" in page, page.count("Lights low")) == (True, 1)
