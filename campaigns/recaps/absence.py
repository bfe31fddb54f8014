"""While you were away: the recaps of the sessions that a player has missed."""

from datetime import datetime
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from campaigns.models import Entry, Seat, Subject
from campaigns.models.log import RSVP
from campaigns.prepared import prepared
from campaigns.recaps.queries import Recap, recap_for
from campaigns.reveals.cards import CLOSED

LOOK_BACK = 3
CAUGHT_UP = "caught_up"
# The kind of entry that counts a character into a session late.
ARRIVAL = "arrival"


def missed(seat: Seat) -> list[Recap]:
    """Finished sessions that the seat took no part in, or was marked away for, until it says it has caught up."""
    if seat.role != Seat.Role.PLAYER or not seat.campaign.session:
        return []
    away: dict[int, set[str]] = {}
    took_part: dict[int, bool] = {}
    came: dict[int, set[str]] = {}
    read: set[int] = set()
    marks: list[Any] = _marks(seat, seat.campaign.session - LOOK_BACK, seat.created)
    for mark in sorted(marks, key=lambda mark: mark.seq):
        kind, number = mark.kind, mark.session
        if kind == CAUGHT_UP:
            read.update(took_part)
            continue
        if kind == ARRIVAL:
            away.get(number, set()).discard(mark.subject_id)
            came.setdefault(number, set()).add(mark.subject_id)
            continue
        away.setdefault(number, set()).update(mark.data.get("away", ()))
        # A session that nobody ended is over when the next one starts.
        over = number if kind == "session_end" else number - 1
        if over in away:
            took_part.setdefault(over, mark.last_acted is not None and mark.last_acted >= over)
    unread = [number for number in took_part if number not in read]
    marked = {pk for number in unread for pk in away[number] | came.get(number, set())}
    mine = set(Subject.objects.filter(pk__in=marked, seat=seat).values_list("pk", flat=True)) if marked else set()
    there = {number for number in unread if took_part[number] or mine & came.get(number, set())}
    numbers = [number for number in unread if number not in there or mine & away[number]]
    recaps = (recap_for(seat, number) for number in numbers[-LOOK_BACK:])
    return [recap for recap in recaps if recap.sections or recap.write_up]


@prepared()
def _marks(seat: Seat, first_session: int, joined: datetime) -> QuerySet[Entry]:
    """Recent starts, ends, arrivals and catch-ups, each with the session in which the seat had last acted before it.

    Asking for them in order would have the database walk the whole log.
    """
    own = Entry.objects.filter(campaign_id=seat.campaign_id, seat_id=seat.id, seq__lt=OuterRef("seq"))
    marks = Entry.objects.visible_to(seat).filter(
        kind__in=("session_start", "session_end", ARRIVAL, CAUGHT_UP),
        session__gte=first_session,
        created__gt=joined,
        undone=False,
    )
    last_acted = own.exclude(kind__in=(CAUGHT_UP, CLOSED, RSVP)).order_by("-seq").values("session")[:1]
    return marks.only("seq", "kind", "session", "data", "subject").annotate(last_acted=Subquery(last_acted))
