"""The home page: this device's campaigns, and starting a new one."""

from datetime import datetime
from typing import Annotated, Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.dates.queries import next_session
from campaigns.jobs.purges import restorable_until
from campaigns.models import Campaign, Credential, Seat
from campaigns.seats import seating
from campaigns.seats.access import seats_on_device
from campaigns.web.forms import parse
from rules.common.inputs import Filled, Input, Key, Name
from rules.games import DEFAULT_GAME, GAMES


class NewGame(Input):
    """What every form that starts a campaign sends."""

    game: Key = DEFAULT_GAME
    create_key: Key = ""


class NewCampaign(NewGame):
    name: Annotated[Name, Filled]


def _held(request: HttpRequest, *new: Seat) -> dict[str, Any]:
    """What seats/held.html shows: the device's seats, and each campaign's next date."""
    held = [*new, *(seat for seat in seats_on_device(request) if not seat.campaign.deleted_at)]
    return {"held": held, "dates": {seat.campaign_id: next_session(seat.campaign) for seat in held}}


def _deleted(request: HttpRequest) -> dict[Campaign, datetime]:
    """What this device may bring back, and until when."""
    run = (seat.campaign for seat in seats_on_device(request) if seat.is_gm)
    return {campaign: until for campaign in run if (until := restorable_until(campaign))}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {**_held(request), "games": GAMES, "needs_key": bool(settings.CREATE_KEY)}
    context["deleted"] = _deleted(request)
    return render(request, "campaigns/home.html", context)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    form = parse(NewCampaign, request.POST)
    seating.check_create_key(form.create_key)
    return started(request, seating.start_campaign(form.name, form.game))


def started(request: HttpRequest, seat: Seat, onward: str = "") -> HttpResponse:
    """Seats the device as a new campaign's GM, and shows its links. Any page but the home page gives `onward`."""
    token = seating.issue(seat, Credential.Kind.LINK, "Recovery link", Credential.Origin.START)
    context = {
        "campaign": seat.campaign,
        "onward": onward,
        "join_url": seating.join_url(request, seat.campaign),
        "private_url": seating.private_url(request, token),
        **_held(request, seat),
        "games": GAMES,
    }
    response = render(request, "campaigns/started.html", context)
    seating.admit(request, response, seat, Credential.Origin.START)
    return response
