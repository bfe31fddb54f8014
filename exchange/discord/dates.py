"""The next session's date in the channel, and one reminder of it. Discord shows each reader their own time."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.dates.queries import NextSession, next_session, seated
from campaigns.models import Campaign, Entry, Seat
from exchange.discord.models import Post, Webhook
from exchange.discord.posts import say
from exchange.discord.wording import plain

JOB = "remind Discord of dates"
EVERY = timedelta(minutes=1)
# The reminder goes at the first of these times before the date that comes after the date was set.
_NOTICES = (timedelta(days=1), timedelta(hours=1))
_DATE, _REMINDER = "date ", "remind "


def announce(webhook: Webhook, entry: Entry) -> None:
    """Posts the date as it now stands. What was waiting to be said of an earlier one is left unsaid."""
    session = next_session(entry.campaign)
    _unsent(_DATE).filter(webhook=webhook).update(text="")
    _withdraw_reminders(webhook, session)
    text = "The next session has no date now."
    if session:
        text = f"**Next session:** {_when(session)}{f', then {session.repeats}' if session.repeats else ''}."
    say(webhook, _DATE + entry.id, entry.seq, text)


def remind() -> None:
    """Queues each reminder that is due. Its post is the record that it has been, for every server and every restart."""
    dated = Webhook.objects.filter(stopped=False, campaign__deleted_at=None, campaign__date_at__isnull=False)
    for webhook in dated.select_related("campaign"):
        if _is_owed(webhook, next_session(webhook.campaign)):
            _queue_reminder(webhook)
    for post in _unsent(_REMINDER).select_related("webhook", "campaign"):
        _withdraw_reminders(post.webhook, next_session(post.campaign))


@transaction.atomic
def _queue_reminder(webhook: Webhook) -> None:
    # Under the lock, since the GM may be moving the date or another server doing this very thing.
    campaign = Campaign.objects.select_for_update().filter(pk=webhook.campaign_id).first()
    session = next_session(campaign) if campaign and Webhook.objects.filter(pk=webhook.pk).exists() else None
    if session and _is_owed(webhook, session):
        say(webhook, _key(session), session.campaign.seq, _reminder_text(session))


def _is_owed(webhook: Webhook, session: NextSession | None) -> bool:
    if session is None:
        return False
    chosen, times = session.campaign.date_set, (session.at - notice for notice in _NOTICES)
    due = next((time for time in times if chosen is None or time > chosen), session.at)
    queued = webhook.posts.filter(about=_key(session)).exclude(text="")
    return due <= timezone.now() < session.at and not queued.exists()


def _withdraw_reminders(webhook: Webhook, session: NextSession | None) -> None:
    """A reminder that is still waiting is dropped once its date has moved or come."""
    wanted = _key(session) if session and session.at > timezone.now() else ""
    _unsent(_REMINDER).filter(webhook=webhook).exclude(about=wanted).update(text="")


def _unsent(prefix: str) -> QuerySet[Post]:
    return Post.objects.filter(about__startswith=prefix, due=True, message="").exclude(text="")


def _key(session: NextSession) -> str:
    return f"{_REMINDER}{session.at.timestamp():.0f}"


def _when(session: NextSession) -> str:
    seconds = int(session.at.timestamp())
    return f"<t:{seconds}:F> (<t:{seconds}:R>)"


def _reminder_text(session: NextSession) -> str:
    seats = seated(Seat.onlooker(session.campaign.id))
    lines = [f"**Reminder:** {plain(session.campaign.name)} meets on {_when(session)}."]
    for answer, label in (*Seat.Answer.choices, ("", "No answer yet")):
        given = [one for one in seats if session.answer_of(one) == answer and (answer or not one.is_gm)]
        if given:
            lines.append(f"{label}: {', '.join(plain(one.name) for one in given)}")
    return "\n".join(lines)
