"""The sums and conditions that rules are written in: `2d6 + level`, `held('grit') == 0 and level >= 6`.

A formula is parsed as a Python expression, held to a short list of constructs, and never given to `eval`.
"""

import ast
import difflib
import operator
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Annotated, Any, Protocol

from pydantic import AfterValidator

from rules.common import dice_notation
from rules.common.dice_notation import MAX_DICE, Dice

Value = int | str

# The stats that a formula can name outright. Any other is stat('id').
STATS = {
    *("str", "dex", "con", "int", "wis", "cha"),  # modifiers, before debilities
    *("fortitude", "willpower", "reflexes", "reason", "intuition"),  # KULT's attributes
    *("perception", "coolness", "violence", "charisma", "soul"),
}
NUMBERS = {
    *STATS,
    *("level", "hp", "max_hp", "base_hp", "base_load"),
    "class_level",  # your level, counted from when you first had a move of this move's path
    "move_level",  # your level, counted from when you gained this move
    "stability",  # 10 at Composed, 1 at Broken
    *("serious_wounds", "critical_wounds"),  # how many
    "debilities",  # how many are marked
    "unmarked_debilities",
    "gear_armor",  # what the gear that you carry gives
    "clumsy_armor",  # what the armor that you carry takes from every roll
    "supernatural",  # whether any move is supernatural
    "number",  # what the player enters when a step has `ask`
    "spell_level",  # of the spell being cast
    "ongoing_spells",  # spells kept going that carry the -1
    "kept_spells",  # all the spells kept going
    "prepared_spells",  # those above level 0 that can still be cast
    "waived_spells",  # spells kept going whose -1 was waived as they were cast
    *("low", "high"),  # the kept dice
    "your_damage",  # what this roll deals before the weapon and any bonus
    "in_roll",  # whether this is read for a roll, and not for a card
    "face",  # of the die that a `die` effect added
    "harm",  # damage on its way in (guards) or just taken (the `damaged` event); in KULT, what a roll answers
    "knockout",  # whether failing against that Harm means being knocked out
}
# Name: the fewest and most arguments.
FUNCTIONS = {
    "min": (2, 4),
    "max": (2, 4),
    "half": (1, 1),  # rounded up
    "dice": (2, 2),  # dice(half(level), 6); `2d6` is short for dice(2, 6)
    "stat": (1, 1),  # any game's modifier, before debilities: stat('cool')
    "score": (1, 1),  # score('con')
    "rating": (1, 1),  # what your moves and their chosen options add up to: rating('ferocity')
    "held": (1, 1),  # held('pool')
    "cap": (1, 1),  # cap('pool')
    "has": (1, 1),  # has('move id')
    "state": (1, 1),  # state('id')
    "chose": (2, 3),  # how often: chose('choice', 'option'), with a move id third if it is another move's choice
    "toggled": (1, 1),  # whether this roll uses the toggle with these words: toggled('Terrain helps')
    "tagged": (1, 1),  # whether this roll's weapon has a tag: tagged('messy')
    "picked": (1, 1),  # whether an option with this `tag` has been chosen so far: picked('convert')
}
MAX_LENGTH = 400
MAX_NESTING = 20
BOUND = 9999

_QUOTED = re.compile(r"""('[^']*'|"[^"]*")""")
_CURLY_QUOTES = str.maketrans("‘’“”", "''\"\"")
_WORDS = {"if", "else", "and", "or", "not"}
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
_OF_THE_ROLL = {"toggled", "tagged", "picked"}
_TAKE_NAMES = {"stat", "score", "rating", "held", "cap", "has", "state", "chose", *_OF_THE_ROLL}


class Facts(Protocol):
    def number(self, name: str) -> int: ...
    def look_up(self, function: str, *names: str) -> int: ...
    def throw(self, count: int, sides: int) -> int: ...


_Sum = Callable[[Facts], int]


