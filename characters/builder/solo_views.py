"""Making a character with no table, and taking it to one later."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.changes.perform import perform
from campaigns.live.pages import go_to
from campaigns.models import Campaign, Seat
from campaigns.seats import seating
from campaigns.seats.access import seats_on_device
from campaigns.seats.home_views import NewGame
from campaigns.web.address import url
from campaigns.web.forms import parse
from characters.builder.actions import BringCharacter
from rules.common.inputs import Input, Key, Name
from rules.common.refusal import missing


class BringForm(Input):
    character: Key
    name: Name = ""


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    form = parse(NewGame, request.POST)
    seating.check_create_key(form.create_key)
    with transaction.atomic():
        seat = seating.start_campaign("On my own", form.game, Campaign.Kind.SOLO)
        Seat.objects.filter(pk=seat.id).update(name="Me")
    response = go_to(request, url("new_character", seat.campaign_id))
    seating.admit(request, response, seat, seating.Origin.START)
    return response


@require_POST
def bring(request: HttpRequest, code: str) -> HttpResponse:
    campaign, form = seating.campaign_for_code(code), parse(BringForm, request.POST)
    subject = next((one for one in seating.made_alone(request) if one.id == form.character), None)
    if subject is None:
        raise missing()
    here = (seat for seat in seats_on_device(request) if seat.campaign_id == campaign.id and not seat.is_spectator)
    # Together, so that a refusal leaves no empty seat behind.
    with transaction.atomic():
        seat = next((one for one in here if form.name in ("", one.name)), None) or seating.join(code, form.name)
        perform(seat, BringCharacter(character=subject.id, home=subject.campaign_id))
    response = go_to(request, url("sheet", subject.id))
    seating.admit(request, response, seat, seating.Origin.JOIN)
    return response
