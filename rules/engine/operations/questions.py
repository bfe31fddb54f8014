"""What a list of operations must be told before it can be done: who, which debility, which spell."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.common.refusal import invalid
from rules.engine.character import spells
from rules.engine.character.edits import CharacterEdit
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import Gear, ordered
from rules.engine.rolls.results import Ask
from rules.packs.loading import pools_named_by
from rules.packs.schema import operations as ops
from rules.packs.schema.base import Data
from rules.packs.schema.moves import Move

NOBODY = "npc"
NO_DEBILITY = "none"
MAX_NUMBER = 999


def needs(operation: ops.Operation) -> list[str]:
    """The names of the questions that one operation depends on."""
    wanted = {
        "who": isinstance(operation, ops.Aimed) and operation.to in ("ally", "anyone"),
        "pool": isinstance(operation, ops.Gain | ops.Spend) and operation.pool == "any",
        "cast": isinstance(operation, ops.Cast),
        "weapon": isinstance(operation, ops.Deal) and operation.outright,
        "own": isinstance(operation, ops.Record | ops.EndSpell)
        or (isinstance(operation, ops.Adjust) and bool(operation.ask))
        or (isinstance(operation, ops.Debility) and operation.asks_which)
        or (isinstance(operation, ops.Expend) and operation.do != "ammo"),
    }
    return [operation.do if name == "own" else name for name, needed in wanted.items() if needed]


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
        found["number"] = Ask(name="number", label=number, kind="number")
    for operation in operations:
        for what in needs(operation):
            if what not in found:
                found[what] = _question(edit, what, operation, move)
    for what, ask in found.items():
        # A roll has one spell, and one ally, however many of its steps speak of them.
        shared = what == "cast" or (what == "who" and bool(move.roll and move.roll.roller == "ally"))
        ask.name = what if shared else f"{key}~{what}"
        _answer(ask, given.get(ask.name, "").strip(), write_in=what == "record")
    if "cast" in found and _may_need_target(edit.sheet, found["cast"]):
        label = "Who does the spell heal or help?"
        found["target"] = Ask(name="target", label=label, options=_people(edit, with_self=True), optional=True)
        _answer(found["target"], given.get("target", "").strip())
    return {what: ask for what, ask in found.items() if ask.options or not ask.optional}


def _answer(ask: Ask, answer: str, *, write_in: bool = False) -> None:
    """Fills in the answer. One that isn't among the options leaves the default, unless it may be written in."""
    if ask.kind == "number" and answer and not (answer.isdecimal() and len(answer) <= len(str(MAX_NUMBER))):
        raise invalid(f"Use a whole number from 0 to {MAX_NUMBER}.", f"answers.{ask.name}")
    values = [value for value, _ in ask.options]
    if ask.kind != "select" or answer in values:
        ask.answer = answer
    elif answer and write_in:
        ask.answer, ask.options = answer, [*ask.options, (answer, answer)]
    elif len(values) == 1 and not ask.optional:
        ask.answer = values[0]


def _people(edit: CharacterEdit[Any], *, with_self: bool) -> list[tuple[str, str]]:
    me = [(edit.id, edit.name)] if with_self else []
    return [*me, *((ally.id, ally.name) for ally in edit.allies), (NOBODY, "An NPC")]


