"""Changing a roll after the dice have fallen."""

import hashlib
from http import HTTPStatus
from typing import Literal

from campaigns.changes import receipts
from campaigns.changes.perform import Action, Change
from campaigns.models import Entry, Receipt, Seat
from characters.queries import active, member
from characters.rolls import shifts
from characters.rolls.amend import reopen, settle, settle_for_roller, stored_roll
from characters.rolls.tray_changes import changed_roll
from characters.sheet.actions import OnSheet
from rules.common.inputs import Key, Line
from rules.common.refusal import Refusal
from rules.engine.rolls.extra_dice import dice_to_lend, lender_of, no_room_for
from rules.engine.rolls.plan import Plan
from rules.engine.rolls.resolve import Memory, Roll
from rules.engine.rolls.results import Tray

# The value of each control that was changed, by its name.
Changed = dict[str, str]


class Retotal(Action):
    """Works a roll out again from the same dice, with other toggles or options."""

    entry: Key
    roll: Roll
    # With this, only these controls are taken from `roll`, so that what others have done to it stays.
    changed: Changed | None = None

    def asked_for(self, seat: Seat, entry: Entry) -> Roll:
        if self.changed is None:
            return self.roll
        return changed_roll(stored_roll(seat, entry), Tray.model_validate(entry.data["tray"]), self.roll, self.changed)

    def apply(self, change: Change) -> None:
        entry = Entry.objects.find(change.seat, self.entry)
        sheets, character = reopen(change, entry)
        roll, memory = self.asked_for(change.seat, entry), Memory.model_validate(entry.data["memory"])
        settle(sheets, entry, sheets.edit(character), roll, memory)


def _tray_receipt(seat: Seat, tray: str) -> Receipt:
    # The first release made this the id of the tray's entry, from which an upgrade writes the receipt.
    name = hashlib.sha256(f"{seat.id} {tray}".encode()).hexdigest()[:16]
    return receipts.receipt_for(seat, f"tray {name}")


class RollInTray(Action):
    """Rolls a tray once. Whatever it sends after that, a double tap or a late toggle, re-totals the same dice."""

    character: Key
    tray: Key
    roll: Roll
    changed: Changed | None = None

    def _receipt(self, seat: Seat) -> Receipt:
        return _tray_receipt(seat, self.tray)

    def has_rolled(self, seat: Seat) -> bool:
        return bool(self._receipt(seat).entry)

    def apply(self, change: Change) -> None:
        receipt = self._receipt(change.seat)
        if receipt.status == HTTPStatus.GONE:
            raise Refusal("That roll was cancelled.")
        if receipt.entry:
            Retotal(entry=receipt.entry, roll=self.roll, changed=self.changed).apply(change)
        else:
            OnSheet(character=self.character, action=self.roll).apply(change)
            receipts.keep(receipt, entry=change.entry.id)


class WithdrawRoll(Action):
    """Cancels a roll whose reply never came. It is undone if it did arrive, and refused if it is still on its way."""

    tray: Key

    def apply(self, change: Change) -> None:
        receipt = _tray_receipt(change.seat, self.tray)
        rolled = Entry.objects.find(change.seat, receipt.entry) if receipt.entry else None
        if rolled and not rolled.undone:
            change.undo(rolled)
            return
        change.log("A roll is cancelled.", audience="private", quiet=True, undoable=False)
        if not rolled:
            receipts.keep(receipt, entry=change.entry.id, status=HTTPStatus.GONE)


class Assist(Action):
    """Adds a signature die of this seat's own character to someone else's roll."""

    type: Literal["assist"] = "assist"
    in_api = True
    entry: Key
    die: Line = ""  # its name, for a character who has several

    def apply(self, change: Change) -> None:
        entry = Entry.objects.find(change.seat, self.entry)
        offered = lendable_dice(change.seat, entry)
        key = next((key for key, name in offered.items() if self.die.lower() in ("", name.lower())), None)
        if key is None:
            raise Refusal(f"You have no character with {f'a {self.die}' if self.die else 'a signature die'} to lend.")
        sheets, character = reopen(change, entry)
        roll, memory = stored_roll(change.seat, entry), Memory.model_validate(entry.data["memory"])
        roll.assist = list({lender_of(one): one for one in (*roll.assist, key)}.values())
        plan = Plan(sheets.add(member(change.seat, character)), roll)
        if die := next((die for die in plan.left_out() if die.key == f"assist/{lender_of(key)}"), None):
            raise Refusal(no_room_for(die))
        # The helper's phone throws the lent die, even onto a roll of real dice.
        memory.fallen.setdefault(f"assist/{lender_of(key)}", sheets.party.dice.face("lent", 6))
        settle_for_roller(sheets, entry, roll, memory)


def lendable_dice(seat: Seat, entry: Entry) -> dict[str, str]:
    """The names of the dice that this seat's own characters could add to a roll, by their keys in `assist`."""
    mine = (one for one in active(seat) if one.subject.seat_id == seat.id and one.id != entry.subject_id)
    return {key: die.effect.name for one in mine for key, die in dice_to_lend(one.id, one.sheet).items()}


class WithdrawShift(Action):
    """Takes back the last change that this seat made to someone's result, and with it the cost."""

    type: Literal["withdraw_shift"] = "withdraw_shift"
    in_api = True
    entry: Key
    shift: Key = ""  # the entry that made it, for another than the last

    def apply(self, change: Change) -> None:
        shifts.withdraw(change, Entry.objects.find(change.seat, self.entry), self.shift)
