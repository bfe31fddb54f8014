"""The records of scenes and the scratchpad. All of it is the GM's prep."""

from typing import Any

from django.db.models import QuerySet

from campaigns import models
from campaigns.models import Seat
from exchange.archive.records.base import Id, Record, Session, Text
from exchange.archive.records.core import PICTURE_LEFT_OUT, Dated
from exchange.archive.records.links import Linked
from rules.common.inputs import Name


class SceneRecord(Dated, Linked):
    model = models.Scene
    order, place = models.Scene.ORDER, "position"
    renamed = {"place": "where"}
    exempt = {"picture": PICTURE_LEFT_OUT}

    id: Id
    mission: Id | None = None
    name: Name
    notes: Text = ""
    where: Id | None = None
    reveals_place: bool = True
    caption: Name = ""
    played: Session | None = None

    @classmethod
    def rows(cls, seat: Seat) -> QuerySet[Any]:
        # Players see something of the staged scene, but never its name or notes.
        return super().rows(seat) if seat.is_gm else cls.model.objects.none()


class SceneLinkRecord(Dated):
    model = models.SceneLink
    renamed = {"subject": "person"}

    scene: Id
    person: Id | None = None
    clue: Id | None = None
    handout: Id | None = None

    @property
    def holds_one_thing(self) -> bool:
        return (self.person, self.clue, self.handout).count(None) == 2


class ScratchpadRecord(Record):
    model = models.Scratchpad
    order = ("id",)

    text: Text = ""
