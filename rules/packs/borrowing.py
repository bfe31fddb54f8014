"""One game's rules, refitted for another that borrows them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rules.packs.schema.mechanics import Borrowing
from rules.packs.schema.moves import Move
from rules.packs.schema.pack import Pack

_ID = re.compile(r"[a-z0-9-]+(?:/[a-z0-9-]+)+")


def borrowed(terms: Borrowing, lender: Pack, own: Pack) -> Pack:
    """The rules that `own` takes from `lender`, pointing at its own moves wherever it has replaced one."""
    spells = [spell for spell in lender.spells if spell.list in terms.spells]
    ids = {old: stand_in.use for old, stand_in in terms.instead.items()}
    ids |= {spell.id: f"{own.game}/{spell.id.partition('/')[2]}" for spell in spells}
    names = {move.id: move.name for move in (*lender.moves, *own.moves)}
    moves = [move for move in lender.moves if move.path in terms.paths or move.id in terms.moves]
    paths = [path for path in lender.paths if path.id in terms.paths]
    offered = {"kind": "borrowed", "heading": terms.heading, "playbook": None}
    return Pack.model_validate(
        {
            "game": own.game,
            "paths": [path.as_data() | ({} if path.kind == "extra" else offered) for path in paths],
            "moves": [_renamed(_refitted(move, terms, names), ids) for move in moves],
            "spells": [_renamed(spell.as_data() | terms.changes.get(spell.id, {}), ids) for spell in spells],
        }
    )


def _refitted(move: Move, terms: Borrowing, names: Mapping[str, str]) -> dict[str, Any]:
    data = move.as_data()
    if move.id in terms.moves:
        data |= {"in_path": terms.moves[move.id], "kind": "story"}
    for effect in data.get("effects", ()):
        stand_ins = [terms.instead.get(one) for one in effect.get("moves", ())]
        if len(stand_ins) == 1 and stand_ins[0] and stand_ins[0].when and effect["effect"] == "rider":
            effect.setdefault("when", stand_ins[0].when)
    data |= terms.changes.get(move.id, {})
    if said := " ".join(_what_is_used(move, terms, names)):
        gaps = {"summary": " ", "text": "\n\n"}
        data |= {field: f"{data[field]}{gap}*{said}*" for field, gap in gaps.items() if field in data}
    return data


def _what_is_used(move: Move, terms: Borrowing, names: Mapping[str, str]) -> Iterator[str]:
    """A sentence for each replaced move that this one's words name."""
    for old, stand_in in terms.instead.items():
        was, now = names[old], names[stand_in.use]
        if was in f"{move.summary} {move.text}":
            yield stand_in.says or (f"Use this game's {now}." if was == now else f"For {was}, use {now}.")


def _renamed(part: Any, ids: Mapping[str, str]) -> Any:
    """The same data with other ids, in formulas too."""
    if isinstance(part, dict):
        return {key: _renamed(value, ids) for key, value in part.items()}
    if isinstance(part, list):
        return [_renamed(value, ids) for value in part]
    return _ID.sub(lambda found: ids.get(found[0], found[0]), part) if isinstance(part, str) else part
