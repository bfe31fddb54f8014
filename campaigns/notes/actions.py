"""Notes and session write-ups."""

from typing import Annotated, Literal

from campaigns.changes.perform import Action, Change
from campaigns.models import Note, Passage
from campaigns.notes.folders import Folder, tidy_folder
from campaigns.notes.reading import TICK_BOX, passages_for, reader_of, tick_words, woven
from campaigns.notes.versions import places_in, read_version
from campaigns.notes.writing import Written, hide_old_callouts, write
from rules.common.inputs import Count, Filled, Key, Line, Name, Prose
from rules.common.refusal import Refusal, invalid, missing
from rules.common.revising import Revising


def log_note(change: Change, note: Note, verb: str, *, quiet: bool = True) -> None:
    audience, keeper = note.audience()
    text = f"{'Page' if note.session is None else 'Write-up'} {verb}: {note.heading}"
    change.log(text, kind="note", data={"note": note.id}, audience=audience, audience_seat=keeper, quiet=quiet)
    # Someone who was shown the note can write in it, and must be able to undo that.
    change.entry.characters = sorted(note.known_only_to)


def _log_text(change: Change, note: Note, written: Written, verb: str = "changed") -> None:
    """Log an edit of the text alone. If only passages changed, only their readers may hear that anything did."""
    log_note(change, note, verb)
    if written.open_text or any(one.is_public for one in written.passages):
        return
    entry = change.entry
    entry.characters = sorted({pk for one in written.passages for pk in one.known_only_to})
    authors = (one.author for one in written.passages if one.author_id)
    entry.audience_seat = next(authors, None) if change.seat.is_gm else change.seat
    entry.audience = "private" if entry.characters or entry.audience_seat else "gm"


def check_kept(change: Change, note: Note) -> None:
    if not note.kept_by(change.seat):
        raise Refusal("Only whoever began that, or the GM, can hide it, move it or delete it.", 403)


def _to_edit(change: Change, note: Note) -> Note:
    if not note.edited_by(change.seat):
        raise Refusal("You can read this page, but not edit it. Ask the GM.", 403)
    return change.watch(note)


class AddNote(Action):
    type: Literal["add_note"] = "add_note"
    title: Annotated[Name, Filled]
    text: Prose = ""
    folder: Folder = ""
    shared: bool = False
    # Left out, it is true of a player's note and of one that starts out shared.
    editable: bool | None = None

    def apply(self, change: Change) -> None:
        editable = (self.shared or not change.seat.is_gm) if self.editable is None else self.editable
        note = Note(title=self.title, folder=self.folder, shared=self.shared, editable=editable, author=change.seat)
        change.create(note)
        if self.text:
            write(change, note, lambda _: self.text)
            change.save(note)
        log_note(change, note, "added", quiet=not note.shared)


class Revision(Action, Revising):
    title: Name | None = None
    text: Prose | None = None
    shared: bool | None = None
    editable: bool | None = None

    def revise(self, change: Change, note: Note, *, folder: str | None = None) -> None:
        was_shared, was = note.shared, (note.title, note.folder, note.editable)
        note.title = self.revised("title", note.title, self.title, Name)
        if not note.title and note.session is None:
            raise invalid("A page needs a title.", "title")
        if folder not in (None, note.folder) or self.editable not in (None, note.editable):
            check_kept(change, note)
            note.folder = note.folder if folder is None else folder
            note.editable = note.editable if self.editable is None else self.editable
        written = Written()
        if self.text is not None:
            written = write(change, note, lambda shown: self.revised("text", shown, self.text, Prose))
        if self.shared is not None and self.shared != was_shared:
            check_kept(change, note)
            hide_old_callouts(change, note)
            note.set_public(self.shared)
        change.save(note)
        if was_shared and not note.shared:
            # Players' pages have to hear of it to drop the note, so the entry is theirs too and quotes nothing.
            change.log("A page is put out of sight.", kind="note", quiet=True)
        elif note.shared and not was_shared:
            log_note(change, note, "shared", quiet=False)
        elif was == (note.title, note.folder, note.editable):
            _log_text(change, note, written)
        else:
            log_note(change, note, "changed")


