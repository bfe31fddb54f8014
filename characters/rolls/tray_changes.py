"""Applying the controls that one person changed in a tray to a roll that others may have changed since."""

from collections import Counter
from collections.abc import Iterator, Mapping

from pydantic import ValidationError

from rules.common.refusal import from_validation
from rules.engine.rolls.choices import UNARMED
from rules.engine.rolls.resolve import Roll
from rules.engine.rolls.results import Shown, Tray

# The dice have fallen, so no control changes these.
_FIXED = ("type", "move", "secret", "faces", "signature", "use_forward", "toggles", "assist", "chosen", "answers")


def changed_roll(stored: Roll, tray: Tray, sent: Roll, changed: Mapping[str, str]) -> Roll:
    """`changed` gives each changed control's value by its name. It is blank for a box that was unticked."""
    roll = _as_drawn(stored, tray)
    roll.shown = sent.shown
    # Unticking a box also unticks its "again", so those come last.
    for name, value in sorted(changed.items(), key=lambda pair: not pair[1]):
        field, _, rest = name.partition(".")
        key, box, turn = rest.partition("~")
        if field == "answers":
            roll.answers[rest] = sent.answers.get(rest, "")
        elif field == "chosen" and not box:
            roll.chosen = [one for one in roll.chosen if one.rpartition(":")[0] != key] + ([value] if value else [])
        elif field == "talents":
            others = {one.key for one in tray.toggles if one.kind == "talent"} if value else set()
            roll.toggles = _ticked([one for one in roll.toggles if one not in others], key, 0, bool(value))
        elif field in ("toggles", "chosen", "assist"):
            place = int(turn) if turn.isdecimal() and len(turn) < 3 else 0
            setattr(roll, field, _ticked(getattr(roll, field), key, place, bool(value)))
        elif name in type(roll).model_fields and name not in _FIXED:
            setattr(roll, name, getattr(sent, name))
    try:
        return type(roll).model_validate(roll.model_dump())
    except ValidationError as error:
        raise from_validation(error) from None


def _as_drawn(stored: Roll, tray: Tray) -> Roll:
    """The roll as the tray's controls give it. A program may have made it with shorthands that have no control."""
    roll = stored.model_copy(deep=True)
    roll.signature = roll.use_forward = False
    roll.toggles = [toggle.key for toggle in tray.toggles for _ in range(toggle.times)]
    roll.chosen = [key for outcome in tray.outcomes for key in _chosen(outcome)]
    roll.stat = tray.stat or None
    roll.weapon = (tray.weapon or UNARMED) if tray.weapons else None
    roll.answers |= {ask.name: ask.answer for ask in tray.asks if ask.answer}
    return roll


def _chosen(step: Shown) -> Iterator[str]:
    for option in step.options:
        yield from [option.key] * option.times
        yield from _chosen(option)


def _ticked(keys: list[str], key: str, place: int, on: bool) -> list[str]:
    """The keys once the box for one more use of `key` is set. Setting it twice is the same as once."""
    counts = Counter(keys)
    counts[key] = max(counts[key], place + 1) if on else min(counts[key], place)
    return list(counts.elements())
