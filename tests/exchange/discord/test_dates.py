"""Thursday 15 October 2026 at 7 pm in Chicago is 1792108800 in Unix time."""

import threading

import pytest
from django.db import connection
from django.utils import timezone

from exchange.discord import dates
from exchange.discord.delivery import deliver
from exchange.models import Post, Webhook
from tests.campaigns.dates.verbs import set_date
from tests.exchange.discord.stand_in import ADDRESS
from tests.support.cast import do
from tests.support.clock import Clock

THURSDAY = "<t:1792108800:F> (<t:1792108800:R>)"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    return Clock(monkeypatch, "2026-10-11T12:00Z")


def run_jobs(discord):
    """What the channel gains."""
    before = len(discord.said)
    dates.remind()
    Webhook.objects.update(not_before=timezone.now())
    deliver()
    return discord.said[before:]


def test_the_channel_gets_the_date_and_one_reminder_each_week(connected, gm, owner, teammate, discord, clock):
    set_date(gm, weeks=1)
    assert run_jobs(discord) == [f"**Next session:** {THURSDAY}, then every week."]
    set_date(gm, weeks=1)
    do(owner, "rsvp", answer="in")
    clock.set("2026-10-14T23:59Z")
    assert run_jobs(discord) == []
    clock.wait(minutes=2)
    assert run_jobs(discord) == [f"**Reminder:** Night Shift meets on {THURSDAY}.\nIn: Olive\nNo answer yet: Theo"]
    clock.wait(hours=23, minutes=30)
    assert run_jobs(discord) == []
    clock.wait(days=6, hours=1)
    (reminder,) = run_jobs(discord)
    assert "<t:1792713600:F>" in reminder and reminder.endswith("No answer yet: Olive, Theo")


def test_short_notice_is_reminded_of_an_hour_ahead(connected, gm, discord, clock):
    clock.set("2026-10-15T15:00Z")
    set_date(gm)
    assert len(run_jobs(discord)) == 1
    clock.set("2026-10-15T23:01Z")
    assert run_jobs(discord)[0].startswith("**Reminder:**")


def test_a_date_that_is_undone_is_put_right_and_a_slip_is_never_sent(gm, discord):
    set_date(gm)
    do(gm, "connect_discord", address=ADDRESS)
    assert run_jobs(discord) == [f"**Next session:** {THURSDAY}."]
    do(gm, "undo", entry=set_date(gm, "2026-10-20").id)
    assert run_jobs(discord) == [f"**Next session:** {THURSDAY}."]
    do(gm, "clear_date")
    assert run_jobs(discord) == ["The next session has no date now."]


@pytest.mark.parametrize("has_moved", [True, False])
def test_a_reminder_that_was_held_up_does_not_outlive_its_date(connected, gm, discord, clock, has_moved):
    set_date(gm)
    run_jobs(discord)
    clock.set("2026-10-15T12:00Z")
    discord.script = [(503, None, {})]
    assert run_jobs(discord) == [] and Webhook.objects.get().waiting == 1
    if has_moved:
        set_date(gm, "2026-10-20")
    else:
        clock.set("2026-10-16T00:05Z")
    assert not [text for text in run_jobs(discord) if "Reminder" in text]


@pytest.mark.extended
@pytest.mark.django_db(transaction=True)
def test_two_servers_at_once_queue_one_reminder(connected, gm, clock, monkeypatch):
    set_date(gm)
    clock.set("2026-10-15T12:00Z")
    both_ready, queue, faults = threading.Barrier(2, timeout=60), dates._queue_reminder, []

    def in_step(webhook):
        both_ready.wait()
        queue(webhook)

    def server():
        try:
            dates.remind()
        except Exception as fault:
            faults.append(fault)
        finally:
            connection.close()

    monkeypatch.setattr(dates, "_queue_reminder", in_step)
    servers = [threading.Thread(target=server) for _ in range(2)]
    for one in servers:
        one.start()
    for one in servers:
        one.join()
    assert (faults, Post.objects.filter(text__startswith="**Reminder").count()) == ([], 1)
