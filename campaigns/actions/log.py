from typing import Literal

from campaigns.models import Entry
from campaigns.writing import Action, Change
from rules.engine.inputs import Key


class Undo(Action):
    type: Literal["undo"] = "undo"
    entry: Key

    def apply(self, change: Change) -> None:
        change.undo(Entry.objects.find(change.seat, self.entry))
