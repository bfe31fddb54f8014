"""The log: reading it, following it live, and undoing."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Header, Router

from campaigns import models
from campaigns.changes import log
from campaigns.changes.actions import Undo
from campaigns.changes.perform import perform
from campaigns.seats.access import seat_in
from exchange.api.calls import PAGE_SIZE, Json, caller, idempotent, listing
from exchange.api.replies import Done, Entry, Listing

router = Router(tags=["Log"])
LastEvent = Annotated[str, Header(alias="Last-Event-ID", description="Resumes after this event.")]
_STREAM = {"responses": {200: {"description": "An open stream.", "content": {"text/event-stream": {}}}}}


@router.get("/campaigns/{campaign_id}/log", response=Listing[Entry], exclude_unset=True)
def read_log(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """Newest first."""
    page = log.listed(seat_in(request, campaign_id), cursor, PAGE_SIZE)
    return listing(request, [entry.as_json() for entry in page.entries], page.older)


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
