"""Clues. They are revealed through the campaign's actions."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Router

from campaigns import models
from campaigns.changes.perform import perform
from campaigns.clues.actions import AddClue, DeleteClue, EditClue
from campaigns.models import Seat
from campaigns.seats.access import gm_in, seat_in
from exchange.api.bodies import read, takes
from exchange.api.calls import Json, caller, idempotent, listing, oldest_first
from exchange.api.replies import KnownTo, Listing, Reply, known_to
from rules.common.inputs import Filled, Input, Line

router = Router(tags=["Clues"])


class NewClue(Input):
    """The GM's alone until revealed."""

    text: Annotated[Line, Filled]


class ClueChanges(Input):
    text: Annotated[Line, Filled] = ""


class Clue(Reply):
    id: str
    text: str
    known_to: KnownTo = None


def _json(seat: Seat, clue: models.Clue) -> Json:
    return {"id": clue.id, "text": clue.text, **known_to(seat, clue)}


@router.get("/campaigns/{campaign_id}/clues", response=Listing[Clue], exclude_unset=True)
def list_clues(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """Oldest first. Players get those that their characters know."""
    seat = seat_in(request, campaign_id)
    clues, onward = oldest_first(models.Clue.objects.visible_to(seat), cursor)
    return listing(request, [_json(seat, clue) for clue in clues], onward)


@router.post("/campaigns/{campaign_id}/clues", response={201: Clue})
@idempotent
@takes(NewClue)
def add_clue(request: HttpRequest, campaign_id: str) -> Json:
    gm = gm_in(request, campaign_id)
    entry = perform(gm, AddClue(text=read(request, NewClue).text))
    return _json(gm, models.Clue.objects.find(gm, entry.data["thing"]))


@router.get("/clues/{clue_id}", response=Clue, exclude_unset=True)
def read_clue(request: HttpRequest, clue_id: str) -> Json:
    seat = caller(request)
    return _json(seat, models.Clue.objects.find(seat, clue_id))


@router.patch("/clues/{clue_id}", response=Clue)
@takes(ClueChanges)
def change_clue(request: HttpRequest, clue_id: str) -> Json:
    clue = models.Clue.objects.find(caller(request), clue_id)
    gm = gm_in(request, clue.campaign_id)
    if text := read(request, ClueChanges).text:
        perform(gm, EditClue(clue=clue.id, text=text))
    return _json(gm, models.Clue.objects.find(gm, clue_id))


@router.delete("/clues/{clue_id}", response={204: None})
def delete_clue(request: HttpRequest, clue_id: str) -> HttpResponse:
    clue = models.Clue.objects.find(caller(request), clue_id)
    perform(gm_in(request, clue.campaign_id), DeleteClue(clue=clue.id))
    return HttpResponse(status=204)
