"""What is stored of a character in any game. Nothing here is derived.

Collections are flat dictionaries under random keys, so that undoing one change never disturbs another.
"""

import operator
import secrets
from collections.abc import Mapping
from typing import Any, ClassVar, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from rules.common.refusal import Refusal
from rules.packs.schema.base import Event, Item
from rules.packs.schema.moves import Move
from rules.packs.schema.operations import Operation

MAX_ROWS = 300


def added_field(default: Any) -> Any:
    """A field that is stored only when it is set, so that an older row still matches what undo recorded of it."""
    return Field(default, exclude_if=lambda value: value == default)


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Row(Stored):
    order: int = 0  # PostgreSQL doesn't keep the order of a JSON object's keys


class Taken(Row):
    """A move that was chosen or granted."""

    level: int = 1  # the character's, at the time
    free: bool = False  # by the GM's word or the story's, for no pick
    approved: bool = False
    # Whether it costs a pick, once that is settled for good: by the GM's word, or by its being gained in play.
    # Left out while empty, these two don't stop the undoing of a move that an earlier release recorded.
    cost: Literal["", "pick", "none"] = Field("", exclude_if=operator.not_)
    limit: str = Field("", exclude_if=operator.not_)  # on a move that was given with one


class Gear(Row):
    name: str
    text: str = ""
    tags: list[str] = []
    weight: int = 0
    armor: int = 0
    armor_bonus: int = 0
    damage: int = 0
    piercing: int = 0
    ammo: int = 0
    max_ammo: int = 0
    uses: int = 0
    max_uses: int = 0
    carried: bool = True
    move: str | None = None
    source: str = ""  # the id of the item that it was made from

    @classmethod
    def of(cls, item: Item) -> "Gear":
        return cls(**item.model_dump(exclude={"id"}), max_ammo=item.ammo, max_uses=item.uses, source=item.id)


class Boon(Row):
    """A bonus or a penalty to rolls: forward or ongoing."""

    kind: Literal["forward", "ongoing"]
    amount: int
    label: str
    when: str = ""
    moves: list[str] = []
    paths: list[str] = []
    until: Event | None = None
    source: str = ""
    castings: list[str] = added_field([])  # the keys of the ongoing spells that keep it up, on their casters' sheets

    def reaches(self, move: Move) -> bool:
        return not (self.moves or self.paths) or move.id in self.moves or move.path in self.paths


class ListLine(Row):
    """A line on a list: a talent, a scar, a packmate."""

    list: str
    text: str
    source: str = ""


class PendingPrompt(Row):
    """Something that waits for the player: a move's hook, a cost that is `owed`, or else the move's buttons."""

    move: str
    text: str
    hook: str = ""
    owed: list[Operation] = added_field([])


class OwnSpell(Row):
    name: str
    level: int = 0
    ongoing: bool = False
    penalty: bool = False
    # Of a spell that is being kept going:
    spell: str = added_field("")  # its id
    move: str = added_field("")  # the one that cast it
    waived: bool | None = added_field(None)  # whether that move spares the -1; older rows don't say


class State(Stored):
    # Fields that only the vitals and the waiting cards show: see tallies.py.
    tallies: ClassVar[frozenset[str]] = frozenset({"xp", "forward", "boons", "cards"})

    playbook: str = ""
    concept: str = added_field("")  # the one that it was made from
    level: int = 1
    xp: int = 0
    ready: bool = False  # has left the builder
    away: bool = False
    retired: bool = False
    faced_death: bool = False  # has rolled for their life, and been neither hurt nor healed since
    questions: dict[str, bool] = {}  # the sessions whose personal question is still to answer
    question: str = ""  # one more of them, where an earlier release left it
    details: dict[str, str] = {}  # look, income and the like

    moves: dict[str, Taken] = {}
    lost: dict[str, bool] = {}  # moves that came free, and have gone
    traded: dict[str, bool] = {}  # those of them that left a spare pick
    spare_picks: int = 0
    called: dict[str, list[str]] = {}  # moves with limited uses that are awake, with the parts used in this call
    uses_spent: dict[str, int] = {}  # by "pool id:move or spell", since the pool last reset
    choices: dict[str, list[str]] = {}  # by "move id:choice id"
    move_notes: dict[str, str] = {}

    pools: dict[str, int] = {}
    gm_pools: dict[str, int] = {}
    states: dict[str, bool] = {}
    forward: int = 0
    boons: dict[str, Boon] = {}
    gear: dict[str, Gear] = {}
    kit: dict[str, bool] = {}  # the playbook's bundles of starting gear that were chosen
    lines: dict[str, ListLine] = {}
    cards: dict[str, PendingPrompt] = {}
    own_spells: dict[str, OwnSpell] = {}
    casting: dict[str, OwnSpell] = {}  # ongoing spells
    forgotten: dict[str, int] = {}  # by "list:spell": how many were lost since they were prepared

    @property
    def open_questions(self) -> list[str]:
        """The sessions whose personal question waits, oldest first."""
        return sorted({*self.questions, self.question} - {""}, key=lambda number: (len(number), number))

    def settle(self) -> None:
        """Brings the numbers back in range after any change, an undo included, or says why it can't."""
        if self.xp < 0:
            raise Refusal("That XP has been spent. Undo the level first.")
        if self.level < max((taken.level for taken in self.moves.values()), default=1):
            raise Refusal("A later level builds on this one. Undo that first.")
        self.pools = {pool: held for pool, held in self.pools.items() if held > 0}
        self.gm_pools = {pool: held for pool, held in self.gm_pools.items() if held > 0}
        self.forgotten = {spell: times for spell, times in self.forgotten.items() if times > 0}
        self.spare_picks = max(0, self.spare_picks)
        for gear in self.gear.values():
            gear.ammo = max(0, min(gear.ammo, gear.max_ammo))
            gear.uses = max(0, min(gear.uses, gear.max_uses))


R = TypeVar("R", bound=Row)


def add(rows: dict[str, R], row: R, key: str = "") -> str:
    if len(rows) >= MAX_ROWS:
        raise Refusal(f"A sheet holds {MAX_ROWS} of those at most. Remove one first.", 413)
    row.order = max((other.order for other in rows.values()), default=0) + 1
    key = key or secrets.token_hex(4)
    rows[key] = row
    return key


def ordered(rows: Mapping[str, R]) -> list[tuple[str, R]]:
    return sorted(rows.items(), key=lambda pair: (pair[1].order, pair[0]))


def find(rows: Mapping[str, R], key: str) -> R:
    if key not in rows:
        raise Refusal("That is no longer on the sheet.")
    return rows[key]
