"""What a list of operations must be told before it can be done: who, which debility, which spell."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rules.common.refusal import invalid
from rules.engine.character.edits import CharacterEdit
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import OwnSpell, ordered
from rules.engine.rolls.results import Ask
from rules.packs.loading import pools_named_by
from rules.packs.schema import operations as ops
from rules.packs.schema.moves import Move
from rules.packs.schema.pack import Spell

NOBODY = "npc"
MAX_NUMBER = 999


def needs(operation: ops.Operation) -> list[str]:
    """The names of the questions that one operation depends on."""
    wanted = {
        "who": isinstance(operation, ops.Aimed) and operation.to in ("ally", "anyone"),
        "pool": isinstance(operation, ops.Gain | ops.Spend) and operation.pool == "any",
        operation.do: isinstance(operation, ops.Record | ops.Cast)
        or (isinstance(operation, ops.Adjust) and bool(operation.ask))
        or (isinstance(operation, ops.Debility) and not operation.all)
        or (isinstance(operation, ops.Expend) and operation.do != "ammo"),
    }
    return [name for name, needed in wanted.items() if needed]


def asks(
    edit: CharacterEdit[Any],
    key: str,
    operations: Sequence[ops.Operation],
    move: Move,
    given: Mapping[str, str],
    number: str = "",
) -> dict[str, Ask]:
    """Each question, with its answer filled in where it was given or only one is possible."""
    found: dict[str, Ask] = {}
    if number:
        found["number"] = Ask(name=f"{key}~number", label=number, kind="number")
    for operation in operations:
        for what in needs(operation):
            if what not in found:
                # A roll has one spell, and one ally, however many of its steps speak of them.
                shared = what == "cast" or (what == "who" and bool(move.roll and move.roll.roller == "ally"))
                label, options = _question(edit, what, operation, move)
                kind = "text" if what in ("record", "adjust") else "select"
                found[what] = Ask(name=what if shared else f"{key}~{what}", label=label, kind=kind, options=options)
    for ask in found.values():
        ask.answer = _checked(ask, given.get(ask.name, "").strip())
    return found


def _checked(ask: Ask, answer: str) -> str:
    if ask.kind == "select":
        values = [value for value, _ in ask.options]
        return answer if answer in values else values[0] if len(values) == 1 else ""
    if ask.kind == "number" and answer and not (answer.isdecimal() and len(answer) <= len(str(MAX_NUMBER))):
        raise invalid(f"Use a whole number from 0 to {MAX_NUMBER}.", f"answers.{ask.name}")
    return answer


def _question(
    edit: CharacterEdit[Any], what: str, operation: ops.Operation, move: Move
) -> tuple[str, list[tuple[str, str]]]:
    sheet: Sheet = edit.sheet
    if what == "who":
        me = [(edit.id, edit.name)] if getattr(operation, "to", "") == "anyone" else []
        return "Who?", [*me, *((ally.id, ally.name) for ally in edit.allies), (NOBODY, "An NPC")]
    if what == "pool":
        # A move can run on hold that another move, not on the sheet, defines.
        spent = [sheet.counter(pool) for held in sheet.moves.values() for pool in pools_named_by(held.move)]
        hold = {one.id: f"{one.name} ({one.value})" for one in (*sheet.counters, *spent) if one.kind == "hold"}
        return "Which hold?", list(hold.items())
    if isinstance(operation, ops.Debility):
        possible = [
            name for name, marked in sheet.debilities.items() if operation.to != "self" or marked == (what == "clear")
        ]
        return "Which debility?", [(name, name.title()) for name in possible] or [("none", f"None to {what}")]
    if isinstance(operation, ops.Cast):
        found = castable(sheet, operation, move)
        return "Which spell?", [(key, f"{name} (level {found[key].level})") for key, name in spell_names(found).items()]
    if isinstance(operation, ops.Adjust):
        return operation.ask, []
    if isinstance(operation, ops.Record):
        roster = sheet.rules.lists.get(operation.list)
        return (roster.hint or roster.name) if roster else "The talent", []
    gear = [(key, gear.name) for key, gear in sheet.gear if gear.uses or what == "discard"]
    return "Which gear?", [*gear, (NOBODY, "Something else")]


def spells(sheet: Sheet, lists: Sequence[str], max_level: int) -> dict[str, Spell | OwnSpell]:
    """The spells on these lists that a player may have, and the ones written in."""
    listed = {s.id: s for s in sheet.rules.spells.values() if s.list in lists and not s.animates_dead}
    found: dict[str, Spell | OwnSpell] = {**listed, **dict(ordered(sheet.state.own_spells))}
    return {key: spell for key, spell in found.items() if spell.level <= max_level}


def spell_names(found: Mapping[str, Spell | OwnSpell]) -> dict[str, str]:
    """Each spell's name, with its list where two share a name."""
    times = Counter(spell.name for spell in found.values())
    return {
        key: f"{s.name}, {s.list if isinstance(s, Spell) else 'written in'}" if times[s.name] > 1 else s.name
        for key, s in found.items()
    }


def castable(sheet: Sheet, operation: ops.Cast, move: Move) -> dict[str, Spell | OwnSpell]:
    if not operation.chosen:
        return spells(sheet, operation.lists, sheet.value(operation.max_level, move))
    return {key: spell_named(sheet, key) for key in sheet.chosen(move, operation.chosen)}


def spell_named(sheet: Sheet, key: str) -> Spell | OwnSpell:
    return sheet.rules.spells.get(key) or sheet.state.own_spells.get(key) or OwnSpell(name=key)
