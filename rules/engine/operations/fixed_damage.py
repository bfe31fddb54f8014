"""The bonuses that reach damage dealt without a roll, as by a button or a spell."""

from collections.abc import Collection, Mapping, Sequence

from rules.engine.character.sheet import Active, Sheet
from rules.engine.formula import fact
from rules.engine.operations.questions import castable
from rules.packs.schema import operations as ops
from rules.packs.schema.effects import DamageBonus
from rules.packs.schema.moves import Move
from rules.packs.schema.pack import Spell


def toggled(sheet: Sheet, switches: Collection[str]) -> dict[str, int]:
    """What `toggled` answers when these switches are on."""
    on = (one for one in sheet.all_effects(DamageBonus) if one.effect.when and one.switch in switches)
    return {fact("toggled", one.effect.when): 1 for one in on}


def bonuses(
    sheet: Sheet, operations: Sequence[ops.Operation], move: Move, known: Mapping[str, int] | None = None
) -> list[Active[DamageBonus]]:
    """The bonuses that these operations' damage may take, toggles included."""
    found = [one for one in sheet.effects(DamageBonus, known) if sheet.touches(one, move, "")]
    if deals_outright(operations):
        return found
    found = [one for one in found if one.effect.fixed_too]
    return found if found and any(_may_deal(sheet, operation, move) for operation in operations) else []


def deals_outright(operations: Sequence[ops.Operation]) -> bool:
    return any(isinstance(operation, ops.Deal) and operation.outright for operation in operations)


def _may_deal(sheet: Sheet, operation: ops.Operation, move: Move) -> bool:
    if isinstance(operation, ops.Cast):
        return any(isinstance(spell, Spell) and spell.damage for spell in castable(sheet, operation, move).values())
    return isinstance(operation, ops.Deal) and operation.amount is not None and not operation.extra
