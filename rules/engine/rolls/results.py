"""What rolls and steps show. These are stored with the log entry, so that a roll can be opened again as it was."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import Field

from rules.engine.character.state import Stored
from rules.engine.entry_data import Blow
from rules.packs.schema.base import Band
from rules.packs.schema.operations import Shift, Step


class Term(Stored):
    label: str
    value: int


def total(terms: list[Term]) -> int:
    return sum(term.value for term in terms)


class Die(Stored):
    sides: int
    face: int = 0  # 0 until it is thrown
    kind: Literal["base", "advantage", "disadvantage", "signature", "assist", "extra"] = "base"
    kept: bool = True
    key: str = ""
    label: str = "die"


class Ask(Stored):
    """Something that a step must be told. `name` is its key among the action's `answers`."""

    name: str
    label: str
    kind: Literal["select", "number", "text"] = "select"
    options: list[tuple[str, str]] = Field(default_factory=list)
    answer: str = ""
    optional: bool = False


class Toggle(Stored):
    key: str
    label: str
    reason: str = ""
    kind: Literal["die", "talent", "forward", "bonus", "result", "damage", "rider", "armor", "guard"] = "bonus"
    times: int = 0
    repeat: bool = False
    asks: list[Ask] = Field(default_factory=list)


class Shown(Stored):
    """A step: an outcome, an option or a button. An action names it by `key`."""

    key: str
    text: str
    source: str = ""  # the move that it comes from
    hint: str = ""  # its sums: "heal 9"
    warning: str = ""  # what speaks against it, such as a cost that can't be paid
    times: int = 0  # how often it is chosen
    pick: int = 0
    or_more: bool = False
    repeat: bool = False
    asks: list[Ask] = Field(default_factory=list)
    options: list["Shown"] = Field(default_factory=list)
    toggles: list[Toggle] = Field(default_factory=list)  # for the damage that a button deals


class RollShift(Stored):
    """One character's change to another's roll. The roll keeps it, and the step is paid for anew at each re-total."""

    character: str  # who makes it
    name: str
    move: str
    change: Shift
    key: str
    step: Step
    chosen: list[str] = []
    answers: dict[str, str] = {}
    target: str = ""  # the character whose latest roll it is for,
    entry: str = ""  # or the roll itself
    made_in: str = ""  # the entry that recorded its making


class StatOption(Stored):
    stat: str  # "" for none
    label: str
    value: int
    reason: str = ""


class Damage(Stored):
    terms: list[Term] = Field(default_factory=list)
    times: int = 1
    hits: int = 1
    piercing: int = 0
    ignores_armor: bool = False
    tags: list[str] = Field(default_factory=list)

    @property
    def amount(self) -> int:
        return max(0, total(self.terms)) * self.times

    def as_blow(self) -> Blow:
        """What the log keeps, for the GM to apply to a target."""
        blow: Blow = {"amount": self.amount, "piercing": self.piercing, "ignores_armor": self.ignores_armor}
        return {**blow, "hits": self.hits} if self.hits > 1 else blow


def _counted(text: str, times: int) -> str:
    return f"{text.rstrip('.')} (× {times})" if times > 1 else text


def _answered(asks: list[Ask]) -> Iterator[str]:
    for ask in asks:
        if ask.answer:
            label = ask.label if ask.label.endswith((".", "?", ":")) else f"{ask.label}:"
            yield f"{label} {dict(ask.options).get(ask.answer, ask.answer)}"


def _picked(step: Shown) -> Iterator[str]:
    yield from _answered(step.asks)
    for option in step.options:
        if option.times:
            yield _counted(option.text, option.times)
            yield from _picked(option)


class Tray(Stored):
    """A roll, before or after the dice fall."""

    move: str
    name: str
    stat: str
    stats: list[StatOption] = Field(default_factory=list)
    weapon: str = ""
    weapons: list[tuple[str, str]] = Field(default_factory=list)
    toggles: list[Toggle] = Field(default_factory=list)
    asks: list[Ask] = Field(default_factory=list)
    cost: str = ""
    notes: list[str] = Field(default_factory=list)
    warnings: list[str] = Field(default_factory=list)
    dice: list[Die] = Field(default_factory=list)
    terms: list[Term] = Field(default_factory=list)  # all that is added to the kept dice
    odds: dict[Band, float] = Field(default_factory=dict)

    band: Band | None = None  # None until the dice fall
    total: int = 0
    own_dice: bool = False
    changed_by: list[str] = Field(default_factory=list)
    outcomes: list[Shown] = Field(default_factory=list)
    fallout: list[str] = Field(default_factory=list)
    damage: Damage | None = None

    @property
    def labels(self) -> list[str]:
        """The words on its controls and in its sum."""
        options = (one for outcome in self.outcomes for one in outcome.options)
        return [
            *(term.label for term in self.terms),
            *(die.label for die in self.dice),
            *(words for one in self.toggles for words in (one.label, one.reason)),
            *(one.text for one in options),
        ]

    def picked(self) -> list[str]:
        """The words for what the player chose and the sum doesn't show: answers, switches and options."""
        lines = [*_answered(self.asks)]
        for toggle in self.toggles:
            if toggle.times and toggle.kind in ("rider", "damage"):
                lines.append(_counted(toggle.label, toggle.times))
            lines += _answered(toggle.asks)
        for outcome in self.outcomes:
            lines += _picked(outcome)
        return list(dict.fromkeys(lines))

    def public(self) -> dict[str, Any]:
        """The roll as the API and the log show it."""
        return {
            "total": self.total,
            "band": "strong" if self.band == "great" else self.band,
            "dice": [{"sides": die.sides, "face": die.face, "kind": die.kind, "kept": die.kept} for die in self.dice],
            "terms": [{"label": term.label, "value": term.value} for term in self.terms],
            "signature_kept": any(die.kept and die.kind in ("signature", "assist") for die in self.dice),
            "damage": self.damage.amount if self.damage else None,
            "hits": self.damage.hits if self.damage else 0,
        }
