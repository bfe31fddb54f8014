"""Each seat's own search index, so that not even a word of a secret can sway a guess at a typo.

It stays in memory, and the log says which of its rows have to be read again.
"""

import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache
from django.apps import apps

from campaigns import topics
from campaigns.jobs.batches import query_sized
from campaigns.models import Entry, Link, Seat
from campaigns.models.links import TARGETS
from rules.common.matching import LEAST_INDEX_BYTES, MAX_INDEX_BYTES, Matcher, TextBudget
from table.search.texts import Findable, Hit, notes, others, subjects

# An index that is further behind than this many entries reads everything again.
CATCH_UP = 200
# The keys by which a row's words count as a subject's or a note's.
_OWNERS = {"subject": "subjects", "character": "subjects", "note": "notes"}
_WHOLES = {"campaigns.subject": "subjects", "campaigns.note": "notes"}
# The part `others` shows nothing of these.
_NOT_IN_OTHERS = ("campaigns.note", "campaigns.passage", "campaigns.link", "characters.character")
_UNSEARCHED_TOPICS = ("character:", "build:", "entry:", topics.BOARD, topics.CARDS, topics.PAUSED, topics.QUESTIONS)
_HIT_BYTES = 700


@dataclass
class _Stale:
    """The ids of the subjects and the notes to read again, and whether the rest is to be."""

    ids: dict[str, set[str]] = field(default_factory=lambda: {"subjects": set(), "notes": set()})
    others: bool = False
    # The links that changed, and the rows whose names did, by the column of a link that holds such an id.
    links: dict[str, set[str]] = field(default_factory=lambda: {"id": set(), "target": set()})


class Index:
    def __init__(self) -> None:
        self.matcher, self.hits = Matcher(), dict[int, Hit]()
        self.lock = threading.Lock()
        # For each part: by each row's key, its place in the matcher and a hash of what was put there.
        self._rows: dict[str, dict[object, tuple[int, int]]] = {"subjects": {}, "notes": {}, "others": {}}
        self._places = 0
        self._state: object = None
        # The last entry that it has taken in, and whose knowledge it holds.
        self._last: tuple[int, str] | None = None
        self._knower: object = None

    @property
    def size(self) -> int:
        return min(MAX_INDEX_BYTES, self.matcher.size + _HIT_BYTES * len(self.hits))

    def catch_up(self, seat: Seat) -> bool:
        """Bring it up to the campaign as it stood when the seat was loaded. It says whether that took any reading."""
        state = (seat.role, seat.campaign.seq, seat.campaign.active_at)
        if state == self._state:
            return False
        now, knower = seat.campaign.seq, (seat.role, () if seat.is_gm else seat.character_ids)
        since = self._last[0] if self._last and 0 < now - self._last[0] <= CATCH_UP else now
        log = Entry.objects.filter(campaign_id=seat.campaign_id, seq__range=(since, now)).order_by("seq")
        entries = list(log.only("seq", "undo", "changed", "amends_id"))
        # After a restore, the log may no longer be the one that it has read.
        follows_on = len(entries) > 1 and (entries[0].seq, entries[0].id) == self._last and knower == self._knower
        stale = _changed_by(entries[1:]) if follows_on else None
        last = (entries[-1].seq, entries[-1].id) if entries else None
        # If reading fails half way, the next search starts again.
        self._state = self._last = None
        budget = TextBudget()
        for part, read in (("subjects", subjects), ("notes", notes)):
            ids = stale.ids[part] if stale else None
            if ids is None or ids:
                self._replace(part, read(seat, budget, ids), ids)
        if stale is None or stale.others:
            self._replace("others", others(seat, budget), None)
        self._state, self._last, self._knower = state, last, knower
        return True

    def _replace(self, part: str, found: Iterator[Findable], keys: Collection[object] | None) -> None:
        """Make the rows with these keys, or all of the part's, what was found."""
        rows = self._rows[part]
        gone = set(rows if keys is None else keys)
        for one in found:
            gone.discard(one.key)
            place, digest = rows.get(one.key, (self._places, None))
            if digest != hash(one):
                self._places += digest is None
                rows[one.key], self.hits[place] = (place, hash(one)), one.hit
                self.matcher.put(place, one.title, one.text, one.order)
        for key in gone & rows.keys():
            place = rows.pop(key)[0]
            self.matcher.remove(place)
            del self.hits[place]


def _changed_by(entries: list[Entry]) -> _Stale | None:
    """What these entries changed, or None if they don't say."""
    stale, accounted_for = _Stale(), None
    for entry in entries:
        if topics.EVERYTHING in entry.changed:
            return None
        if entry.undo is None:
            # An entry that follows an action's own repeats its topics.
            follows = not entry.amends_id and entry.changed == accounted_for
            if not follows and not all(topic.startswith(_UNSEARCHED_TOPICS) for topic in entry.changed):
                return None
            continue
        accounted_for = entry.changed
        records = [record for record in entry.undo if "model" in record]
        if len(records) > CATCH_UP:
            return None
        for record in records:
            _note_record(stale, record)
    for column, ids in stale.links.items():
        stale.ids["notes"].update(pk for batch in query_sized(ids) for pk in _linking_notes(column, batch))
    return stale


def _note_record(stale: _Stale, record: dict[str, Any]) -> None:
    label = record["model"]
    stale.others |= label not in _NOT_IN_OTHERS
    if label in _WHOLES:
        stale.ids[_WHOLES[label]].add(record["id"])
    if label == "campaigns.link":
        stale.links["id"].add(record["id"])
    elif label in TARGETS and ("steps" not in record or _renames(record, TARGETS[label].field)):
        stale.links["target"].add(record["id"])
    if label in (*_WHOLES, "characters.character", "campaigns.entry"):
        return
    model = apps.get_model(label)
    for key in (one for one in model._meta.concrete_fields if one.is_relation and one.name in _OWNERS):
        states = [record[when] for when in ("created", "deleted") if when in record]
        owners = [state.get(key.attname) for state in states]
        owners += (step.get("from") for step in record.get("steps", ()) if step["path"] == [key.attname])
        owners += () if states else model._base_manager.filter(pk=record["id"]).values_list(key.attname, flat=True)
        stale.ids[_OWNERS[key.name]].update(filter(None, owners))


def _renames(record: dict[str, Any], column: str) -> bool:
    return any(step["path"] == [column] for step in record["steps"])


def _linking_notes(column: str, ids: list[str]) -> Iterable[str]:
    """The notes that have these links. The GM finds a note by the present names of what it links to."""
    return Link.objects.filter(source_type="campaigns.note", **{f"{column}__in": ids}).values_list("source", flat=True)


_kept: LRUCache[str, Index] = LRUCache(MAX_INDEX_BYTES, lambda index: max(index.size, LEAST_INDEX_BYTES))
_keeping = threading.Lock()


@contextmanager
def index_of(seat: Seat) -> Iterator[Index]:
    """The seat's index, up to date and not to be changed by anyone else meanwhile."""
    with _keeping:
        index = _kept.get(seat.id) or _kept.setdefault(seat.id, Index())
    with index.lock:
        try:
            has_changed = index.catch_up(seat)
        except Exception:
            with _keeping:
                _kept.pop(seat.id, None)
            raise
        if has_changed:
            with _keeping:
                # Storing it again weighs it again.
                _kept[seat.id] = index
        yield index
