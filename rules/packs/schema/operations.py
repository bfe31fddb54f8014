"""Operations: things that happen once, listed under `do`.

A list's `if`s and amounts are all read before any of its operations applies.
"""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.formula import Formula
from rules.packs.schema.base import Band, Conditional, Event, Id, Label, Requirement, Slug, Text, Weapon


class Aimed(Conditional):
    # `ally` asks who (an NPC is left to the table); `anyone` offers yourself too; `allies` is all the others.
    to: Literal["self", "ally", "anyone", "allies"] = "self"
    optional: bool = False  # with nobody named, `anyone` is yourself and `ally` is an NPC


class Gain(Aimed):
    """Hold goes up, to its cap. The pool `any` asks which of the sheet's pools is meant, here and in `held('any')`."""

    do: Literal["gain"]
    pool: Slug
    amount: Formula = 1
    gm: bool = False  # the GM holds it, against this character
    # Left out, the pool's own rule applies. Within one roll, later gains always add to the first.
    mode: Literal["add", "replace"] | None = None
    over_cap: bool = False


class Spend(Conditional):
    """Hold is spent, or the step is refused. To lose what there is, `gain` a negative amount or replace with 0."""

    do: Literal["spend"]
    pool: Slug
    amount: Formula = 1
    gm: bool = False  # from the GM's side, in a pool's `gm_menu`


class Heal(Aimed):
    do: Literal["heal"]
    amount: Formula  # `max_hp` for all of it
    pool: Slug | None = None  # heal this `wounds` pool, which ordinary healing doesn't touch
    wounds: bool = False  # what is left after ordinary damage goes to every `wounds` pool
    transfers: bool = False  # you lose as many HP as it heals


class Hurt(Aimed):
    """HP lost outright: no armor, no guard, no `damaged` event."""

    do: Literal["hurt"]
    amount: Formula
    pool: Slug | None = None  # into this `wounds` pool


class Hit(Aimed):
    """Damage that meets the target's armor and guards. In a guard, no amount passes on the hit as it came."""

    do: Literal["hit"]
    amount: Formula | None = None
    piercing: int = Field(0, ge=0, le=999)
    ignores_armor: bool = False


class Debility(Aimed):
    """A debility is marked or cleared. It asks which one, unless a field below settles that."""

    do: Literal["mark", "clear"]
    all: bool = False
    same: bool = False  # marks the one that this list clears from someone
    state: Slug | None = None  # `mark` ties the debility to this state, and `clear` clears only the one so tied

    @property
    def asks_which(self) -> bool:
        return not (self.all or (self.same if self.do == "mark" else self.state))


class Xp(Aimed):
    do: Literal["xp"]
    amount: Formula = 1


class Bonus(Aimed):
    """Forward is a toggle that is used up. Ongoing is a toggle if it has a `when`, and otherwise always counts."""

    do: Literal["forward", "ongoing"]
    amount: Formula = 1
    when: Label = ""
    moves: list[Id] = []
    paths: list[Id] = []
    until: Event | None = None  # with none, the player crosses it off
    stacks: bool = True  # off, someone who has this very bonus already gets no second


class Lift(Conditional):
    """Ends the forward and ongoing that a move gave (this one, unless another is named)."""

    do: Literal["lift"]
    move: Id | None = None


class Switch(Aimed):
    do: Literal["start", "stop"]
    state: Slug


class Deal(Conditional):
    """Damage going out. In a roll, `deal` with no amount is "your damage"; with one it is that much instead."""

    do: Literal["deal"]
    amount: Formula | None = None
    ignores_armor: bool = False
    outright: bool = False  # "your damage" from a button, with no roll; it asks which weapon
    extra: bool = False  # it adds to a blow that is dealt apart, so it is no hit and takes no bonus


class Boost(Conditional):
    """Changes the damage that this roll deals. A plain die (`1d6`, `-1d6`) obeys the campaign's flat-damage setting."""

    do: Literal["boost"]
    amount: Formula = 0
    times: int = Field(1, ge=0, le=10)  # 2 doubles the whole; 0 gives the damage up
    ignores_armor: bool = False
    tags: list[Label] = []


class Expend(Conditional):
    """`ammo` is the weapon's. The rest ask which gear: `use` takes a use, `dent` 1 armor, and `discard` all of it."""

    do: Literal["ammo", "use", "dent", "discard"]
    tag: Label = ""  # for `use`: only gear with this tag will do
    all: bool = False  # all of the ammo


