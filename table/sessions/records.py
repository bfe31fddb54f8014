"""What the log says of the session: whether it can end, whether a start is a repeat, and who has had what."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Entry
from campaigns.recaps.absence import ARRIVAL

REPEAT_WINDOW = timedelta(minutes=1)
# Rolls this long after an end are taken for a new evening's, and not for an epilogue.
EVENING = timedelta(hours=6)


def _standing(campaign: Campaign, *kinds: str) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign=campaign, kind__in=kinds, undone=False, amends=None)
    return entries.defer("undo").order_by("seq")


def last_start(campaign: Campaign) -> Entry | None:
    """The entry that opened the session being played, or the last one."""
    return _standing(campaign, "session_start").filter(session=campaign.session).last()


def last_end(campaign: Campaign) -> Entry | None:
    return _standing(campaign, "session_end").last()


def rolls_since_end(campaign: Campaign) -> QuerySet[Entry]:
    """A free die is left out: it may only settle who takes the bins out."""
    end = last_end(campaign)
    return _standing(campaign, "roll").filter(seq__gt=end.seq if end else 0)


def first_roll_of_evening(campaign: Campaign) -> Entry | None:
    """The roll that began a session which nobody started. The last session's epilogue is passed over."""
    rolls, end = rolls_since_end(campaign), last_end(campaign)
    later = rolls.filter(created__gt=end.created + EVENING).first() if end else None
    return later or rolls.first()


def can_end(campaign: Campaign) -> bool:
    """Whether a session can end. One that nobody started still can, but none ends twice."""
    return bool(campaign.session_started) or not last_end(campaign) or rolls_since_end(campaign).exists()


def number_to_end(campaign: Campaign) -> int:
    return campaign.session if campaign.session_started else campaign.session + 1


def fresh_start(campaign: Campaign) -> Entry | None:
    """A start within the last minute, with no roll or end since. Another start now is the same one again."""
    if not campaign.session_started or timezone.now() - campaign.session_started > REPEAT_WINDOW:
        return None
    start = last_start(campaign)
    return start if start and not _standing(campaign, "roll", "dice").filter(seq__gt=start.seq).exists() else None


def have_played(campaign: Campaign, drafts: Iterable[str]) -> set[str]:
    """Those of these drafts that have rolled, used a move or been counted in. They are in play, finished or not."""
    ids = list(drafts)
    entries = _standing(campaign, "roll", "use", "dice", ARRIVAL).filter(subject__in=ids).order_by()
    return set(entries.values_list("subject", flat=True).distinct()) if ids else set()


def arrivals_since(entry: Entry) -> set[str]:
    """The characters that have been counted in since a start or an end."""
    later = Entry.objects.filter(campaign_id=entry.campaign_id, kind=ARRIVAL, undone=False, seq__gt=entry.seq)
    return set(later.values_list("subject", flat=True))


def not_dealt_in(campaign: Campaign, ids: Iterable[str]) -> set[str]:
    """Those of these characters for whom the open session has not begun."""
    start = last_start(campaign) if campaign.session_started else None
    if start is None:
        return set()
    # An imported or an older entry names only those who were away.
    data = start.data
    missing = set(ids) - set(data["present"]) if "present" in data else set(ids) & set(data.get("away", ()))
    return missing and missing - arrivals_since(start)


def left_out(campaign: Campaign, end: Entry | None) -> set[str]:
    """The characters that an end passed over, while it is still the latest news."""
    if end is None or campaign.session_started or not end.data.get("left_out"):
        return set()
    return set(end.data["left_out"]) - arrivals_since(end)
