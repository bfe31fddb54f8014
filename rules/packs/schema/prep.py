"""The GM's material: random tables and generators, lists of moves, reference articles, missions and frames."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from rules.packs.schema.base import Data, Id, Label, Slug, Text

Die = Annotated[str, StringConstraints(pattern=r"^([1-9]|10)?d[1-9][0-9]{0,3}$")]
Faces = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,4}([-–][0-9]{1,4})?$")]
SLOT = re.compile(r"\{([a-z0-9-]+)\}")


class Row(Data):
    """Written as a bare string, a row takes the next face."""

    text: Label = Field(min_length=1)
    roll: Annotated[int, Field(ge=1, le=9999)] | Faces | None = None  # 7, or "5-7"
    twice: bool = False  # stands for two more rolls, on which such a row is rolled again
    tag: Slug | None = None
    not_with: Slug | None = None  # a generator passes over this row while another of its parts has that tag

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"text": str(value)} if type(value) in (str, int) else value


class Table(Data):
    id: Id
    name: Label
    group: Label = ""  # the heading that it is listed under
    text: Text = ""
    die: Die | None = None  # "2d10"; left out, one die with as many faces as the rows take
    rows: list[Row] = Field(min_length=1, max_length=2000)

    @cached_property
    def spans(self) -> list[range]:
        """The totals that give each row."""
        spans, following = [], int((self.die or "d").partition("d")[0] or 1)
        for row in self.rows:
            ends = [following] if row.roll is None else [int(end) for end in re.split("[-–]", str(row.roll))]
            spans.append(range(ends[0], ends[-1] + 1))
            following = ends[-1] + 1
        return spans

    @cached_property
    def dice(self) -> tuple[int, int]:
        """How many, and of how many sides."""
        count, _, sides = (self.die or f"d{max(span.stop for span in self.spans) - 1}").partition("d")
        return int(count or 1), int(sides)

    @property
    def die_name(self) -> str:
        count, sides = self.dice
        return f"{count if count > 1 else ''}d{sides}"

    @model_validator(mode="after")
    def _covers_its_die(self) -> Self:
        count, sides = self.dice
        expected = count
        for row, span in zip(self.rows, self.spans, strict=True):
            if not span or span.start != expected:
                raise ValueError(f"The row “{row.text}” should run upward from {expected}.")
            expected = span.stop
        if expected - 1 != count * sides:
            raise ValueError(f"The rows end at {expected - 1}, but {self.die} goes up to {count * sides}.")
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


class Entry(Data):
    name: Label
    text: Label = ""  # a line of explanation


class GmList(Data):
    """One group of the GM's agenda, principles or moves. Its name is the group's: "Moves", "Dream"."""

    id: Id
    name: Label
    kind: Literal["agenda", "principles", "moves"]
    text: Text = ""
    entries: list[Entry]
    safety: bool = False  # also shown to everyone, beside the lines and veils


class Article(Data):
    """A page of the rules reference."""

    id: Id
    name: Label
    group: Label
    text: Text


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
