"""What changed between two states of a row, and how to take that back while keeping what came later."""

from collections.abc import Collection, Iterator
from typing import Any

from rules.common.refusal import Refusal

State = dict[str, Any]
# {"path": [field, key, ...], "from": ..., "to": ...}; "from" or "to" is left out where the key didn't exist.
# A number's step may also have "adjustments": see replay.py.
Step = dict[str, Any]

_ABSENT: Any = object()


def overtaken() -> Refusal:
    return Refusal("That has been changed again since. Undo the later change first, or edit it by hand.")


def steps(before: State, after: State, path: tuple[str, ...] = ()) -> Iterator[Step]:
    for key in {**before, **after}:
        old, new = before.get(key, _ABSENT), after.get(key, _ABSENT)
        if old is new:
            continue
        if isinstance(old, dict) and isinstance(new, dict):
            if old or new:
                yield from steps(old, new, (*path, key))
        elif old != new or (type(old) is not type(new) and not _same(old, new)):
            ends = {name: value for name, value in (("from", old), ("to", new)) if value is not _ABSENT}
            yield {"path": [*path, key], **ends}


def take_back(
    state: State, taken: list[Step], counters: Collection[str] = (), passing: Collection[tuple[str, ...]] = ()
) -> None:
    """Reverse steps in place. Whole numbers inside JSON and in `counters` move by their difference.

    A mark that was made under one of the `passing` paths, and has gone again since, needs no taking back.
    """
    for step in taken:
        *parents, key = step["path"]
        if _same(step.get("from", _ABSENT), step.get("to", _ABSENT)):
            continue
        holder = state
        for parent in parents:
            holder = holder.get(parent, _ABSENT)
            if not isinstance(holder, dict):
                raise overtaken()
        old, new, now = step.get("from", _ABSENT), step.get("to", _ABSENT), holder.get(key, _ABSENT)
        if _same(now, new) or (tuple(parents) in passing and old is now is _ABSENT):
            result = old
        elif (parents or key in counters) and all(type(n) is int or n is _ABSENT for n in (old, new, now)):
            result = _number(now) - _number(new) + _number(old)
            if result == 0 and _ABSENT in (old, now):
                result = _ABSENT
        else:
            raise overtaken()
        if result is _ABSENT:
            holder.pop(key, None)
        else:
            holder[key] = result


def _number(value: Any) -> int:
    return 0 if value is _ABSENT else int(value)


def _same(one: Any, other: Any) -> bool:
    # To Python, True equals 1.
    return isinstance(one, bool) == isinstance(other, bool) and bool(one == other)
