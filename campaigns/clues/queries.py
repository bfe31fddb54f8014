"""Reading clues."""

from dataclasses import dataclass

from campaigns import topics
from campaigns.models import Clue, Entry, Seat, Subject

CLUE_TOPICS = (topics.CLUES, topics.KNOWN)


@dataclass(frozen=True)
class Find:
    """A clue, and how it came to light as far as one seat has seen."""

    clue: Clue
    # The character who had it first, where the reader knows of just one.
    finder: Subject | None = None
    place: Subject | None = None
    session: int = 0
    # Whether the GM showed it to the reader alone, and they have told nobody.
    alone: bool = False
    # Its place in the log, which is never shown.
    order: int = 0


def clues_for(seat: Seat) -> list[Find]:
    """The clues that a seat may see, those found last first, and after them what the GM has yet to reveal."""
    clues = list(Clue.objects.visible_to(seat).order_by("created", "id"))
    if not any(clue.chosen for clue in clues):
        return [Find(clue) for clue in clues]
    reveals = Entry.objects.visible_to(seat).filter(kind="reveal", undone=False, data__thing_type="clue")
    told: dict[str, list[Entry]] = {}
    for entry in reveals.only("seq", "session", "data", "characters").order_by("seq"):
        told.setdefault(entry.data["thing"], []).append(entry)
    wanted = {entries[0].data["place"] for entries in told.values() if "place" in entries[0].data}
    places = Subject.objects.visible_to(seat).in_bulk(wanted) if wanted else {}
    finds = [_find(seat, clue, told.get(clue.id, []) if clue.chosen else [], places) for clue in clues]
    return sorted(finds, key=lambda find: (not find.clue.chosen, -find.order))


def _find(seat: Seat, clue: Clue, entries: list[Entry], places: dict[str, Subject]) -> Find:
    if not entries:
        return Find(clue)
    first = entries[0]
    if "finder" in first.data:
        finder = seat.party.get(first.data["finder"])
    elif first.data.get("alone") and first.characters:
        finder = seat.party.get(first.characters[0])
    else:
        finder = seat.party.get(first.data.get("teller", "")) if "teller" in first.data else None
    alone = not clue.is_public and all(entry.data.get("alone") for entry in entries)
    return Find(clue, finder, places.get(first.data.get("place", "")), first.session, alone=alone, order=first.seq)
