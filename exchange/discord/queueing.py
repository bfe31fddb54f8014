"""Deciding, inside a write, what the channel should say. Nothing here touches the network."""

from django.utils import timezone

from campaigns import topics
from campaigns.jobs import schedule
from campaigns.models import Entry
from exchange.discord import wording
from exchange.discord.delivery import JOB
from exchange.discord.models import Post, Webhook

_POSTED = ("roll", "dice", "level")
# These can reword something that a recap tells.
_REWORDING = ("note", "thread", "undo")
_RECAP = "recap "


def hear(entry: Entry) -> None:
    if not entry.campaign.posts_to_discord or entry.audience != "all":
        return
    about = entry.amends or entry
    changes_recaps = topics.KNOWN in entry.topics or (entry.kind in _REWORDING and about.kind not in ("roll", "dice"))
    if about.kind not in (*_POSTED, "session_end") and not changes_recaps:
        return
    if not (webhook := Webhook.objects.filter(campaign_id=entry.campaign_id, stopped=False).first()):
        return
    if about.kind == "session_end":
        text = "" if about.undone else wording.recap_text(entry.campaign_id, about.session)
        say(webhook, f"{_RECAP}{about.session}", entry.seq, text)
        return
    if about.kind in _POSTED and not about.quiet:
        _tell(webhook, entry, about)
    if changes_recaps:
        recaps = webhook.posts.filter(about__startswith=_RECAP, part=0).exclude(text="")
        for key in recaps.values_list("about", flat=True):
            say(webhook, key, entry.seq, wording.recap_text(entry.campaign_id, int(key.removeprefix(_RECAP))))


def _tell(webhook: Webhook, entry: Entry, about: Entry) -> None:
    text = wording.entry_text(about, entry.campaign.game)
    if about is not entry:
        first = webhook.posts.filter(about=about.id, part=0).first()
        if first is None:
            # It is older than the webhook.
            return
        if about.undone:
            text = wording.undone_text(about) if first.message else ""
    say(webhook, about.id, entry.seq, text)


def say(webhook: Webhook, about: str, seq: int, text: str) -> None:
    """Has the channel say this about something, in place of whatever it said before."""
    wanted = dict(enumerate(wording.pieces(text)))
    for post in webhook.posts.filter(about=about):
        if (piece := wanted.pop(post.part, "")) != post.text:
            # The row is never deleted here: its message may be on the way this very moment.
            Post.objects.filter(pk=post.pk).update(text=piece, due=True, written=timezone.now())
    for part, piece in wanted.items():
        Post.objects.create(
            campaign_id=webhook.campaign_id, webhook=webhook, about=about, part=part, seq=seq, text=piece
        )
    schedule.wake(JOB)