class Forge(Weapon, Conditional):
    """Puts the weapon among the gear, where it can be edited like any other."""

    do: Literal["forge"]


class Owe(Conditional):
    """A line for the GM's to-do list."""

    do: Literal["owe"]
    kind: Literal["complication", "talent", "niche-move", "ruling"] = "complication"
    text: Label


class Remind(Conditional):
    """A line on the button and in the log, for a condition that the story must meet or a number that it needs."""

    do: Literal["remind"]
    text: Label
    amount: Formula | None = None  # worked out, and put after the text


class Shift(Aimed):
    """Changes the result of a roll that has been made, as the effect `result` does. It works in a button or a menu."""

    do: Literal["shift"]
    bands: list[Band] = ["miss", "weak", "strong", "great"]
    becomes: Band | None = None
    steps: int = Field(0, ge=-3, le=3)


class Open(Conditional):
    """Opens the roll for another move."""

    do: Literal["open"]
    move: Id


class Grant(Aimed):
    """A move gained (for no pick) or lost (its pick comes back) in play."""

    do: Literal["grant", "lose"]
    move: Id
    limit: Label = ""  # as for the effect `grant`


class Invoke(Conditional):
    """Calls on a move that an offer has tied to this pool, for one of its uses."""

    do: Literal["invoke"]
    pool: Slug
    move: Id | None = None  # left out, the first that has a use left


class Record(Conditional):
    """Asks for a line of text, and adds it to a list or to the talents (`list: talents`)."""

    do: Literal["record"]
    list: Slug
    replace: bool = False  # in place of the line that this move last recorded there
    out_of: Slug | None = None  # the line is one of this list's, and leaves it


class Cast(Conditional):
    """Asks which spell, which sets `spell_level`. Its dice are rolled, and an ongoing spell is kept on the sheet.

    In a roll's `cost` it only asks; repeat it in the outcomes where the spell takes effect. `forget` loses the same
    prepared spell.
    """

    do: Literal["cast", "forget"]
    prepared: Slug | None = None  # one that is prepared from this list,
    chosen: Slug | None = None  # one of the spells in this choice of the same move,
    lists: list[Slug] = []  # or any on these lists that doesn't animate the dead
    max_level: Formula = 9
    pool: Slug | None = None  # it takes one of this pool's uses
    optional: bool = False  # the move works with no spell too
    waives: bool = False  # an ongoing spell brings no -1, and counts in `waived_spells` instead
    times: Formula = 1  # what it deals or heals is multiplied by this
    maximized: Formula = 0  # whether its dice show their highest faces


class EndSpell(Conditional):
    """Asks which of your ongoing spells, which sets `spell_level`, and ends it."""

    do: Literal["end"]


class Happen(Conditional):
    do: Literal["event"]
    event: Event


class Adjust(Aimed):
    """Something that only one game has, such as KULT's `stability`."""

    do: Literal["adjust"]
    what: Slug
    ask: Label = ""  # asks for a name, such as whom a relation is with
    amount: Formula = 1


Operation = Annotated[
    Gain | Spend | Heal | Hurt | Hit | Debility | Xp | Bonus | Lift | Switch | Deal | Boost | Expend | Forge | Owe
    | Remind | Shift | Open | Grant | Invoke | Record | Cast | EndSpell | Happen | Adjust,
    Field(discriminator="do"),
]  # fmt: skip


class Step(Conditional):
    """An outcome, an option or a button: words, what they do, and any options to choose from next."""

    text: Text = ""
    do: list[Operation] = []
    needs: Requirement | None = None  # unmet, it still works, with a warning and a word to the GM
    tag: Slug | None = None  # what `picked` calls it, as an option
    ask: Label = ""  # asks for a number, which formulas read as `number`
    # How many to choose. It is advice, and more or fewer may be taken. With no `options`, the move's own are offered.
    pick: Formula = 0
    or_more: bool = False  # `pick` is the fewest
    questions: int = Field(0, ge=0, le=5)  # how many the player may put to the GM in their own words
    between_players: bool = False  # options that end in "?" go to another player, and don't wait for the GM
    repeat: bool = False  # the same option may be chosen again
    options: list["Step"] = []
    borrow: list[Id] = []  # these moves' `options` are offered as well (or alone, if this move has none)