@lru_cache(maxsize=4096)
def parse(formula: str) -> ast.expr:
    if len(formula) > MAX_LENGTH:
        raise ValueError(f"A formula may have {MAX_LENGTH} characters.")
    # Outside quotes, a phone's curly quote can only have been meant as a straight one.
    straight = formula if _QUOTED.search(formula) else formula.translate(_CURLY_QUOTES)
    spelled = "".join(part if at % 2 else _spelled(part) for at, part in enumerate(_QUOTED.split(straight))).strip()
    try:
        tree = ast.parse(spelled, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise ValueError(f"“{formula}” is not a sum that can be worked out. Write one like 2d6 + 1.") from None
    try:
        _check(tree)
    except RecursionError:  # in quoting the part at fault
        raise ValueError(f"“{formula}” is not a sum that can be worked out.") from None
    return tree


def _spelled(text: str) -> str:
    """Part of a formula as Python writes it: dice are calls, and names are in small letters."""
    return "".join(
        _as_call(part) if isinstance(part, Dice) else re.sub(r"\w+", _known_word, part)
        for part in dice_notation.split(text)
    )


def _known_word(found: re.Match[str]) -> str:
    word = found[0].lower()
    return word if word in NUMBERS or word in FUNCTIONS or word in _WORDS else found[0]


def _as_call(dice: Dice) -> str:
    if dice.keep != "all":
        raise ValueError("To keep the best or worst die here, write max(d8, d8) or min(d8, d8).")
    return f"dice({dice.number}, {dice.sides})"


def _check(node: ast.expr, depth: int = 0) -> None:
    if depth > MAX_NESTING:
        raise ValueError(f"A formula may go {MAX_NESTING} steps deep.")
    parts: list[ast.expr]
    match node:
        case ast.Constant(int(value)) if value <= BOUND:
            parts = []
        case ast.Name(name) if name in NUMBERS:
            parts = []
        case ast.Name(name):
            # By its first letters too, so that “Wisdom” finds wis.
            near = difflib.get_close_matches(name.lower(), NUMBERS, 1, 0.75) or NUMBERS & {name.lower()[:3]}
            guess = "".join(f" Did you mean {one}?" for one in near)
            raise ValueError(f"A sum can't use “{name}”.{guess} For a stat with that id, write stat('{name.lower()}').")
        case ast.BinOp(_, ast.Div() | ast.FloorDiv()):
            raise ValueError("A sum can't divide. For half, rounded up, write half(level).")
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
    """The name under which a roll makes the answer to `toggled`, `tagged` or `picked` known."""
    return f"{function} {words}"


def evaluate(formula: Value, facts: Facts) -> int:
    return formula if isinstance(formula, int) else _compiled(formula)(facts)


@lru_cache(maxsize=1024)
def _compiled(formula: str) -> _Sum:
    """A formula as a function, so that its tree is read once however often it is worked out."""
    return _bounded(parse(formula))


def _bounded(node: ast.expr) -> _Sum:
    work = _sum(node)
    return lambda facts: max(-BOUND, min(BOUND, int(work(facts))))


def _sum(node: Any) -> _Sum:
    match node:
        case ast.Constant(int(value)):
            return lambda _: value
        case ast.Name(name):
            return lambda facts: facts.number(name)
        case ast.Call(ast.Name(name), [ast.Constant(str(words))]) if name in _OF_THE_ROLL:
            return lambda facts: facts.number(fact(name, words))
        case ast.Call(ast.Name(name), args) if name in _TAKE_NAMES:
            names = [str(ast.literal_eval(arg)) for arg in args]
            return lambda facts: facts.look_up(name, *names)
        case ast.Call(ast.Name(name), args):
            parts = [_bounded(arg) for arg in args]
            return lambda facts: _call(name, [part(facts) for part in parts], facts)
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            combine, first, second = _OPERATORS[type(op)], _bounded(left), _bounded(right)
            return lambda facts: combine(first(facts), second(facts))
        case ast.UnaryOp(unary, operand):
            change, only = _OPERATORS[type(unary)], _bounded(operand)
            return lambda facts: change(only(facts))
        case ast.BoolOp(joiner, values):
            holds, parts = all if isinstance(joiner, ast.And) else any, [_bounded(one) for one in values]
            return lambda facts: holds(part(facts) for part in parts)
    test, body, otherwise = _bounded(node.test), _bounded(node.body), _bounded(node.orelse)
    return lambda facts: (body if test(facts) else otherwise)(facts)


def _call(name: str, values: list[int], facts: Facts) -> int:
    if name == "half":
        return -(-values[0] // 2)
    if name == "dice":
        return facts.throw(max(0, min(values[0], MAX_DICE)), max(1, values[1]))
    return min(values) if name == "min" else max(values)


@lru_cache(maxsize=1024)
def mentions(formula: Value) -> tuple[tuple[str, ...], ...]:
    """Each number and look-up that a formula uses: ("level",), ("held", "grit"), ("dice",)."""
    return tuple(_mentioned(formula))


def _mentioned(formula: Value) -> Iterator[tuple[str, ...]]:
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
