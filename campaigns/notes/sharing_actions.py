"""Who may read and edit a note, and moving a folder."""

from typing import Annotated, Literal

from campaigns.changes.perform import Action, Change
from campaigns.models import Note
from campaigns.models.audience import EVERYONE, Readers
from campaigns.notes.actions import log_note
from campaigns.notes.folders import Folder, tidy_folder
from campaigns.reveals.actions import readers_named
from campaigns.reveals.audiences import log_audience, set_audience
from rules.common.inputs import Filled, Key
from rules.common.refusal import Refusal, invalid


class SetNoteAccess(Action):
    """Gives one character, or all players, the right to read or to edit, or takes it away. Edit includes Read."""

    type: Literal["set_note_access"] = "set_note_access"
    in_api = True
    gm_only = True
    note: Key
    # A character's id, or "all".
    who: Key
    right: Literal["read", "edit"]
    allowed: bool

    def apply(self, change: Change) -> None:
        note = change.watch(Note.objects.find(change.seat, self.note))
        who = EVERYONE if self.who == "all" else readers_named(change, [self.who])
        before, readers, writers = note.readers, note.chosen, note.writers
        if self.allowed:
            readers |= who
            writers |= who if self.right == "edit" else Readers()
        else:
            writers = _without(change, writers, who)
            readers = _without(change, readers, who) if self.right == "read" else readers
        note.editable, note.editors = writers.everyone, dict.fromkeys(sorted(writers.characters), True)
        set_audience(change, note, readers)
        if readers == before:
            log_note(change, note, "changed")
        else:
            log_audience(change, note, before)


def _without(change: Change, readers: Readers, leaving: Readers) -> Readers:
    if leaving.everyone:
        return Readers()
    party = (pk for pk, character in change.seat.party.items() if not character.spare)
    return Readers.of(set(party if readers.everyone else readers.characters) - leaving.characters)


class MoveFolder(Action):
    """Renames a folder or moves it, with all that is in it. Moved onto another, it joins that one."""

    type: Literal["move_folder"] = "move_folder"
    in_api = True
    gm_only = True
    folder: Annotated[Folder, Filled]
    to: Folder = ""

    def apply(self, change: Change) -> None:
        near = Note.objects.visible_to(change.seat).filter(folder__startswith=self.folder)
        notes = [note for note in near if f"{note.folder}/".startswith(f"{self.folder}/")]
        if not notes:
            raise Refusal("That folder has been renamed or emptied since.")
        for note in notes:
            change.watch(note).folder = tidy_folder(self.to + note.folder.removeprefix(self.folder))
            if len(note.folder) > 500:
                raise invalid("Keep a folder's path to 500 characters.", "to")
            change.save(note)
            if note.author_id and note.author and not (note.shared or note.author.is_gm):
                change.notify(note.author.character_ids)
        audience: Literal["all", "gm"] = "all" if any(note.shared for note in notes) else "gm"
        change.log("A folder is moved.", kind="note", audience=audience, quiet=True)
