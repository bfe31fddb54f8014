"""What every part of the pack format shares."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from rules.engine.formula import IS_FORMULA, Formula, Value

Slug = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9-]*$", max_length=80)]
Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9-]*(/[a-z0-9][a-z0-9-]*){0,2}$", max_length=200)]
Label = Annotated[str, StringConstraints(max_length=500, pattern=r"^[^\x00]*$")]
Text = Annotated[str, StringConstraints(max_length=20_000, pattern=r"^[^\x00]*$")]  # Markdown

# `great` is a 12+. It counts as `strong` too, and exists only on a roll that something gives a 12+ clause.
Band = Literal["miss", "weak", "strong", "great"]
Event = Literal[
    "session_start",
    "session_end",
    "waking",  # after sleep or a long rest
    "sunset",
    "fight_end",
    "taken",  # this move has just come onto the sheet
    "hit",  # a hit has landed, even if nothing got through
    "damaged",  # HP was lost to a hit; `harm` is how much
    "full_hp",  # HP has just returned to its maximum
    "emptied",  # the hook's `pool` has just dropped to 0
    "gained",  # the hook's `pool` has just gone up
    "dealt",  # you have just dealt damage; it comes once for each hit
    "debility",  # a debility has just been marked
    "prepared",  # the hook's `spells` have just been prepared
    "doubles",  # anybody at the table rolled two matching dice
]


class Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, serialize_by_alias=True)

    def as_data(self) -> dict[str, Any]:
        """The rule as it is stored and written down: without what is left at its default."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def children(self) -> Iterator["Data"]:
        """The parts that stand directly in this one's fields."""
        for _, value in self:
            yield from (item for item in (value if isinstance(value, list) else [value]) if isinstance(item, Data))

    def formulas(self) -> list[Value]:
        """The formulas in this part's own fields."""
        values = (getattr(self, name) for name in _formula_fields(type(self)))
        return [value for value in values if value is not None]


@cache
def _formula_fields(part: type[Data]) -> list[str]:
    fields = part.model_fields.items()
    return [name for name, field in fields if IS_FORMULA in field.metadata or Formula in get_args(field.annotation)]


class Conditional(Data):
    # What the app can work out. What depends on the story is a `when`, and is left to the player.
    only_if: Formula = Field(1, alias="if")


class Requirement(Data):
    only_if: Formula = Field(alias="if")
    says: Label  # "Needs Prophecy"


class Scoped(Conditional):
    """Which rolls something touches. With nothing set, all of them; `moves`, `paths` and `chosen` add up."""

    moves: list[Id] = []
    paths: list[Id] = []
    chosen: Slug | None = None  # the moves named in this choice of the same move
    stats: list[Slug] = []  # and only when rolled with one of these
    attack: Literal["any", "melee", "ranged"] | None = None  # and only attacks of this kind


class Item(Data):
    """A piece of gear, as a playbook or the gear list offers it."""

    id: Id
    name: Label
    text: Text = ""
    tags: list[Label] = []  # a range tag (hand, close, reach, near, far) makes it a weapon
    weight: int = Field(0, ge=0, le=999)
    armor: int = Field(0, ge=0, le=99)  # only the best applies
    armor_bonus: int = Field(0, ge=0, le=99)  # "+1 armor": adds to the rest
    damage: int = Field(0, ge=-99, le=99)
    piercing: int = Field(0, ge=0, le=99)
    ammo: int = Field(0, ge=0, le=999)
    uses: int = Field(0, ge=0, le=999)
    move: Id | None = None  # a move that its bearer has


class Weapon(Data):
    """A weapon worked out from a move's choices. `{choice}` in the name is filled in."""

    name: Label
    tags: list[Label] = []
    tags_from: list[Slug] = []  # choices whose chosen options carry `tags`
    damage: Formula = 0
    piercing: Formula = 0
    weight: Formula = 0
