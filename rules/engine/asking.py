"""What a list of deeds must be told before it can be done: who, which debility, which spell."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.engine.packs import pools_named_by
from rules.engine.play import Play
from rules.engine.refusal import invalid
from rules.engine.results import Ask
from rules.engine.schema import deeds as d
from rules.engine.schema.moves import Move
from rules.engine.schema.pack import Spell
from rules.engine.sheet import Sheet
from rules.engine.state import OwnSpell, ordered

NOBODY = "npc"
MAX_NUMBER = 999


def needs(deed: d.Deed) -> list[str]:
    """The names of the questions that one deed depends on."""
    wanted = {
        "who": isinstance(deed, d.Aimed) and deed.to in ("ally", "anyone"),
        "pool": isinstance(deed, d.Gain | d.Spend) and deed.pool == "any",
        deed.do: isinstance(deed, d.Record | d.Cast)
        or (isinstance(deed, d.Adjust) and bool(deed.ask))
        or (isinstance(deed, d.Debility) and not deed.all)
        or (isinstance(deed, d.Expend) and deed.do != "ammo"),
    }
    return [name for name, needed in wanted.items() if needed]


def asks(
    play: Play[Any], key: str, deeds: Sequence[d.Deed], move: Move, given: Mapping[str, str], number: str = ""
) -> dict[str, Ask]:
    """Each question, with its answer filled in where it was given or only one is possible."""
    found: dict[str, Ask] = {}
    if number:
        found["number"] = Ask(name=f"{key}~number", label=number, kind="number")
    for deed in deeds:
        for what in needs(deed):
            if what not in found:
                # A roll has one spell, and one ally, however many of its steps speak of them.
                shared = what == "cast" or (what == "who" and bool(move.roll and move.roll.roller == "ally"))
                label, options = _question(play, what, deed, move)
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


def _question(play: Play[Any], what: str, deed: d.Deed, move: Move) -> tuple[str, list[tuple[str, str]]]:
    sheet: Sheet = play.sheet
    if what == "who":
        me = [(play.id, play.name)] if getattr(deed, "to", "") == "anyone" else []
        return "Who?", [*me, *((ally.id, ally.name) for ally in play.allies), (NOBODY, "An NPC")]
    if what == "pool":
        # A move can run on hold that another move, not on the sheet, defines.
        spent = [sheet.counter(pool) for held in sheet.moves.values() for pool in pools_named_by(held.move)]
        hold = {one.id: f"{one.name} ({one.value})" for one in (*sheet.counters, *spent) if one.kind == "hold"}
        return "Which hold?", list(hold.items())
    if isinstance(deed, d.Debility):
        possible = [
            name for name, marked in sheet.debilities.items() if deed.to != "self" or marked == (what == "clear")
        ]
        return "Which debility?", [(name, name.title()) for name in possible] or [("none", f"None to {what}")]
    if isinstance(deed, d.Cast):
        return "Which spell?", [(key, f"{s.name} (level {s.level})") for key, s in castable(sheet, deed, move).items()]
    if isinstance(deed, d.Adjust):
        return deed.ask, []
    if isinstance(deed, d.Record):
        roster = sheet.rules.lists.get(deed.list)
        return (roster.hint or roster.name) if roster else "The talent", []
    gear = [(key, gear.name) for key, gear in sheet.gear if gear.uses or what == "discard"]
    return "Which gear?", [*gear, (NOBODY, "Something else")]


def spells(sheet: Sheet, lists: Sequence[str], max_level: int) -> dict[str, Spell | OwnSpell]:
    """Those on these lists that a player may have, and the ones written in."""
    listed = {s.id: s for s in sheet.rules.spells.values() if s.list in lists and not s.animates_dead}
    found: dict[str, Spell | OwnSpell] = {**listed, **dict(ordered(sheet.state.own_spells))}
    return {key: spell for key, spell in found.items() if spell.level <= max_level}


def castable(sheet: Sheet, deed: d.Cast, move: Move) -> dict[str, Spell | OwnSpell]:
    if not deed.chosen:
        return spells(sheet, deed.lists, sheet.value(deed.max_level, move))
    return {key: spell_named(sheet, key) for key in sheet.chosen(move, deed.chosen)}


def spell_named(sheet: Sheet, key: str) -> Spell | OwnSpell:
    return sheet.rules.spells.get(key) or sheet.state.own_spells.get(key) or OwnSpell(name=key)
