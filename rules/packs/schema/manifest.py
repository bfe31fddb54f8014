"""A game's manifest, `game.yaml`. With a pack of rules, it is a whole game."""

from functools import cached_property
from typing import Literal

from pydantic import Field

from rules.common.words import capitalised, plural, signed, without_the
from rules.packs.schema import mechanics
from rules.packs.schema.base import Band, Data, Id, Label, Slug, Text
from rules.packs.schema.concepts import Emblem, Examples
from rules.packs.schema.learning import GameTerm
from rules.packs.schema.threats import ThreatBuilder


class Words(Data):
    """What the game calls the things that every game has."""

    damage: Label = "damage"
    weapon_damage: Label = "{signed} damage"  # a weapon's `damage`, around {amount} or {signed}
    health: Label = "HP"  # what an NPC runs out of
    impulse: Label = "Impulse"  # what moves an NPC
    playbook: Label = "playbook"
    background: Label = "background"
    path: Label = "path"  # some moves that are listed together
    moves: Label = "Moves"  # for the moves that not everyone has
    level: Label = "Level up"
    case: Label = "Case"  # what the party is trying to find out
    cases: Label = "Cases"
    mission: Label = "mission"  # the GM's plan for a stretch of play
    missions: Label = "missions"
    city: Label = "The city"  # heads the people, places and factions
    ties: Label = "Ties"  # between people
    turf: Label = "Turf"  # the places that a faction holds
    ranges: Label = "close or near"  # some of the tags that make gear a weapon

    @property
    def the_city(self) -> str:
        """`city` within a sentence. A proper name keeps its capital."""
        return f"the {without_the(self.city)}" if self.city.startswith("The ") else self.city

    @property
    def city_tab(self) -> str:
        return capitalised(without_the(self.city))

    def for_kind(self, kind: str) -> str:
        """The word for a kind of plan or rule. Most, such as a countdown or a move, are the same in every game."""
        return {"mission": self.mission, "playbook": self.playbook, "path": self.path}.get(kind, kind)

    @property
    def playbooks(self) -> str:
        return plural(self.playbook)

    @property
    def backgrounds(self) -> str:
        return plural(self.background)

    @property
    def paths(self) -> str:
        return plural(self.path)

    def for_weapon(self, damage: int) -> str:
        # Not `format`, with which a GM's words could reach into Python's objects.
        return self.weapon_damage.replace("{amount}", str(damage)).replace("{signed}", signed(damage))


class DowntimeCard(Data):
    """What each character is asked after downtime. Its options are the move's buttons."""

    move: Id
    text: Label
    detail: Slug | None = None
    adds: dict[Label, Label] = {}  # by that detail's value, in small letters


class SessionQuestions(Data):
    downtime: Label = ""  # for the GM, as a session starts
    downtime_card: DowntimeCard | None = None
    group: list[Label] = []  # for the table, as it ends
    personal: Label = ""  # for each player, as it ends


class Fights(Data):
    extra_attacker: int | None = None  # what each attacker past the first adds; left out, they attack one at a time
    cover: list[Label] = []  # the grades of cover, from none upward


class GmScreen(Data):
    """The game's own buttons on the GM's table."""

    times: dict[Literal["waking", "sunset"], Label] = {}  # under "Time passes"
    aids: dict[Slug, Label] = {}  # each is drawn by templates/games/GAME/gm/aids/ID.html
    drawers: dict[Slug, Label] = {}  # the sheet's drawers that a character's dossier offers


class ShownDie(Data):
    face: int
    sides: int = 6
    kind: Literal["plain", "signature"] = "plain"
    kept: bool = True


class PrimerCard(Data):
    """One of the cards that explain a roll."""

    title: Label
    dice: list[ShownDie] = []  # a roll to show
    bonus: int = 0  # what is added to it
    beside: Label = ""  # words next to it, where {stat} is one of the reader's stats with that bonus
    outcomes: dict[Band, Label] = {}
    lands_on: Band | None = None  # the outcome that the shown roll gives
    text: Text = ""


class Manifest(Data):
    id: Slug
    name: Label
    order: int = 100  # among the games on offer
    credit: Text = ""
    palette: Literal["night", "gilt", "moss"] = "night"
    notice: Label = ""  # to read before choosing this game
    words: Words = Words()
    stats: dict[Slug, mechanics.Stat]
    scores: mechanics.Scores = mechanics.Scores()
    debilities: dict[Slug, list[Slug]] = {}  # each with the stats that it lowers by 1
    dice: mechanics.Dice = mechanics.Dice()
    numbers: mechanics.Numbers = mechanics.Numbers()
    damage: mechanics.Damage = mechanics.Damage()
    gear: mechanics.GearRules = mechanics.GearRules()
    levels: mechanics.Levels = mechanics.Levels()
    looks: mechanics.Looks = mechanics.Looks()
    details: list[mechanics.Detail] = []
    sheet: mechanics.SheetLayout = mechanics.SheetLayout()
    # The builder begins with the action "playbook", and ends with "play_now".
    steps: list[mechanics.BuildStep]
    settings: list[mechanics.Setting] = []
    borrows: list[mechanics.Borrowing] = []
    bands: dict[Band, Label]  # "7–9"
    band_names: dict[Band, Label]  # "Partial hit"
    gear_numbers: dict[str, Label] = {}  # the fields of gear that it uses, with their labels
    move_hints: dict[str, Label] = {}  # a word or two under a basic move's name, by its id
    has_advantage: bool = False  # whether a roll may take a third die and keep two
    has_wishes: bool = False  # whether a character has a dread, desires and entanglements, which are threads too
    lends_dice: bool = False  # whether a player can assist with a signature die
    gm_screen: GmScreen = GmScreen()
    session_questions: SessionQuestions = SessionQuestions()
    fights: Fights = Fights()
    threat_builder: ThreatBuilder = ThreatBuilder()
    primer: list[PrimerCard] = []
    emblems: dict[Slug, Emblem] = {}  # by playbook
    concept_note: Label = ""  # what a concept leaves for its player to do
    examples: Examples = Examples()  # for a character whose concept has none
    terms: list[GameTerm] = Field([], max_length=200)

    @cached_property
    def stat_labels(self) -> dict[str, str]:
        return {key: stat.label for key, stat in self.stats.items()}

    def score_name(self, stat: str) -> str:
        return self.stats[stat].name or self.stats[stat].label
