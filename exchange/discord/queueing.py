"""Deciding, inside a write, what the channel should say. Nothing here touches the network."""

from campaigns import topics
from campaigns.models import Entry, Seat
from campaigns.models.log import DATE
from campaigns.reveals.cards import rows_revealed
from exchange.discord import dates, wording
from exchange.discord.models import Webhook
from exchange.discord.pictures import picture_key
from exchange.discord.posts import say

_POSTED = ("roll", "dice", "level")
# These can reword something that a recap tells.
_REWORDING = ("note", "thread", "undo")
_RECAP, _REVEAL = "recap ", "reveal "


def hear(entry: Entry) -> None:
    if not entry.campaign.posts_to_discord or entry.audience != "all":
        return
    about = entry.amends or entry
    changes_recaps = topics.KNOWN in entry.topics or (entry.kind in _REWORDING and about.kind not in ("roll", "dice"))
    if about.kind not in (*_POSTED, "session_end", "reveal", DATE) and not changes_recaps:
        return
    if not (webhook := Webhook.objects.filter(campaign_id=entry.campaign_id, stopped=False).first()):
        return
    if about.kind == DATE:
        if not about.quiet:
            dates.announce(webhook, entry)
        return
    if about.kind == "session_end":
        text = "" if about.undone else wording.recap_text(entry.campaign_id, about.session)
        say(webhook, f"{_RECAP}{about.session}", entry.seq, text)
        return
    if about.kind in _POSTED and not about.quiet:
        _tell(webhook, entry, about)
    if topics.KNOWN in entry.topics:
        _follow_reveals(webhook)
    if entry.kind == "reveal" and (row := rows_revealed(Seat.onlooker(entry.campaign_id), [entry]).get(entry.id)):
        say(webhook, _REVEAL + entry.id, entry.seq, wording.reveal_text(entry, row), picture_key(row))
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


def _follow_reveals(webhook: Webhook) -> None:
    """Corrects each reveal that the channel shows, and takes down one that has been undone, hidden or deleted."""
    posts = list(webhook.posts.filter(about__startswith=_REVEAL).exclude(text=""))
    shown = {post.about.removeprefix(_REVEAL): post for post in posts}
    entries = Entry.objects.filter(undone=False, audience="all").defer("undo").in_bulk(shown)
    rows = rows_revealed(Seat.onlooker(webhook.campaign_id), list(entries.values()))
    for pk, post in shown.items():
        wanted = (wording.reveal_text(entries[pk], rows[pk]), picture_key(rows[pk])) if pk in rows else ("", "")
        if wanted != (post.text, post.picture):
            say(webhook, post.about, post.seq, *wanted)
