"""What single operations do to a sheet: its bonuses, its lists, its moves, and hits that land on it."""

from typing import Any

from rules.common.words import signed
from rules.engine.character.edits import CharacterEdit
from rules.engine.character.state import Boon, ListLine, Taken, add
from rules.engine.operations import questions
from rules.packs.schema import operations as ops
from rules.packs.schema.moves import Move


def pool_for_gift(receiver: CharacterEdit[Any], pool_id: str) -> str:
    """The pool that hold from someone else goes into."""
    pool, move = receiver.rules.pools.get(pool_id, (None, None))
    return pool.gift if pool and pool.gift and move and move.id in receiver.sheet.moves else pool_id


def give_bonus(edit: CharacterEdit[Any], boon: Boon, *, stacks: bool) -> None:
    same = (one for one in edit.state.boons.values() if _terms_of(one) == _terms_of(boon))
    if not stacks and (had := next(same, None)):
        had.amount, had.castings = boon.amount, [*had.castings, *boon.castings]
        edit.say(f"has that {signed(boon.amount)} {boon.kind} already")
    else:
        add(edit.state.boons, boon)
        edit.say(f"{signed(boon.amount)} {boon.kind}")


def _terms_of(boon: Boon) -> dict[str, Any]:
    return boon.model_dump(exclude={"order", "amount", "castings"})


def end_spell_bonuses(caster: CharacterEdit[Any], casting: str) -> None:
    """Ends the bonuses that only this casting of a spell kept up, on whichever sheet they are."""
    for edit in caster.party.members:
        for key, boon in edit.sheet.boons:
            if boon.castings == [casting]:
                del edit.state.boons[key]
                edit.say(f"{signed(boon.amount)} {boon.kind} ends")
            elif casting in boon.castings:
                boon.castings = [one for one in boon.castings if one != casting]


def record(edit: CharacterEdit[Any], operation: ops.Record, text: str, move: Move) -> None:
    moved = [key for key, line in edit.sheet.lines(operation.out_of or "") if line.text.casefold() == text.casefold()]
    replaced = [key for key, line in edit.sheet.lines(operation.list) if operation.replace and line.source == move.id]
    for key in {*moved[:1], *replaced}:
        del edit.state.lines[key]
    add(edit.state.lines, ListLine(list=operation.list, text=text, source=move.id))
    edit.say(f"noted “{text}”")


def land_hit(edit: CharacterEdit[Any], operation: ops.Hit, amount: int) -> None:
    """Lands a hit as the game's own action does, within the report of whatever sent it."""
    party, report = edit.party, edit.report
    if party.passing_hit:
        edit.owe("ruling", f"A hit of {amount} was passed on a second time. Say where it lands")
        return
    heading, lines = (report.text, report.kind, report.quiet), len(report.said)
    party.passing_hit = True
    party.game.hit(min(amount, questions.MAX_NUMBER), operation.piercing, operation.ignores_armor).apply(edit)
    party.passing_hit = False
    taken = report.text
    report.text, report.kind, report.quiet = heading
    if len(report.said) == lines:
        edit.say(taken)


def grant(edit: CharacterEdit[Any], move: Move, limit: str = "") -> None:
    if move.id not in edit.sheet.moves:
        edit.state.lost.pop(move.id, None)
        add(edit.state.moves, Taken(level=edit.state.level, free=True, limit=limit), move.id)
        edit.say(f"gained {move.name}")


def lose(edit: CharacterEdit[Any], move: Move) -> None:
    """Trades a move in: there is a pick to spend in its place, however it came."""
    if held := edit.sheet.moves.get(move.id):
        if held.paid:
            del edit.state.moves[move.id]
        else:
            edit.state.lost[move.id] = edit.state.traded[move.id] = True
            edit.state.spare_picks += 1
        edit.say(f"gave up {move.name}")


def take_back(edit: CharacterEdit[Any], move: Move) -> None:
    """Takes a move from someone else. Only a gift can be taken, and it leaves no pick behind."""
    if (taken := edit.state.moves.get(move.id)) and taken.free:
        del edit.state.moves[move.id]
        edit.say(f"lost {move.name}")
