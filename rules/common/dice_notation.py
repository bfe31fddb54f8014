"""How dice are written: `2d6`, `D8`, `d%`, `b[2d8]`. Free dice, formulas and tables all read them here."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

MAX_DICE = 100

_DICE = re.compile(
    r"(?<!\w)(?:(?P<keep>[bw]) ?\[ ?)?(?:(?P<count>\d{1,9}) ?)?d(?P<sides>\d{1,9}\b|%)(?(keep) ?\])",
    re.ASCII | re.IGNORECASE,
)
_SIGNS = str.maketrans("−–—×", "---*")


class Dice(NamedTuple):
    number: int
    sides: int
    keep: Literal["all", "best", "worst"] = "all"


def plain(text: str) -> str:
    """The text with single spaces, and with the signs of a keyboard for those of a word processor."""
    return re.sub(r"\s+", " ", text.translate(_SIGNS))


def split(text: str) -> Iterator[Dice | str]:
    """The dice in a text, and what stands between them, with plain spaces and signs."""
    text, at = plain(text), 0
    for found in _DICE.finditer(text):
        if before := text[at : found.start()]:
            yield before
        # A percentile die is also written d00.
        sides = 100 if found["sides"] in ("%", "00") else int(found["sides"])
        keep = (found["keep"] or "").lower()
        yield Dice(int(found["count"] or 1), sides, "best" if keep == "b" else "worst" if keep else "all")
        at = found.end()
    if rest := text[at:]:
        yield rest


def read(text: str) -> Dice | None:
    """The dice that are the whole of a text."""
    parts = list(split(text.strip()))
    return parts[0] if len(parts) == 1 and isinstance(parts[0], Dice) else None
