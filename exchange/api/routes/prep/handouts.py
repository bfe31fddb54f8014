"""Handouts, and the pictures of other things. A handout is shown through the campaign's `reveal` action."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from campaigns import models
from campaigns.changes.perform import perform
from campaigns.handouts.actions import DeleteHandout, EditHandout, ReplacePages, UploadHandout, WriteHandout
from campaigns.handouts.queries import find_handout, with_pages
from campaigns.models import Seat
from campaigns.pictures.actions import RemovePicture, SetPicture
from campaigns.pictures.intake import take_pages, take_picture
from campaigns.pictures.queries import COVER
from campaigns.seats.access import gm_in, seat_in
from campaigns.web.address import base_url
from exchange.api.bodies import FILE_BODY, checked, read, takes
from exchange.api.calls import Json, caller, idempotent, listing, oldest_first, reads_first, upload
from exchange.api.replies import KnownTo, Listing, Reply, known_to
from rules.common.inputs import Filled, Input, Name, Prose
from rules.common.refusal import missing

router = Router(tags=["Handouts"])


class NewPage(Input):
    """The GM's alone until shown."""

    title: Annotated[Name, Filled]
    text: Prose = ""


class HandoutChanges(Input):
    """What is left out stays as it was."""

    title: Annotated[Name, Filled] = ""
    text: Prose = ""
    description: Prose = ""


class Picture(Reply):
    url: str = Field(description="A WebP, for the same key. Add ?w=320, 960 or 1920 for a smaller one.")
    width: int
    height: int


class Handout(Reply):
    id: str
    title: str
    text: str = Field(description="Markdown: a written page's words, or those that go with a picture.")
    description: str = Field(description="For screen readers.")
    known_to: KnownTo = None
    pages: list[Picture]


def _picture(request: HttpRequest, path: str, picture: models.Picture) -> Json:
    return {"url": base_url(request) + path, "width": picture.width, "height": picture.height}


def _json(request: HttpRequest, seat: Seat, handout: models.Handout) -> Json:
    words = {"title": handout.title, "text": handout.text, "description": handout.description}
    pages = [_picture(request, page.picture_url, page.picture) for page in handout.pages if page.picture]
    return {"id": handout.id, **words, **known_to(seat, handout), "pages": pages}


@router.get("/campaigns/{campaign_id}/handouts", response=Listing[Handout], exclude_unset=True)
def list_handouts(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """Oldest first. Players get those that their characters know."""
    seat = seat_in(request, campaign_id)
    handouts, onward = oldest_first(with_pages(seat), cursor)
    return listing(request, [_json(request, seat, handout) for handout in handouts], onward)


def _uploaded(request: HttpRequest, campaign_id: str) -> UploadHandout:
    gm = gm_in(request, campaign_id)
    # The words are checked first, since the file is the slow part.
    words = {name: request.GET.get(name, "") for name in ("title", "description")}
    action = checked(UploadHandout, {**words, "pictures": []})
    return action.model_copy(update={"pictures": [picture.id for picture in take_pages(request.body, gm.campaign)]})


@router.post("/campaigns/{campaign_id}/handouts", response={201: Handout}, openapi_extra=FILE_BODY)
@reads_first(_uploaded)
@idempotent
def upload_handout(request: HttpRequest, campaign_id: str, title: str, description: str = "") -> Json:
    """The body is a JPEG, PNG, WebP, GIF or PDF. Its content decides, whatever its Content-Type says."""
    gm = gm_in(request, campaign_id)
    return _json(request, gm, find_handout(gm, perform(gm, upload(request)).data["thing"]))


@router.post("/campaigns/{campaign_id}/handouts/written", response={201: Handout})
@idempotent
@takes(NewPage)
def write_handout(request: HttpRequest, campaign_id: str) -> Json:
    gm = gm_in(request, campaign_id)
    entry = perform(gm, WriteHandout(**read(request, NewPage).model_dump()))
    return _json(request, gm, find_handout(gm, entry.data["thing"]))


@router.get("/handouts/{handout_id}", response=Handout, exclude_unset=True)
def read_handout(request: HttpRequest, handout_id: str) -> Json:
    seat = caller(request)
    return _json(request, seat, find_handout(seat, handout_id))


@router.patch("/handouts/{handout_id}", response=Handout)
@takes(HandoutChanges)
def change_handout(request: HttpRequest, handout_id: str) -> Json:
    gm = gm_in(request, models.Handout.objects.find(caller(request), handout_id).campaign_id)
    if changes := read(request, HandoutChanges).model_dump(exclude_unset=True):
        perform(gm, EditHandout(handout=handout_id, **changes))
    return _json(request, gm, find_handout(gm, handout_id))


@router.put("/handouts/{handout_id}/pages", response=Handout, openapi_extra=FILE_BODY)
def replace_handout_pages(request: HttpRequest, handout_id: str) -> Json:
    """The body is a picture or a PDF. Whoever knows the handout sees the new pages."""
    gm = gm_in(request, models.Handout.objects.find(caller(request), handout_id).campaign_id)
    pages = take_pages(request.body, gm.campaign)
    perform(gm, ReplacePages(handout=handout_id, pictures=[page.id for page in pages]))
    return _json(request, gm, find_handout(gm, handout_id))


@router.delete("/handouts/{handout_id}", response={204: None})
def delete_handout(request: HttpRequest, handout_id: str) -> HttpResponse:
    gm = gm_in(request, models.Handout.objects.find(caller(request), handout_id).campaign_id)
    perform(gm, DeleteHandout(handout=handout_id))
    return HttpResponse(status=204)


def _cover(request: HttpRequest, seat: Seat) -> Json:
    if seat.campaign.cover is None:
        raise missing()
    return _picture(request, seat.campaign.picture_url, seat.campaign.cover)


@router.get("/campaigns/{campaign_id}/cover", response=Picture)
def read_cover(request: HttpRequest, campaign_id: str) -> Json:
    """404 if the campaign has none."""
    return _cover(request, seat_in(request, campaign_id))


@router.put("/campaigns/{campaign_id}/cover", response=Picture, openapi_extra=FILE_BODY)
def set_cover(request: HttpRequest, campaign_id: str) -> Json:
    """The body is a JPEG, PNG, WebP or GIF."""
    gm = gm_in(request, campaign_id)
    perform(gm, SetPicture(holder=COVER, row=campaign_id, picture=take_picture(request.body, gm.campaign).id))
    return _cover(request, gm)


@router.delete("/campaigns/{campaign_id}/cover", response={204: None})
def remove_cover(request: HttpRequest, campaign_id: str) -> HttpResponse:
    perform(gm_in(request, campaign_id), RemovePicture(holder=COVER, row=campaign_id))
    return HttpResponse(status=204)
