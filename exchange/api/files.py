"""A campaign or a character as one JSON file."""

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from campaigns import seats
from campaigns.access import player_in, seat_in
from campaigns.writing import Action, perform
from characters.party import member
from exchange.api.bodies import takes
from exchange.api.calls import Json, caller, idempotent, reads_first, upload
from exchange.api.campaigns import CreateKey, Started, started
from exchange.api.characters import Character, character_json
from exchange.archive import importing
from exchange.archive.format import CampaignFile, CharacterFile
from exchange.archive.reading import read
from exchange.readers.foundry import is_foundry
from exchange.readers.importing import one_from_foundry
from exchange.views.files import campaign_download, character_download

router = Router(tags=["Files"])
_SKIPPED = Field(description="A sentence for each thing in the file that was left out.")


class ImportedCampaign(Started):
    skipped: list[str] = _SKIPPED


class ImportedCharacter(Character):
    skipped: list[str] = _SKIPPED


@router.post("/campaigns/import", response={201: ImportedCampaign}, auth=None)
@takes(lambda: [CampaignFile])
def import_campaign(request: HttpRequest, create_key: CreateKey = "") -> Json:
    """A new campaign, with new ids. Its characters are unclaimed, and its log can't be undone."""
    seats.check_create_key(create_key)
    file, skipped = read(CampaignFile, request.body)
    return {**started(request, importing.import_campaign(file)), "skipped": skipped}


@router.get("/campaigns/{campaign_id}/export", response=CampaignFile)
def export_campaign(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """All that this seat may see."""
    return campaign_download(seat_in(request, campaign_id))


@router.get("/characters/{character_id}/export", response=CharacterFile)
def export_character(request: HttpRequest, character_id: str) -> HttpResponse:
    """The sheet as this seat sees it, with its portrait, ties, log and the homebrew that it uses."""
    return character_download(member(caller(request), character_id))


def _character(request: HttpRequest, campaign_id: str) -> tuple[Action, list[str]]:
    """The action that brings it in, and what that leaves out."""
    seat = player_in(request, campaign_id)
    if is_foundry(request.body):
        return one_from_foundry(seat, request.body)
    arrival = importing.Arrival(seat, request.body)
    return importing.ImportCharacter(arrival=arrival), arrival.skipped


@router.post("/campaigns/{campaign_id}/characters/import", response={201: ImportedCharacter})
@reads_first(_character)
@idempotent
@takes(lambda: [CharacterFile])
def import_character(request: HttpRequest, campaign_id: str) -> Json:
    """The character becomes this seat's. Its homebrew is added, and replaces none of the table's.

    The body may also be a character that Foundry exported, from Dungeon World or a PbtA game.
    """
    seat, (action, skipped) = seat_in(request, campaign_id), upload(request)
    return {**character_json(request, member(seat, str(perform(seat, action).subject_id))), "skipped": skipped}
