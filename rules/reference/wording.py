"""A rule's sums and conditions in words, for reading about a move when no character is at hand to work them out."""

import ast

from rules.common.words import signed
from rules.engine import formula
from rules.games import GAMES
from rules.packs.catalogue import Catalogue
from rules.packs.schema import operations
from rules.packs.schema.moves import Move

_NUMBERS = {
    "hp": "HP",
    "max_hp": "maximum HP",
    "base_hp": "base HP",
    "number": "the number",
    "low": "the lower die",
    "high": "the higher die",
    "face": "the added die",
    "harm": "the damage",
    "in_roll": "you are rolling",
    "supernatural": "you have a supernatural move",
} | {stat: stat.upper() for stat in ("str", "dex", "con", "int", "wis", "cha")}
_SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "−",
    ast.Mult: "×",
    ast.Eq: "is",
    ast.NotEq: "is not",
    ast.Lt: "is under",
    ast.LtE: "is at most",
    ast.Gt: "is over",
    ast.GtE: "is at least",
    ast.And: "and",
    ast.Or: "or",
}
_FOR = {"self": "", "ally": " for an ally", "anyone": " for you or an ally", "allies": " for each ally"}
MAX_BORROWED = 200  # options shown under one move: homebrew can borrow a long list at every step


def _count(options: list[operations.Step]) -> int:
    return sum(1 + _count(option.options) for option in options)


