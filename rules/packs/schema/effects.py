"""Effects: what a move, or hold in hand, does for as long as it is on the sheet.

With a `when`, an effect is a toggle that shows those words (`{choice}` is filled in), and `do` is what switching it on
costs. A move's effects with the same `when` are one toggle. Without a `when`, an effect always applies.
"""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.formula import Formula
from rules.packs.schema.base import Band, Conditional, Event, Id, Label, Scoped, Slug, Text, Weapon
from rules.packs.schema.operations import Operation, Step


class Toggled(Scoped):
    when: Label = ""
    do: list[Operation] = []


class RollBonus(Toggled):
    effect: Literal["bonus"]
    amount: Formula = 1
    repeat: bool = False  # may be bought several times for one roll


class StatSwap(Scoped):
    """Offers another stat for these rolls. `stats` in the scope names the ones that it may replace."""

    effect: Literal["stat"]
    use: Slug  # a stat, or the id of a `stat` choice
    when: Label = ""  # without one, the better stat is preselected
    always: bool = False  # it is preselected even when it is the worse
    do: list[Operation] = []  # what rolling with it costs


class ExtraDie(Toggled):
    """One more d6; the best two are kept. No roll takes more than two signature dice."""

    effect: Literal["die"]
    name: Label  # "Wise die"
    signature: bool = True
    fallout: Label = ""  # what the GM adds if it is kept on a 7-9
    kept: list[Operation] = []  # happens at any result if it is kept; `face` is what it shows


class BaseDice(Toggled):
    """Other dice in place of the usual two. `fallout` is owed when the second shows more than the first."""

    effect: Literal["dice"]
    sides: tuple[Annotated[int, Field(ge=2, le=100)], Annotated[int, Field(ge=2, le=100)]]
    fallout: Label = ""


class ResultChange(Toggled):
    """Moves a result in one of `bands` `to` another, or by `steps` along 6-, 7-9, 10+ and (where there is one) 12+."""

    effect: Literal["result"]
    bands: list[Band] = ["miss", "weak", "strong", "great"]
    to: Band | None = None
    steps: int = Field(0, ge=-3, le=3)
    keeps_xp: bool = False  # a miss that it mends still marks XP


class DamageBonus(Toggled):
    """A change to the damage of every roll in scope, with the fields of the operation `boost`."""

    effect: Literal["damage"]
    amount: Formula = 0
    times: int = Field(1, ge=0, le=10)
    ignores_armor: bool = False
    piercing: int = Field(0, ge=0, le=99)
    tags: list[Label] = []
    bands: list[Band] = ["miss", "weak", "strong", "great"]
    die: int = Field(0, ge=0, le=100)  # the playbook's damage die has this many sides, unless it has more
    fixed_too: bool = False  # it reaches set amounts as well as "your damage": a spell's, a button's


class HealingBonus(Scoped):
    """More HP whenever you heal someone else. `gives` is done to them."""

    effect: Literal["healing"]
    amount: Formula = 0
    yourself_too: bool = False
    gives: list[Operation] = []


class SpellChange(Conditional):
    """One spell stands differently among those that you prepare from `list`."""

    effect: Literal["spell"]
    spell: Id | None = None  # this one,
    chosen: Slug | None = None  # or the one in this choice of the same move
    adds: bool = False  # you can prepare it, whatever its list and whether or not it is in your book
    level: int | None = Field(None, ge=0, le=9)
    lower: int = Field(0, ge=0, le=9)
    list: Slug


class Rider(Scoped):
    """A further outcome on other rolls (or this move's own): shown, done and offered when the result is in `bands`."""

    effect: Literal["rider"]
    when: Label = ""
    bands: list[Band] = ["miss", "weak", "strong"]
    then: Step


class MoreOptions(Scoped):
    """Adds to the menu of `pool`, or to the options of the rolls in scope."""

    effect: Literal["options"]
    pool: Slug | None = None
    options: list[Step]


class Note(Scoped):
    """A line on the cards and rolls of the moves in scope: a new trigger, an upgrade, a lock-out (`warning`)."""

    effect: Literal["note"]
    text: Label
    warning: bool = False


class Armor(Conditional):
    effect: Literal["armor"]
    amount: Formula = 1
    when: Label = ""  # a toggle on the damage pad
    sure: bool = False  # piercing and "ignores armor" don't get past it
    unless: list[Slug] = []  # it doesn't count against a hit that a guard has given one of these tags


class Guard(Conditional):
    """Changes a hit after armor. `harm` is the damage so far, and `takes` is what is left of it: `half(harm)`, `0`.

    Toggles apply first, then the guards of pools, then the rest. `harm` in `do` is the damage before this guard.
    """

    effect: Literal["guard"]
    when: Label = ""
    takes: Formula = "harm"
    into: Slug | None = None  # what is left goes to this `wounds` pool
    # Tags the hit. Guards and `damaged` hooks with that tag in `unless` are skipped: a bane, or Grit already spent.
    tag: Slug | None = None
    unless: list[Slug] = []
    do: list[Operation] = []


class Hook(Conditional):
    """When `event` comes, `do` happens by itself. A `prompt` puts a card on the sheet, which waits for the player."""

    effect: Literal["hook"]
    event: Event
    pool: Slug | None = None  # for `emptied` and `gained`
    spells: Slug | None = None  # for `prepared`: their list
    unless: list[Slug] = []  # for `damaged`
    do: list[Operation] = []
    prompt: Label = ""
    roll: bool = False  # the card offers this move's roll,
    options: list[Step] = []  # or these


class Dying(Conditional):
    """What the sheet shows at 0 HP."""

    effect: Literal["dying"]
    text: Text
    instead: bool = False  # Last Breath is not offered
    roll: bool = False  # this move's roll is
    options: list[Step] = []


class GrantMove(Conditional):
    """Another move, free, while this one is held. A signature move that is had twice gives two dice."""

    effect: Literal["grant"]
    move: Id
    limit: Label = ""  # shown on the move's card and roll; a move that has one qualifies you for nothing


class NaturalWeapon(Weapon, Conditional):
    effect: Literal["weapon"]


Effect = Annotated[
    RollBonus | StatSwap | ExtraDie | BaseDice | ResultChange | DamageBonus | Rider | MoreOptions | Note | Armor
    | Guard | Hook | Dying | GrantMove | NaturalWeapon | HealingBonus | SpellChange,
    Field(discriminator="effect"),
]  # fmt: skip
