"""Changes that other characters make to a roll's result, such as by spending Fate."""

from collections.abc import Sequence

from rules.engine.operations.run import OperationRunner
from rules.engine.operations.steps import Node, is_gms
from rules.engine.rolls.plan import Plan
from rules.engine.rolls.results import RollShift
from rules.packs.schema.base import Band
from rules.packs.schema.effects import ResultChange
from rules.packs.schema.operations import Shift


def moved(band: Band, shift: Shift, ladder: list[Band]) -> Band:
    change = ResultChange(effect="result", bands=shift.bands, to=shift.becomes, steps=shift.steps)
    return Plan.moved(band, change, ladder)


def shifted(band: Band, shifts: Sequence[RollShift], plan: Plan) -> tuple[Band, list[RollShift]]:
    """The result after each shift in turn, and those that changed it. One that no longer does costs nothing."""
    used = []
    for shift in shifts:
        after = moved(band, shift.change, plan.ladder())
        if after != band and shift.move in plan.edit.rules.moves:
            band = after
            used.append(shift)
    return band, used


def credit(shift: RollShift, plan: Plan) -> str:
    name = plan.edit.rules.moves[shift.move].name
    return f"The GM's {name}" if is_gms(shift.key) else f"{shift.name}'s {name}"


def pay_for(shift: RollShift, plan: Plan) -> None:
    """Does the step on its maker's sheet, even if they have since retired."""
    if maker := plan.edit.party.everyone.get(shift.character):
        node = Node(shift.key, shift.step, maker.rules.moves[shift.move])
        OperationRunner(maker, shift.chosen, shift.answers, waits=True).walk(node)