class Wording:
    def __init__(self, move: Move, rules: Catalogue) -> None:
        self.move = move
        self.rules = rules
        self.damage = GAMES[rules.game].damage_word
        self._borrowed = 0

    def lenders(self, step: operations.Step) -> list[Move]:
        """Those whose options are to be spelled out here, until the move has shown its share."""
        found = []
        for key in dict.fromkeys(step.borrow):
            if key in self.rules.moves and self._borrowed < MAX_BORROWED:
                found.append(self.rules.moves[key])
                self._borrowed += 1 + _count(found[-1].options)
        return found

    def amount(self, value: formula.Value) -> str:
        return self._say(formula.parse(str(value)))

    def gate(self, value: formula.Value) -> str:
        """What follows "only if", when it turns on how a character is built and not just on the moment."""
        lasting = any(name in ("has", "chose", "level") for name, *_ in formula.mentions(value))
        return self._condition(value) if lasting else ""

    def _condition(self, value: formula.Value) -> str:
        return "" if value == 1 else self._test(formula.parse(str(value)))

    def sums(self, done: list[operations.Operation]) -> str:
        """What these deeds count up or down. The rest are plain from the words that they go with."""
        said = []
        for operation in done:
            if words := self._operation(operation):
                who = _FOR[operation.to] if isinstance(operation, operations.Aimed) else ""
                condition = self._condition(operation.only_if)
                said.append(f"{words}{who} if {condition}" if condition else words + who)
        return " · ".join(said)

    def _operation(self, operation: operations.Operation) -> str:
        match operation:
            case operations.Gain():
                pool = self.pool(operation.pool) + (" for the GM" if operation.gm else "")
                if operation.mode == "replace":
                    return f"{pool} becomes {self.amount(operation.amount)}"
                return self._change(operation.amount, pool)
            case operations.Spend():
                return f"spend {self._count(operation.amount, self.pool(operation.pool))}"
            case operations.Heal():
                return f"heal {self.amount(operation.amount)}"
            case operations.Hurt():
                return f"lose {self._count(operation.amount, 'HP')}"
            case operations.Debility():
                return f"{operation.do} {'every' if operation.all else 'a'} debility"
            case operations.Xp():
                return self._change(operation.amount, "XP")
            case operations.Bonus():
                return self._change(operation.amount, operation.do)
            case operations.Deal(amount=amount) if amount:
                return self._count(amount, self.damage) + (", ignoring armor" if operation.ignores_armor else "")
            case operations.Boost():
                return self._change(operation.amount, self.damage)
            case operations.Expend(do="ammo" | "use"):
                return f"−1 {operation.do}"
            case operations.Adjust():
                return self._change(operation.amount, operation.what.replace("-", " ").title())
        return ""

    def _count(self, value: formula.Value, noun: str) -> str:
        words = self.amount(value)
        return f"{words} {noun}" if words[0].isdigit() and " " not in words else f"{noun} equal to {words}"

    def _change(self, value: formula.Value, noun: str) -> str:
        if isinstance(value, int):
            return f"{signed(value)} {noun}" if value else ""
        match formula.parse(value):
            case ast.UnaryOp(ast.USub(), operand):
                return f"lose {self._count(ast.unparse(operand), noun)}"
        return f"add {self._count(value, noun)}"

    def _part(self, node: ast.expr) -> str:
        match node:
            case ast.BinOp() | ast.IfExp() | ast.Compare() | ast.BoolOp() | ast.Call(ast.Name("min" | "max")):
                return f"({self._say(node)})"
        return self._say(node)

    def _say(self, node: ast.expr) -> str:
        match node:
            case ast.Name(name):
                return _NUMBERS.get(name, name.replace("_", " "))
            case ast.Call(ast.Name(name), args):
                return self._call(name, args)
            case ast.BinOp(left, op, right):
                first = self._say(left) if isinstance(left, ast.BinOp) and not isinstance(op, ast.Mult) else None
                return f"{first or self._part(left)} {_SIGNS[type(op)]} {self._part(right)}"
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return ("−" if isinstance(sign, ast.USub) else "") + self._part(operand)
            case ast.IfExp(test, body, orelse):
                return f"{self._say(body)} if {self._test(test)}, otherwise {self._say(orelse)}"
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp():
                return f"1 if {self._test(node)}"
        return ast.unparse(node)

    def _call(self, name: str, args: list[ast.expr]) -> str:
        match name:
            case "dice":
                return "d".join(words if words.isdigit() else f"({words})" for words in map(self._say, args))
            case "half":
                return f"half {self._part(args[0])} (rounded up)"
            case "min" | "max":
                parts = " and ".join(self._part(arg) for arg in args)
                return f"the {'lower' if name == 'min' else 'higher'} of {parts}"
        names = [str(ast.literal_eval(arg)) for arg in args]
        if name in ("held", "cap"):
            return f"your {self.pool(names[0])}" + (" limit" if name == "cap" else "")
        return f"(1 if {self._fact(name, names, holds=True)})"

    def _test(self, node: ast.expr, *, holds: bool = True) -> str:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return self._test(operand, holds=not holds)
            case ast.Call(ast.Name("has" | "held" | "state" | "chose" | "toggled" | "tagged" as name), args):
                return self._fact(name, [str(ast.literal_eval(arg)) for arg in args], holds=holds)
            case ast.BoolOp(op, values):
                parts = (f"({self._test(v)})" if isinstance(v, ast.BoolOp) else self._test(v) for v in values)
                words = f" {_SIGNS[type(op)]} ".join(parts)
            case ast.Compare(left, [op], [right]):
                words = f"{self._say(left)} {_SIGNS[type(op)]} {self._say(right)}"
            case ast.Name("supernatural" | "in_roll"):
                words = self._say(node)
            case _:
                return f"{self._say(node)} is {'not ' if holds else ''}0"
        return words if holds else f"not ({words})"

    def _fact(self, function: str, names: list[str], *, holds: bool) -> str:
        if function == "has":
            move = self.rules.moves.get(names[0])
            return f"you {'have' if holds else 'lack'} {move.name if move else names[0]}"
        if function == "held":
            return f"you have {'any' if holds else 'no'} {self.pool(names[0])}"
        if function == "state":
            state = self.rules.states.get(names[0])
            return f"“{state.name if state else names[0]}” is {'on' if holds else 'off'}"
        if function == "toggled":
            return f"“{names[0]}” is {'on' if holds else 'off'}"
        if function == "tagged":
            return f"your weapon {'is' if holds else 'isn’t'} tagged {names[0]}"
        owner = self.rules.moves.get(names[2], self.move) if len(names) == 3 else self.move
        texts = (
            o.text for choice in owner.choices if choice.id == names[0] for o in choice.options if o.id == names[1]
        )
        return f"you {'chose' if holds else 'didn’t choose'} “{next(texts, names[1])}”"

    def pool(self, pool_id: str) -> str:
        if pool_id not in self.rules.pools:
            return "hold"
        pool, owner = self.rules.pools[pool_id]
        # Hold with no word of its own is named after its move.
        return f"{pool.name} hold" if pool.kind == "hold" and pool.name == owner.name else pool.name
