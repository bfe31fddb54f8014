"""Taking a roll's consequences back, and working them out again from the same dice."""

from typing import Any

from campaigns.changes.perform import Change
from campaigns.models import Entry, Seat
from characters.models import Character
from characters.queries import member
from characters.sheet.transaction import SheetTransaction
from rules.common.refusal import Refusal
from rules.engine.character.edits import CharacterEdit
from rules.engine.rolls.resolve import Memory, Roll
from rules.games import GAMES


def reopen(change: Change, entry: Entry) -> tuple[SheetTransaction, str]:
    """Takes the roll's consequences back. The caller checks who may act for its character."""
    if "memory" not in entry.data or entry.subject_id is None:
        raise Refusal("That isn't a roll that can be changed.")
    spent = _spent(change, Memory.model_validate(entry.data["memory"]))
    change.reopen(entry, anyone=True)
    if spent:
        raise Refusal(f"Some of the {spent} from this roll has been spent. Undo that first to change the roll.")
    return SheetTransaction(change), entry.subject_id


def _spent(change: Change, memory: Memory) -> str:
    """The name of hold that the roll gave and that has gone down since."""
    game, holders = GAMES[change.campaign.game], {one.character for one in memory.gained}
    states = {row.id: game.load(row.state) for row in Character.objects.filter(pk__in=holders)}
    return next((x.name for x in memory.gained if x.character in states and x.is_spent(states[x.character])), "")


def settle(sheets: SheetTransaction, entry: Entry, edit: CharacterEdit[Any], roll: Roll, memory: Memory) -> None:
    roll.model_copy(update={"move": entry.data["tray"]["move"]}).resolve(edit, memory)
    _check_affordable(sheets)
    sheets.store()
    sheets.rewrite(entry, edit)
    if entry.seat_id != sheets.change.seat.id:
        sheets.change.entry.kind, sheets.change.entry.detail = "amendment", "You changed this roll."


def _check_affordable(sheets: SheetTransaction) -> None:
    """The roll is worked out from the hold that there was, and some of that may have gone on other things since."""
    for later in sheets.change.set_aside:
        edit, pool = sheets.party.edits.get(later.id), later.path[-1]
        if edit and later.path[:-1] == ["state", "pools"] and edit.state.pools.get(pool, 0) + (later.by or 0) < 0:
            counter = edit.as_stored.counter(pool)
            if counter.kind != "wounds":
                raise Refusal(f"The {counter.name} for that has been spent since. Undo that first to change the roll.")


def stored_roll(seat: Seat, entry: Entry) -> Roll:
    """What the roller last decided about a roll."""
    roll = GAMES[seat.campaign.game].actions["roll"].model_validate(entry.data["choices"])
    assert isinstance(roll, Roll)
    roll.move = entry.data["tray"]["move"]
    return roll


def settle_for_roller(sheets: SheetTransaction, entry: Entry, roll: Roll, memory: Memory) -> None:
    """Settles a roll that someone has changed who may not act for its character."""
    settle(sheets, entry, sheets.add(member(sheets.change.seat, str(entry.subject_id))), roll, memory)
