"""A move's amounts and conditions in plain words, for a reader who has no character at hand to work them out."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.common.words import left_blank, listed
from rules.engine import formula
from rules.packs.catalogue import Catalogue
from rules.packs.schema.moves import Move

_NUMBERS = {
    "level": "your level",
    "hp": "your HP",
    "max_hp": "your maximum HP",
    "base_hp": "your base HP",
    "base_load": "your base load",
    "class_level": "your level",
    "move_level": "your level",
    "gear_armor": "the armor that your gear gives",
    "clumsy_armor": "what clumsy armor takes away",
    "kept_spells": "the number of spells that you keep going",
    "prepared_spells": "the number of your prepared spells above level 0",
    "unmarked_debilities": "the number of your unmarked debilities",
    "debilities": "the number of your debilities",
    "number": "the number you give",
    "spell_level": "the spell's level",
    "ongoing_spells": "the number of your ongoing spells",
    "waived_spells": "the number of ongoing spells that you cast at no −1",
    "low": "the lower die",
    "high": "the higher die",
    "face": "the added die",
    "stability": "your Stability",
    "serious_wounds": "the number of your Serious Wounds",
    "critical_wounds": "the number of your Critical Wounds",
} | {stat: stat.upper() for stat in ("str", "dex", "con", "int", "wis", "cha")}
# Each when it is so, and when it isn't.
_FLAGS = {
    "knockout": ("the blow is one that knocks you out", "the blow isn’t one that knocks you out"),
    "in_roll": ("you are rolling", "you aren’t rolling"),
    "supernatural": ("you have a supernatural move", "you have no supernatural move"),
}
_COMPARISONS: dict[type, tuple[str, str]] = {
    ast.Eq: ("is", "is not"),
    ast.NotEq: ("is not", "is"),
    ast.Lt: ("is under", "is at least"),
    ast.LtE: ("is at most", "is over"),
    ast.Gt: ("is over", "is at most"),
    ast.GtE: ("is at least", "is under"),
}
_FACTS = ("has", "state", "chose", "toggled", "tagged", "picked")
_COUNTABLE = re.compile(r"[\dd+−× ]+")


@dataclass(frozen=True)
class Amount:
    """A number in words, in parts so that a noun fits between them: "1" Morale ", or more with Community Icon"."""

    size: str
    proviso: str = ""
    negative: bool = False

    def __str__(self) -> str:
        return f"{'−' if self.negative else ''}{self.size}{self.proviso}"

    @property
    def is_countable(self) -> bool:
        """Whether it is only figures and dice, and so can stand before a noun."""
        return bool(_COUNTABLE.fullmatch(self.size))

    def of(self, noun: str) -> str:
        """The amount without its sign: "2 Grit", "HP equal to your level"."""
        return (f"{self.size} {noun}" if self.is_countable else f"{noun} equal to {self.size}") + self.proviso

    def change_to(self, noun: str) -> str:
        """The amount with its sign: "+2 Grit", "lose HP equal to your level". No change has no words."""
        if self.is_countable:
            return "" if str(self) == "0" else f"{'−' if self.negative else '+'}{self.of(noun)}"
        return f"{'lose' if self.negative else 'add'} {self.of(noun)}"

    def within(self) -> str:
        """The words for this as a part of a longer amount."""
        return str(replace(self, proviso=f" ({self.proviso.lstrip(', ')})" if self.proviso else ""))


class FormulaWords:
    def __init__(self, move: Move, rules: Catalogue, damage_word: str = "damage") -> None:
        self.move, self.rules, self.damage_word = move, rules, damage_word

    def amount(self, value: formula.Value) -> Amount:
        return self._amount(formula.parse(str(value)))

    def condition(self, value: formula.Value) -> str:
        """What follows "if". One that always holds has no words."""
        return "" if value == 1 else self._test(formula.parse(str(value)))

    def pool(self, pool_id: str) -> str:
        if pool_id not in self.rules.pools:
            return "hold"
        pool, owner = self.rules.pools[pool_id]
        # Hold with no word of its own is named after its move.
        return f"{pool.name} hold" if pool.kind == "hold" and pool.name == owner.name else pool.noun

    def move_name(self, move_id: str) -> str:
        return self.rules.moves[move_id].name if move_id in self.rules.moves else "another move"

    def state_name(self, state_id: str) -> str:
        return self.rules.states[state_id].name if state_id in self.rules.states else state_id.replace("-", " ")

    def choice_label(self, choice_id: str) -> str:
        return next((choice.label for choice in self.move.choices if choice.id == choice_id), choice_id)

    def fill(self, text: str) -> str:
        """Leaves each `{choice}` blank."""
        labels = {choice.id: choice.label for choice in self.move.choices}

        def blank(found: re.Match[str]) -> str:
            return left_blank(labels[found[1]], found) if found[1] in labels else found[0]

        return re.sub(r"\{([a-z0-9-]+)\}", blank, text)

    # Amounts.

    def _amount(self, node: ast.expr) -> Amount:
        match node:
            case ast.Constant(value):
                return Amount(str(value))
            case ast.Name("harm"):
                return Amount(f"the {self.damage_word}")
            case ast.Name(name) if name not in _FLAGS:
                return Amount(_NUMBERS.get(name, name.replace("_", " ")))
            case ast.UnaryOp(ast.USub(), operand):
                inner = self._amount(operand)
                size = f"({inner.size})" if _is_sum(operand) else inner.size
                return replace(inner, size=size, negative=not inner.negative)
            case ast.UnaryOp(ast.UAdd(), operand):
                return self._amount(operand)
            case ast.BinOp(ast.Name("max_hp"), ast.Sub(), ast.Name("hp")):
                return Amount("the HP you are missing")
            case ast.BinOp(left, ast.Mult(), right) if not _fact_term(node):
                return self._product(left, right)
            case ast.IfExp(test, body, orelse):
                usual, other = self._amount(orelse), self._part(body)
                return replace(usual, proviso=f"{usual.proviso}, or {other} if {self._test(test)}")
            case ast.Call(ast.Name(name), args) if name not in _FACTS:
                return self._call(name, args)
            case ast.BinOp() | ast.Call():
                return self._sum(node)
        return Amount("1", f" if {self._test(node)}")

    def _part(self, node: ast.expr) -> str:
        amount = self._amount(node)
        return f"({amount})" if " + " in amount.size or " − " in amount.size else amount.within()

    def _product(self, left: ast.expr, right: ast.expr) -> Amount:
        if isinstance(right, ast.Constant):
            left, right = right, left
        times = self._part(left)
        return Amount(f"{'twice' if times == '2' else f'{times} times'} {self._part(right)}")

    def _call(self, name: str, args: list[ast.expr]) -> Amount:
        match name, args:
            case "dice", [ast.Constant(count), ast.Constant(sides)]:
                return Amount(f"{count!s}d{sides!s}")
            case "dice", [count, ast.Constant(sides)]:
                return Amount(f"as many d{sides!s} as {self._part(count)}")
            case "dice", [count, sides]:
                dice = "a die" if self._part(count) == "1" else f"{self._part(count)} dice"
                return Amount(f"{dice} with as many sides as {self._part(sides)}")
            case "half", [whole]:
                return Amount(f"half {self._part(whole)}", ", rounded up")
            case "min" | "max", [ast.Constant(limit), other] | [other, ast.Constant(limit)]:
                inner = self._amount(other)
                # Nobody expects to heal, spend or choose less than nothing.
                bound = f", {limit!s} at most" if name == "min" else f", at least {limit!s}" if limit else ""
                return replace(inner, proviso=inner.proviso + bound)
            case "min" | "max", _:
                either = listed(map(self._part, args), "or")
                return Amount(either, f", whichever is {'lower' if name == 'min' else 'higher'}")
            case "stat" | "score", _:
                return Amount(_names(args)[0].upper() + (" score" if name == "score" else ""))
            case "rating", _:
                return Amount(f"the {_names(args)[0].replace('-', ' ')} rating")
        pool = self.pool(_names(args)[0])
        return Amount(f"your {pool} limit" if name == "cap" else f"your {pool}")

    def _sum(self, node: ast.expr) -> Amount:
        """What everyone gets comes first, and then what other moves and choices add to it."""
        terms = list(_terms(node))
        facts = [(sign * fact[0], fact[1]) for sign, term in terms if (fact := _fact_term(term))]
        plain = [(sign, term) for sign, term in terms if not _fact_term(term)]
        size = " ".join(f"{'+' if sign > 0 else '−'} {self._part(term)}" for sign, term in plain).removeprefix("+ ")
        if size.isdecimal() and len(facts) == 1 and _function(facts[0][1]) == "has":
            return Amount(size, f", or {int(size) + facts[0][0]} with {self.move_name(_names(facts[0][1].args)[0])}")
        others = [call for by, call in facts if size and by > 0 and _function(call) == "chose" and len(call.args) == 3]
        groups: dict[tuple[int, str], list[ast.Call]] = {}
        for by, call in facts:
            if call not in others:
                groups.setdefault((by, _function(call)), []).append(call)
        proviso = ""
        for (by, _), calls in groups.items():
            if size:
                proviso += f", {'plus' if by > 0 else 'less'} {abs(by)}{self._for_each(calls)}"
            else:
                size, proviso = f"{'−' if by < 0 else ''}{abs(by)}", self._for_each(calls)
        if others:
            names = dict.fromkeys(self.move_name(_names(call.args)[2]) for call in others)
            proviso += f", or more with {listed(names, 'or')}"
        return Amount(size, proviso)

    def _for_each(self, calls: Sequence[ast.Call]) -> str:
        if _function(calls[0]) == "chose":
            return f" for each choice of {listed((self._option(_names(call.args)) for call in calls), 'or')}"
        if _function(calls[0]) == "has" and len(calls) > 1:
            return f" for each of {listed(self.move_name(_names(call.args)[0]) for call in calls)}"
        return f" if {', and again if '.join(self._test(call) for call in calls)}"

    # Conditions.

    def _test(self, node: ast.expr, holds: bool = True) -> str:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return self._test(operand, not holds)
            case ast.Call(ast.Name(name), args) if name in (*_FACTS, "held"):
                return self._fact(name, _names(args), holds)
            case ast.Compare(ast.Call(ast.Name("held")) as held, [ast.Gt() | ast.Eq() as op], [ast.Constant(0)]):
                return self._test(held, holds == isinstance(op, ast.Gt))
            case ast.Compare(left, [op], [right]):
                return f"{self._part(left)} {_COMPARISONS[type(op)][not holds]} {self._part(right)}"
            case ast.BoolOp(op, values):
                parts = (
                    f"({self._test(one, holds)})" if isinstance(one, ast.BoolOp) else self._test(one, holds)
                    for one in values
                )
                return (" and " if isinstance(op, ast.And) == holds else " or ").join(dict.fromkeys(parts))
            case ast.IfExp(test, body, orelse):
                first = f"{self._test(test)} and {self._test(body, holds)}"
                return f"{first}, or {self._test(test, False)} and {self._test(orelse, holds)}"
            case ast.Name(name) if name in _FLAGS:
                return _FLAGS[name][not holds]
        return f"{self._part(node)} is {'not ' if holds else ''}0"

    def _fact(self, function: str, names: Sequence[str], holds: bool) -> str:
        match function:
            case "has":
                return f"you {'have' if holds else 'lack'} {self.move_name(names[0])}"
            case "held":
                return f"you have {'any' if holds else 'no'} {self.pool(names[0])}"
            case "state":
                return f"“{self.state_name(names[0])}” is {'on' if holds else 'off'}"
            case "toggled":
                return f"“{names[0]}” is {'on' if holds else 'off'}"
            case "picked":
                return f"you {'choose' if holds else 'don’t choose'} to {names[0].replace('-', ' ')}"
            case "tagged":
                return f"your weapon {'is' if holds else 'isn’t'} tagged {names[0]}"
        return f"you {'chose' if holds else 'didn’t choose'} {self._option(names)}"

    def _option(self, names: Sequence[str]) -> str:
        owner = self.rules.moves.get(names[2], self.move) if len(names) == 3 else self.move
        options = (option for choice in owner.choices if choice.id == names[0] for option in choice.options)
        return f"“{next((option.text for option in options if option.id == names[1]), names[1])}”"


def _names(args: Sequence[ast.expr]) -> list[str]:
    return [str(ast.literal_eval(arg)) for arg in args]


def _function(call: ast.Call) -> str:
    return ast.unparse(call.func)


def _is_sum(node: ast.expr) -> bool:
    return isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Mult)


def _terms(node: ast.expr, sign: int = 1) -> Iterator[tuple[int, ast.expr]]:
    if isinstance(node, ast.BinOp) and _is_sum(node):
        yield from _terms(node.left, sign)
        yield from _terms(node.right, -sign if isinstance(node.op, ast.Sub) else sign)
    else:
        yield sign, node


def _fact_term(node: ast.expr) -> tuple[int, ast.Call] | None:
    """A term that counts a move, a choice or a switch, and how much each is worth."""
    match node:
        case ast.Call(ast.Name(name)) if name in _FACTS:
            return 1, node
        case ast.BinOp(ast.Constant(int(worth)), ast.Mult(), ast.Call(ast.Name(name)) as call) if name in _FACTS:
            return worth, call
    return None
