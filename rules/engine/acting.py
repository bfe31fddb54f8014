"""Running an action, and the events that follow from how it left the sheets."""

from typing import Any

from rules.engine.doing import MAX_DEPTH, happen
from rules.engine.play import Play, SheetAction, Table
from rules.engine.refusal import not_the_gm
from rules.engine.sheet import Sheet
from rules.engine.tallies import only_tallies_differ


def apply(play: Play[Any], action: SheetAction) -> None:
    if action.gm_only and not play.table.as_gm:
        raise not_the_gm()
    action.apply(play)
    # Even when nothing changed, the entry names the move.
    play.report.private |= getattr(action, "move", None) in play.rules.private


def finish(table: Table) -> None:
    """Call it once a change is whole, before its sheets are stored."""
    for play in list(table.plays.values()):
        before = play.as_stored
        for _ in range(MAX_DEPTH):
            play.state.settle()
            if play.state == before.state:
                break
            now = table.game.sheet(table.game.load(play.state.model_dump()), table.rules, table.settings)
            _react(play, before, now)
            before = now
        play.state.settle()
        play.refresh()


def _react(play: Play[Any], before: Sheet, now: Sheet) -> None:
    play.refresh()
    moves = {} if only_tallies_differ(before, now.state) else now.moves
    new = [held.move for move_id, held in moves.items() if move_id not in before.moves]
    # Every pool is filled before any hook runs: one move's hook may add to another's pool.
    for move in new:
        for pool in move.pools:
            asked = play.table.starts if pool.asks_start else {}
            if start := asked.get((play.id, pool.id), now.value(pool.start, move)):
                play.state.pools.setdefault(pool.id, start)
    for move in new:
        happen(play, "taken", about=move.id)
    if now.unhurt and not before.unhurt:
        happen(play, "full_hp")
    for pool_id in before.state.pools.keys() - now.state.pools.keys():
        happen(play, "emptied", about=pool_id)
