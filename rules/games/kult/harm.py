"""Stability and wounds."""

from typing import Literal

from pydantic import Field

from rules.common.adjustments import within
from rules.common.inputs import Amount, Key, Line
from rules.common.refusal import Refusal
from rules.common.revising import Revising
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.character.state import add, find
from rules.games.kult.sheet import KultSheet
from rules.games.kult.state import BROKEN, COMPOSED, SLOTS, STABILITY, Severity, Wound


def shift_stability(edit: CharacterEdit[KultSheet], amount: int) -> int:
    """Moves Stability, and returns how far it really moved."""
    state = edit.sheet.state
    before = state.stability
    asked = within(amount, BROKEN, state.max_stability, ("max_stability",))
    state.stability = edit.adjust(("stability",), before, asked)
    edit.say(f"Stability {before} to {state.stability}, {STABILITY[state.stability]}")
    if before > state.stability == BROKEN:
        edit.owe("ruling", "Broken: make a move")
    return state.stability - before


def wound(edit: CharacterEdit[KultSheet], severity: Severity, text: str = "") -> str:
    """A Serious Wound past the fourth is Critical. Past that the GM rules. Returns what came, in words."""
    full = {one: len(edit.sheet.wounds(one)) >= slots for one, slots in SLOTS.items()}
    if full[severity] and full["critical"]:
        edit.owe("ruling", f"Another {severity.title()} Wound, with a Critical Wound already: what happens?")
        return "a wound with no slot left for it, and the GM rules"
    taken: Severity = "critical" if full[severity] else severity
    add(edit.sheet.state.wounds, Wound(severity=taken, text=text))
    if taken != severity:
        return "a Critical Wound, as four Serious Wounds were there already"
    return f"a {taken.title()} Wound"


def adjust_wounds(edit: CharacterEdit[KultSheet], severity: Severity, amount: int) -> None:
    """Gives that many wounds, or below 0 takes the oldest away."""
    for _ in range(min(amount, sum(SLOTS.values()) + 1)):
        edit.say(f"took {wound(edit, severity)}")
    for key, _ in edit.sheet.wounds(severity)[: max(0, -amount)]:
        _close(edit, key)
        edit.say(f"healed a {severity.title()} Wound")


def _close(edit: CharacterEdit[KultSheet], key: str) -> None:
    """Painkillers go with the last Serious Wound, so that the next one hurts."""
    state = edit.sheet.state
    del state.wounds[key]
    if state.numbed == "serious" and not edit.sheet.wounds("serious"):
        state.numbed = ""


class ShiftStability(SheetAction):
    type: Literal["stability"] = "stability"
    in_api = True
    amount: Amount

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        moved = shift_stability(edit, self.amount)
        edit.tell(f"{'regained' if self.amount >= 0 else 'lost'} {abs(moved)} Stability", kind="damage")


class SetStability(SheetAction):
    """A step on the track, which means the same however the number has moved since the track was drawn."""

    type: Literal["set_stability"] = "set_stability"
    value: int = Field(ge=BROKEN, le=COMPOSED)

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        ShiftStability(amount=self.value - edit.sheet.state.stability).apply(edit)
        edit.adjust(("stability",), self.value, {"to": edit.sheet.state.stability})


class TakeWound(SheetAction):
    type: Literal["wound"] = "wound"
    in_api = True
    severity: Severity
    text: Line = ""

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        edit.tell(f"took {wound(edit, self.severity, self.text)}", kind="damage")


class TendWound(SheetAction, Revising):
    type: Literal["tend_wound"] = "tend_wound"
    in_api = True
    key: Key
    stabilized: bool | None = None
    text: Line | None = None

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        tended = find(edit.sheet.state.wounds, self.key)
        changed = self.stabilized not in (None, tended.stabilized)
        tended.stabilized ^= changed
        tended.text = self.revised("text", tended.text, self.text)
        edit.tell(
            f"has a {tended.severity.title()} Wound {'stabilized' if tended.stabilized else 'open'}", quiet=not changed
        )


class HealWound(SheetAction):
    """A Critical Wound heals into a stabilized Serious Wound, and that into nothing."""

    type: Literal["heal_wound"] = "heal_wound"
    in_api = True
    key: Key

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        wounds = edit.sheet.state.wounds
        healing = find(wounds, self.key)
        if healing.severity == "serious":
            _close(edit, self.key)
            edit.tell("healed a Serious Wound", kind="damage")
            return
        if len(edit.sheet.wounds("serious")) >= SLOTS["serious"]:
            raise Refusal("It would become a fifth Serious Wound. Heal one of those first.")
        healing.severity, healing.stabilized = "serious", True
        edit.tell("healed a Critical Wound into a stabilized Serious Wound", kind="damage")


class Numb(SheetAction):
    """Drink or painkillers suspend the penalty of Serious Wounds; some advantages, that of all."""

    type: Literal["numb"] = "numb"
    wounds: Literal["", "serious", "all"] = ""

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        edit.sheet.state.numbed = self.wounds
        edit.tell("shuts out the pain" if self.wounds else "feels the pain again")
