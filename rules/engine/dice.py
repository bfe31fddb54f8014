"""Throwing dice, their odds, and free dice such as `2d6+1` and `b[2d8]`."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Annotated

from pydantic import AfterValidator

from rules.common import dice_notation
from rules.common.dice_notation import MAX_DICE, Dice
from rules.common.inputs import Name
from rules.common.refusal import Refusal, invalid
from rules.engine.entry_data import RulesData
from rules.engine.rolls.results import Die

MAX_SIDES = 1000
# Every die is stored with its entry, and homebrew can throw a hundred at each step of a loop.
MAX_DICE_IN_ONE_CHANGE = 2000

_SIGNED = re.compile(r"(?<=.)(?=[-+])")
_FIXED = re.compile(r"[0-9]{1,3}")


class RememberedDice:
    """Dice that stay as they fell. Asked again under the same key, as when a roll is re-totalled, it repeats itself."""

    def __init__(self, rng: Random, fallen: dict[str, int] | None = None) -> None:
        self.rng, self.fallen = rng, dict(fallen or {})

    def face(self, key: str, sides: int) -> int:
        if key not in self.fallen:
            if len(self.fallen) >= MAX_DICE_IN_ONE_CHANGE:
                raise Refusal(f"That would throw over {MAX_DICE_IN_ONE_CHANGE:,} dice. Give the move fewer.", 413)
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

    def as_data(self) -> RulesData:
        """The throw as a log entry stores it."""
        dice = [die.model_dump(include={"sides", "face", "kind", "kept"}) for die in self.dice]
        return {"public": {"dice": {"notation": self.notation, "dice": dice, "total": self.total}}}


def throw(notation: str, rng: Random, field: str = "dice") -> Thrown:
    """Throws a sum of dice and whole numbers. `b[…]` keeps the best single die, and `w[…]` the worst."""
    text = re.sub(r"\s*([-+\[\]])\s*", r"\1", dice_notation.plain(notation).strip().lower())
    dice: list[Die] = []
    total = 0
    for written, (sign, term) in zip(_SIGNED.split(text), _terms(text, field), strict=True):
        if isinstance(term, int):
            total += sign * term
            continue
        # A bare d66 is tens and units. With a count, as in 1d66, it is a die of that many sides.
        is_digits = written.lstrip("+-") == "d66"
        term = Dice(2, 6) if is_digits else term
        if not (1 <= term.number <= MAX_DICE - len(dice) and 2 <= term.sides <= MAX_SIDES):
            raise invalid(f"Roll 1 to {MAX_DICE} dice, of 2 to {MAX_SIDES:,} sides.", field)
        thrown, value = _throw(term, rng)
        dice += thrown
        total += sign * (10 * thrown[0].face + thrown[1].face if is_digits else value)
    return Thrown(text, dice, total)


def _terms(text: str, field: str) -> list[tuple[int, Dice | int]]:
    """Each term of a sum, with its sign."""
    terms: list[tuple[int, Dice | int | None]] = []
    for written in _SIGNED.split(text):
        bare = written[1:] if written.startswith(("+", "-")) else written
        term = int(bare) if _FIXED.fullmatch(bare) else dice_notation.read(bare)
        terms.append((-1 if written.startswith("-") else 1, term))
    known = [(sign, term) for sign, term in terms if term is not None]
    if len(known) < len(terms) or not any(isinstance(term, Dice) for _, term in known):
        raise invalid("Write dice like 2d6+1, d8 or b[2d8].", field)
    return known


def _throw(dice: Dice, rng: Random) -> tuple[list[Die], int]:
    """The dice as they fell, and what they come to."""
    faces = [rng.randint(1, dice.sides) for _ in range(dice.number)]
    only = None if dice.keep == "all" else faces.index(max(faces) if dice.keep == "best" else min(faces))
    thrown = [Die(sides=dice.sides, face=face, kept=only in (None, at)) for at, face in enumerate(faces)]
    return thrown, sum(die.face for die in thrown if die.kept)


def blow(damage: str, rng: Random) -> int:
    """What an NPC's attack deals: its dice, or a plain number."""
    return int(damage) if _FIXED.fullmatch(damage) else max(0, min(throw(damage, rng).total, 999))


def strength(damage: str) -> tuple[int, float]:
    """The most that an NPC's damage can come to, and then its average. The highest damage sorts last by these."""
    if not damage or _FIXED.fullmatch(damage):
        return int(damage or 0), float(damage or 0)
    most, average = 0, 0.0
    for sign, term in _terms(damage, "damage"):
        low, high, mean = (term, term, term) if isinstance(term, int) else _spread(term)
        most, average = most + (high if sign > 0 else -low), average + sign * mean
    return most, average


def _spread(dice: Dice) -> tuple[int, int, float]:
    """The least, the most and the average that dice come to."""
    if dice.keep == "all":
        return dice.number, dice.number * dice.sides, dice.number * (dice.sides + 1) / 2
    # An average is the sum of the chances of reaching each face.
    worst = sum((face / dice.sides) ** dice.number for face in range(1, dice.sides + 1))
    return 1, dice.sides, worst if dice.keep == "worst" else dice.sides + 1 - worst


def _can_be_rolled(written: str) -> str:
    """An NPC's damage as `blow` reads it, or an error if it can't be rolled."""
    try:
        return written if not written or _FIXED.fullmatch(written) else throw(written, Random(0)).notation
    except Refusal as refusal:
        raise ValueError(refusal.message) from None


DamageDice = Annotated[Name, AfterValidator(_can_be_rolled)]