class EditNote(Revision):
    type: Literal["edit_note"] = "edit_note"
    note: Key
    folder: Line | None = None

    def apply(self, change: Change) -> None:
        note = _to_edit(change, Note.objects.find(change.seat, self.note))
        folder = None if self.folder is None else tidy_folder(self.revised("folder", note.folder, self.folder))
        self.revise(change, note, folder=folder)


class WriteSession(Revision):
    """Edits a session's write-up. It starts as the GM's secret; once it is shared, anyone may add to it."""

    type: Literal["write_session"] = "write_session"
    in_api = True
    session: Count

    def apply(self, change: Change) -> None:
        if self.session > change.campaign.session:
            raise missing()
        note = Note.objects.visible_to(change.seat).filter(session=self.session).first()
        if note is None and not change.seat.is_gm:
            raise Refusal("The GM begins a session's write-up. Add a page of your own meanwhile.", 403)
        self.revise(change, _to_edit(change, note) if note else change.create(Note(session=self.session)))


class TickNote(Action):
    """Ticks or clears a box. It is found by its words, since the lines around it may have changed."""

    type: Literal["tick_note"] = "tick_note"
    note: Key
    words: Line = ""
    # Which of the boxes with those words it is.
    nth: Count = 0
    done: bool

    def apply(self, change: Change) -> None:
        note = _to_edit(change, Note.objects.find(change.seat, self.note))
        written = write(change, note, self._ticked)
        change.save(note)
        _log_text(change, note, written)

    def _ticked(self, text: str) -> str:
        same = [box for box in TICK_BOX.finditer(text) if tick_words(box[3] or "") == self.words]
        if self.nth >= len(same):
            raise Refusal("That line has been changed or removed since.")
        at = same[self.nth].start(2)
        return f"{text[:at]}{'x' if self.done else ' '}{text[at + 1 :]}"


class RestoreNote(Action):
    """Goes back to an earlier version. What it replaces becomes a version too."""

    type: Literal["restore_note"] = "restore_note"
    note: Key
    version: Key

    def apply(self, change: Change) -> None:
        note = _to_edit(change, Note.objects.find(change.seat, self.note))
        then, passages = read_version(change.seat, note, self.version)
        text = woven(reader_of(change.seat, then, *passages), then, passages)
        places = places_in(self.version)
        written = write(change, note, lambda _: text, keep_version=True)
        # The passages that a player can't see go back to their places too.
        for hidden in Passage.objects.filter(note=note, pk__in=places.keys() - {one.id for one in passages}):
            change.watch(hidden).line = places[hidden.id]
            change.save(hidden)
        change.save(note)
        _log_text(change, note, written, "put back to an earlier version")


class DeleteNote(Action):
    type: Literal["delete_note"] = "delete_note"
    note: Key

    def apply(self, change: Change) -> None:
        note = Note.objects.find(change.seat, self.note)
        check_kept(change, note)
        log_note(change, note, "deleted", quiet=False)
        if not change.seat.is_gm:
            _rescue_passages(change, note)
        change.delete(note)


def _rescue_passages(change: Change, note: Note) -> None:
    """Move what a player can't see of their note to a page of the GM's, before they delete it."""
    seen = [one.id for one in passages_for(change.seat, [note])[note.id]]
    if hidden := list(Passage.objects.filter(note=note).exclude(pk__in=seen).order_by(*Passage.ORDER)):
        page = change.create(Note(title=f"Passages from {note.title}"[:120], folder=note.folder, editable=False))
        for passage in hidden:
            change.watch(passage).note = page
            change.save(passage)
        change.entry.removal = True
