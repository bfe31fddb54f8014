import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.changes.perform import perform
from campaigns.models import Entry, Receipt
from exchange.discord.actions import ConnectDiscord, DisconnectDiscord, SendDiscordTest
from exchange.discord.delivery import deliver
from exchange.models import Post, Webhook
from rules.common.refusal import Refusal
from tests.exchange.discord.stand_in import ADDRESS, NUMBER, TOKEN
from tests.support.cast import act

PATH = f"/api/webhooks/{NUMBER}/{TOKEN}"


@pytest.mark.parametrize(
    "address",
    [
        f"http://discord.com{PATH}",
        f"https://discord.com.example.invalid{PATH}",
        f"https://discord.com@example.invalid{PATH}",
        f"https://notdiscord.com{PATH}",
        f"https://discord.com:8443{PATH}",
        f"https://dıscord.com{PATH}",
        f"https://localhost{PATH}",
        f"https://example.invalid/?{ADDRESS}",
        f"{ADDRESS}/../../../users",
        f"{ADDRESS}\n{ADDRESS}",
        f"https://discord.com/channels/{NUMBER}/{NUMBER}",
        "",
    ],
)
def test_only_a_discord_webhook_is_taken(gm, address):
    with pytest.raises(Refusal, match="isn't a Discord webhook"):
        perform(gm, ConnectDiscord(address=address))
    assert not Webhook.objects.exists()


@pytest.mark.parametrize("start", ["discordapp.com/api", "canary.discord.com/api", "Discord.com/api/v10"])
def test_every_spelling_of_it_comes_to_the_same(gm, discord, start):
    perform(gm, ConnectDiscord(address=f" https://{start}/webhooks/{NUMBER}/{TOKEN}?thread_id={NUMBER}9 "))
    perform(gm, SendDiscordTest())
    deliver()
    assert discord.requests[0][1] == f"/webhooks/{NUMBER}/{TOKEN}?wait=true&thread_id={NUMBER}9"
    assert discord.said[0].startswith("**Night Shift** is connected.")


@pytest.mark.parametrize(
    ("query", "sent"),
    [
        ("?wait=true", ""),
        ("/?wait=false&with_components=true", ""),
        (f"?wait=true&thread_id={NUMBER}", f"&thread_id={NUMBER}"),
        (f"?thread_id={NUMBER}&wait=true", f"&thread_id={NUMBER}"),
    ],
)
def test_discords_own_parameters_may_follow_it(gm, discord, query, sent):
    perform(gm, ConnectDiscord(address=ADDRESS + query))
    perform(gm, SendDiscordTest())
    deliver()
    assert discord.requests[0][1] == f"/webhooks/{NUMBER}/{TOKEN}?wait=true{sent}"


@pytest.mark.parametrize("query", ["thread_id=", "thread_id=general", f"threadid={NUMBER}"])
def test_a_thread_that_is_given_wrongly_is_not_taken_for_the_whole_channel(gm, query):
    with pytest.raises(Refusal, match="thread_id"):
        perform(gm, ConnectDiscord(address=f"{ADDRESS}?{query}"))


@pytest.mark.parametrize("action", [ConnectDiscord(address=ADDRESS), DisconnectDiscord(), SendDiscordTest()])
def test_the_controls_are_the_gms(connected, owner, action):
    with pytest.raises(Refusal, match="Only the GM"):
        perform(owner, action)


def test_the_token_is_never_shown_again(gm, owner, campaign, gm_client, owner_client, program_of, discord, caplog):
    caplog.set_level("DEBUG")
    gm_client.post(f"{campaign.url}do", {"type": "connect_discord", "address": ADDRESS}, HTTP_IDEMPOTENCY_KEY="1")
    discord.script = [(None, None, {})]
    perform(gm, SendDiscordTest())
    deliver()
    page = gm_client.get(f"{campaign.url}files").text
    assert "ending in 5678" in page and "can&#39;t be reached" in page
    export = program_of(gm).get(f"/api/v1/campaigns/{campaign.id}/export").text
    stored = str([*Entry.objects.values(), *Receipt.objects.values()])
    assert "Night Shift" in export and TOKEN not in page + export + stored + caplog.text
    assert "Discord" not in owner_client.get(f"{campaign.url}files").text + owner_client.get(f"{campaign.url}log").text
    assert owner_client.get(f"{campaign.url}files/discord").status_code in (403, 404)


def test_a_campaign_without_one_makes_no_query_for_it(connected, gm, owner, hero):
    act(owner, hero, "roll", stat="wis")
    assert Post.objects.count() == 1
    perform(gm, DisconnectDiscord())
    with CaptureQueriesContext(connection) as queries:
        act(owner, hero, "roll", stat="wis")
    assert not [query for query in queries if "exchange_" in query["sql"]]
    assert not Post.objects.exists() and not Webhook.objects.exists()
