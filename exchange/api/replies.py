"""The shapes of replies that more than one topic gives."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from campaigns.models import Revealable, Seat

Item = TypeVar("Item")
KnownTo = Annotated[
    Literal["gm", "all"] | list[str] | None,
    Field(description="gm, all, or the ids of the characters who know. It is left out unless the GM is asking."),
]


def known_to(seat: Seat, row: Revealable) -> dict[str, Any]:
    """A row's `known_to` for the GM, and nothing for anyone else. Give the route `exclude_unset=True`."""
    return {"known_to": row.known_to} if seat.is_gm else {}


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


class Said(Reply):
    by: str
    to: Literal["gm", "all"] | list[str]


class Entry(Reply):
    id: str
    text: str
    undone: bool
    amends: str | None = Field(description="In an event: the earlier entry that this one undoes or re-totals.")
    roll: Rolled | None = Field(None, description="Only in a roll's entry.")
    dice: Thrown | None = Field(None, description="Only in an entry for free dice.")
    whisper: Said | None = Field(None, description="Only in a whisper or a line of talk: who said it, and to whom.")


class Done(Reply):
    entry: Entry
