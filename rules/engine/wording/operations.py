"""Operations in plain words. A new operation gets a case in `describe`, which mypy asks for."""

from collections.abc import Mapping, Sequence

from rules.engine import formula
from rules.engine.wording.formulas import Amount, FormulaWords
from rules.packs.schema import operations as ops
from rules.packs.schema.base import Event

EVENTS: Mapping[Event, str] = {
    "session_start": "a session starts",
    "session_end": "the session ends",
    "waking": "you wake from a long rest",
    "sunset": "the sun sets",
    "fight_end": "the fight ends",
    "taken": "you take this move",
    "hit": "a hit lands on you",
    "damaged": "a hit costs you HP",
    "full_hp": "your HP returns to its maximum",
    "emptied": "your hold runs out",
    "gained": "your hold goes up",
    "dealt": "you deal damage",
    "debility": "you mark a debility",
    "prepared": "you prepare spells",
    "doubles": "anyone rolls doubles",
}
_RESULTS = {"miss": "a miss", "weak": "a partial hit", "strong": "a strong hit", "great": "the best of hits"}
_FOR = {"ally": "for an ally", "anyone": "for you or an ally", "allies": "for each ally"}
# The words of the outcome or button that does one of these already say so.
_OBVIOUS = (ops.Lift, ops.Switch, ops.Forge, ops.Owe, ops.Grant, ops.Record, ops.Cast, ops.Happen)


def sums(operations: Sequence[ops.Operation], say: FormulaWords, joined_by: str = ", ") -> str:
    """What a list of operations counts up or down, to stand beside the words that it goes with."""
    return in_full([one for one in operations if not isinstance(one, _OBVIOUS)], say, joined_by)


def in_full(operations: Sequence[ops.Operation], say: FormulaWords, joined_by: str = ", ") -> str:
    said = []
    for operation in operations:
        if words := describe(operation, say):
            if who := _FOR.get(operation.to) if isinstance(operation, ops.Aimed) else "":
                words = f"{who}, {words}" if ", " in words else f"{words} {who}"
            condition = say.condition(operation.only_if)
            said.append(f"{words} if {condition}" if condition else words)
    return joined_by.join(said)


def describe(operation: ops.Operation, say: FormulaWords) -> str:
    written: formula.Value = getattr(operation, "amount", None) or 0
    amount = say.amount(written)
    match operation:
        case ops.Gain():
            pool = say.pool(operation.pool) + (" for the GM" if operation.gm else "")
            return f"{pool} becomes {amount}" if operation.mode == "replace" else amount.change_to(pool)
        case ops.Spend():
            return f"{'the GM spends' if operation.gm else 'spend'} {amount.of(say.pool(operation.pool))}"
        case ops.Heal():
            healed = "heal it all" if written == "max_hp" else f"heal {amount}"
            healed += ", and lose as much yourself" if operation.transfers else ""
            return f"{healed}, whatever the wound" if operation.wounds else healed
        case ops.Hit():
            return f"a hit of {amount.of(say.damage_word)}" if written else "pass the hit on"
        case ops.Hurt():
            return f"lose {amount.of('HP')}"
        case ops.Debility():
            if operation.asks_which:
                return f"{operation.do} a debility"
            return f"{operation.do} {'all debilities' if operation.all else 'that debility'}"
        case ops.Xp():
            return amount.change_to("XP")
        case ops.Bonus():
            return amount.change_to(operation.do)
        case ops.Deal():
            dealt = amount.of(say.damage_word) if written else f"deal {say.damage_word}"
            return dealt + (", ignoring armor" if operation.ignores_armor else "")
        case ops.Boost():
            return boost(amount, operation.times, operation.ignores_armor, operation.tags, say)
        case ops.Expend():
            return {
                "ammo": "no ammo left" if operation.all else "−1 ammo",
                "use": f"−1 {operation.tag or 'use'}",
                "dent": "−1 armor to one piece",
                "discard": "lose the gear",
            }[operation.do]
        case ops.Remind():
            line = say.fill(operation.text[:1].lower() + operation.text[1:]).rstrip(".")
            return line if operation.amount is None else f"{line}: {say.amount(operation.amount)}"
        case ops.Shift():
            if operation.becomes:
                return f"turn a roll into {_RESULTS[operation.becomes]}"
            steps = "a step" if abs(operation.steps) == 1 else f"{abs(operation.steps)} steps"
            return f"move a result {steps} {'up' if operation.steps > 0 else 'down'}"
        case ops.Open():
            return f"roll {say.move_name(operation.move)}"
        case ops.Adjust(what="harm") if amount.negative:
            share = {"-harm": "the", "-half(harm)": "half of the"}.get(str(written))
            return f"avoid {share} Harm" if share else f"avoid {amount.of('Harm')}"
        case ops.Adjust():
            return amount.change_to(operation.what.replace("-", " ").title())
        case ops.Lift():
            return f"end the bonuses and penalties from {say.move_name(operation.move or say.move.id)}"
        case ops.Switch():
            return f"turn “{say.state_name(operation.state)}” {'on' if operation.do == 'start' else 'off'}"
        case ops.Forge():
            return f"add {say.fill(operation.name)} to your gear"
        case ops.Owe():
            return f"tell the GM “{say.fill(operation.text)}”"
        case ops.Grant():
            verb = "gain" if operation.do == "grant" else "lose"
            return f"{verb} {say.move_name(operation.move)}{limit(operation.limit)}"
        case ops.Invoke():
            return "takes a use"
        case ops.Record():
            roster = say.rules.lists.get(operation.list)
            return f"{'move' if operation.out_of else 'add'} a line to {roster.name if roster else 'your talents'}"
        case ops.Cast():
            return "cast a spell" if operation.do == "cast" else "lose the spell"
        case ops.EndSpell():
            return "end an ongoing spell"
        case ops.Happen():
            return f"it is as if {EVENTS[operation.event]}"


def boost(amount: Amount, times: int, ignores_armor: bool, tags: Sequence[str], say: FormulaWords) -> str:
    multiple = {0: f"no {say.damage_word}", 1: ""}.get(times, f"{say.damage_word} × {times}")
    parts = (amount.change_to(say.damage_word), multiple, "ignores armor" if ignores_armor else "", *tags)
    return ", ".join(filter(None, parts))


def limit(words: str) -> str:
    return f" ({words.rstrip('.')})" if words else ""
