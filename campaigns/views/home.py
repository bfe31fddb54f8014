from typing import Annotated

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns import seats
from campaigns.access import seats_on_device
from campaigns.forms import parse
from campaigns.models import Credential, Seat
from rules.engine.inputs import Filled, Input, Key, Name
from rules.games import GAMES


class NewCampaign(Input):
    name: Annotated[Name, Filled]
    game: Key = "umf"
    create_key: Key = ""


def _held(request: HttpRequest) -> list[Seat]:
    held = (seat for seat in seats_on_device(request) if not seat.campaign.deleted_at)
    return sorted(held, key=lambda seat: seat.campaign.active_at, reverse=True)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {"held": _held(request), "games": GAMES, "needs_key": bool(settings.CREATE_KEY)}
    return render(request, "campaigns/home.html", context)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    form = parse(NewCampaign, request.POST)
    seats.check_create_key(form.create_key)
    held = _held(request)
    seat = seats.start_campaign(form.name, form.game)
    context = {
        "campaign": seat.campaign,
        "join_url": seats.join_url(request, seat.campaign),
        "private_url": seats.private_url(request, seats.issue(seat, Credential.Kind.LINK, "Recovery link")),
        "held": [seat, *held],
        "games": GAMES,
    }
    response = render(request, "campaigns/started.html", context)
    seats.admit(request, response, seat)
    return response
