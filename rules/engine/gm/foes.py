"""An NPC's stat block, read through the game's tiers of ready-made moves."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from rules.common.refusal import invalid
from rules.packs.catalogue import Catalogue
from rules.packs.schema.foes import FoeMove, FoeTier


class Protection(BaseModel, defer_build=True):
    """Armor that a move has added to an NPC's own, and that comes off again when it ends."""

    name: str
    armor: int = Field(ge=0, le=99)


class StatBlock(BaseModel, extra="allow", defer_build=True):
    """An NPC's ratings and moves, in flat dictionaries so that undoing one change never disturbs another."""

    ratings: dict[str, int] = {}  # by area
    moves: dict[str, bool] = {}  # by id
    harm_moves: str = ""  # one a line
    protections: dict[str, Protection] = {}  # by the move's id

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "StatBlock":
        """The stored block, or an empty one: any JSON can be written there, and a page must still draw."""
        try:
            return cls.model_validate(stored)
        except ValidationError:
            return cls()


@dataclass(frozen=True)
class Area:
    name: str
    tiers: list[FoeTier]  # the highest first
    block: StatBlock

    @property
    def rating(self) -> int:
        return max(0, min(self.block.ratings.get(self.name, 0), self.tiers[0].rating))

    @property
    def grade(self) -> str:
        return next((tier.name for tier in self.tiers if tier.rating <= self.rating), "")

    @property
    def moves(self) -> list[FoeMove]:
        return [move for tier in self.tiers for move in tier.moves if move.id in self.block.moves]

    @property
    def on_offer(self) -> list[FoeTier]:
        """The tiers up to the rating, and any higher one that a move was taken from."""
        return [t for t in self.tiers if t.rating <= self.rating or any(m.id in self.block.moves for m in t.moves)]


@dataclass(frozen=True)
class Foe:
    rules: Catalogue
    block: StatBlock

    @cached_property
    def areas(self) -> dict[str, Area]:
        tiers: dict[str, list[FoeTier]] = {}
        for tier in self.rules.sections["foe_tiers"].values():
            tiers.setdefault(tier.area, []).append(tier)
        return {name: Area(name, sorted(own, key=lambda t: -t.rating), self.block) for name, own in tiers.items()}

    def move(self, move_id: str) -> FoeMove:
        moves = {move.id: move for area in self.areas.values() for tier in area.tiers for move in tier.moves}
        if move_id not in moves:
            raise invalid(f"There is no NPC move with the id “{move_id}”.", "move")
        return moves[move_id]
