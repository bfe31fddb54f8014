"""The records of the city's facts, its maps and their pins."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from campaigns import models
from exchange.archive.records.base import Id, Session, Text
from exchange.archive.records.core import AUTHOR_LEFT_OUT, PICTURE_LEFT_OUT, Dated, Known
from rules.common.inputs import Line, Name

Fraction = Annotated[float, Field(ge=0, le=1)]


class FactRecord(Known, Dated):
    renamed = {"subject": "person"}

    id: Id
    revealed: bool = False


class AliasRecord(FactRecord):
    model = models.Alias

    person: Id
    name: Name


class SharedDetailRecord(FactRecord):
    model = models.SharedDetail
    unique = ("pair",)

    person: Id
    field: Literal["role", "status", "tags"]
    text: Line

    @property
    def pair(self) -> str:
        return f"{self.person} and {self.field}"


class WhereaboutsRecord(FactRecord):
    model = models.Whereabouts
    renamed = {"subject": "person", "place": "inside"}
    unique = ("person",)

    person: Id
    inside: Id


class MembershipRecord(FactRecord):
    model = models.Membership
    unique = ("pair",)

    person: Id
    faction: Id
    role: Name = ""

    @property
    def pair(self) -> str:
        return f"{self.person} and {self.faction}"


class TurfRecord(FactRecord):
    model = models.Turf
    renamed = {"place": "where"}
    unique = ("pair",)

    faction: Id
    where: Id

    @property
    def pair(self) -> str:
        return f"{self.faction} and {self.where}"


class GoalRecord(FactRecord):
    model = models.Goal
    unique = ("faction",)

    faction: Id
    text: Line


class ClockRecord(FactRecord):
    model = models.Clock
    unique = ("faction",)
    gm_only = ("advanced_after",)

    faction: Id
    filled: int = Field(0, ge=0)
    size: int = Field(6, ge=2, le=12)
    text: Line = ""
    advanced_after: Session | None = None

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.filled > self.size:
            raise ValueError("Fill no more of a clock than its size.")
        return self


class RemarkRecord(FactRecord):
    model = models.Remark
    exempt = {"author": AUTHOR_LEFT_OUT}

    person: Id
    text: Text


class MapRecord(FactRecord):
    model = models.Map
    exempt = {"picture": PICTURE_LEFT_OUT, "on_tv": "The copy starts with nothing on the TV."}

    name: Name


class PinRecord(FactRecord):
    model = models.Pin

    map: Id
    person: Id | None = None
    leads_to: Id | None = None
    x: Fraction
    y: Fraction
