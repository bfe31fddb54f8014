"""What a button, an option or a toggle would do to one sheet: the usual words, with the sums worked out."""

from collections.abc import Mapping, Sequence

from rules.common.words import signed
from rules.engine import formula
from rules.engine.character.sheet import Sheet
from rules.engine.wording import operations
from rules.engine.wording.formulas import Amount, FormulaWords
from rules.packs.schema.effects import DamageBonus
from rules.packs.schema.moves import Move
from rules.packs.schema.operations import Operation

_NOT_KNOWN_IN_ADVANCE = ("number", "spell_level", "harm")


class SheetWords(FormulaWords):
    def __init__(self, sheet: Sheet, move: Move, known: Mapping[str, int] | None = None) -> None:
        super().__init__(move, sheet.rules, sheet.manifest.words.damage)
        self.sheet, self.known = sheet, known or {}

    def amount(self, value: formula.Value) -> Amount:
        """An amount with all but its dice worked out: "9", "2d6+3", "−1d6"."""
        thrown: list[str] = []

        def nothing(count: int, sides: int) -> int:
            thrown.append(f"{count}d{sides}")
            return 0

        flat = self.sheet.value(value, self.move, self.known, throw=nothing)
        if not thrown:
            return Amount(str(abs(flat)), negative=flat < 0)
        slope = (self.sheet.value(value, self.move, self.known, throw=lambda *_: 1) - flat) // len(thrown)
        dice = "+".join(thrown) + (f" × {abs(slope)}" if abs(slope) > 1 else "")
        return Amount(dice + (signed(flat) if flat else ""), negative=slope < 0)

    def condition(self, value: formula.Value) -> str:
        """Nothing, since a hint leaves out whatever doesn't apply."""
        return ""

    def pool(self, pool_id: str) -> str:
        return "hold" if pool_id == "any" else self.sheet.counter(pool_id).noun

    def foresees(self, operation: Operation) -> bool:
        """Whether it would happen, and by an amount that can be told now."""
        used = {name for name, *_ in formula.mentions(getattr(operation, "amount", None) or 0)}
        if any(name in used and name not in self.known for name in _NOT_KNOWN_IN_ADVANCE):
            return False
        return bool(self.sheet.value(operation.only_if, self.move, self.known))


def hint(sheet: Sheet, done: Sequence[Operation], move: Move, known: Mapping[str, int] | None = None) -> str:
    say = SheetWords(sheet, move, known)
    return operations.sums([operation for operation in done if say.foresees(operation)], say)


def damage_hint(sheet: Sheet, effect: DamageBonus, move: Move, known: Mapping[str, int] | None = None) -> str:
    say = SheetWords(sheet, move, known)
    boost = operations.boost(say.amount(effect.amount), effect.times, effect.ignores_armor, effect.tags, say)
    return ", ".join(filter(None, (f"a d{effect.die}" if effect.die else "", boost)))
