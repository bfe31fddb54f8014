"""Recently deleted: the deletions and merges that a seat can still undo."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Subquery

from campaigns.deleted.records import words_of
from campaigns.jobs.purges import UNDO_LIFE
from campaigns.models import Entry, Seat

PAGE_SIZE = 30


@dataclass(frozen=True)
class Deletion:
    entry: Entry
    # The name or the text of what went. The entry doesn't always say, since others read it too.
    what: str

    @property
    def until(self) -> datetime:
        return self.entry.created + UNDO_LIFE


@dataclass(frozen=True)
class Deletions:
    items: list[Deletion]
    # The cursor for the page of older ones, or empty on the last.
    older: str


def deletions_for(seat: Seat, before: str = "") -> Deletions:
    """A page of them, newest first: all for a GM, and their own for a player."""
    entries = Entry.objects.visible_to(seat).filter(removal=True, undo__isnull=False)
    if not seat.is_gm:
        entries = entries.filter(seat=seat)
    if before:
        place = Entry.objects.visible_to(seat).filter(pk=before.replace("\x00", "")).values("seq")
        entries = entries.filter(seq__lt=Subquery(place))
    found = list(entries.order_by("-seq")[: PAGE_SIZE + 1])
    items = [Deletion(entry, words_of(entry.undo)) for entry in found[:PAGE_SIZE]]
    return Deletions(items, older=items[-1].entry.id if len(found) > PAGE_SIZE else "")
