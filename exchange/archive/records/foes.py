"""The record of a group of foes. Players get only the names of those that they have seen."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from campaigns import models
from campaigns.models.prep.foes import MAX_MEMBERS
from campaigns.people.fields import MergedBlock
from exchange.archive.records.base import Id, Text
from exchange.archive.records.core import Dated
from rules.common.inputs import Count, Filled, Line, Name
from rules.engine.dice import DamageDice

Member = Annotated[str, StringConstraints(pattern=r"^[1-9][0-9]?$")]


class FoeGroupRecord(Dated):
    model = models.FoeGroup
    renamed = {"block": "stat_block"}
    gm_only = (
        *("scene", "look", "impulse", "moves", "tags", "notes", "hp_max", "lost"),
        *("armor", "attack", "damage", "piercing", "stat_block"),
    )

    id: Id
    state: Literal["prepared", "here", "gone"] = "here"
    scene: Id | None = Field(None, description="The scene that it is prepared in.")
    name: Annotated[Name, Filled]
    plural: Name = ""
    look: Line = ""
    revealed: bool = False
    count: int = Field(1, ge=1, le=MAX_MEMBERS)
    impulse: Line = ""
    moves: Text = ""
    tags: Line = ""
    notes: Text = ""
    hp_max: int = Field(1, ge=1, le=999)
    lost: dict[Member, Annotated[int, Field(ge=-9999, le=9999)]] = Field({}, description="HP, by member.")
    armor: Count = 0
    attack: Name = ""
    damage: DamageDice = ""
    piercing: Count = 0
    stat_block: MergedBlock = {}
