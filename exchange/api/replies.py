"""The shapes of replies that more than one topic gives."""

from typing import Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

Item = TypeVar("Item")


class Reply(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Listing(Reply, Generic[Item]):
    items: list[Item]
    next: str | None = Field(description="The address of the next page, or null on the last.")


class Fault(Reply):
    code: str
    message: str
    field: str = Field("", description="The input at fault, where there is one.")


class Error(Reply):
    error: Fault


class Named(Reply):
    id: str
    name: str


class Die(Reply):
    sides: int
    face: int
    kind: str = Field(description="base, advantage, disadvantage, signature, assist or extra.")
    kept: bool


class Term(Reply):
    label: str
    value: int


class Rolled(Reply):
    total: int
    band: Literal["miss", "weak", "strong"]
    dice: list[Die]
    terms: list[Term]
    signature_kept: bool
    damage: int | None
    hits: int = Field(1, description="How many times that damage is dealt. Older entries leave it out.")


class Thrown(Reply):
    notation: str
    dice: list[Die]
    total: int


class Entry(Reply):
    id: str
    text: str
    undone: bool
    amends: str | None = Field(description="In an event: the earlier entry that this one undoes or re-totals.")
    roll: Rolled | None = Field(None, description="Only in a roll's entry.")
    dice: Thrown | None = Field(None, description="Only in an entry for free dice.")


class Done(Reply):
    entry: Entry
