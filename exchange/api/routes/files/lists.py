"""NPCs from another tool's file."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from campaigns.changes.perform import perform
from campaigns.quota import check_room
from campaigns.seats.access import gm_in
from exchange.api.bodies import FILE_BODY
from exchange.api.calls import Json, idempotent, reads_first, upload
from exchange.api.replies import Reply
from exchange.api.routes.prep.npcs import Npc, npcs_json
from exchange.importers.actions import Import
from exchange.importers.detect import read
from exchange.importers.found import Found

router = Router(tags=["NPCs"])
Encoding = Annotated[str, Query(description="A Python codec's name, such as cp850. Left out, it is guessed.")]


class LeftOut(Reply):
    where: str
    reason: str


class ImportedNpcs(Reply):
    items: list[Npc]
    skipped: list[LeftOut]
    encoding: str | None = Field(description="The one that the text was read in, or null for a spreadsheet.")


def _npcs(request: HttpRequest, campaign_id: str) -> Found:
    check_room(gm_in(request, campaign_id).campaign, len(request.body))
    return read(request.body, "npcs", request.GET.get("encoding", ""))


@router.post(
    "/campaigns/{campaign_id}/npcs/import", response={201: ImportedNpcs}, by_alias=True, openapi_extra=FILE_BODY
)
@reads_first(_npcs)
@idempotent
def import_npcs(request: HttpRequest, campaign_id: str, filename: str = "", encoding: Encoding = "") -> Json:
    """The body is the file: CSV, TSV, xlsx, a list or Foundry's JSON. Its content decides, whatever `filename` says."""
    gm, found = gm_in(request, campaign_id), upload(request)
    action = Import(found=found)
    perform(gm, action)
    skipped = [one._asdict() for one in found.skipped]
    return {"items": npcs_json(gm, action.made), "skipped": skipped, "encoding": found.encoding}
