"""The GM's controls. None can be undone, since undo data would be a second copy of the token."""

import re
from typing import Literal
from urllib.parse import parse_qs

from django.utils import timezone

from campaigns import topics
from campaigns.changes.perform import Action, Change
from campaigns.dates.queries import next_session
from exchange.discord import dates
from exchange.discord.models import Webhook
from exchange.discord.posts import say
from exchange.discord.wording import plain
from rules.common.inputs import Line
from rules.common.refusal import Refusal, invalid

_ADDRESS = re.compile(
    r"(?i:https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com)/api(?:/v\d{1,2})?/webhooks/"
    r"(?P<number>\d{15,22})/(?P<token>[\w-]{20,200})/?(?:\?(?P<query>\S*))?",
    re.ASCII,
)
_THREAD = re.compile(r"\d{15,22}", re.ASCII)


def _log(change: Change, text: str, *, quiet: bool = False) -> None:
    change.touch(topics.DISCORD)
    change.log(text, audience="gm", quiet=quiet, undoable=False)


def _replace(change: Change, webhook: Webhook | None) -> None:
    Webhook.objects.filter(campaign=change.campaign).delete()
    if webhook:
        webhook.save(force_insert=True)
    change.campaign.posts_to_discord = webhook is not None
    change.campaign.save(update_fields=["posts_to_discord"])


def _thread_in(query: str) -> str:
    """The thread's id, if there is one. A misspelt name is refused, or the posts would go to the whole channel."""
    given = parse_qs(query, keep_blank_values=True)
    # The last two are about one request, and we set our own.
    if unknown := given.keys() - {"thread_id", "wait", "with_components"}:
        raise invalid(f"Take {min(unknown)[:20]} off the end. Only thread_id belongs there.", "address")
    thread = ",".join(given.get("thread_id", ()))
    if "thread_id" in given and not _THREAD.fullmatch(thread):
        raise invalid("After thread_id= comes one thread's id, which is a long number.", "address")
    return thread


class ConnectDiscord(Action):
    type: Literal["connect_discord"] = "connect_discord"
    gm_only = True
    address: Line

    def apply(self, change: Change) -> None:
        if not (parts := _ADDRESS.fullmatch(self.address)):
            raise invalid("That isn't a Discord webhook. One starts with https://discord.com/api/webhooks/.", "address")
        thread = _thread_in(parts["query"] or "")
        webhook = Webhook(campaign=change.campaign, number=parts["number"], token=parts["token"], thread=thread)
        _replace(change, webhook)
        if next_session(change.campaign):
            dates.announce(webhook, change.entry)
        _log(change, "Public rolls, levels, dates and recaps now go to Discord.")


class DisconnectDiscord(Action):
    type: Literal["disconnect_discord"] = "disconnect_discord"
    gm_only = True

    def apply(self, change: Change) -> None:
        _replace(change, None)
        _log(change, "Nothing more goes to Discord.")


class SendDiscordTest(Action):
    type: Literal["send_discord_test"] = "send_discord_test"
    gm_only = True

    def apply(self, change: Change) -> None:
        webhook = Webhook.objects.filter(campaign=change.campaign, stopped=False).first()
        if webhook is None:
            raise Refusal("Paste a webhook's address first.")
        # This cuts our own back-off short. A wait that Discord asks for is no failure, and stands.
        Webhook.objects.filter(pk=webhook.pk, failures__gt=0).update(not_before=timezone.now())
        text = f"**{plain(change.campaign.name)}** is connected. Public rolls, levels and recaps will appear here."
        say(webhook, change.entry.id, change.entry.seq, text)
        _log(change, "A test message is on its way to Discord.", quiet=True)
