"""Starting a campaign, joining one, and acting on it as a whole."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Header, Router
from pydantic import Field

from campaigns.changes.perform import ACTIONS, perform
from campaigns.models import Seat
from campaigns.seats import seating
from campaigns.seats.access import seat_in
from campaigns.web.address import base_url
from exchange.api.bodies import offered_shapes, read, read_action, takes
from exchange.api.calls import Json, idempotent
from exchange.api.replies import Done, Reply
from rules import own_games
from rules.common.inputs import Filled, Input, Key, Name
from rules.games import DEFAULT_GAME, GAMES

router = Router(tags=["Campaigns"])
CreateKey = Annotated[str, Header(alias="X-Create-Key", description="Needed where the host has set UMF_CREATE_KEY.")]


class NewCampaign(Input):
    name: Annotated[Name, Filled]
    game: Key = Field(DEFAULT_GAME, json_schema_extra={"enum": list(GAMES)})
    game_file: str = Field("", description="The YAML of a game of your own, in place of `game`.")


class Started(Reply):
    id: str
    url: str = Field(description="The GM's table.")
    key: str = Field(description="The GM's. It can't be read again.")
    join_code: str
    join_url: str


class Joining(Input):
    code: Key
    name: Name = ""


class Joined(Reply):
    campaign: str
    key: str


def started(request: HttpRequest, gm: Seat) -> Json:
    """The reply to any call that makes a campaign."""
    campaign = gm.campaign
    return {
        "id": campaign.id,
        "url": base_url(request) + campaign.url,
        "key": seating.issue(gm, label="Made with the campaign", origin=seating.Origin.START),
        "join_code": campaign.join_code,
        "join_url": seating.join_url(request, campaign),
    }


@router.post("/campaigns", response={201: Started}, auth=None)
@takes(NewCampaign)
def start_campaign(request: HttpRequest, create_key: CreateKey = "") -> Json:
    seating.check_create_key(create_key)
    body = read(request, NewCampaign)
    if body.game_file:
        game = own_games.draft(body.game_file.encode(errors="replace"), "game_file")
        return started(request, seating.start_own_game(body.name, game))
    return started(request, seating.start_campaign(body.name, body.game))


@router.post("/join", response={201: Joined}, auth=None)
@takes(Joining)
def join_campaign(request: HttpRequest) -> Json:
    """Takes a player's seat."""
    body = read(request, Joining)
    seat = seating.join(body.code, body.name)
    return {
        "campaign": seat.campaign_id,
        "key": seating.issue(seat, label="Made on joining", origin=seating.Origin.JOIN),
    }


@router.post("/campaigns/{campaign_id}/actions", response=Done, exclude_unset=True)
@idempotent
@takes(lambda: offered_shapes(ACTIONS))
def act_on_campaign(request: HttpRequest, campaign_id: str) -> Json:
    """Sessions, threads, NPCs and reveals. A player may whisper, tell the others, and change their own thread."""
    seat = seat_in(request, campaign_id)
    return {"entry": perform(seat, read_action(request, ACTIONS)).as_json()}
