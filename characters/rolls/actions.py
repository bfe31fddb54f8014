"""Changing a roll after the dice have fallen."""

from typing import Any, Literal

from campaigns.changes import receipts
from campaigns.changes.perform import Action, Change
from campaigns.models import Entry, Receipt, Seat
from characters.models import Character
from characters.queries import active, member
from characters.sheet.actions import OnSheet
from characters.sheet.transaction import SheetTransaction
from rules.common.inputs import Key
from rules.common.refusal import Refusal
from rules.engine.character.edits import CharacterEdit
from rules.engine.rolls.plan import signature_die
from rules.engine.rolls.resolve import Memory, Roll
from rules.games import GAMES


def _reopen(change: Change, entry: Entry) -> tuple[SheetTransaction, str]:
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


def _settle(sheets: SheetTransaction, entry: Entry, edit: CharacterEdit[Any], roll: Roll, memory: Memory) -> None:
    roll.model_copy(update={"move": entry.data["tray"]["move"]}).resolve(edit, memory)
    sheets.store()
    sheets.rewrite(entry, edit)


class Retotal(Action):
    """Works a roll out again from the same dice, with other toggles or options."""

    entry: Key
    roll: Roll

    def apply(self, change: Change) -> None:
        entry = Entry.objects.find(change.seat, self.entry)
        sheets, character = _reopen(change, entry)
        _settle(sheets, entry, sheets.edit(character), self.roll, Memory.model_validate(entry.data["memory"]))


class RollInTray(Action):
    """Rolls a tray once. Whatever it sends after that, a double tap or a late toggle, re-totals the same dice."""

    character: Key
    tray: Key
    roll: Roll

    def _receipt(self, seat: Seat) -> Receipt:
        return receipts.receipt_for(seat, f"tray {self.tray}")

    def has_rolled(self, seat: Seat) -> bool:
        return bool(self._receipt(seat).entry)

    def apply(self, change: Change) -> None:
        receipt = self._receipt(change.seat)
        if receipt.entry:
            Retotal(entry=receipt.entry, roll=self.roll).apply(change)
        else:
            OnSheet(character=self.character, action=self.roll).apply(change)
            receipts.keep(receipt, entry=change.entry.id)


class Assist(Action):
    """Adds the signature die of this seat's own character to someone else's roll."""

    type: Literal["assist"] = "assist"
    entry: Key

    def apply(self, change: Change) -> None:
        entry = Entry.objects.find(change.seat, self.entry)
        mine = (one for one in active(change.seat) if one.subject.seat_id == change.seat.id)
        helper = next((one for one in mine if one.id != entry.subject_id and signature_die(one.sheet)), None)
        if helper is None:
            raise Refusal("You have no character with a signature die to lend.")
        sheets, character = _reopen(change, entry)
        edit = sheets.add(member(change.seat, character))
        roll = sheets.game.actions["roll"].model_validate(entry.data["choices"])
        assert isinstance(roll, Roll)
        roll.assist = list(dict.fromkeys([*roll.assist, helper.id]))
        memory = Memory.model_validate(entry.data["memory"])
        # The helper's phone throws the lent die, even onto a roll of real dice.
        memory.fallen.setdefault(f"assist/{helper.id}", sheets.party.dice.face("lent", 6))
        _settle(sheets, entry, edit, roll, memory)
