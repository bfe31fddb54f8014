"""Playbooks, spells, and the pack that holds everything."""

from typing import Literal

from pydantic import Field

from rules.engine.formula import Formula
from rules.packs.schema.base import Data, Id, Item, Label, Slug, Text
from rules.packs.schema.concepts import Concept
from rules.packs.schema.effects import Effect
from rules.packs.schema.foes import FoeTier
from rules.packs.schema.learning import Intent
from rules.packs.schema.moves import Move, Path, Rewording
from rules.packs.schema.operations import Operation
from rules.packs.schema.prep import Article, Frame, Generator, GmList, Mission, Table
from rules.packs.schema.threats import StockThreat


class Background(Data):
    id: Slug
    name: Label
    move: Id | None = None  # a fixed move,
    playbooks: list[Slug] = []  # or any ungated one from these playbooks' paths
    names: list[Label] = []


class Bundle(Data):
    """One option of starting gear. With no `items` and no `coin`, it is a weightless thing of this name."""

    id: Slug
    name: Label
    items: list[Id | Item] = []  # an id is from the gear list
    coin: int = Field(0, ge=0, le=9999)


class KitChoice(Data):
    label: Label
    count: int = Field(1, ge=1, le=20)
    options: list[Bundle]


class Playbook(Data):
    id: Slug
    name: Label
    summary: Label = ""
    text: Text = ""
    core_stat: Slug | None = None
    signature: Id | None = None
    moves: list[Id] = []  # that it starts with
    damage_die: int = Field(0, ge=0, le=100)  # its sides
    base_hp: int = Field(0, ge=0, le=99)
    base_load: int = Field(0, ge=0, le=99)
    names: list[Label] = []
    name_ideas: list[Label] = []  # "a virtue name"
    looks: dict[Slug, list[Label]] = {}
    backgrounds: list[Background] = []
    living: dict[Slug, list[Label]] = {}  # home, ride and phone: what you start with
    fixed_gear: list[Item] = []
    gear: list[Item] = []
    gear_picks: int = Field(2, ge=0, le=20)
    kit: list[KitChoice] = []  # starting gear that is chosen group by group
    coin: int = Field(0, ge=0, le=9999)
    incomes: list[Label] = []
    details: dict[Slug, dict[Label, Label]] = {}  # its own options for the game's details, each with what it means
    suggestions: dict[Slug, list[Label]] = {}  # lines for a list, where {name} is one of the party

    @property
    def bundles(self) -> dict[str, Bundle]:
        return {bundle.id: bundle for choice in self.kit for bundle in choice.options}

    def names_for(self, background: str) -> list[str]:
        """The names that it suggests: that background's, or else every one's."""
        fitting = [one for one in self.backgrounds if one.id == background] or self.backgrounds
        return [*self.names, *(name for one in fitting for name in one.names)]


class Spell(Data):
    id: Id  # game/list/spell
    name: Label
    # These two stand before the field `list`, which would hide the type of that name.
    do: list[Operation] = []  # when it is cast; `to` means whoever it is cast on
    effects: list[Effect] = []  # for the caster, while it is ongoing
    list: Slug
    level: int = Field(ge=0, le=9)
    text: Text = ""
    ongoing: bool = False
    penalty: bool = False  # -1 to casting while it lasts
    animates_dead: bool = False
    heals: Formula = 0  # rolled when it is cast, for whoever it is cast on
    damage: Formula = 0
    ignores_armor: bool = False
    questions: int = Field(0, ge=0, le=5)  # how many its caster may put to the GM in their own words


class Pack(Data):
    """One YAML file. A folder of them is read as one pack."""

    format_version: Literal[1] = 1
    game: Slug
    playbooks: list[Playbook] = []
    paths: list[Path] = []
    moves: list[Move] = []
    gear: list[Item] = []
    spells: list[Spell] = []
    tables: list[Table] = []
    generators: list[Generator] = []
    gm_lists: list[GmList] = []
    articles: list[Article] = []
    foe_tiers: list[FoeTier] = []
    threats: list[StockThreat] = []
    missions: list[Mission] = []
    frames: list[Frame] = []
    concepts: list[Concept] = []
    intents: list[Intent] = []
    wordings: list[Rewording] = []


# Every list in a pack holds rules with an `id`, and is stored, merged and looked up in the same way.
SECTIONS = tuple(name for name in Pack.model_fields if name not in ("format_version", "game"))
# The GM's prep, which players never read.
GM_SECTIONS = ("tables", "generators", "threats", "missions", "frames")
