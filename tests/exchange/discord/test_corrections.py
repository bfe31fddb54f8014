"""A secret that is hidden again must leave the channel, whatever has become of the thread."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import Secret
from exchange.discord.delivery import deliver, forget
from exchange.models import Post, Webhook
from tests.campaigns.people.verbs import add
from tests.exchange.discord.stand_in import ADDRESS
from tests.support.cast import act, do

CORRECTED = "## Session 1\n**Came to light**\n- Revealed: Vex"


@pytest.fixture
def secret(gm, hero, discord):
    """One that has gone out in a recap."""
    do(gm, "start_session")
    add(gm, "Vex", revealed=True, secrets=["Owes the mob"])
    do(gm, "edit_secret", secret=Secret.objects.get().id, revealed=True)
    do(gm, "connect_discord", address=f"{ADDRESS}?thread_id={'7' * 18}")
    do(gm, "end_session", answers=[False] * 3)
    deliver()
    assert "Owes the mob" in discord.said[0]
    return Secret.objects.get().id


def deliver_later():
    Webhook.objects.update(not_before=timezone.now())
    deliver()


def test_an_archived_thread_is_reopened_for_the_correction(gm, secret, discord):
    discord.archived = True
    do(gm, "edit_secret", secret=secret, revealed=False)
    deliver()
    assert [method for method, _, _ in discord.requests[1:]] == ["PATCH", "POST", "PATCH", "DELETE"]
    assert (discord.said, Webhook.objects.get().problem, Webhook.objects.get().waiting) == ([CORRECTED], "", 0)


def test_a_locked_thread_keeps_the_correction_and_the_warning_until_it_opens(gm, owner, hero, secret, discord):
    discord.archived = discord.locked = True
    do(gm, "delete_secret", secret=secret)
    deliver()
    act(owner, hero, "roll", stat="wis")
    deliver_later()
    webhook = Webhook.objects.get()
    assert "archived or locked" in webhook.problem and not webhook.stopped
    Post.objects.update(written=timezone.now() - timedelta(days=40))
    forget()
    discord.locked = False
    deliver_later()
    assert (discord.said, Webhook.objects.get().problem) == ([CORRECTED], "")


def test_a_thread_that_will_not_reopen_is_not_flooded(gm, secret, discord):
    refused = (400, {"code": 50083}, {})
    discord.script = [refused, (200, {"id": "1"}, {}), refused, refused]
    do(gm, "edit_secret", secret=secret, revealed=False)
    deliver()
    deliver_later()
    assert [method for method, _, _ in discord.requests[1:]] == ["PATCH", "POST", "PATCH", "PATCH"]
    assert "archived or locked" in Webhook.objects.get().problem


def test_a_message_that_cannot_be_corrected_is_taken_down(gm, secret, discord):
    discord.script = [(400, {"code": 50035}, {})]
    do(gm, "edit_secret", secret=secret, revealed=False)
    deliver()
    assert discord.said == []


@pytest.mark.parametrize("refusals", [[(400, 30046)], [(403, 50001)], [(400, 50035), (400, 0)]])
def test_a_secret_leaves_the_channel_although_discord_refuses_at_first(gm, secret, discord, refusals):
    discord.script = [(status, {"code": code}, {}) for status, code in refusals]
    do(gm, "edit_secret", secret=secret, revealed=False)
    deliver()
    assert "Owes the mob" in discord.said[0] and Webhook.objects.get().problem
    deliver_later()
    assert discord.said == ([CORRECTED] if len(refusals) == 1 else [])
