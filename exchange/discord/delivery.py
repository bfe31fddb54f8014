"""Emptying the queue, in order and no faster than Discord allows. The maintenance thread runs it."""

import time
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from campaigns.jobs import schedule
from exchange.discord.client import Answer, send
from exchange.discord.models import Post, Webhook
from rules.models import new_id

JOB = "post to Discord"
EVERY = timedelta(seconds=2)
# The thread has other jobs.
_TURN_SECONDS = 5.0
# Discord takes 50 requests a second from one address. Its other limits come in each reply.
_GAP_SECONDS = 1 / 40
_FIRST_RETRY, _LAST_RETRY = 5, 15 * 60
# Yesterday's rolls are no news; and nothing older than a month can be undone.
_STALE, _FORGOTTEN = timedelta(days=1), timedelta(days=31)
# Discord's own codes for errors.
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _BAD_TOKEN, _THREAD_ARCHIVED, _THREAD_LOCKED = 10003, 10008, 50027, 50083, 160005
_NO_PERMISSION, _NEEDS_THREAD = 50013, 220001
# Moderation and the filter on links, which object to one message.
_BLOCKED = (200000, 240000)
# Slow mode, limits on writes and on edits to old messages, and features that are switched off for a time.
_PASSING = (20016, 20028, 20029, 30046, 40004, 40006)
# An archived thread takes no edits, and a webhook can reopen it only by posting. That post goes first, and is taken
# down last. No thread is archived sooner than an hour after a post.
_REOPENER, _FIRST, _LAST, _STAYS_OPEN = "reopen ", -(2**62), 2**62, timedelta(hours=1)
_CLOSED = "The thread is archived or locked, so messages and corrections wait. Reopen it in Discord."


def deliver() -> None:
    ends = time.monotonic() + _TURN_SECONDS
    while webhook := _next_in_turn():
        if post := webhook.posts.filter(due=True).order_by("seq", "part").first():
            _deliver(webhook, post)
        if time.monotonic() > ends:
            schedule.ring(JOB)
            return


def forget() -> None:
    # A correction that has yet to get through may be all that takes a secret out of the channel.
    Post.objects.filter(Q(due=False) | Q(message=""), written__lt=timezone.now() - _FORGOTTEN).delete()


def _next_in_turn() -> Webhook | None:
    """The webhook to post to next. Each request moves `not_before` on, so campaigns take turns."""
    ready = Webhook.objects.filter(stopped=False, not_before__lte=timezone.now(), campaign__deleted_at=None)
    return ready.filter(pk__in=Post.objects.filter(due=True).values("webhook")).order_by("not_before").first()


def _deliver(webhook: Webhook, post: Post) -> None:
    if not post.message and (not post.text or post.written < timezone.now() - _STALE):
        _settle(post)
        return
    answer = send(webhook, post)
    time.sleep(_GAP_SECONDS)
    wait = answer.wait
    is_refused = answer.code in _BLOCKED or (answer.status in (400, 413) and answer.code not in _PASSING)
    state: dict[str, object] = {}
    if 200 <= answer.status < 300:
        Post.objects.filter(pk=post.pk).update(message=(post.message or answer.message) if post.text else "")
        _settle(post)
        if post.about.startswith(_REOPENER) and post.text:
            Post.objects.filter(pk=post.pk).update(text="", due=True, seq=_LAST)
        state = {"failures": 0, "problem": "", "delivered_at": timezone.now()}
    elif answer.code == _UNKNOWN_MESSAGE:
        # Someone deleted it in Discord, and it stays deleted.
        _settle(post)
    elif answer.code == _THREAD_ARCHIVED and post.message and _reopen(webhook):
        pass
    elif answer.code in (_THREAD_ARCHIVED, _THREAD_LOCKED):
        wait = max(wait, _back_off(webhook))
        state = {"failures": webhook.failures + 1, "problem": _CLOSED}
    elif reason := _why_it_is_over(answer):
        state = {"stopped": True, "problem": reason}
    elif (is_refused or answer.code == _NO_PERMISSION) and post.picture and post.text:
        # The words may get through without the picture.
        Post.objects.filter(pk=post.pk, picture=post.picture).update(picture="")
    elif is_refused and post.message and post.text:
        # What the message says may be secret by now, so one that can't be corrected is taken down.
        Post.objects.filter(pk=post.pk, text=post.text).update(text="")
    elif is_refused and not post.message:
        _settle(post)
        state = {"problem": "Discord refused a message, which was dropped."}
    elif answer.status == 429 and wait:
        state = {"failures": 0}
    else:
        wait = max(wait, _back_off(webhook))
        state = {"failures": webhook.failures + 1, "problem": _trouble(answer)}
    until = timezone.now() + timedelta(seconds=wait)
    Webhook.objects.filter(pk=webhook.pk).update(not_before=until, **state)
    # Two campaigns may share a webhook, and so its limit.
    sharing = Webhook.objects.all() if answer.everywhere else Webhook.objects.filter(number=webhook.number)
    if answer.wait:
        sharing.filter(not_before__lt=until).update(not_before=until, failures=0)


def _why_it_is_over(answer: Answer) -> str:
    """The reason, if this address will never work again. A 403 isn't one: it may be a permission, or a firewall."""
    if answer.code == _UNKNOWN_CHANNEL:
        return "That thread or channel is gone. Remove the webhook and paste a new address."
    if answer.code == _NEEDS_THREAD:
        return "A forum takes messages only in a post. Remove the webhook, and paste it again with ?thread_id=."
    if answer.status in (401, 404) or answer.code == _BAD_TOKEN:
        return "Discord no longer takes this address. Remove it and paste a new one."
    return ""


def _back_off(webhook: Webhook) -> int:
    return int(min(_FIRST_RETRY * 2 ** min(webhook.failures, 10), _LAST_RETRY))


def _reopen(webhook: Webhook) -> bool:
    """Queues the post that reopens an archived thread, unless that has just been tried."""
    if webhook.posts.filter(about__startswith=_REOPENER, written__gt=timezone.now() - _STAYS_OPEN).exists():
        return False
    text = "*Correcting an earlier message.*"
    webhook.posts.create(campaign_id=webhook.campaign_id, about=_REOPENER + new_id(), seq=_FIRST, text=text)
    return True


def _settle(post: Post) -> None:
    """Records Discord's answer to a post, unless the post was reworded while it was on the way."""
    Post.objects.filter(pk=post.pk, text=post.text, picture=post.picture).update(due=False)


def _trouble(answer: Answer) -> str:
    if answer.status == 403:
        return "Discord isn't letting this server post (error 403). Check the channel's permissions. Messages wait."
    what = f"Discord answered with error {answer.status}" if answer.status else "Discord can't be reached"
    return f"{what}. Messages wait, and are tried again."
