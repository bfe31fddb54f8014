"""Changing a roll after the dice have fallen."""

import hashlib
from typing import Any, Literal

from django.db.models import QuerySet

from campaigns.models import Entry, Seat
from campaigns.prepared import Prepared
from campaigns.writing import Action, Change
from characters.actions.sheet import OnSheet
from characters.models import Character
from characters.party import active, member
from characters.playing import Sitting
from rules.engine.inputs import Key
from rules.engine.planning import signature_die
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.rolling import Memory, Roll
from rules.games import GAMES


def _reopen(change: Change, entry: Entry) -> tuple[Sitting, str]:
    """Takes the roll's consequences back. The caller checks who may act for its character."""
    if "memory" not in entry.data or entry.subject_id is None:
        raise Refusal("That isn't a roll that can be changed.")
    spent = _spent(change, Memory.model_validate(entry.data["memory"]))
    change.redo(entry, anyone=True)
    if spent:
        raise Refusal(f"Some of the {spent} from this roll has been spent. Undo that first to change the roll.")
    return Sitting(change), entry.subject_id


def _spent(change: Change, memory: Memory) -> str:
    """The name of hold that the roll gave and that has gone down since."""
    game, holders = GAMES[change.campaign.game], {one.character for one in memory.gained}
    states = {row.id: game.load(row.state) for row in Character.objects.filter(pk__in=holders)}
    return next((x.name for x in memory.gained if x.character in states and x.is_spent(states[x.character])), "")


def _settle(sitting: Sitting, entry: Entry, play: Play[Any], roll: Roll, memory: Memory) -> None:
    roll.model_copy(update={"move": entry.data["tray"]["move"]}).resolve(play, memory)
    sitting.store()
    sitting.rewrite(entry, play)


class Retotal(Action):
    """Works a roll out again from the same dice, with other toggles or options."""

    entry: Key
    roll: Roll

    def apply(self, change: Change) -> None:
        entry = Entry.objects.find(change.seat, self.entry)
        sitting, character = _reopen(change, entry)
        _settle(sitting, entry, sitting.play(character), self.roll, Memory.model_validate(entry.data["memory"]))


@Prepared
def _written(entry_id: str) -> QuerySet[Entry]:
    return Entry.objects.filter(pk=entry_id).only("id")


class RollInTray(Action):
    """A tray rolls once: whatever it sends after that, a double tap or a late toggle, re-totals the same dice."""

    character: Key
    tray: Key
    roll: Roll

    def _entry_id(self, seat: Seat) -> str:
        return hashlib.sha256(f"{seat.id} {self.tray}".encode()).hexdigest()[:16]

    def has_rolled(self, seat: Seat) -> bool:
        return bool(_written(self._entry_id(seat)))

    def apply(self, change: Change) -> None:
        if self.has_rolled(change.seat):
            Retotal(entry=self._entry_id(change.seat), roll=self.roll).apply(change)
        else:
            change.entry.id = self._entry_id(change.seat)
            OnSheet(character=self.character, action=self.roll).apply(change)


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
        sitting, character = _reopen(change, entry)
        play = sitting.seat(member(change.seat, character))
        roll = sitting.game.actions["roll"].model_validate(entry.data["choices"])
        assert isinstance(roll, Roll)
        roll.assist = list(dict.fromkeys([*roll.assist, helper.id]))
        memory = Memory.model_validate(entry.data["memory"])
        # The helper's phone throws the lent die, even onto a roll of real dice.
        memory.fallen.setdefault(f"assist/{helper.id}", sitting.table.bag.face("lent", 6))
        _settle(sitting, entry, play, roll, memory)
