"""Reading the log. A cursor is the id of the last entry that a reader has had."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.utils import timezone

from campaigns import topics
from campaigns.changes.announcing import event_for
from campaigns.changes.visibility import as_heard_by, as_seen_by, with_sight
from campaigns.live.broadcast import Draw, Event, stream_response
from campaigns.models import Entry, Seat
from campaigns.models.log import AMENDMENTS
from campaigns.prepared import prepared

PAGE_SIZE = 30
# For a log beside a page: a full page of it takes longer to draw than the sheet does.
SCREENFUL = 12
# Yesterday's last change is undone from the log, not offered on every page.
UNDO_BAR_LIFE = timedelta(hours=12)
# A change that leads to another page shows its toast there. An older one has faded already.
TOAST_LIFE = timedelta(seconds=30)


@dataclass(frozen=True)
class LogSlice:
    entries: list[Entry]
    # The cursor for the page of older entries, or empty at the log's start.
    older: str
    # Whether housekeeping is left out.
    brief: bool


def bookmarks(seat: Seat) -> tuple[str, Entry | None]:
    """The seat's cursor, and the change for its undo bar.

    An undone change stays in the bar, so that a second tap can't undo the one before.
    """
    found = _bookmarked(seat, seat.campaign.seq)
    mine = (one for one in found if one.is_for_undo_bar_of(seat))
    recent = (one for one in mine if one.created > timezone.now() - UNDO_BAR_LIFE)
    return found[0].id if found else "start", next(recent, None)


def since(seat: Seat, cursor: str, limit: int) -> list[Entry]:
    """The newest entries after a cursor, oldest first. An unknown cursor stands before the whole log."""
    return _since(seat, seat.campaign.seq, _without_nul(cursor), limit=limit)[::-1]


def result(seat: Seat, entry_id: str) -> Entry | None:
    """The entry that a drawer shows as what it has just done, unless that has been undone or hidden since."""
    found = Entry.objects.visible_to(seat).filter(pk=_without_nul(entry_id), undone=False)
    return found.first() if entry_id else None


def listed(seat: Seat, before: str = "", size: int = PAGE_SIZE, *, brief: bool = False) -> LogSlice:
    found: list[Entry] = []
    # Entries that are out of sight are read past, since a short page would count them.
    while len(found) <= size:
        batch = _listed(seat, seat.campaign.seq, _without_nul(before), limit=size + 1, older=bool(before), brief=brief)
        found += as_seen_by(seat, batch)
        if len(batch) <= size:
            break
        before = batch[-1].id
    return LogSlice(found[:size], found[size - 1].id if len(found) > size else "", brief)


def unread(seat: Seat, cursor: str) -> list[str]:
    """The ids of other people's entries that came after a cursor, among the log's newest page."""
    found = [one for one in _unread(seat, seat.campaign.seq, _without_nul(cursor)) if one.seat_id != seat.id]
    return [entry.id for entry in as_seen_by(seat, found)]


def newly_unread(seat: Seat, entries: list[Entry]) -> list[str] | None:
    """What these entries add to `unread`. It is None unless they are all rolls, talk and changes to sheets.

    Anything else may also hide an earlier entry, or bring the seat a find.
    """
    changed = {topic for entry in entries for topic in entry.topics} - {topics.PARTY, topics.TODOS}
    for character in topics.characters_in(changed):
        changed -= {topics.character(character), topics.build(character), topics.prompts(character)}
    if changed or len(entries) > PAGE_SIZE or any(entry.amends_id or entry.undone for entry in entries):
        return None
    return [entry.id for entry in entries if not entry.quiet and entry.seat_id != seat.id]


@prepared("subject")
def _unread(seat: Seat, newest: int, cursor: str) -> QuerySet[Entry]:
    found = _newest_first(seat, newest).filter(quiet=False, undone=False, seq__gt=_place(seat, cursor))
    return with_sight(seat, found)[:PAGE_SIZE]


def _newest_first(seat: Seat, newest: int) -> QuerySet[Entry]:
    """The log as far as it went when the seat was loaded, so that no cursor runs ahead of what a page shows."""
    return _without_undo(Entry.objects.visible_to(seat).filter(seq__lte=newest).order_by("-seq"))


def _without_undo(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """The undo data is the largest part of most entries, and no page shows it."""
    return entries.defer("undo").annotate(undo_is_kept=Q(undo__isnull=False))


@prepared()
def _bookmarked(seat: Seat, newest: int) -> QuerySet[Entry]:
    entries = _newest_first(seat, newest).values("pk")
    mine = entries.filter(Q(undo__isnull=False) | Q(undone=True) | Q(kind__in=AMENDMENTS), seat_id=seat.id)
    return _without_undo(Entry.objects.filter(pk__in=[Subquery(entries[:1]), Subquery(mine[:1])]).order_by("-seq"))


@prepared("subject")
def _since(seat: Seat, newest: int, cursor: str, *, limit: int) -> QuerySet[Entry]:
    return _newest_first(seat, newest).filter(seq__gt=_place(seat, cursor))[:limit]


@prepared("subject")
def _listed(seat: Seat, newest: int, cursor: str, *, limit: int, older: bool, brief: bool) -> QuerySet[Entry]:
    found = with_sight(seat, _newest_first(seat, newest).filter(quiet=False))
    if brief:
        found = found.exclude(Entry.HOUSEKEEPING)
    return (found.filter(seq__lt=_place(seat, cursor)) if older else found)[:limit]


def stream(
    seat: Seat, cursor: str, *, only_newest: bool = False, presence: bool = False, draw: Draw | None = None
) -> HttpResponse:
    """The seat's events, starting with those after `cursor` (Last-Event-ID) if one is given."""

    def replay() -> list[Event]:
        if not cursor:
            return []
        missed = Entry.objects.visible_to(seat).filter(seq__gt=_place(seat, _without_nul(cursor))).defer("undo")
        entries = list(missed.order_by("-seq")[:1] if only_newest else missed.order_by("seq"))
        return [event_for(entry, [seat.id]) for entry in as_heard_by(seat, entries)]

    return stream_response(seat.campaign_id, seat.id, seat.is_gm, replay, presence, draw)


def _place(seat: Seat, cursor: str) -> Coalesce:
    return Coalesce(Subquery(Entry.objects.filter(pk=cursor, campaign_id=seat.campaign_id).values("seq")), 0)


def _without_nul(cursor: str) -> str:
    """PostgreSQL fails on a NUL in a text."""
    return cursor.replace("\x00", "")
