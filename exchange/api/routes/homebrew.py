"""A campaign's homebrew as one pack, in and out. A rule is deleted through the campaign's actions."""

import re
from typing import Any

from django.http import HttpRequest
from ninja import Router
from pydantic_core import to_json

from campaigns.changes.perform import perform
from campaigns.seats.access import player_in, seat_in
from exchange.api.bodies import FILE_BODY, fields_of
from exchange.api.calls import Json, idempotent, reads_first, upload
from exchange.api.replies import Done
from rules.packs import loading
from rules.packs.schema.pack import Pack
from table.homebrew.actions import UploadPack
from table.homebrew.shelf import Shelf

router = Router(tags=["Homebrew"])


@router.get("/campaigns/{campaign_id}/homebrew", response=dict[str, Any])
def read_homebrew(request: HttpRequest, campaign_id: str) -> Json:
    """The rules that this seat may see, in the pack format."""
    shelf = Shelf(seat_in(request, campaign_id))
    return loading.as_data(shelf.pack(shelf.visible))


def _pack(request: HttpRequest, campaign_id: str) -> Pack:
    player_in(request, campaign_id)
    # JSON is YAML, but for the way in which it escapes an emoji.
    is_json = re.match(rb'\s*\{\s*"', request.body)
    return loading.read(to_json(fields_of(request)) if is_json else request.body)


@router.post("/campaigns/{campaign_id}/homebrew", response=Done, exclude_unset=True, openapi_extra=FILE_BODY)
@reads_first(_pack)
@idempotent
def add_homebrew(request: HttpRequest, campaign_id: str) -> Json:
    """The body is a pack, in YAML or JSON. Its rules are added, and replace those that have their ids."""
    return {"entry": perform(player_in(request, campaign_id), UploadPack(pack=upload(request))).as_json()}
