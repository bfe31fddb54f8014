"""Moves and paths."""

from functools import cached_property
from typing import Literal

from pydantic import Field

from rules.engine.formula import Formula
from rules.packs.schema.base import Conditional, Data, Event, Id, Label, Requirement, Slug, Text
from rules.packs.schema.effects import Effect
from rules.packs.schema.operations import Operation, Step


class Roll(Data):
    """A move's roll. With no `stats`, `stat_from` or `adds`, it is roll+nothing. A miss marks XP by itself."""

    stats: list[Slug] = []  # one, or several to choose from at each roll
    stat_from: Slug | None = None  # the id of a `stat` choice on any move: `manifest`, `shift`
    adds: Formula = 0  # in place of a stat: "min(held('blood'), 3)"
    adds_label: Label = ""
    attack: Literal["melee", "ranged", "any"] | None = None  # asks for a weapon
    roller: Literal["self", "ally"] = "self"  # an ally rolls with their own sheet; the outcomes read this one
    cost: list[Operation] = []  # paid before the dice fall
    # Each outcome is whole by itself, since only the one that applies is shown. A 12+ shows `strong`, then `great`.
    great: Step | None = None
    strong: Step
    weak: Step
    miss: Step | None = None  # left out, the GM makes a move


class Pool(Data):
    """A named counter. Its id is unique in the game, and any move may gain or spend it."""

    id: Slug
    name: Label
    # `uses` are shown on the card and not among the hold. `wounds` is HP lost, kept apart from other damage.
    # `lent` is a benefit that waits on someone's sheet: it shows only while they have it, and fuels no other move.
    kind: Literal["hold", "uses", "wounds", "lent"] = "hold"
    refill: Literal["replace", "add"] = "replace"
    cap: Formula | None = None
    safe: int | None = None  # more than this is allowed, with a warning
    start: Formula = 0  # when the move is taken
    asks_start: bool = False  # `start` is only a suggestion, which whoever takes the move can change
    resets: Event | None = None  # back to `start`
    share: Formula | None = None  # the most of its uses that one move or spell may take before it resets
    menu: list[Step] = []  # what it buys; each lists its own `spend`
    gm_text: Label = ""  # what the GM's side of it buys
    gm_menu: list[Step] = []  # the same, as steps that only the GM can take
    gift: Slug | None = None  # the pool that it goes into when it is given to someone who has this move too
    effects: list[Effect] = []  # for whoever holds at least 1, with the move or without

    @property
    def noun(self) -> str:
        """Its name within a sentence. What is lent is named by a phrase, such as “Next hit halved”."""
        return f"“{self.name}”" if self.kind == "lent" else self.name


class State(Data):
    """Something that is so or not, with a switch on the move's card. It starts off. Its id is unique in the game."""

    id: Slug
    name: Label
    until: Event | None = None
    on_card: bool = True  # off, only operations switch it, and the log doesn't mention it


class Option(Data):
    id: Slug
    text: Label
    tags: list[Label] = []  # weapon tags, for `tags_from`
    ratings: dict[Slug, int] = {}  # what it adds to each `rating`, once it is chosen


class Choice(Conditional):
    """A question that is asked when the move is taken, shown on its card, and open to change."""

    id: Slug
    label: Label
    kind: Literal["options", "text", "stat", "move", "spell"] = "options"  # `move` is one already on the sheet
    count: Formula = 1
    options: list[Option] = []  # for `text`, suggestions; for `stat`, the stats allowed (all, if none)
    repeat: bool = False
    lists: list[Slug] = []  # for `spell`: which lists, up to which level
    animates_dead: bool = False  # whether such spells are offered too
    min_level: int = Field(0, ge=0, le=9)
    max_level: Formula = 9
    among: Slug | None = None  # only the spells in this choice of any move, and those of level 0
    budget: Formula | None = None  # these are prepared spells, whose levels may add up to this
    optional: bool = False  # not listed as a gap while unanswered

    def is_open(self, answers: int, count: int) -> bool:
        """Whether it wants more answers. Prepared spells need not use up their budget."""
        return not self.optional and answers < (count if self.budget is None else min(count, 1))


class Roster(Data):
    """A list that grows in play: forms, scars, bargains. Its id is unique in the game."""

    id: Slug
    name: Label
    hint: Label = ""
    size: Formula | None = None  # more than this is allowed, with a warning


