"""The sums and conditions that rules are written in: `2d6 + level`, `held('grit') == 0 and level >= 6`.

A formula is parsed as a Python expression, held to a short list of constructs, and never given to `eval`.
"""

import ast
import operator
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Annotated, Any, Protocol

from pydantic import AfterValidator

Value = int | str

NUMBERS = {
    *("level", "hp", "max_hp", "base_hp"),
    *("str", "dex", "con", "int", "wis", "cha"),  # modifiers, before debilities
    "debilities",  # how many are marked
    "supernatural",  # whether any move is supernatural
    "number",  # what the player enters when a step has `ask`
    "spell_level",  # of the spell being cast
    "ongoing_spells",  # spells kept going that carry the -1
    *("low", "high"),  # the kept dice
    "your_damage",  # what this roll deals before the weapon and any bonus
    "in_roll",  # whether this is read for a roll, and not for a card
    "face",  # of the die that a `die` effect added
    "harm",  # damage on its way in (guards) or just taken (the `damaged` event)
}
# Name: the fewest and most arguments.
FUNCTIONS = {
    "min": (2, 4),
    "max": (2, 4),
    "half": (1, 1),  # rounded up
    "dice": (2, 2),  # dice(half(level), 6); `2d6` is short for dice(2, 6)
    "held": (1, 1),  # held('pool')
    "cap": (1, 1),  # cap('pool')
    "has": (1, 1),  # has('move id')
    "state": (1, 1),  # state('id')
    "chose": (2, 3),  # how often: chose('choice', 'option'), with a move id third if it is another move's choice
    "toggled": (1, 1),  # whether this roll uses the toggle with these words: toggled('Terrain helps')
    "tagged": (1, 1),  # whether this roll's weapon has a tag: tagged('messy')
}
MAX_LENGTH = 400
MAX_NESTING = 20
MAX_DICE = 100
BOUND = 9999

_DICE = re.compile(r"(?<![\w'/-])(\d*)d(\d+)\b|(?<=-)(\d+)d(\d+)\b")
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_OF_THE_ROLL = {"toggled", "tagged"}
_TAKE_NAMES = {"held", "cap", "has", "state", "chose", *_OF_THE_ROLL}


class Facts(Protocol):
    def number(self, name: str) -> int: ...
    def look_up(self, function: str, *names: str) -> int: ...
    def throw(self, count: int, sides: int) -> int: ...


@lru_cache(maxsize=4096)
def parse(formula: str) -> ast.expr:
    if len(formula) > MAX_LENGTH:
        raise ValueError(f"A formula may have {MAX_LENGTH} characters.")
    spelled = _DICE.sub(lambda m: f"dice({m[1] or m[3] or 1}, {m[2] or m[4]})", formula.strip().replace("−", "-"))
    try:
        tree = ast.parse(spelled, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise ValueError(f"“{formula}” is not a sum that can be worked out.") from None
    try:
        _check(tree)
    except RecursionError:  # in quoting the part at fault
        raise ValueError(f"“{formula}” is not a sum that can be worked out.") from None
    return tree


def _check(node: ast.expr, depth: int = 0) -> None:
    if depth > MAX_NESTING:
        raise ValueError(f"A formula may go {MAX_NESTING} steps deep.")
    parts: list[ast.expr]
    match node:
        case ast.Constant(int(value)) if value <= BOUND:
            parts = []
        case ast.Name(name) if name in NUMBERS:
            parts = []
        case ast.Call(ast.Name(name), args, []) if name in FUNCTIONS:
            fewest, most = FUNCTIONS[name]
            quoted = all(isinstance(arg, ast.Constant) and isinstance(arg.value, str) for arg in args)
            if not fewest <= len(args) <= most or (name in _TAKE_NAMES and not quoted):
                raise ValueError(f"{name}() is given the wrong things in “{ast.unparse(node)}”.")
            parts = [] if name in _TAKE_NAMES else args
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            parts = [left, right]
        case ast.Compare(left, [compare], [right]) if type(compare) in _OPERATORS:
            parts = [left, right]
        case ast.UnaryOp(unary, operand) if type(unary) in _OPERATORS:
            parts = [operand]
        case ast.BoolOp(_, values):
            parts = values
        case ast.IfExp(test, body, orelse):
            parts = [test, body, orelse]
        case _:
            raise ValueError(f"A formula can't use “{ast.unparse(node)}”.")
    for part in parts:
        _check(part, depth + 1)


def fact(function: str, words: str) -> str:
    """The name under which a roll makes the answer to `toggled` or `tagged` known."""
    return f"{function} {words}"


def evaluate(formula: Value, facts: Facts) -> int:
    return formula if isinstance(formula, int) else _value(parse(formula), facts)


def _value(node: Any, facts: Facts) -> int:
    match node:
        case ast.Constant():
            result: Any = node.value
        case ast.Name():
            result = facts.number(node.id)
        case ast.Call(ast.Name(name), [ast.Constant(str(words))]) if name in _OF_THE_ROLL:
            result = facts.number(fact(name, words))
        case ast.Call(ast.Name(name), args) if name in _TAKE_NAMES:
            result = facts.look_up(name, *(str(ast.literal_eval(arg)) for arg in args))
        case ast.Call(ast.Name(name), args):
            result = _call(name, [_value(arg, facts) for arg in args], facts)
        case ast.BinOp():
            result = _OPERATORS[type(node.op)](_value(node.left, facts), _value(node.right, facts))
        case ast.Compare():
            result = _OPERATORS[type(node.ops[0])](_value(node.left, facts), _value(node.comparators[0], facts))
        case ast.UnaryOp():
            result = _OPERATORS[type(node.op)](_value(node.operand, facts))
        case ast.BoolOp():
            result = (all if isinstance(node.op, ast.And) else any)(_value(part, facts) for part in node.values)
        case _:
            result = _value(node.body if _value(node.test, facts) else node.orelse, facts)
    return max(-BOUND, min(BOUND, int(result)))


def _call(name: str, values: list[int], facts: Facts) -> int:
    if name == "half":
        return -(-values[0] // 2)
    if name == "dice":
        return facts.throw(max(0, min(values[0], MAX_DICE)), max(1, values[1]))
    return min(values) if name == "min" else max(values)


def mentions(formula: Value) -> Iterator[tuple[str, ...]]:
    """Each number and look-up that a formula uses: ("level",), ("held", "grit"), ("dice",)."""
    if isinstance(formula, str):
        for node in ast.walk(parse(formula)):
            if isinstance(node, ast.Name) and node.id not in _TAKE_NAMES:
                yield (node.id,)
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _TAKE_NAMES:
                yield (node.func.id, *(str(ast.literal_eval(arg)) for arg in node.args))


def _parses(formula: Value) -> Value:
    parse(str(formula))
    return formula


IS_FORMULA = AfterValidator(_parses)
Formula = Annotated[int | str, IS_FORMULA]
