"""Writing the notes on a character's sheet."""

from typing import Literal

from campaigns.changes.perform import Change
from campaigns.notes.open_texts import check_open
from characters.models import SheetNote
from characters.sheet.actions import CharacterAction
from rules.common.inputs import Prose
from rules.common.refusal import Refusal
from rules.common.revising import Revising


class WriteNote(CharacterAction, Revising):
    type: Literal["write_sheet_note"] = "write_sheet_note"
    private: bool = False
    text: Prose = ""

    def apply(self, change: Change) -> None:
        found = self.load(change)
        if self.private and not found.sees_secrets:
            raise Refusal("Private notes don't come with a borrowed sheet.", 403)
        note = change.watch(SheetNote.objects.get(character=found.row, private=self.private))
        text = self.revised("text", note.text, self.text, Prose)
        # The GM's passage would reach the player even in private notes.
        if self.was and (change.seat.is_gm or not self.private):
            check_open(note.text, text, "text")
        note.text = text
        change.save(note)
        change.log(
            f"{found.name}'s {'private notes' if self.private else 'notes'} changed",
            subject=found.subject,
            quiet=True,
            audience="private" if self.private else "all",
            audience_seat=found.subject.seat if self.private else None,
        )
