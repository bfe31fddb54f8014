"""Costs that aren't paid on the spot. One that can't be is the GM's to rule on; one that is unanswered stays owed."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.engine.character.edits import CharacterEdit
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import PendingPrompt, add
from rules.engine.operations.questions import gear_behind, gear_tagged
from rules.engine.wording.hints import hint
from rules.packs.schema import operations as ops
from rules.packs.schema.moves import Move


def is_cost(operation: ops.Operation) -> bool:
    return operation.do in ("spend", "hurt", "hit", "mark", "use", "dent", "discard", "end")


def shortfall(sheet: Sheet, operation: ops.Operation, move: Move, known: Mapping[str, int], weapon: str = "") -> str:
    """Why this sheet can't pay, or nothing if it can."""
    match operation:
        case ops.Debility(do="mark", all=False) if sheet.debilities and all(sheet.debilities.values()):
            return "Every debility is marked already"
        case ops.Hurt(pool=None) if sheet.number("max_hp"):
            least = sheet.value(operation.amount, move, known, throw=lambda count, _: count)
            return "There is too little HP left to pay" if least > sheet.number("hp") else ""
        # Running out is a mishap and no price, so it can befall a gun whose shots aren't counted.
        case ops.Expend(do="ammo", all=False):
            gear = sheet.state.gear.get(sheet.ammo_for(weapon))
            return empty_weapon(sheet, weapon) if gear and gear.max_ammo else "There is no ammo to spend"
        case ops.Expend(do="use") if operation.tag:
            return "" if gear_tagged(sheet, operation.tag) else f"There is no {operation.tag} left"
        case ops.Expend(do="use"):
            return next((f"{gear.name} is used up" for _, gear in gear_behind(sheet, move) if not gear.uses), "")
    return ""


def empty_weapon(sheet: Sheet, key: str) -> str:
    gear = sheet.state.gear.get(sheet.ammo_for(key))
    return f"{gear.name} is out of ammo" if gear and gear.max_ammo and not gear.ammo else ""


def shortfalls(
    sheet: Sheet, operations: Sequence[ops.Operation], move: Move, known: Mapping[str, int], weapon: str = ""
) -> list[str]:
    """What a player is told beforehand, of the costs that would fall on this sheet."""
    own = (one for one in operations if getattr(one, "to", "self") == "self" and sheet.value(one.only_if, move, known))
    return list(dict.fromkeys(filter(None, (shortfall(sheet, one, move, known, weapon) for one in own))))


def price(sheet: Sheet, operations: Sequence[ops.Operation], move: Move, known: Mapping[str, int] | None = None) -> str:
    """A toggle's cost in words, with whatever stands in the way of paying it."""
    problems = (f"{problem}, so the GM rules" for problem in shortfalls(sheet, operations, move, known or {}))
    return ". ".join(filter(None, (hint(sheet, operations, move, known), *problems)))


def leave_owing(edit: CharacterEdit[Any], unpaid: Sequence[ops.Operation], move: Move) -> None:
    """Puts costs that wait for an answer on a card. Their amounts and conditions must be worked out already."""
    words = hint(edit.sheet, unpaid, move)
    edit.say(f"still to settle: {words}")
    if move.id in edit.rules.private:
        # Everyone can read a card.
        edit.owe("ruling", f"{move.name} has a cost that is still to settle: {words}")
    else:
        add(edit.state.cards, PendingPrompt(move=move.id, text=f"Still to settle: {words}.", owed=list(unpaid)))
