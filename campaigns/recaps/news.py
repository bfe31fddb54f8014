"""What is new for a player between sessions. Their own seat remembers how far they have looked, on any device."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaigns.changes.visibility import as_seen_by
from campaigns.models import Connection, Entry, Revealable, Seat, Subject
from campaigns.reveals.cards import rows_quoted
from campaigns.web.address import url

MOST = 5
# The list stays as it is for this long after a look, so that whoever follows one item finds the rest on coming back.
VISIT = timedelta(minutes=30)
_LOOK_BACK = 40
# The kinds of entry that are news, each with the word that goes before its maker's name.
_KINDS = {
    "reveal": "Revealed",
    "note": "Page",
    "case": "Opened",
    "talk": "",
    "whisper": "",
    "joined": "",
    "level": "",
}


class Item(NamedTuple):
    entry: Entry
    title: str
    url: str
    source: str
    # The thing that it tells of, if it tells of one.
    row: Revealable | Connection | None
    # The character of whoever did it.
    face: Subject | None


def news_for(seat: Seat) -> list[Item]:
    """What others have added since the last session ended and the seat last looked: newest first, one for a thing."""
    if seat.role != Seat.Role.PLAYER or not (entries := _entries(seat)):
        return []
    rows = rows_quoted(seat, entries)
    drawn = [entry.data["connection"] for entry in entries if "connection" in entry.data]
    lines = Connection.objects.visible_to(seat).select_related("source").in_bulk(drawn)
    characters = {one.seat_id: one for one in seat.party.values() if one.seat_id}
    log = url("log", seat.campaign_id)
    items: dict[object, Item] = {}
    for entry in entries:
        row = lines.get(entry.data["connection"]) if "connection" in entry.data else rows.get(entry.id)
        if isinstance(row, Connection):
            what = row.get_kind_display()
            title, address = row.text or "A new string", url("case_board", seat.campaign_id, row.source.case_id)
        elif row:
            what, title, address = _KINDS[entry.kind], row.label, row.card.url or log
        elif entry.quiet:
            # The line has been deleted or hidden since.
            continue
        else:
            what, title, address = "", entry.text, log
        name = entry.data.get("told_by") or entry.actor
        source = what and f"{what} by {'the GM' if name == 'GM' else name}"
        items.setdefault(
            row or entry,
            Item(entry, title, url=address, source=source, row=row, face=characters.get(entry.seat_id or "")),
        )
    return list(items.values())


def _entries(seat: Seat) -> list[Entry]:
    ends = Entry.objects.filter(campaign_id=seat.campaign_id, kind="session_end", undone=False).order_by("-seq")
    found = Entry.objects.visible_to(seat).filter(
        Q(quiet=False) | Q(data__has_key="connection"),
        Q(seq__gt=Coalesce(Subquery(ends.values("seq")[:1]), 0)),
        seq__gt=_start_of_news(seat),
        created__gt=seat.created,
        kind__in=_KINDS,
        undone=False,
        removal=False,
    )
    others = found.exclude(seat_id=seat.id).select_related("subject").defer("undo")
    return as_seen_by(seat, list(others.order_by("-seq")[:_LOOK_BACK]))


def record_look(seat: Seat, entry: Entry) -> None:
    """Note that the seat has seen the news as far as this entry. Nobody else can tell, so it isn't logged."""
    if entry.seq > seat.looked_to:
        seen = {"looked_at": timezone.now(), "looked_from": _start_of_news(seat), "looked_to": entry.seq}
        Seat.objects.filter(pk=seat.id, looked_to__lt=entry.seq).update(**seen)


def _start_of_news(seat: Seat) -> int:
    is_same_visit = seat.looked_at is not None and timezone.now() - seat.looked_at < VISIT
    return seat.looked_from if is_same_visit else seat.looked_to
