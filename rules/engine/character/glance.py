"""How a character is doing, in the same terms for every game. The GM's party rows and the TV are drawn from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple


class Mark(NamedTuple):
    """A few words about a character, and the sheet's drawer that changes them, if there is one."""

    text: str
    tone: Literal["blood", "lamp", "plain"] = "blood"
    drawer: str = ""
    key: str = ""


class SheetTie(NamedTuple):
    """Someone or something on a sheet that a board draws a line to."""

    key: str
    name: str
    # What the game calls it, and the words on the line.
    kind: str
    words: str
    # Whether a person of that name on the board is the one meant.
    names_someone: bool = False


@dataclass(frozen=True)
class Glance:
    # The number that runs out, such as HP, and the sheet's drawer that changes it.
    label: str
    value: int
    most: int
    drawer: str
    is_low: bool
    is_down: bool = False
    armor: int = 0
    # What ails them.
    marks: Sequence[Mark] = ()
