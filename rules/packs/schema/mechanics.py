"""The parts of a manifest that say how a game's characters are counted, built and advanced."""

from bisect import bisect_right
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from rules.engine.formula import Formula
from rules.packs.schema.base import Band, Data, Id, Label, Slug, Text

Sides = Annotated[int, Field(ge=2, le=100)]
# A number as a sum of named parts: {Playbook: base_hp, Constitution: "score('con')"}.
Terms = dict[Label, Formula]


class Stat(Data):
    label: Label  # "STR"
    name: Label = ""  # of its score, where that is another word: "Strength"


class Scores(Data):
    """What a sheet stores for each stat."""

    start: list[int] = []  # to share out: one for each stat
    least: int = -3
    most: int = 3
    usual: int = 0  # for a stat that has been given none
    modifiers: dict[int, int] = {}  # from each score upward; left out, a score is its own modifier

    def modifier(self, score: int) -> int:
        if not self.modifiers:
            return score
        floors = sorted(self.modifiers)
        return self.modifiers[floors[max(0, bisect_right(floors, score) - 1)]]

    @property
    def by_modifier(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for score in range(self.least, self.most + 1):
            found.setdefault(self.modifier(score), []).append(score)
        return found


class Dice(Data):
    sides: tuple[Sides, Sides] = (6, 6)
    # The lowest total of each result above a miss.
    floors: dict[Band, int] = {"weak": 7, "strong": 10, "great": 12}
    xp_on_miss: bool = True
    stat_move: Id | None = None  # what a stat alone rolls


class Numbers(Data):
    max_hp: Terms = {"Playbook": "base_hp"}
    max_load: Terms = {"Playbook": "base_load"}
    hint: Label = ""  # for whoever is placing their scores


class Damage(Data):
    """What "your damage" is, before the weapon's."""

    parts: list[Literal["lower_die", "stat", "playbook_die"]] = ["playbook_die"]
    text: Text = ""


class TagSwap(Data):
    """A melee weapon with this tag may roll one stat in another's place."""

    instead_of: Slug
    use: Slug


class GearRules(Data):
    melee: list[Label] = []  # the tags that make a weapon of each kind
    ranged: list[Label] = []
    penalties: dict[Label, int] = {}  # by tag: what each such thing carried adds to every roll
    swaps: dict[Label, TagSwap] = {}
    leeway: int = 2  # this far over the load every roll is at −1, and beyond it fails
    coin: Slug | None = None  # the pool that holds money
    coins_per_weight: int = Field(0, ge=0)  # with 0, money weighs nothing


class Levels(Data):
    top: int = Field(10, ge=1, le=10)
    cost: Formula = "level + 7"  # in XP, to leave `level`
    starting_picks: int = Field(0, ge=0, le=20)
    edges: list[int] = []  # the levels at which +1 damage or a talent is chosen


class Looks(Data):
    """How the parts of a look are put into one sentence."""

    parts: dict[Slug, Label] = {}  # those that everyone has, each around its {word}
    other: Label = "{word}"  # any that a playbook adds, which may also name its {part}
    unsaid: list[Label] = []  # words too ordinary to mention


class Detail(Data):
    """A line that every character fills in, such as a drive. A playbook may have options of its own for it."""

    id: Slug
    label: Label
    wanted: Label = ""  # as a gap: "A drive"; left out, the label
    step: Slug = "details"  # of the builder
    options: dict[Label, Label] = {}  # each with what it means


class OwnList(Data):
    """A list of a move that everyone has, such as bonds, which the sheet and the builder show as the character's."""

    id: Slug
    wanted: Label = ""  # as a gap while it is empty
    step: Slug | None = None


class SheetLayout(Data):
    basic_moves: Id | None = None  # the path whose rolls stand beside the stats
    rests: list[Id] = []  # the moves under "Rest and time"
    living: list[Slug] = []  # the details under "Getting by"
    lists: list[OwnList] = []


class BuildStep(Data):
    """A step of the builder. Its template is the game's steps/ID.html, or else builder/steps/ID.html."""

    id: Slug
    name: Label
    also: tuple[Slug, ...] = ()  # the codes of gaps and warnings, besides its id, that are put right here
    shows: Literal["details", "lists"] | None = None  # in place of a template of its own: those that name this step
    lead: Label = ""


class MoveNote(Data):
    value: Slug
    move: Id
    text: Label


class Setting(Data):
    """A house rule, kept in the campaign's settings: a switch, one of `options`, or a list of path ids."""

    id: Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=80)]
    kind: Literal["switch", "choice", "paths"]
    label: Label
    hint: Label = ""
    options: tuple[tuple[Slug, Label], ...] = ()  # value and label, the default first
    notes: tuple[MoveNote, ...] = ()  # what a move shows while the setting has that value


class StandIn(Data):
    """What is used where a borrowed move names one that this game replaces."""

    use: Id
    says: Label = ""  # on the card; left out, it names both moves
    when: Label = ""  # makes a toggle of an effect that would otherwise reach every use of the stand-in


class Borrowing(Data):
    """Rules of another game that this one has too. They are written down only there."""

    game: Slug
    heading: Label = ""  # that their paths are offered under
    paths: list[Id] = []  # with their moves, each of which waits for the GM's word
    moves: dict[Id, Id] = {}  # single moves, each with the path that it joins here
    spells: list[Slug] = []  # lists, whose spells take this game's id in place of the lender's
    instead: dict[Id, StandIn] = {}
    changes: dict[Id, dict[str, Any]] = {}  # by the lender's id: fields that are different here
