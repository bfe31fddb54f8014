"""Moves and spells that work only so often, such as the one in a major scar.

Each use comes out of a pool. Calling on such a move wakes its lasting effects until the fight ends, and covers its roll
and each of its buttons once. With no use left it still works, and the GM is told.
"""

from typing import Any

from rules.engine.character import pools
from rules.engine.character.edits import CharacterEdit
from rules.packs.schema.base import Event
from rules.packs.schema.moves import Move

_ENDS_A_CALL = ("fight_end", "waking", "session_end")


def spend_use(edit: CharacterEdit[Any], pool_id: str, key: str, name: str) -> None:
    """Takes one use for the move or spell with this key and name."""
    if edit.sheet.uses_left(pool_id, key):
        pools.spend(edit, pool_id, 1)
        used = f"{pool_id}:{key}"
        edit.state.uses_spent[used] = edit.state.uses_spent.get(used, 0) + 1
    else:
        edit.say(f"{name} had no use left, and the GM is told")
        edit.owe("ruling", f"{name} was used with no use left. Say what it costs, or undo it")


def call_on(edit: CharacterEdit[Any], pool_id: str, move_id: str | None = None) -> None:
    """Spends a use: the named move's, or else the first that draws on this pool and has one left."""
    moves = [
        held.move for held in edit.sheet.moves.values() if held.pool == pool_id and move_id in (None, held.move.id)
    ]
    move = max(moves, key=lambda one: bool(edit.sheet.uses_left(pool_id, one.id)), default=None)
    if move is None:
        spend_use(edit, pool_id, "", edit.sheet.counter(pool_id).name)
    else:
        edit.say(f"called on {move.name}")
        spend_use(edit, pool_id, move.id, move.name)
        edit.state.called[move.id] = []
    edit.refresh()


def count_use(edit: CharacterEdit[Any], move: Move, part: str = "") -> None:
    """Pays for a part of a move, its roll or a button, unless the present call covers it. Any call covers no `part`."""
    held = edit.sheet.moves.get(move.id)
    if held and held.pool:
        if not edit.sheet.call_covers(move, part):
            call_on(edit, held.pool, move.id)
        if part:
            edit.state.called[move.id] = [*edit.state.called[move.id], part]


def lapse(edit: CharacterEdit[Any], event: Event) -> None:
    state = edit.state
    if event in _ENDS_A_CALL:
        state.called = {}
    refilled = {pool_id for pool_id, (pool, _) in edit.rules.pools.items() if state.uses_spent and pool.resets == event}
    state.uses_spent = {key: n for key, n in state.uses_spent.items() if key.partition(":")[0] not in refilled}
