"""Maps and their pins. Both are changed through the campaign's actions."""

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from campaigns import models
from campaigns.changes.perform import perform
from campaigns.maps.actions import AddMap
from campaigns.maps.queries import pins_on
from campaigns.models import Seat
from campaigns.pictures.actions import SetPicture
from campaigns.pictures.intake import take_picture
from campaigns.seats.access import gm_in, seat_in
from campaigns.web.address import base_url
from exchange.api.bodies import FILE_BODY, checked
from exchange.api.calls import Json, caller, idempotent, listing, oldest_first, reads_first, upload
from exchange.api.replies import KnownTo, Listing, Named, Reply, known_to

router = Router(tags=["The city"])


class Pin(Reply):
    id: str
    x: float = Field(description="From 0 at the left to 1 at the right.")
    y: float = Field(description="From 0 at the top to 1 at the foot.")
    subject: str | None
    leads_to: str | None = Field(description="The map that it opens, if it opens no dossier.")
    known_to: KnownTo = None


class Map(Named):
    url: str | None = Field(description="Its picture, which takes the same key.")
    on_tv: bool
    known_to: KnownTo = None


class PinnedMap(Map):
    pins: list[Pin]


def _json(request: HttpRequest, seat: Seat, row: models.Map) -> Json:
    address = base_url(request) + row.picture_url if row.picture_id else None
    return {"id": row.id, "name": row.name, "url": address, "on_tv": row.on_tv and row.is_public, **known_to(seat, row)}


def _pinned(request: HttpRequest, seat: Seat, map_id: str) -> Json:
    row = models.Map.objects.find(seat, map_id)
    pins = [
        {"id": pin.id, "x": pin.x, "y": pin.y, "subject": pin.subject_id, "leads_to": pin.leads_to_id}
        | known_to(seat, pin)
        for pin in pins_on(seat, row)
    ]
    return {**_json(request, seat, row), "pins": pins}


@router.get("/campaigns/{campaign_id}/maps", response=Listing[Map], exclude_unset=True)
def list_maps(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """Oldest first. Players get those that their characters know."""
    seat = seat_in(request, campaign_id)
    maps, onward = oldest_first(models.Map.objects.visible_to(seat), cursor)
    return listing(request, [_json(request, seat, row) for row in maps], onward)


def _uploaded(request: HttpRequest, campaign_id: str) -> AddMap:
    gm = gm_in(request, campaign_id)
    # The name is checked first, since the file is the slow part.
    named = checked(AddMap, {"name": request.GET.get("name", ""), "picture": "none"})
    return AddMap(name=named.name, picture=take_picture(request.body, gm.campaign).id)


@router.post("/campaigns/{campaign_id}/maps", response={201: PinnedMap}, openapi_extra=FILE_BODY)
@reads_first(_uploaded)
@idempotent
def add_map(request: HttpRequest, campaign_id: str, name: str) -> Json:
    """The body is a JPEG, PNG, WebP or GIF. The map is the GM's alone until revealed."""
    gm = gm_in(request, campaign_id)
    return _pinned(request, gm, perform(gm, upload(request)).data["thing"])


@router.get("/maps/{map_id}", response=PinnedMap, exclude_unset=True)
def read_map(request: HttpRequest, map_id: str) -> Json:
    return _pinned(request, caller(request), map_id)


@router.put("/maps/{map_id}/picture", response=PinnedMap, openapi_extra=FILE_BODY)
def set_map_picture(request: HttpRequest, map_id: str) -> Json:
    """The body is a JPEG, PNG, WebP or GIF. The pins stay where they are."""
    gm = gm_in(request, models.Map.objects.find(caller(request), map_id).campaign_id)
    perform(gm, SetPicture(holder="map", row=map_id, picture=take_picture(request.body, gm.campaign).id))
    return _pinned(request, gm, map_id)
