"""Throwing dice, their odds, and free dice such as `2d6+1` and `b[2d8]`."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Annotated, Any

from pydantic import AfterValidator

from rules.common.inputs import Name
from rules.common.refusal import Refusal, invalid
from rules.engine.rolls.results import Die

MAX_DICE = 100
MAX_SIDES = 1000

_FIXED = re.compile(r"[0-9]{1,3}")
_PART = re.compile(
    r"(?P<sign>[+-]?)(?:(?P<keep>[bw])\[)?(?:(?P<count>\d{0,4})d(?P<sides>\d{1,5}|%)|(?P<flat>\d{1,3}))(?(keep)\])",
    re.ASCII,
)


class RememberedDice:
    """Dice that stay as they fell. Asked again under the same key, as when a roll is re-totalled, it repeats itself."""

    def __init__(self, rng: Random, fallen: dict[str, int] | None = None) -> None:
        self.rng, self.fallen = rng, dict(fallen or {})

    def face(self, key: str, sides: int) -> int:
        if key not in self.fallen:
            self.fallen[key] = self.rng.randint(1, sides)
        return self.fallen[key]

    def total(self, key: str, count: int, sides: int) -> int:
        return sum(self.face(f"{key}/{number}d{sides}", sides) for number in range(count))


@lru_cache(maxsize=256)
def kept_sums(sides: tuple[int, ...], worst: bool = False) -> Counter[int]:
    """For each sum of the two kept dice, in how many ways it can fall."""
    ways: Counter[tuple[int, ...]] = Counter({(): 1})
    for die in sides:
        after: Counter[tuple[int, ...]] = Counter()
        for kept, count in ways.items():
            for face in range(1, die + 1):
                after[tuple(sorted((*kept, face), reverse=not worst)[:2])] += count
        ways = after
    sums: Counter[int] = Counter()
    for kept, count in ways.items():
        sums[sum(kept)] += count
    return sums


@dataclass(frozen=True)
class Thrown:
    notation: str
    dice: list[Die]
    total: int

    def as_data(self) -> dict[str, Any]:
        """For a log entry."""
        dice = [die.model_dump(include={"sides", "face", "kind", "kept"}) for die in self.dice]
        return {"public": {"dice": {"notation": self.notation, "dice": dice, "total": self.total}}}


def throw(notation: str, rng: Random, field: str = "dice") -> Thrown:
    """`b[…]` keeps the best single die, and `w[…]` the worst."""
    text = re.sub(r"\s*([-+\[\]])\s*", r"\1", notation.strip().lower().replace("−", "-"))
    dice: list[Die] = []
    total = at = 0
    while at < len(text) or not dice:
        part = _PART.match(text, at)
        if not part or (at and not part["sign"]) or (part["keep"] and part["flat"]):
            raise invalid("Write dice like 2d6+1, d8 or b[2d8].", field)
        at, sign = part.end(), -1 if part["sign"] == "-" else 1
        if part["flat"]:
            total += sign * int(part["flat"])
            continue
        count, sides = int(part["count"] or 1), 100 if part["sides"] == "%" else int(part["sides"])
        if not (1 <= count <= MAX_DICE - len(dice) and 2 <= sides <= MAX_SIDES):
            raise invalid(f"Roll 1 to {MAX_DICE} dice, of 2 to {MAX_SIDES:,} sides.", field)
        faces = [rng.randint(1, sides) for _ in range(count)]
        only = faces.index((max if part["keep"] == "b" else min)(faces)) if part["keep"] else None
        thrown = [Die(sides=sides, face=face, kept=only in (None, place)) for place, face in enumerate(faces)]
        total += sign * sum(die.face for die in thrown if die.kept)
        dice += thrown
    return Thrown(text, dice, total)


def blow(damage: str, rng: Random) -> int:
    """What an NPC's attack deals: its dice, or a plain number."""
    return int(damage) if _FIXED.fullmatch(damage) else max(0, min(throw(damage, rng).total, 999))


def _can_be_rolled(written: str) -> str:
    """Tidied for `blow`."""
    try:
        return written if not written or _FIXED.fullmatch(written) else throw(written, Random(0)).notation
    except Refusal as refusal:
        raise ValueError(refusal.message) from None


DamageDice = Annotated[Name, AfterValidator(_can_be_rolled)]