class Offer(Data):
    """Free moves to choose. However many moves carry an offer with the same id, it opens once."""

    id: Slug
    label: Label  # "One more Psychic move"
    moves: list[Id] = []
    paths: list[Id] = []
    supernatural: bool = False  # any supernatural move
    other_classes: bool = False  # any move of an `exclusive` path that isn't yours
    levels_lower: int = Field(0, ge=0, le=9)  # with that, you choose as if your level were this much lower
    count: Formula = 1
    less_chosen: Slug | None = None  # each answer to this choice takes the place of one move
    limit: Label = ""  # as for the effect `grant`
    pool: Slug | None = None  # the chosen move works only when it is called on, for one of this pool's uses
    bare: bool = False  # the chosen move comes alone, without what it would grant or offer
    optional: bool = False


class Owed(Data):
    label: Label  # "Your next move must be your Bloodline move"
    moves: list[Id]


class Move(Data):
    id: Id  # game/path/move
    name: Label
    in_path: Id | None = None  # only where the id doesn't say
    # Everyone has the moves of a `common` path. `story` moves are the GM's to give, and cost no pick.
    kind: Literal["pick", "signature", "story"] = "pick"
    min_level: int = Field(1, ge=1, le=10)
    summary: Label = ""  # for the card: a line or two, the trigger in bold
    text: Text = ""  # the whole rule, less what `roll`, `options`, `buttons` and pool menus say in their own words
    ruling: Label = ""  # where the book contradicts itself or is silent
    table: Label = ""  # a clause that needs a ruling on the story before its sum can be done
    story_only: bool = False  # nothing to count: there are no mechanics on purpose

    entry: bool = False  # the path's `requires` doesn't apply
    mundane: bool = False  # on a supernatural path, but having it doesn't make you supernatural
    requires: Requirement | None = None  # unmet, the move is taken pending the GM's word
    replaces: Id | None = None  # it requires that move, and takes its place
    builds_on: Requirement | None = None  # unmet, it is only a warning
    offers: list[Offer] = []
    owes: Owed | None = None
    in_play: Literal["free", "next_pick"] | None = None  # what it costs when taken with no pick in hand
    choices: list[Choice] = []
    ratings: dict[Slug, int] = {}  # what it adds to each `rating`

    roll: Roll | None = None
    options: list[Step] = []  # the list that its outcomes and buttons `pick` from, and that other moves `borrow`
    buttons: list[Step] = []  # what can be done without a roll; the text is a short label
    pools: list[Pool] = []
    states: list[State] = []
    lists: list[Roster] = []
    effects: list[Effect] = []

    @cached_property
    def path(self) -> str:
        return self.in_path or self.id.rpartition("/")[0]


class Borrowed(Data):
    """Another path's move that this path offers on its own terms."""

    move: Id
    min_level: int = Field(1, ge=1, le=10)
    entry: bool = False
    note: Label = ""  # "Read “Seeming” as “emotions”."


class Path(Data):
    id: Id  # game/path
    name: Label
    aliases: list[Label] = []
    # `extra` paths are never offered as picks: their moves come with gear or with other moves. The moves of a
    # `borrowed` path are another game's, and wait for the GM's word.
    kind: Literal["mortal", "supernatural", "common", "extra", "borrowed"] = "mortal"
    heading: Label = ""  # that it is listed under, in place of its kind
    playbook: Slug | None = None
    exclusive: bool = False  # a class: other playbooks reach its moves only through an offer
    text: Text = ""  # what it is, and how it is entered
    requires: Requirement | None = None
    also: list[Borrowed] = []
    private: bool = False  # its moves are known only to the GM and to the players who hold them
    two_for_one: bool = False  # the first pick spent here brings one more of its moves, borrowed ones included
    advice: Text = ""  # for the GM
    on_a_miss: list[Label] = []  # the same, as things to reach for

    def noun(self, word: str) -> str:
        """What it is called, in a game that has this word for a path."""
        return "class" if self.exclusive else word

    @property
    def group(self) -> str:
        return self.listed_under("paths")

    def listed_under(self, plural: str) -> str:
        """The heading that it is listed under, in a game that has this word for paths."""
        return self.heading or ("Classes" if self.exclusive else f"{self.kind.capitalize()} {plural}")


class Phrase(Data):
    at: Label  # "summary", "roll.weak.text", "options.2.text"
    text: Text
    was: Text = ""  # the official words, by which a line of a list is found again


class Rewording(Data):
    """One campaign's words for an official move."""

    id: Id  # the move's
    words: list[Phrase] = Field(max_length=200)
