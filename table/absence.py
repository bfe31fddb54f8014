"""While you were away: the recaps of the sessions that a player has missed."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef

from campaigns.models import Entry, Seat, Subject
from table.recap import Recap, recap_for

LOOK_BACK = 3
CAUGHT_UP = "caught_up"


def missed(seat: Seat) -> list[Recap]:
    """Finished sessions that the seat took no part in, or was marked away for, until it says it has caught up."""
    if seat.role != Seat.Role.PLAYER or not seat.campaign.session:
        return []
    away: dict[int, set[str]] = {}
    took_part: dict[int, bool] = {}
    read: set[int] = set()
    for kind, number, data, acted, acted_before in _marks(seat):
        if kind == CAUGHT_UP:
            read.update(took_part)
            continue
        away.setdefault(number, set()).update(data.get("away", ()))
        # A session that nobody ended is over when the next one starts.
        over = number if kind == "session_end" else number - 1
        if over in away:
            took_part.setdefault(over, acted if over == number else acted_before)
    unread = [number for number in took_part if number not in read]
    marked = {pk for number in unread for pk in away[number]}
    mine = set(Subject.objects.filter(pk__in=marked, seat=seat).values_list("pk", flat=True)) if marked else set()
    numbers = [number for number in unread if not took_part[number] or mine & away[number]]
    recaps = (recap_for(seat, number) for number in numbers[-LOOK_BACK:])
    return [recap for recap in recaps if recap.sections or recap.write_up]


def _marks(seat: Seat) -> Iterable[tuple[str, int, dict[str, Any], bool, bool]]:
    """Recent starts, ends and catch-ups, with whether the seat had acted in that session and the one before."""
    own = Entry.objects.filter(seat=seat, seq__lt=OuterRef("seq")).exclude(kind=CAUGHT_UP)
    marks = Entry.objects.visible_to(seat).filter(
        kind__in=("session_start", "session_end", CAUGHT_UP),
        session__gte=seat.campaign.session - LOOK_BACK,
        created__gt=seat.created,
        undone=False,
    )
    acted, acted_before = (Exists(own.filter(session=OuterRef("session") - back)) for back in (0, 1))
    return marks.order_by("seq").values_list("kind", "session", "data", acted, acted_before)
