from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.changes.actions import Undo
from campaigns.changes.perform import perform
from exchange.discord.actions import ConnectDiscord, SendDiscordTest
from exchange.discord.delivery import deliver, forget
from exchange.models import Post, Webhook
from tests.exchange.discord.stand_in import ADDRESS, NUMBER
from tests.support.cast import act


@pytest.fixture
def rolls(connected, owner, hero):
    return [act(owner, hero, "roll", stat="wis", faces=[face, 6]) for face in (1, 2)]


def totals(discord):
    return [int(text.split("**")[1].split()[-1]) for text in discord.said]


def wait_out():
    """How many seconds that took."""
    seconds = (Webhook.objects.get().not_before - timezone.now()).total_seconds()
    Webhook.objects.update(not_before=timezone.now())
    return pytest.approx(seconds, abs=3)


def test_failures_back_off_and_keep_the_order(rolls, discord):
    discord.script = [(500, None, {}), (None, None, {}), (502, None, {}), (503, None, {})]
    waits = []
    for _ in range(4):
        deliver()
        deliver()
        waits.append(wait_out())
    assert waits == [5, 10, 20, 40] and len(discord.requests) == 4
    assert "error 503" in Webhook.objects.get().problem
    deliver()
    assert totals(discord) == [9, 10] and Webhook.objects.get().problem == ""


def test_a_redirect_is_not_followed(rolls, discord):
    discord.script = [(307, None, {"Location": f"{discord.url}/elsewhere"})]
    deliver()
    assert len(discord.requests) == 1 and Webhook.objects.get().waiting == 2


def test_a_429_is_waited_out_even_by_a_test_message(gm, rolls, discord):
    discord.script = [(429, {"retry_after": 64.5, "global": False}, {})]
    deliver()
    perform(gm, SendDiscordTest())
    deliver()
    assert len(discord.requests) == 1 and wait_out() == 64.5
    deliver()
    assert len(discord.said) == 3


def test_an_empty_bucket_is_waited_out_before_any_429(rolls, discord):
    discord.limits = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 30.5}
    deliver()
    assert totals(discord) == [9] and wait_out() == 30.5


@pytest.mark.parametrize(("everywhere", "arrived"), [(True, 0), (False, 1)])
def test_only_a_global_limit_holds_up_another_campaign(rolls, stranger, discord, everywhere, arrived):
    perform(stranger, ConnectDiscord(address=ADDRESS.replace(NUMBER, "9" * 18)))
    perform(stranger, SendDiscordTest())
    discord.script = [(429, {"retry_after": 60, "global": everywhere}, {})]
    deliver()
    assert len(discord.said) == arrived


def test_a_deleted_webhook_is_not_called_again(owner, hero, rolls, discord, gm_client, campaign):
    discord.script = [(404, {"code": 10015}, {})]
    deliver()
    act(owner, hero, "roll", stat="wis")
    deliver()
    assert len(discord.requests) == 1 and Post.objects.count() == 2
    assert "no longer takes this address" in gm_client.get(f"{campaign.url}files/discord").text


@pytest.mark.parametrize(
    ("status", "code", "words"),
    [(400, 10003, "is gone"), (404, 10003, "is gone"), (400, 220001, "forum"), (401, 50027, "no longer takes")],
)
def test_an_address_that_can_never_work_stops_and_says_why(rolls, discord, status, code, words):
    discord.script = [(status, {"code": code}, {})]
    deliver()
    webhook = Webhook.objects.get()
    assert webhook.stopped and words in webhook.problem and len(discord.requests) == 1


@pytest.mark.parametrize(
    ("status", "body"),
    [(403, None), (403, {"code": 40333}), (403, {"code": 50013}), (400, {"code": 40004}), (429, {"code": 20028})],
)
def test_a_refusal_that_may_pass_loses_nothing(rolls, discord, status, body):
    discord.script = [(status, body, {})]
    deliver()
    assert str(status) in Webhook.objects.get().problem and wait_out() == 5
    deliver()
    assert totals(discord) == [9, 10] and Webhook.objects.get().problem == ""


def test_a_shared_limit_is_waited_out_although_the_bucket_is_not_empty(rolls, discord):
    limits = {"Retry-After": 1337, "X-RateLimit-Remaining": 9, "X-RateLimit-Reset-After": 64.57}
    discord.script = [(429, {"retry_after": 1336.57, "global": False}, limits)]
    deliver()
    assert wait_out() == 1337


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (403, 200000), (400, 240000)])
def test_a_refused_message_does_not_block_the_next(rolls, discord, status, code):
    discord.script = [(status, {"code": code}, {})]
    deliver()
    assert totals(discord) == [10]


def test_a_message_deleted_in_discord_stays_deleted(owner, rolls, discord):
    deliver()
    discord.channel.clear()
    perform(owner, Undo(entry=rolls[1].id))
    deliver()
    webhook = Webhook.objects.get()
    assert (discord.said, webhook.stopped, webhook.waiting) == ([], False, 0)


def test_old_news_is_dropped_and_later_forgotten(rolls, discord):
    Post.objects.filter(about=rolls[0].id).update(written=timezone.now() - timedelta(days=32))
    deliver()
    forget()
    assert totals(discord) == [10] and Post.objects.get().about == rolls[1].id
