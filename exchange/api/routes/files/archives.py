"""A campaign or a character as one file."""

from django.http import FileResponse, HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from campaigns.changes.perform import Action, perform
from campaigns.seats import seating
from campaigns.seats.access import player_in, seat_in
from characters.queries import member
from exchange.api.bodies import body_on_disk, gives, takes
from exchange.api.calls import Json, caller, idempotent, reads_first, upload
from exchange.api.routes.campaigns import CreateKey, Started, started
from exchange.api.routes.characters import Character, character_json
from exchange.api.routes.files.lists import Encoding
from exchange.archive import actions as archive_actions
from exchange.archive import importing
from exchange.archive.format import CampaignFile, CharacterFile
from exchange.exporters.views import archive_download, campaign_download, character_download
from exchange.importers.actions import one_from_foundry
from exchange.importers.foundry.files import is_foundry

router = Router(tags=["Files"])
_ZIP = {"application/zip": {"schema": {"type": "string", "format": "binary"}}}
_SKIPPED = Field(description="A sentence for each thing in the file that was left out.")


class ImportedCampaign(Started):
    skipped: list[str] = _SKIPPED


class ImportedCharacter(Character):
    skipped: list[str] = _SKIPPED
    encoding: str | None = Field(description="The one that Foundry's file was read in, or null for one of our own.")


@router.post(
    "/campaigns/import", response={201: ImportedCampaign}, auth=None, openapi_extra={"requestBody": {"content": _ZIP}}
)
@takes(lambda: [CampaignFile])
def import_campaign(request: HttpRequest, create_key: CreateKey = "") -> Json:
    """A new campaign from an archive or a JSON export, with new ids.

    Its characters are unclaimed, and its log can't be undone. The reply comes when all of it is stored.
    """
    seating.check_create_key(create_key)
    with body_on_disk(request, is_archive=True) as file:
        gm, skipped = importing.import_campaign(file)
    return {**started(request, gm), "skipped": skipped}


@router.get("/campaigns/{campaign_id}/archive", openapi_extra={"responses": {200: {"content": _ZIP}}})
def export_archive(request: HttpRequest, campaign_id: str) -> FileResponse:
    """A ZIP of all that this seat may see, pictures included."""
    return archive_download(seat_in(request, campaign_id))


@router.get("/campaigns/{campaign_id}/export")
@gives(CampaignFile)
def export_campaign(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """All that this seat may see."""
    return campaign_download(seat_in(request, campaign_id))


@router.get("/characters/{character_id}/export")
@gives(CharacterFile)
def export_character(request: HttpRequest, character_id: str) -> HttpResponse:
    """The sheet as this seat sees it, with its portrait, ties, log and the homebrew that it uses."""
    return character_download(member(caller(request), character_id))


def _character(request: HttpRequest, campaign_id: str) -> tuple[Action, Json]:
    """The action that brings a character in, and what the reply says about the file."""
    seat = player_in(request, campaign_id)
    if is_foundry(request.body):
        action, skipped = one_from_foundry(seat, request.body, request.GET.get("encoding", ""))
        return action, {"skipped": skipped, "encoding": action.found.encoding}
    arrival = archive_actions.Arrival(seat, request.body)
    arrival.stage_long_log()
    return archive_actions.ImportCharacter(arrival=arrival), {"skipped": arrival.skipped, "encoding": None}


@router.post("/campaigns/{campaign_id}/characters/import", response={201: ImportedCharacter})
@reads_first(_character)
@idempotent
@takes(lambda: [CharacterFile])
def import_character(request: HttpRequest, campaign_id: str, encoding: Encoding = "") -> Json:
    """The character becomes this seat's. Its homebrew is added, and replaces none of the table's.

    The body may also be a character that Foundry exported, from Dungeon World or a PbtA game.
    """
    seat, (action, about_file) = seat_in(request, campaign_id), upload(request)
    return {**character_json(request, member(seat, str(perform(seat, action).subject_id))), **about_file}
