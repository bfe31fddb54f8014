"""The journal's pages. They and their passages are revealed through the campaign's actions."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from campaigns import models
from campaigns.changes.perform import perform
from campaigns.models import Seat
from campaigns.notes.actions import AddNote, DeleteNote, EditNote
from campaigns.notes.folders import Folder
from campaigns.notes.reading import passages_for, reader_of, woven
from campaigns.seats.access import seat_in
from exchange.api.bodies import read, takes
from exchange.api.calls import Json, caller, idempotent, listing, oldest_first
from exchange.api.replies import KnownTo, Listing, Reply, known_to
from rules.common.inputs import Filled, Input, Name, Prose

router = Router(tags=["Notes"])


class NewNote(Input):
    """Its writer's and the GM's until revealed. A `> [!secret]` callout is a passage with an audience of its own."""

    title: Annotated[Name, Filled]
    text: Prose = ""
    folder: Folder = ""
    editable: bool = Field(False, description="Whether the players who know it may change its text.")


class NoteChanges(Input):
    title: Name = ""
    text: Prose = ""
    folder: Folder = ""
    editable: bool = False


class Passage(Reply):
    id: str
    known_to: KnownTo = None


class Note(Reply):
    id: str
    title: str
    text: str = Field(description="Markdown, as this seat may read it.")
    folder: str
    url: str = Field(description="The address of its page.")
    editable: bool
    known_to: KnownTo = None
    passages: list[Passage] = Field([], description="In the text's order. It is left out unless the GM is asking.")


def _json(seat: Seat, notes: list[models.Note]) -> list[Json]:
    passages = passages_for(seat, notes)
    reader = reader_of(seat, *notes, *(one for some in passages.values() for one in some))
    return [
        {
            "id": note.id,
            "title": note.title or note.heading,
            "text": woven(reader, note, passages[note.id]),
            "folder": note.folder,
            "url": note.url,
            "editable": note.editable if seat.is_gm else note.edited_by(seat),
            **known_to(seat, note),
            **({"passages": [{"id": x.id, "known_to": x.known_to} for x in passages[note.id]]} if seat.is_gm else {}),
        }
        for note in notes
    ]


def _one(seat: Seat, note_id: str) -> Json:
    return _json(seat, [models.Note.objects.find(seat, note_id)])[0]


@router.get("/campaigns/{campaign_id}/notes", response=Listing[Note], exclude_unset=True)
def list_notes(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """Oldest first, sessions' write-ups among them. Players get their own, and those that their characters know."""
    seat = seat_in(request, campaign_id)
    notes, onward = oldest_first(models.Note.objects.visible_to(seat), cursor)
    return listing(request, _json(seat, notes), onward)


@router.post("/campaigns/{campaign_id}/notes", response={201: Note}, exclude_unset=True)
@idempotent
@takes(NewNote)
def add_note(request: HttpRequest, campaign_id: str) -> Json:
    seat = seat_in(request, campaign_id)
    return _one(seat, perform(seat, AddNote(**read(request, NewNote).model_dump())).data["note"])


@router.get("/notes/{note_id}", response=Note, exclude_unset=True)
def read_note(request: HttpRequest, note_id: str) -> Json:
    return _one(caller(request), note_id)


@router.patch("/notes/{note_id}", response=Note, exclude_unset=True)
@takes(NoteChanges)
def change_note(request: HttpRequest, note_id: str) -> Json:
    """A player's new text leaves the passages that they can't read as they were."""
    seat = caller(request)
    note = models.Note.objects.find(seat, note_id)
    perform(seat, EditNote(note=note.id, **read(request, NoteChanges).model_dump(exclude_unset=True)))
    return _one(seat, note_id)


@router.delete("/notes/{note_id}", response={204: None})
def delete_note(request: HttpRequest, note_id: str) -> HttpResponse:
    seat = caller(request)
    perform(seat, DeleteNote(note=models.Note.objects.find(seat, note_id).id))
    return HttpResponse(status=204)
