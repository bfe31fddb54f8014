from typing import Literal

from campaigns import topics
from campaigns.changes.homebrew_undo import homebrew_kept_whole
from campaigns.changes.perform import Action, Change
from campaigns.changes.visibility import QUOTABLE, UNSAID, as_seen_by, reveal_of, visible_rows
from campaigns.models import Entry, Relation, Row, Seat, Secret
from rules.common.inputs import Key
from rules.common.refusal import Refusal


class Undo(Action):
    type: Literal["undo"] = "undo"
    entry: Key

    def apply(self, change: Change) -> None:
        entry, anyone = Entry.objects.find(change.seat, self.entry), Seat.onlooker(change.campaign.id)
        if entry.undoable_by(change.seat) and not as_seen_by(change.seat, [entry]):
            raise Refusal("What that changed is out of your sight now, so only the GM can undo it.", 403)
        quotable = _quotable_in(entry)
        known_before = visible_rows(anyone, quotable)
        with homebrew_kept_whole(change, entry):
            change.undo(entry)
        if quotable:
            change.touch(topics.KNOWN)
        if entry.audience == "all":
            # Every stream is sent this entry as it stands, so a slip of the finger must not be repeated in it.
            seen = as_seen_by(anyone, [entry])
            change.log(f"Undone: {seen[0].text}" if seen else "Something is taken back.", kind="undo")
            return
        # What was done out of sight may have come to light since, and then the table has to hear of its undoing.
        known = visible_rows(anyone, quotable)
        if known or known_before:
            change.log_also(text=UNSAID, kind="undo", quiet=True)
        for key, row in known.items():
            if key not in known_before and isinstance(row, Secret | Relation):
                change.log_also(**reveal_of(row))


def _quotable_in(entry: Entry) -> dict[type[Row], list[str]]:
    """The ids of the rows that the entry changed, of the kinds that the log can quote."""
    records = [record for record in entry.undo or () if "model" in record]
    ids = {model: [one["id"] for one in records if one["model"] == model._meta.label_lower] for model in QUOTABLE}
    return {model: found for model, found in ids.items() if found}
