"""Reading the log. A cursor is the id of the last entry that a reader has had."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cache

from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL
from django.http import HttpResponse
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.utils import timezone

from campaigns.broadcast import Event, stream_response
from campaigns.models import Entry, Seat
from campaigns.prepared import Prepared
from campaigns.writing import event_for

PAGE_SIZE = 30
# Yesterday's last change is undone from the log, not offered on every page.
UNDO_BAR_LIFE = timedelta(hours=12)


@dataclass(frozen=True)
class LogPage:
    entries: list[Entry]
    # The cursor for the page of older entries, or empty at the log's start.
    older: str


def newest_first(seat: Seat) -> QuerySet[Entry]:
    """As far as the log went when the seat was loaded, so that no cursor runs ahead of what a page shows."""
    return Entry.objects.visible_to(seat).filter(seq__lte=seat.campaign.seq).order_by("-seq")


def cursor_for(seat: Seat) -> str:
    return next((entry.id for entry in since(seat, "", 1)), "start")


def since(seat: Seat, cursor: str, limit: int) -> list[Entry]:
    """The newest entries after a cursor, oldest first. An unknown cursor stands before the whole log."""
    return _since(seat.role, limit)(seat.campaign_id, seat.id, cursor.replace("\x00", ""), seat.campaign.seq)[::-1]


@cache
def _since(role: str, limit: int) -> Prepared[Entry]:
    def entries(campaign_id: str, seat_id: str, cursor: str, newest: str) -> QuerySet[Entry]:
        seat = Seat(id=seat_id, campaign_id=campaign_id, role=role)
        between = Q(seq__gt=_place(seat, cursor), seq__lte=RawSQL("%s", [newest]))
        return Entry.objects.visible_to(seat).filter(between).order_by("-seq")[:limit]

    return Prepared(entries)


def listed(seat: Seat, before: str = "", size: int = PAGE_SIZE) -> LogPage:
    entries = newest_first(seat).filter(quiet=False)
    found = list((entries.filter(seq__lt=_place(seat, before)) if before else entries)[: size + 1])
    return LogPage(found[:size], found[size - 1].id if len(found) > size else "")


def last_undoable(seat: Seat) -> Entry | None:
    """For the undo bar, where an undone change stays so that a second tap can't undo the one before."""
    mine = newest_first(seat).filter(Q(undo__isnull=False) | Q(undone=True), seat_id=seat.id).first()
    return mine if mine and mine.created > timezone.now() - UNDO_BAR_LIFE else None


def stream(seat: Seat, cursor: str, *, only_newest: bool = False) -> HttpResponse:
    """The seat's events, starting with those after `cursor` (Last-Event-ID) if one is given."""

    def replay() -> list[Event]:
        if not cursor:
            return []
        missed = Entry.objects.visible_to(seat).filter(seq__gt=_place(seat, cursor)).defer("undo")
        return [event_for(entry) for entry in (missed.order_by("-seq")[:1] if only_newest else missed.order_by("seq"))]

    return stream_response(seat.campaign_id, seat.id, seat.is_gm, replay)


@cache
def entry_template(kind: str) -> str:
    name = f"log/kinds/{kind}.html"
    try:
        get_template(name)
    except TemplateDoesNotExist:
        return "log/kinds/plain.html"
    return name


def _place(seat: Seat, cursor: str) -> RawSQL:
    place = "COALESCE((SELECT seq FROM campaigns_entry mark WHERE mark.id = %s AND mark.campaign_id = %s), 0)"
    return RawSQL(place, [cursor.replace("\x00", ""), seat.campaign_id])
