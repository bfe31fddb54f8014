"""The words that a page or a PDF adds to a move's own, as `templates/rules/move.html` asks for them."""

from collections.abc import Sequence

from rules.engine import formula
from rules.engine.character.edits import SheetRules
from rules.engine.wording import operations
from rules.engine.wording.effects import Described, EffectWords
from rules.engine.wording.formulas import FormulaWords
from rules.packs.catalogue import Catalogue
from rules.packs.checks import prefix
from rules.packs.schema.effects import MoreOptions, Rider
from rules.packs.schema.moves import Choice, Move
from rules.packs.schema.operations import Gain, Operation, Step

MAX_BORROWED = 200  # options shown under one move: homebrew can borrow a long list at every step


def _count(options: list[Step]) -> int:
    return sum(1 + _count(option.options) for option in options)


class Wording(FormulaWords):
    def __init__(self, move: Move, rules: Catalogue, game: SheetRules) -> None:
        super().__init__(move, rules, game.manifest.words.damage)
        self.game = game
        self.is_homebrew = move.id.startswith(prefix("moves"))
        self._effects = EffectWords(self, game.stats, game.manifest.bands)
        self._borrowed = 0

    def lenders(self, step: Step) -> list["Wording"]:
        """The moves whose options are to be spelled out here, until this one has shown its share."""
        found = []
        for key in dict.fromkeys(step.borrow):
            if key in self.rules.moves and self._borrowed < MAX_BORROWED:
                found.append(Wording(self.rules.moves[key], self.rules, self.game))
                self._borrowed += 1 + _count(self.rules.moves[key].options)
        return found

    def sums(self, done: Sequence[Operation]) -> str:
        shown = [operation for operation in done if self.is_homebrew or self._is_worth_saying(operation)]
        return operations.sums(shown, self, " · ")

    def _is_worth_saying(self, operation: Operation) -> bool:
        """An official move's own words give any amount that takes explaining. Counting uses is no rule."""
        pool = self.rules.pools.get(operation.pool, (None,))[0] if isinstance(operation, Gain) else None
        amount = self.amount(getattr(operation, "amount", None) or 0)
        involved = "(" in amount.size or " as many " in f" {amount}" or "whichever" in amount.proviso
        return not (involved or (pool and pool.kind == "uses"))

    def gate(self, value: formula.Value) -> str:
        """What follows "only if", when it turns on how a character is built and not just on the moment."""
        lasting = any(name in ("has", "chose", "level") for name, *_ in formula.mentions(value))
        return self.condition(value) if lasting else ""

    def how_many(self, choice: Choice) -> str:
        """Such as "choose 2", "choose any number" or "write in 1, or more with Community Icon"."""
        verb = "write in" if choice.kind == "text" else "choose"
        if choice.optional and choice.options and choice.count == len(choice.options):
            return f"{verb} any number"
        amount = self.amount(choice.count)
        match list(formula.mentions(choice.count)):
            case [("held", pool)] if amount == self.amount(f"held({pool!r})"):
                return f"{verb} {'up to ' if choice.optional else ''}1 for each of your {self.pool(pool).lower()}"
        if not amount.is_countable:
            return f"{verb} as many as {amount}"
        return f"{verb} {'up to ' if choice.optional else ''}{amount}"

    def asked_if(self, choice: Choice) -> str:
        """Nothing, where "for each choice of…" has said it."""
        counted = set(formula.mentions(choice.count))
        return "" if counted.issuperset(formula.mentions(choice.only_if)) else self.gate(choice.only_if)

    def effects(self) -> list[Described]:
        """All of homebrew's effects. An official move's text covers its own, but for further outcomes of its roll."""
        move = self.move
        shown = [one for one in move.effects if not (isinstance(one, MoreOptions) and one.pool in self.rules.pools)]
        if not self.is_homebrew:
            return [self._effects.describe(one) for one in shown if isinstance(one, Rider) and one.moves == [move.id]]
        found = [self._effects.describe(one) for one in shown]
        for pool in move.pools:
            held = (self._effects.describe(one) for one in pool.effects)
            found += [Described(f"While you hold {self.pool(pool.id)}. {one.sentence}", one.steps) for one in held]
        return found
