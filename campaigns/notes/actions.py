"""Notes and session write-ups."""

from typing import Annotated, Literal

from campaigns.changes.perform import Action, Change
from campaigns.models import Note
from campaigns.notes import wiki
from rules.common.inputs import Count, Filled, Key, Name, Prose
from rules.common.refusal import Refusal, invalid, missing
from rules.common.revising import Revising


def _log(change: Change, note: Note, verb: str, *, quiet: bool = True) -> None:
    audience, keeper = note.audience()
    text = f"{'Note' if note.session is None else 'Write-up'} {verb}: {note.heading}"
    change.log(text, kind="note", data={"note": note.id}, audience=audience, audience_seat=keeper, quiet=quiet)
    # Someone who was shown the note can write in it, and must be able to undo that.
    change.entry.characters = sorted(note.known_only_to)


def _check_kept(change: Change, note: Note) -> None:
    if not note.kept_by(change.seat):
        raise Refusal("Only whoever began that, or the GM, can hide it or delete it.", 403)


class AddNote(Action):
    type: Literal["add_note"] = "add_note"
    title: Annotated[Name, Filled]
    text: Prose = ""
    shared: bool = False

    def apply(self, change: Change) -> None:
        note = change.create(Note(title=self.title, text=self.text, shared=self.shared, author=change.seat))
        _log(change, note, "added", quiet=not note.shared)


class Revision(Action, Revising):
    title: Name | None = None
    text: Prose | None = None
    shared: bool | None = None

    def revise(self, change: Change, note: Note) -> None:
        was_shared = note.shared
        if self.title is not None:
            title = self.revised("title", note.title, self.title, Name)
            wiki.follow(change, note.url, note.title, title, known=was_shared and self.shared is not False)
            note.title = title
        note.text = self.revised("text", note.text, self.text, Prose)
        if self.shared is not None and self.shared != was_shared:
            _check_kept(change, note)
            note.set_public(self.shared)
        if not note.title and note.session is None:
            raise invalid("A note needs a title.", "title")
        change.save(note)
        if was_shared and not note.shared:
            # Players' pages have to hear of it to drop the note, so the entry is theirs too and quotes nothing.
            change.log("A note is put out of sight.", kind="note", quiet=True)
        elif note.shared and not was_shared:
            _log(change, note, "shared", quiet=False)
        else:
            _log(change, note, "changed")


class EditNote(Revision):
    type: Literal["edit_note"] = "edit_note"
    note: Key

    def apply(self, change: Change) -> None:
        self.revise(change, change.watch(Note.objects.find(change.seat, self.note)))


class WriteSession(Revision):
    """Edits a session's write-up. It starts as the GM's secret; once it is shared, anyone may add to it."""

    type: Literal["write_session"] = "write_session"
    session: Count

    def apply(self, change: Change) -> None:
        if self.session > change.campaign.session:
            raise missing()
        note = Note.objects.visible_to(change.seat).filter(session=self.session).first()
        if note is None and not change.seat.is_gm:
            raise Refusal("The GM begins a session's write-up. Add a note of your own meanwhile.", 403)
        self.revise(change, change.watch(note) if note else change.create(Note(session=self.session)))


class DeleteNote(Action):
    type: Literal["delete_note"] = "delete_note"
    note: Key

    def apply(self, change: Change) -> None:
        note = Note.objects.find(change.seat, self.note)
        _check_kept(change, note)
        _log(change, note, "deleted", quiet=False)
        change.delete(note)
