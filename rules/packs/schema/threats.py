"""Ready-made opponents, and the questions from which a game builds a new one."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from rules.engine.dice import DamageDice
from rules.packs.schema.base import Data, Id, Label, Slug, Text

MAX_TAGS = 500


def _fit_a_line(tags: list[str]) -> list[str]:
    if len(", ".join(tags)) > MAX_TAGS:
        raise ValueError(f"Keep the tags to {MAX_TAGS} characters in all.")
    return tags


Short = Annotated[str, StringConstraints(max_length=120, pattern=r"^[^\x00]*$")]
Number = Annotated[int, Field(ge=0, le=999)]
Ratings = Annotated[dict[Short, Annotated[int, Field(ge=0, le=10)]], Field(max_length=20)]


class StockThreat(Data):
    """A kind of opponent. The GM puts one or several of it in a scene."""

    id: Id  # game/threats/threat
    name: Short  # of one
    plural: Short = ""
    group: Short = ""  # "Mortal"
    look: Label = ""
    impulse: Label = ""
    moves: list[Label] = Field([], max_length=100)
    text: Text = ""  # its special qualities, and whatever else the GM should know
    tags: Annotated[list[Short], AfterValidator(_fit_a_line)] = []  # "ignores armor" makes its attack do so
    hp: int = Field(1, ge=1, le=999)
    armor: Number = 0
    attack: Short = ""  # what it fights with
    damage: DamageDice = ""
    piercing: Number = 0
    answers: list[Slug] = Field([], max_length=100)  # to the game's questions, if its numbers came from them
    # For a game with `foe_tiers`:
    ratings: Ratings = {}  # by area
    tier_moves: list[Id] = Field([], max_length=200)
    harm_moves: list[Label] = Field([], max_length=100)


class ThreatAnswer(Data):
    """One answer, and what it does to the numbers. All that are chosen add up."""

    id: Slug
    label: Label
    tags: list[Short] = []
    hp: int = 0
    armor: int = 0
    die: int = 0  # the sides of its damage die
    die_steps: int = 0  # along the builder's `dice`
    damage: int = 0
    piercing: int = 0
    keeps: Literal["best", "worst"] | None = None  # of two damage rolls
    ratings: Ratings = {}
    write: Label = ""  # what the GM should now write for it


class ThreatQuestion(Data):
    text: Label
    pick: Literal["one", "at most one", "any"] = "one"
    usual: Slug | None = None  # the answer that a new threat starts with
    answers: list[ThreatAnswer]


class ThreatBuilder(Data):
    credit: Label = ""
    dice: list[int] = []  # the sizes of damage die, smallest first
    questions: list[ThreatQuestion] = []
