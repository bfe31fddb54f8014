"""The log: reading it, following it live, and undoing."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Header, Router
from pydantic import Field

from campaigns import models
from campaigns.changes import log
from campaigns.changes.actions import Undo
from campaigns.changes.perform import perform
from campaigns.deleted.queries import deletions_for
from campaigns.seats.access import seat_in
from exchange.api.calls import PAGE_SIZE, Json, caller, idempotent, listing
from exchange.api.replies import Done, Entry, Listing, Reply

router = Router(tags=["Log"])
LastEvent = Annotated[str, Header(alias="Last-Event-ID", description="Resumes after this event.")]
_STREAM = {"responses": {200: {"description": "An open stream.", "content": {"text/event-stream": {}}}}}


class Deleted(Reply):
    id: str = Field(description="The entry to undo, to bring it back.")
    text: str
    what: str = Field(description="The name or the text of what went, where it had one.")
    by: str
    until: datetime


@router.get("/campaigns/{campaign_id}/log", response=Listing[Entry], exclude_unset=True)
def read_log(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """Newest first."""
    page = log.listed(seat_in(request, campaign_id), cursor, PAGE_SIZE)
    return listing(request, [entry.as_json() for entry in page.entries], page.older)


@router.get("/campaigns/{campaign_id}/deleted", response=Listing[Deleted])
def list_deleted(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """What was deleted or merged and this seat may still bring back, newest first."""
    page = deletions_for(seat_in(request, campaign_id), cursor)
    items = [
        {"id": one.entry.id, "text": one.entry.text, "what": one.what, "by": one.entry.actor, "until": one.until}
        for one in page.items
    ]
    return listing(request, items, page.older)


@router.post("/entries/{entry_id}/undo", response=Done, exclude_unset=True)
@idempotent
def undo_entry(request: HttpRequest, entry_id: str) -> Json:
    """For whoever did it, or the GM. Later changes are kept. The reply is the entry, now undone."""
    seat = caller(request)
    entry = models.Entry.objects.find(seat, entry_id)
    perform(seat, Undo(entry=entry.id))
    entry.refresh_from_db()
    return {"entry": entry.as_json()}


@router.get("/campaigns/{campaign_id}/events", openapi_extra=_STREAM)
def follow_events(request: HttpRequest, campaign_id: str, last_event: LastEvent = "") -> HttpResponse:
    """Server-sent events: `id` is a cursor and `data` an entry, for each change that this seat may see."""
    return log.stream(seat_in(request, campaign_id), last_event)
