"""Threads. They are changed and used through the campaign's actions."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from campaigns import models
from campaigns.changes.perform import perform
from campaigns.seats.access import seat_in
from campaigns.threads.actions import AddThread
from exchange.api.bodies import read, takes
from exchange.api.calls import Json, idempotent, listing, oldest_first
from exchange.api.replies import Listing, Reply
from rules.common.inputs import Filled, Input, Key, Line

router = Router(tags=["Threads"])


class NewThread(Input):
    text: Annotated[Line, Filled]
    secret: bool = False
    about: Key = Field("", description="The id of whom or what it is about.")


class Thread(Reply):
    id: str
    text: str
    secret: bool
    kind: str = Field(description="thread, dread, desire or entanglement.")
    character: str | None = Field(description="Whose dread, desire or entanglement it is.")
    used_up: bool


def _json(thread: models.Thread) -> Json:
    return {
        "id": thread.id,
        "text": thread.text,
        "secret": thread.secret,
        "kind": thread.kind,
        "character": thread.owner_id,
        "used_up": thread.used_up is not None,
    }


@router.get("/campaigns/{campaign_id}/threads", response=Listing[Thread])
def list_threads(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """Oldest first, with the party's dreads, desires and entanglements."""
    threads, onward = oldest_first(models.Thread.objects.visible_to(seat_in(request, campaign_id)), cursor)
    return listing(request, [_json(thread) for thread in threads], onward)


@router.post("/campaigns/{campaign_id}/threads", response={201: Thread})
@idempotent
@takes(NewThread)
def add_thread(request: HttpRequest, campaign_id: str) -> Json:
    """A secret thread is seen by its author and the GM."""
    seat = seat_in(request, campaign_id)
    entry = perform(seat, AddThread(**read(request, NewThread).model_dump()))
    return _json(models.Thread.objects.find(seat, entry.data["thread"]))
