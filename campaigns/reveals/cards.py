"""The cards that wait for a player: reveals and whispers that they haven't closed yet."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast, StrIndex

from campaigns.changes.visibility import about_of, visible_rows
from campaigns.models import Entry, Revealable, Row, Seat, Subject
from campaigns.models.audience import Card, lists_character_of
from campaigns.prepared import prepared

# The kind of entry that closing a card writes.
CLOSED = "card_closed"
MOST = 100
# The TV's newest reveal is looked for among this many.
_LOOK_BACK = 20


@dataclass
class Dealt:
    """One card in a player's queue."""

    # None for a whisper.
    row: Revealable | None
    # Those that tell of it, oldest first.
    entries: list[Entry]

    @property
    def entry(self) -> Entry:
        return self.entries[-1]

    @cached_property
    def card(self) -> Card:
        return self.row.card if self.row else Card("A whisper", self.entry.text, home="the log")

    @property
    def is_public(self) -> bool:
        return bool(self.row and self.row.is_public)

    @property
    def sender(self) -> str:
        name = self.entry.data.get("told_by") or self.entry.data.get("name", "GM")
        return "the GM" if name == "GM" else name


def waiting_for(seat: Seat) -> list[Dealt]:
    """A player's cards, oldest first, one for each thing. With none waiting it is one query."""
    if seat.role != Seat.Role.PLAYER:
        return []
    entries = _unclosed(seat, seat.campaign.seq, seat.campaign.session, seat.created)[::-1]
    rows = rows_revealed(seat, entries)
    queue: dict[Row, Dealt] = {}
    for entry in entries:
        if (row := rows.get(entry.id)) or entry.kind == "whisper":
            queue.setdefault(row or entry, Dealt(row, [])).entries.append(entry)
    return list(queue.values())


@prepared()
def _unclosed(seat: Seat, newest: int, session: int, joined: datetime) -> QuerySet[Entry]:
    """Someone new gets all that their character was told, and what the table has seen of late while it was there.

    The rest is on the Case page, since a pile of cards would stand between a newcomer and making a character.
    """
    cards = Entry.objects.visible_to(seat).filter(closed_by__isnull=False, undone=False, seq__lte=newest)
    was_there = Exists(Subject.objects.filter(seat_id=seat.id, created__lt=OuterRef("created")))
    cards = cards.filter(Q(audience="private") | Q(created__gte=joined) | Q(was_there, session=session))
    closers = Seat.objects.filter(pk=seat.id).alias(place=StrIndex(Cast(OuterRef("closed_by"), TextField()), "id"))
    closed = Q(Exists(closers.filter(place__gt=0))) | lists_character_of(seat, "closed_by")
    return cards.filter(~closed).order_by("-seq")[:MOST]


def close(seat: Seat, entries: list[Entry]) -> None:
    """Close cards for a seat and its characters. Undo never opens them again, so this isn't recorded."""
    for entry in entries:
        entry.closed_by = sorted({*entry.closed_by, seat.id, *seat.character_ids})
    Entry.objects.bulk_update(entries, ["closed_by"])


def latest_public(campaign_id: str) -> Dealt | None:
    """The newest reveal that everyone still sees, for the TV."""
    anyone = Seat.onlooker(campaign_id)
    shown = Entry.objects.visible_to(anyone).filter(closed_by__isnull=False, undone=False, kind="reveal")
    entries = list(shown.defer("undo").order_by("-seq")[:_LOOK_BACK])
    rows = rows_revealed(anyone, entries)
    if entry := next((one for one in entries if one.id in rows), None):
        return Dealt(rows[entry.id], [entry])
    return None


def rows_revealed(seat: Seat, entries: list[Entry]) -> dict[str, Revealable]:
    """The row that each entry reveals, by the entry's id, where the seat may still see it."""
    return rows_quoted(seat, [entry for entry in entries if entry.kind == "reveal"])


def rows_quoted(seat: Seat, entries: list[Entry]) -> dict[str, Revealable]:
    """The same, for entries of any kind."""
    about = {entry.id: key for entry in entries if (key := about_of(entry))}
    wanted: dict[type[Row], set[str]] = {}
    for model, pk in about.values():
        wanted.setdefault(model, set()).add(pk or "")
    rows = visible_rows(seat, wanted)
    return {pk: row for pk, key in about.items() if isinstance(row := rows.get(key), Revealable)}
