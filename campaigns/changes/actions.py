from typing import Literal

from campaigns.changes.homebrew_undo import homebrew_kept_whole
from campaigns.changes.perform import Action, Change
from campaigns.models import Entry, Note, Relation, Row, Seat, Secret, Subject, Thread
from campaigns.models.entry_data import AboutKey
from rules.common.inputs import Key

# What an entry can put in front of the table, by the key that names it in the entry's data.
_SHOWN: dict[AboutKey, type[Row]] = {"thread": Thread, "note": Note, "secret": Secret, "relation": Relation}


class Undo(Action):
    type: Literal["undo"] = "undo"
    entry: Key

    def apply(self, change: Change) -> None:
        entry = Entry.objects.find(change.seat, self.entry)
        with homebrew_kept_whole(change, entry):
            change.undo(entry)
        if entry.audience == "all" and _is_out_of_sight(entry):
            # A slip of the finger must not stay in the log, struck through, for those who weren't looking.
            entry.text, entry.detail = f"A {entry.kind} is taken back.", ""
            change.log(entry.text, kind="undo")


def _is_out_of_sight(entry: Entry) -> bool:
    if entry.kind not in ("reveal", "thread", "note"):
        return False
    named = [(model, entry.data[key]) for key, model in _SHOWN.items() if key in entry.data]
    if not named and entry.kind != "reveal":
        return False
    model, pk = named[0] if named else (Subject, entry.subject_id)
    anyone = Seat.onlooker(entry.campaign_id)
    return not model.objects.visible_to(anyone).filter(pk=pk).exists()
