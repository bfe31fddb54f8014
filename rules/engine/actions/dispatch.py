"""Running an action, and the events that follow from how it left the sheets."""

from typing import Any

from rules.common.refusal import not_the_gm
from rules.engine.character.edits import CharacterEdit, PartyEdit, SheetAction
from rules.engine.character.sheet import Sheet
from rules.engine.character.tallies import only_tallies_differ
from rules.engine.operations.run import MAX_DEPTH, happen


def apply(edit: CharacterEdit[Any], action: SheetAction) -> None:
    if action.gm_only and not edit.party.as_gm:
        raise not_the_gm()
    action.apply(edit)
    # Even when nothing changed, the entry names the move.
    edit.report.private |= getattr(action, "move", None) in edit.rules.private


def finish(party: PartyEdit) -> None:
    """Settles every sheet and sets off the events that follow. Call it once a change is whole, before storing it."""
    for edit in list(party.edits.values()):
        before = edit.as_stored
        for _ in range(MAX_DEPTH):
            edit.state.settle()
            if edit.state == before.state or _is_uneventful(before, edit):
                break
            now = party.game.sheet(party.game.load(edit.state.model_dump()), party.rules, party.settings)
            _react(edit, before, now)
            before = now
        edit.state.settle()
        edit.refresh()


def _is_uneventful(before: Sheet, edit: CharacterEdit[Any]) -> bool:
    """Whether only tallies have moved, and HP hasn't reached its top. That is most taps, and they set nothing off."""
    return only_tallies_differ(before, edit.state) and not (edit.refresh().unhurt and not before.unhurt)


def _react(edit: CharacterEdit[Any], before: Sheet, now: Sheet) -> None:
    edit.refresh()
    moves = {} if only_tallies_differ(before, now.state) else now.moves
    new = [held.move for move_id, held in moves.items() if move_id not in before.moves]
    # Every pool is filled before any hook runs: one move's hook may add to another's pool.
    for move in new:
        for pool in move.pools:
            asked = edit.party.starts if pool.asks_start else {}
            if start := asked.get((edit.id, pool.id), now.value(pool.start, move)):
                edit.state.pools.setdefault(pool.id, start)
    for move in new:
        happen(edit, "taken", about=move.id)
    if now.unhurt and not before.unhurt:
        happen(edit, "full_hp")
    for pool_id in before.state.pools.keys() - now.state.pools.keys():
        happen(edit, "emptied", about=pool_id)
    for pool_id, held in now.state.pools.items():
        if held > before.state.pools.get(pool_id, 0):
            happen(edit, "gained", about=pool_id)
