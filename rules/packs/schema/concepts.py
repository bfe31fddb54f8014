"""Concepts: whole starting characters, offered by what they are and not by their numbers."""

from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints, model_validator

from rules.packs.schema.base import Data, Id, Item, Label, Slug

# Each is a symbol in static/img/emblems.svg.
Emblem = Literal[
    "badge",
    "barbell",
    "bat",
    "bolt",
    "book",
    "bulb",
    "camera",
    "candle",
    "clover",
    "cocktail",
    "cup",
    "dragon",
    "eye",
    "ghost",
    "heart",
    "horns",
    "key",
    "lantern",
    "laptop",
    "lens",
    "mask",
    "moth",
    "orb",
    "scar",
    "shield",
    "stake",
    "star",
    "statue",
    "storm",
    "wings",
    "wolf",
]
# The colours that tell characters apart. Violet is left out, since it means private.
Colour = Literal["teal", "rose", "amber", "blue", "lime", "coral", "pink", "silver"]
# A name that a character or an NPC can be given.
Called = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120, pattern=r"^[^\x00]*$")]


class ConceptMove(Data):
    """A move with its answers. One that comes unasked is listed only to answer its choices, or to be shown."""

    id: Id
    choices: dict[Slug, Annotated[list[Label], Field(max_length=30)] | Label] = Field({}, max_length=30)
    free: bool = False  # a gift, for no pick
    approved: bool = False  # it breaks a rule, and has the GM's word already
    shown_as: Label = ""  # a plain line under "What you can do"

    @model_validator(mode="before")
    @classmethod
    def _from_id(cls, value: Any) -> Any:
        return {"id": value} if isinstance(value, str) else value


class ExampleTie(Data):
    name: Called
    text: Label = Field(min_length=1)


class Examples(Data):
    """What a player can take for their loose ends, or start from."""

    dreads: list[Label] = Field([], max_length=10)
    desires: list[Label] = Field([], max_length=10)
    entanglements: list[ExampleTie] = Field([], max_length=10)


class Concept(Data):
    id: Id
    name: Label
    line: Label = ""  # what it is like to be one
    emblem: Emblem = "star"
    colour: Colour = "amber"
    names: list[Called] = Field([], max_length=50)  # left out, the playbook's

    playbook: Slug
    background: Called | None = None
    stats: dict[Slug, int] = {}  # scores, or whatever the game's sheet stores
    moves: list[ConceptMove] = Field([], max_length=30)
    gear: list[Id | Item] = Field([], max_length=30)  # an id is one of the playbook's options, or from the gear list
    talent: Label = ""  # in a game that offers a talent or +1 damage, left out means the damage
    details: dict[Slug, Label] = Field({}, max_length=30)  # the look, income and the like
    lists: dict[Slug, Annotated[list[Label], Field(max_length=30)]] = Field({}, max_length=30)
    examples: Examples = Examples()
