"""Working a number out as if one entry had never been, though later changes to it ran into a limit.

At 19 HP, hits of 15 and then 10 leave 0. The second took only 4, so giving the first back would leave 15, and not 9.
A step therefore keeps its "adjustments", which say what was asked, and undo asks them again.
One that was made by amending its entry has "at", the place in the log at which that was done.
"""

from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from django.db import models
from django.db.models import Q

from campaigns.changes.difference import State, Step, steps
from campaigns.changes.set_aside import LaterChange
from campaigns.changes.snapshots import snapshot
from campaigns.changes.undo import Record
from campaigns.models import Entry
from rules.common.adjustments import Adjustment, Path, adjusted

# A model, a row's id, and a path within that row.
Number = tuple[str, str, Path]


def steps_as_asked(before: State, after: State, asked: Mapping[Path, list[Adjustment]], *, typed: bool) -> list[Step]:
    """A row's steps, with their adjustments. `typed` says that any other number was written over, and not moved."""
    found = {tuple(step["path"]): step for step in steps(before, after)}
    for path, step in found.items():
        if typed and path not in asked and _is_number(step):
            step["adjustments"] = [{"to": step.get("to", 0)}]
    for path, adjustments in asked.items():
        old, new = _holder(before, path), _holder(after, path)
        if old is not None and new is not None:
            # A number that a limit held still has a step too, since it may move once an earlier entry is undone.
            ends = {end: holder[path[-1]] for end, holder in (("from", old), ("to", new)) if path[-1] in holder}
            found[path] = {"path": list(path), **ends, "adjustments": adjustments}
    return list(found.values())


def records_to_undo(entry: Entry) -> list[Record]:
    """The entry's records, with each number's difference as it counts today. Later entries are corrected to suit."""
    records: list[Record] = deepcopy(entry.undo)
    taken = _number_steps(records)
    offsets = Counter({number: step.get("from", 0) - step.get("to", 0) for number, step in taken.items()})
    _replay_later(entry, taken, offsets)
    changed = {(record["model"], record["id"]): record["steps"] for record in records if "steps" in record}
    for number, offset in offsets.items():
        if number not in taken:
            changed[number[:2]].append({"path": list(number[2]), "from": offset, "to": 0})
        elif (step := taken[number]).get("from", 0) - step.get("to", 0) != offset:
            step["from"] = step.setdefault("to", 0) + offset
    return records


def replay_after_amending(entry: Entry, records: list[Record], seq: int, set_aside: list[LaterChange]) -> None:
    """Correct the later changes that were set aside, for an entry whose records are about to be replaced by these."""
    old, new = _number_steps(entry.undo), _number_steps(records)
    for number, step in new.items():
        # A number that the entry hadn't touched was changed as it stands today, and not as it stood then.
        if at := (old[number].get("at") if number in old else seq):
            step["at"] = at
    ends = {number: new[number].get("to", 0) if number in new else step.get("from", 0) for number, step in old.items()}
    moved = Counter({number: end - old[number].get("to", 0) for number, end in ends.items()})
    offsets = moved.copy()
    _replay_later(entry, old, offsets)
    waiting = {(later.model, later.id, tuple(later.path)): later for later in set_aside}
    for number, offset in offsets.items():
        if offset != moved[number]:
            if number not in waiting:
                waiting[number] = LaterChange(number[0], number[1], list(number[2]), left=0, now=0)
                set_aside.append(waiting[number])
            waiting[number].cut_off += offset - moved[number]


def count_as_spent_now(entry: Entry, row: models.Model, parents: Path, seq: int) -> None:
    """Move what the entry spent of the row's numbers under `parents` to today, where they have grown since.

    Reopening the entry then finds what was gained meanwhile, and can spend that too.
    """
    held = _holder(snapshot(row), (*parents, "")) or {}
    for (model, pk, path), step in _number_steps(entry.undo or []).items():
        if (model, pk, path[:-1]) == (row._meta.label_lower, row.pk, parents):
            spent, now = step.get("from", 0) - step.get("to", 0), held.get(path[-1], 0)
            if spent > 0 and now > step.get("to", 0):
                step.update({"from": now + spent, "to": now, "at": seq})


def _number_steps(records: list[Record]) -> dict[Number, Step]:
    found = ((record, step) for record in records for step in record.get("steps", ()) if _is_number(step))
    return {(record["model"], record["id"], tuple(step["path"])): step for record, step in found}


def _replay_later(entry: Entry, taken: Mapping[Number, Step], offsets: Counter[Number]) -> None:
    """Carry the offsets, each how far a number would be from where it is, from the entry's time to today."""
    if not (rows := {number[:2] for number, offset in offsets.items() if offset}):
        return
    since = Entry.objects.filter(campaign_id=entry.campaign_id, seq__gt=entry.seq)
    places = Q(pk__in=since.values("pk")) | Q(pk__in=since.values("amends"))
    later = list(Entry.objects.filter(places, undo__icontains='"adjustments"').exclude(pk=entry.pk).only("seq", "undo"))
    recorded = [deepcopy(one.undo) for one in later]
    asked = [
        (step.get("at", one.seq), number, step)
        for one in later
        for number, step in _number_steps(one.undo).items()
        if "adjustments" in step and number[:2] in rows
    ]
    for at, number, step in sorted(asked, key=lambda found: found[0]):
        if at > taken.get(number, {}).get("at", entry.seq):
            _ask_again(number, step, offsets)
    Entry.objects.bulk_update([one for one, was in zip(later, recorded, strict=True) if one.undo != was], ["undo"], 100)


def _ask_again(number: Number, step: Step, offsets: Counter[Number]) -> None:
    """Rewrite a later step as it would have gone, so that undoing it is exact as well."""
    start, end = step.get("from", 0), step.get("to", 0)
    was, would_be = start, start + offsets[number]
    for adjustment in step["adjustments"]:
        was = adjusted(was, adjustment)
        if shared := adjustment.get("shared_with"):
            adjustment["limit"] -= sum(offsets[(*number[:2], tuple(other))] for other in shared)
        if maximum := adjustment.get("rises_with"):
            adjustment["limit"] += sum(offsets[(*number[:2], tuple(part))] for part in maximum)
        would_be = adjusted(would_be, adjustment)
    # Whatever else the entry did to the number, with no adjustment noted, counts as a plain difference.
    would_be += end - was
    if offsets[number] or would_be != end:
        step["from"], step["to"] = start + offsets[number], would_be
        offsets[number] = would_be - end


def _is_number(step: Step) -> bool:
    return type(step.get("from", 0)) is int and type(step.get("to", 0)) is int


def _holder(state: State, path: Path) -> State | None:
    holder: Any = state
    for key in path[:-1]:
        holder = holder.get(key) if isinstance(holder, dict) else None
    return holder if isinstance(holder, dict) else None