def _question(edit: CharacterEdit[Any], what: str, operation: ops.Operation, move: Move) -> Ask:
    sheet: Sheet = edit.sheet
    if what == "who":
        assert isinstance(operation, ops.Aimed)
        with_self = operation.to == "anyone"
        label = "Whose roll?" if isinstance(operation, ops.Shift) else "Who?"
        ask = Ask(name=what, label=label, options=_people(edit, with_self=with_self), optional=operation.optional)
        ask.answer = edit.id if with_self and operation.optional else ""
        return ask
    if what == "pool":
        # A move can run on hold that another move, not on the sheet, defines.
        spent = [sheet.counter(pool) for held in sheet.moves.values() for pool in pools_named_by(held.move)]
        hold = {one.id: f"{one.name} ({one.value})" for one in (*sheet.counters, *spent) if one.kind == "hold"}
        return Ask(name=what, label="Which hold?", options=list(hold.items()))
    match operation:
        case ops.Debility():
            fitting = (name for name, marked in sheet.debilities.items() if marked == (what == "clear"))
            options = [(name, name.title()) for name in (fitting if operation.to == "self" else sheet.debilities)]
            return Ask(name=what, label="Which debility?", options=options or [(NO_DEBILITY, f"None to {what}")])
        case ops.Cast():
            found = castable(sheet, operation, move)
            options = [(key, f"{name} (level {found[key].level})") for key, name in spells.names(found).items()]
            label = "Which spell, if any?" if operation.optional else "Which spell?"
            return Ask(name=what, label=label, options=options, optional=operation.optional)
        case ops.EndSpell():
            options = [(key, f"{spell.name} (level {spell.level})") for key, spell in ordered(sheet.state.casting)]
            return Ask(name=what, label="Which spell ends?", options=options)
        case ops.Deal():
            weapons = sheet.weapons(move.roll.attack if move.roll else None)
            options = [*((key, gear.name) for key, gear in weapons.items()), (NOBODY, "No weapon")]
            return Ask(name=what, label="With what?", options=options, answer=options[0][0])
        case ops.Expend(do="dent"):
            worn = [(key, gear.name) for key, gear in sheet.gear if gear.carried and gear.armor + gear.armor_bonus]
            return Ask(name=what, label="Which piece?", options=worn)
        case ops.Expend(do="use") if operation.tag:
            options = [(key, gear.name) for key, gear in gear_tagged(sheet, operation.tag)] or [(NOBODY, "None left")]
            return Ask(name=what, label=f"Which {operation.tag}?", options=options, answer=options[0][0])
        case ops.Adjust():
            return Ask(name=what, label=operation.ask, kind="text")
        case ops.Record():
            if lines := [line.text for _, line in sheet.lines(operation.out_of or "")]:
                return Ask(name=what, label="Which one?", options=[(text, text) for text in dict.fromkeys(lines)])
            if empty := sheet.rules.lists.get(operation.out_of or ""):
                label = f"Nothing is written under {empty.name}. If you had one that you never wrote down, what was it?"
                return Ask(name=what, label=label, kind="text")
            roster = sheet.rules.lists.get(operation.list)
            return Ask(name=what, label=(roster.hint or roster.name) if roster else "The talent", kind="text")
    # An item's move uses up that item, and no other.
    if own := gear_behind(sheet, move):
        options = [(key, gear.name) for key, gear in own]
        return Ask(name=what, label="Which gear?", options=options, answer=options[0][0])
    options = [(key, gear.name) for key, gear in sheet.gear if gear.uses or what == "discard"]
    return Ask(name=what, label="Which gear?", options=[*options, (NOBODY, "Something else")])


def gear_behind(sheet: Sheet, move: Move) -> list[tuple[str, Gear]]:
    """The gear that brings this move, without the spent ones if any has a use left."""
    own = [(key, gear) for key, gear in sheet.gear if gear.move == move.id and gear.carried]
    return [(key, gear) for key, gear in own if gear.uses] or own


def gear_tagged(sheet: Sheet, tag: str) -> list[tuple[str, Gear]]:
    """The gear with this tag that has a use left."""
    return [(key, gear) for key, gear in sheet.gear if tag in gear.tags and gear.uses and gear.carried]


def _may_need_target(sheet: Sheet, cast: Ask) -> bool:
    keys = [cast.answer] if cast.answer else [key for key, _ in cast.options]
    known = (sheet.rules.spells[key] for key in keys if key in sheet.rules.spells)
    return any(spell.heals or any("who" in needs(operation) for operation in spell.do) for spell in known)


def casts(part: Data) -> bool:
    """Whether a move, or a part of one, casts a spell."""
    return isinstance(part, ops.Cast) or any(casts(child) for child in part.children())


def castable(sheet: Sheet, operation: ops.Cast, move: Move) -> spells.Spells:
    if operation.prepared:
        return {key: spells.named(sheet, key) for key in spells.prepared(sheet, operation.prepared)}
    if operation.chosen:
        return {key: spells.named(sheet, key) for key in sheet.chosen(move, operation.chosen)}
    return spells.listed(sheet, operation.lists, sheet.value(operation.max_level, move))
