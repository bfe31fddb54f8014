"""What teaches a game in play: its terms, and the way from a plain intent to a move."""

from typing import Literal

from pydantic import Field

from rules.packs.schema.base import Data, Id, Label, Slug
from rules.packs.schema.concepts import Called

# Each is a symbol in static/img/icons.svg.
Icon = Literal[
    "aim",
    "blade",
    "bolt",
    "book",
    "chat",
    "eye",
    "gear",
    "key",
    "moon",
    "people",
    "person",
    "search",
    "shield",
    "star",
    "steps",
    "warning",
]


class GameTerm(Data):
    """A word of the game. A form in small letters is recognised in any case, and any other only as it is written."""

    name: str = Field(pattern=r"^\w[^:\x00]*$", max_length=60)
    text: str = Field(pattern=r"^[^\x00]+$", max_length=240)  # one sentence
    also: list[Called] = Field([], max_length=10)  # its other forms
    unless: list[Called] = Field([], max_length=30)  # phrases in which the word means something else
    everyday: bool = False  # the name is too common a word to mark in running text

    @property
    def forms(self) -> list[str]:
        return self.also if self.everyday else [self.name if self.name.isupper() else self.name.lower(), *self.also]


class Intent(Data):
    """Something that a player wants to do, in their own words, and the move that does it."""

    id: Id
    name: Label  # "Sneak or dodge"
    text: Label = ""
    move: Id
    stat: Slug | None = None  # where the move offers several
    icon: Icon = "star"
    words: list[Called] = Field([], max_length=100)  # what a player may type into a search
    own: list[Id] = Field([], max_length=100)  # moves that do it too, for a character who has them
    rare: bool = False  # it is listed after the character's own moves
