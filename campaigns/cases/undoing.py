"""What undo must know of cases. Others build on a card as soon as it is up, and may do so out of its maker's sight."""

from collections.abc import Iterator

from django.db.models import Q

from campaigns.changes.undo import Record
from campaigns.models import CaseCard, Connection, Entry, Lead
from campaigns.models.audience import Readers
from campaigns.models.boards import THINGS


def sparing_cards(entry: Entry) -> list[Record] | None:
    """The entry's records, changed so that a card which has been strung or taken down since doesn't bar the undo.

    A card that came with a reveal stays, and is hidden with its thing. One that was pinned by hand is taken down.
    """
    records: list[Record] | None = entry.undo
    if not records or entry.removal:
        return records
    return [kept for record in records for kept in _spared(entry, record)]


def _spared(entry: Entry, record: Record) -> Iterator[Record]:
    if not ("created" in record and record["model"] == CaseCard._meta.label_lower and _outlasts(entry, record)):
        yield record
        return
    card = CaseCard.objects.filter(pk=record["id"]).first()
    if card is None or card.pinned != record["created"]["pinned"]:
        # A pinning that has been overtaken has nothing else to take back.
        yield from [record] if entry.kind == "case" else []
    elif not Connection.objects.filter(Q(source=card) | Q(target=card)).exists():
        yield record
    elif entry.kind == "case":
        taken_down = {"path": ["pinned"], "from": False, "to": card.pinned}
        yield {"model": record["model"], "id": card.id, "campaign": record["campaign"], "steps": [taken_down]}


def _outlasts(entry: Entry, card: Record) -> bool:
    """Whether a card's case and its thing were both there before the entry."""
    made = {record["id"] for record in entry.undo if "created" in record}
    return made.isdisjoint(card["created"][f"{name}_id"] for name in ("case", *THINGS))


def readers_of_cases(records: list[Record]) -> Readers:
    """Those who now see the leads, cards and lines in these records. They may have been shown them since."""
    readers = Readers()
    for model in (Lead, CaseCard, Connection):
        ids = [record["id"] for record in records if record["model"] == model._meta.label_lower]
        if ids:
            for row in model.objects.filter(pk__in=ids):
                readers |= row.readers
    return readers
