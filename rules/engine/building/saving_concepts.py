"""A concept made from a character: the character as it would begin, without its secrets."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from rules.engine.building import kit
from rules.engine.character.edits import SheetRules
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import Gear, Taken, ordered
from rules.packs.schema.base import Item
from rules.packs.schema.moves import Move


@dataclass(frozen=True)
class Draft:
    fields: dict[str, Any]  # of a concept
    left_out: list[str]


def draft_of(game: SheetRules, sheet: Sheet) -> Draft:
    state, rules = sheet.state, sheet.rules
    start = game.public(state, rules).model_copy(deep=True, update={"level": 1})
    start.moves = {key: start.moves[key] for key in sheet.first_moves if key in start.moves}
    young = game.sheet(start, rules, {})
    chosen = [rules.moves[key] for key, _ in ordered(start.moves) if key in young.moves]
    unasked = [move for move in young.all_moves if move not in chosen and _choices(young, move)]
    rosters = {roster.id for move in young.all_moves for roster in move.lists}
    fields = {
        "playbook": state.playbook,
        "moves": [_move(young, move) for move in (*chosen, *unasked)],
        "gear": _gear(young),
        "details": state.details,
        "lists": {key: lines for key in sorted(rosters) if (lines := [line.text for _, line in young.lines(key)])},
        **game.concept_fields(sheet),
    }
    return Draft(fields, [held.move.name for key, held in sheet.moves.items() if key not in young.moves])


def _move(sheet: Sheet, move: Move) -> dict[str, Any]:
    taken = sheet.state.moves.get(move.id, Taken())
    return {"id": move.id, "choices": _choices(sheet, move), "free": taken.free, "approved": taken.approved}


def _choices(sheet: Sheet, move: Move) -> dict[str, list[str]]:
    asked = ((choice, sheet.chosen(move, choice.id)[:count]) for choice, count in sheet.choices(move))
    return {choice.id: answers for choice, answers in asked if answers}


def _gear(sheet: Sheet) -> list[str | dict[str, Any]]:
    """The bundles that were chosen, then whatever came neither with them nor with the playbook."""
    playbook = sheet.playbook
    bundles = [one for one in playbook.bundles.values() if one.id in sheet.state.kit] if playbook else []
    issued = Counter(item.id for item in (playbook.fixed_gear if playbook else ()))
    issued.update(item.id for bundle in bundles for item in kit.items_in(bundle, sheet.rules))
    found: list[str | dict[str, Any]] = [bundle.id for bundle in bundles]
    for place, (_, gear) in enumerate(sheet.gear):
        issued[gear.source] -= 1
        if issued[gear.source] < 0:
            found.append(_item(sheet, gear, place))
    return found


def _item(sheet: Sheet, gear: Gear, place: int) -> str | dict[str, Any]:
    """The id of the item that it was made from, or all of it if it was written in or rewritten."""
    known = {**sheet.rules.gear, **{item.id: item for item in (sheet.playbook.gear if sheet.playbook else ())}}
    item = {
        **gear.model_dump(include=set(Item.model_fields)),
        "id": gear.source or f"item-{place + 1}",
        "ammo": gear.max_ammo,
        "uses": gear.max_uses,
    }
    return gear.source if gear.source in known and known[gear.source].model_dump() == item else item
