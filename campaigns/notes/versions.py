"""Earlier versions of a note. A player's list is the same whether or not the note has passages."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from campaigns.changes.recorder import Change
from campaigns.models import Note, NoteVersion, Passage, Seat
from campaigns.models.audience import Readers
from campaigns.notes.reading import passages_for
from rules.common.passages import body_of
from rules.common.refusal import missing

MAX_VERSIONS = 30
# One person's edits within this time share a version, unless one of them cuts this many characters.
SITTING, LARGE_CUT = timedelta(minutes=10), 200


def version_of(change: Change, note: Note, passages: Sequence[Passage]) -> NoteVersion:
    """The note as it stands, not yet stored."""
    return NoteVersion(
        campaign=change.campaign,
        note=note.id,
        text=note.text,
        passages=[
            {"id": one.id, "text": one.text, "line": one.line, "author": one.author_id, "known_to": one.known_to}
            for one in passages
        ],
        known_to=note.known_to,
        editor=change.seat.id,
        editor_name=change.seat.name,
    )


def keep(version: NoteVersion, new_text: str, *, at_once: bool, lost_passage: bool) -> None:
    """Store what an edit replaces, unless the same person's last few minutes have stored one."""
    at_once = at_once or len(version.text) - len(new_text) > LARGE_CUT
    if version.text != new_text and version.text.strip() and (at_once or not _in_sitting(version)):
        return _store(version)
    version.gm_only = True
    if version.passages and (at_once or lost_passage or not _in_sitting(version)):
        _store(version)
    return None


def _in_sitting(version: NoteVersion) -> bool:
    earlier = NoteVersion.objects.filter(Q() if version.gm_only else Q(gm_only=False), note=version.note)
    last = earlier.order_by("-created").only("editor", "known_to", "created").first()
    is_same = last and (last.editor, last.known_to) == (version.editor, version.known_to)
    return bool(last and is_same and last.created > timezone.now() - SITTING)


def _store(version: NoteVersion) -> None:
    version.save(force_insert=True)
    alike = NoteVersion.objects.filter(note=version.note, gm_only=version.gm_only).order_by("-created")
    if oldest := list(alike.values_list("id", flat=True)[MAX_VERSIONS:]):
        NoteVersion.objects.filter(pk__in=oldest).delete()


def hide_words(note: Note, new_text: str, passages: Sequence[Passage]) -> None:
    """Keep from players the versions that openly held a line which is now only in one of these passages."""
    lines = {line.strip() for one in passages for line in body_of(one.text).split("\n")}
    if not (hidden := [line for line in lines if line and line not in new_text]):
        return
    shown = NoteVersion.objects.filter(note=note.id, gm_only=False)
    # A line that is still being typed is too short to tell by, unless it has just left the open text.
    telling = [line for line in hidden if len(line) > 20 or line in note.text][:200]
    if telling and (ids := [pk for pk, text in shown.values_list("id", "text") if any(x in text for x in telling)]):
        shown.filter(pk__in=ids).update(gm_only=True)


def versions_for(seat: Seat, note: Note) -> list[NoteVersion]:
    """The versions that a seat may go back to, the latest first, without their texts."""
    if not note.edited_by(seat):
        return []
    versions = NoteVersion.objects.filter(note=note.id).defer("text", "passages").order_by("-created", "id")
    if seat.is_gm:
        return list(versions)
    return [one for one in versions.filter(gm_only=False) if note.kept_by(seat) or _includes(one.known_to, seat)]


def read_version(seat: Seat, note: Note, version_id: str) -> tuple[Note, list[Passage]]:
    """The note and its passages as they were, in rows that aren't to be saved.

    A player gets the passages that they can still read. One that they couldn't read then has its present words.
    """
    if not any(one.id == version_id for one in versions_for(seat, note)):
        raise missing()
    version = NoteVersion.objects.get(pk=version_id)
    then = Note(id=note.id, campaign_id=note.campaign_id, title=note.title, text=version.text)
    now = {one.id: one.text for one in passages_for(seat, [note])[note.id]}
    passages = []
    for one in version.passages:
        if seat.is_gm or one["id"] in now:
            knew = seat.is_gm or one["author"] == seat.id or _includes(one["known_to"], seat)
            text = one["text"] if knew else now[one["id"]]
            passages.append(Passage(id=one["id"], note=then, text=text, line=one["line"]))
    return then, passages


def places_in(version_id: str) -> dict[str, int]:
    """The line at which each passage stood in a version, by its id."""
    return {one["id"]: one["line"] for one in NoteVersion.objects.get(pk=version_id).passages}


def _includes(known_to: str | list[str], seat: Seat) -> bool:
    readers = Readers.of(known_to)
    return readers.everyone or any(pk in seat.character_ids for pk in readers.characters)
