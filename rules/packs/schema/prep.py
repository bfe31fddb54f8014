"""The GM's material: random tables and generators, lists of moves, reference articles, missions and frames."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from rules.common import dice_notation
from rules.common.dice_notation import Dice
from rules.packs.schema.base import Data, Id, Label, Slug, Text

Faces = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,4}([-–][0-9]{1,4})?$")]
SLOT = re.compile(r"\{([a-z0-9-]+)\}")

TENS_AND_UNITS = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


def _table_die(written: Any) -> str:
    """A table's die in small letters. A bare number is a die of that many sides."""
    text = str(written).strip()
    dice = dice_notation.read(f"d{text}" if text.isdecimal() or text == "%" else text)
    if dice is None or dice.keep != "all" or not (1 <= dice.number <= 10 and 1 <= dice.sides <= 9999):
        raise ValueError("Write one kind of die, ten of it at most, such as d6, 2d10, d100 or d66.")
    return f"{'' if text[0] in 'dD%' or text.isdecimal() else dice.number}d{dice.sides}"


Die = Annotated[str, BeforeValidator(_table_die, json_schema_input_type=str | int)]


class Row(Data):
    """A row of a table. Written as a bare string, it takes the next face."""

    text: Label = Field(min_length=1)
    roll: Annotated[int, Field(ge=1, le=9999)] | Faces | None = None  # 7, or "5-7"
    twice: bool = False  # stands for two more rolls, on which such a row is rolled again
    tag: Slug | None = None
    not_with: Slug | None = None  # a generator passes over this row while another of its parts has that tag

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"text": str(value)} if type(value) in (str, int) else value

    @property
    def faces(self) -> list[int]:
        """The first and last total that it names, if any. On percentile dice 00 is 100, and on a d10 0 is 10."""
        ends = [] if self.roll is None else re.split("[-–]", str(self.roll))
        return [int(end) or 10 ** len(end) for end in ends]


class Table(Data):
    id: Id
    name: Label
    group: Label = ""  # the heading that it is listed under
    text: Text = ""
    die: Die | None = None  # "2d10"; left out, one die with as many faces as the rows take
    rows: list[Row] = Field(min_length=1, max_length=2000)

    @cached_property
    def _written_die(self) -> Dice | None:
        return dice_notation.read(self.die or "")

    @cached_property
    def is_tens_and_units(self) -> bool:
        """Whether it is rolled as d66, from 11 to 66. Rows that fill 1 to 66 are for one die with that many sides."""
        first = self.rows[0].faces
        if self._written_die is None:
            return bool(first) and first[0] == TENS_AND_UNITS[0]
        if self._written_die != Dice(1, 66):
            return False
        return first[0] != 1 if first else self._spans(1)[-1].stop != 67

    def _spans(self, lowest: int) -> list[range]:
        spans = []
        for row in self.rows:
            spans.append(range(row.faces[0], row.faces[-1] + 1) if row.faces else range(lowest, lowest + 1))
            lowest = spans[-1].stop
        return spans

    @cached_property
    def spans(self) -> list[range]:
        """The totals that give each row."""
        if not self.is_tens_and_units:
            return self._spans(self._written_die.number if self._written_die else 1)
        spans: list[range] = []
        for row in self.rows:
            ends = row.faces or [self._following(spans[-1].stop - 1 if spans else 0)]
            spans.append(range(ends[0], ends[-1] + 1))
        return spans

    def _following(self, total: int) -> int:
        """The next total that the dice can show."""
        shown = TENS_AND_UNITS if self.is_tens_and_units else ()
        return next((one for one in shown if one > total), total + 1)

    @cached_property
    def dice(self) -> tuple[int, int]:
        """How many, and of how many sides."""
        written = self._written_die
        return (written.number, written.sides) if written else (1, max(span.stop for span in self.spans) - 1)

    @property
    def die_name(self) -> str:
        count, sides = self.dice
        return f"{count if count > 1 else ''}d{sides}"

    @model_validator(mode="after")
    def _covers_its_die(self) -> Self:
        count, sides = self.dice
        highest = 66 if self.is_tens_and_units else count * sides
        last = count - 1
        for row, span in zip(self.rows, self.spans, strict=True):
            if not span or span.start != self._following(last):
                raise ValueError(f"The row “{row.text}” should run upward from {self._following(last)}.")
            last = span[-1]
        if last != highest:
            raise ValueError(f"The rows end at {last}, but {self.die or 'd66'} goes up to {highest}.")
        if all(row.twice for row in self.rows):
            raise ValueError("At least one row must be something other than “roll twice”.")
        return self


class Part(Data):
    id: Slug
    label: Label
    tables: list[Id] = Field([], max_length=20)  # with several, one is picked at random; with none, one of the party


class Generator(Data):
    """Parts drawn from tables. In `title`, `look`, `impulse` and `text`, `{part-id}` stands for that part's result."""

    id: Id
    name: Label
    kind: Literal["person", "event", "thread"]  # a person is kept as an NPC, and the others as a thread
    parts: list[Part] = Field(min_length=1, max_length=40)
    title: Label = ""  # a person's name, or the line that becomes a thread
    look: Label = ""
    impulse: Label = ""
    text: Label = ""  # whatever else there is to say; for a person, the GM's notes, whose first line matters most

    @model_validator(mode="after")
    def _names_its_own_parts(self) -> Self:
        known = [part.id for part in self.parts]
        if len(set(known)) < len(known):
            raise ValueError("Two parts have the same id.")
        for slot in SLOT.findall(f"{self.title} {self.look} {self.impulse} {self.text}"):
            if slot not in known:
                raise ValueError(f"There is no part “{slot}”.")
        return self


class GmListLine(Data):
    name: Label
    text: Label = ""  # a line of explanation


class GmList(Data):
    """One group of the GM's agenda, principles or moves. Its name is the group's: "Moves", "Dream"."""

    id: Id
    name: Label
    kind: Literal["agenda", "principles", "moves"]
    text: Text = ""
    entries: list[GmListLine]
    safety: bool = False  # also shown to everyone, beside the lines and veils


class Article(Data):
    """A page of the rules reference."""

    id: Id
    name: Label
    group: Label
    text: Text
    aliases: list[Label] = []  # other words that a search should find it first by


class Actor(Data):
    name: Label = Field(pattern=r"^[^\x00]*[^\s\x00][^\x00]*$")
    kind: Literal["npc", "faction"] = "npc"
    major: bool = False
    role: Label = ""  # "Corrupt magnate": a secret, unlike the look
    look: Label = ""
    text: Text = ""  # the GM's notes
    secrets: list[Label] = []  # each can be revealed on its own
    impulse: Label = ""
    moves: list[Label] = []


class Mission(Data):
    id: Id
    name: Label
    summary: Label = ""
    text: Text = ""
    dangers: list[Label] = []  # in the order that they come to pass
    actors: list[Actor] = []
    hooks: list[Label] = []
    location_moves: list[Label] = []
    scenes: list[Label] = []
    questions: list[Label] = []
    motifs: list[Label] = []


class Frame(Data):
    """A premise for a whole campaign."""

    id: Id
    name: Label
    summary: Label = ""
    text: Text = ""  # the pitch
    questions: list[Label] = []  # to ask the players
    openers: list[Text] = []  # first scenes to choose from
