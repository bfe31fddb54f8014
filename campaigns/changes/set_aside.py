"""Later changes, set aside while an entry is worked out again and then put back.

Without this, a roll whose wound has since been healed would find nothing to take back, and then wound again.
"""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db import models

from campaigns.changes.difference import State, overtaken
from campaigns.changes.snapshots import fill, snapshot
from campaigns.changes.undo import Record


@dataclass
class LaterChange:
    """What has become of one value since the entry set it. None stands for a key that isn't there."""

    model: str
    id: str
    path: list[str]
    left: Any
    now: Any
    # What a limit cut off the last time that it was put back, such as healing past a wound that had shrunk.
    cut_off: int = 0

    @property
    def by(self) -> int | None:
        """How far a whole number has moved. It is None for any other value."""
        if all(value is None or type(value) is int for value in (self.left, self.now)):
            return int((self.now or 0) - (self.left or 0) + self.cut_off)
        return None


def set_aside(records: list[Record]) -> list[LaterChange]:
    """Put the values inside JSON that these records set back as they left them. Call it inside a transaction."""
    found = []
    for model, pk in dict.fromkeys((one["model"], one["id"]) for one in records if {"steps", "cut_off"} & one.keys()):
        if row := apps.get_model(model)._base_manager.filter(pk=pk).first():
            found += _set_aside(row, [one for one in records if (one["model"], one["id"]) == (model, pk)])
    return found


def _set_aside(row: models.Model, records: list[Record]) -> list[LaterChange]:
    state, found = snapshot(row), []
    left = {tuple(step["path"]): step.get("to") for one in records for step in one.get("steps", ())}
    cut_off = {tuple(step["path"]): step["by"] for one in records for step in one.get("cut_off", ())}
    for path in {**left, **cut_off}:
        *parents, key = path
        if parents and (holder := _holder(state, parents)) is not None:
            now = holder.get(key)
            later = LaterChange(
                row._meta.label_lower,
                row.pk,
                path=list(path),
                left=left.get(path, now),
                now=now,
                cut_off=cut_off.get(path, 0),
            )
            if later.left != now or later.cut_off:
                _put(holder, key, later.left)
                found.append(later)
    if found:
        fill(row, state)
        row.save(force_update=True)
    return found


def put_back(changes: list[LaterChange]) -> list[Record]:
    """Make the later changes again on top of the new outcome. Returns what the entry must keep for the next time."""
    records = []
    for model, pk in dict.fromkeys((one.model, one.id) for one in changes):
        row = apps.get_model(model)._base_manager.get(pk=pk)
        if cut_off := _put_back(row, [one for one in changes if (one.model, one.id) == (model, pk)]):
            records.append({"model": model, "id": pk, "cut_off": cut_off})
    return records


def _put_back(row: models.Model, changes: list[LaterChange]) -> list[dict[str, Any]]:
    state, wanted = snapshot(row), []
    for later in changes:
        *parents, key = later.path
        holder = _holder(state, parents)
        if holder is None or (later.by is None and holder.get(key) != later.left):
            raise overtaken()
        if later.by is None:
            _put(holder, key, later.now)
        else:
            number = (holder.get(key) or 0) + later.by
            _put(holder, key, None if number == 0 and later.now is None else number)
            wanted.append((later.path, number))
    fill(row, state)
    if settle := getattr(row, "settle", None):
        settle()
    row.save(force_update=True)
    settled = snapshot(row)
    lost = ((path, number - (_holder(settled, path[:-1]) or {}).get(path[-1], 0)) for path, number in wanted)
    return [{"path": path, "by": by} for path, by in lost if by]


def _holder(state: State, parents: list[str]) -> State | None:
    holder: Any = state
    for parent in parents:
        holder = holder.get(parent) if isinstance(holder, dict) else None
    return holder if isinstance(holder, dict) else None


def _put(holder: State, key: str, value: Any) -> None:
    if value is None:
        holder.pop(key, None)
    else:
        holder[key] = value
