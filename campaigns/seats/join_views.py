"""The ways in for a device with no seat. Opening a link changes nothing; only its buttons do."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.live.pages import go_to
from campaigns.models import Campaign, Claim, Credential, Seat
from campaigns.seats import seating
from campaigns.seats.access import device_token, digest_of, seats_for, seats_on_device
from campaigns.seats.claim_actions import ask_for, party_of
from campaigns.web.address import url
from campaigns.web.forms import parse
from campaigns.web.htmx import htmx
from rules.common.inputs import Input, Key, Name
from rules.common.refusal import Refusal, missing


class Arrival(Input):
    name: Name = ""
    subject: Key = ""
    build: bool = True


def _held(request: HttpRequest, campaign: Campaign) -> list[Seat]:
    return [seat for seat in seats_on_device(request) if seat.campaign_id == campaign.id]


@require_safe
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    campaign = seating.campaign_for_code(code)
    elsewhere = (one for one in seating.made_alone(request) if one.campaign_id != campaign.id)
    ready_made = [one for one in elsewhere if one.campaign.game == campaign.game]
    context = {
        "campaign": campaign,
        "party": party_of(campaign),
        "held": _held(request, campaign),
        "ready_made": ready_made,
    }
    return render(request, "seats/join.html", context)


@require_POST
def take_seat(request: HttpRequest, code: str) -> HttpResponse:
    campaign, form = seating.campaign_for_code(code), parse(Arrival, request.POST)
    # Pressing the button again gives no second seat, unless a second name says that the device is shared.
    mine = (seat for seat in _held(request, campaign) if seat.role == "player" and form.name in ("", seat.name))
    seat = next(mine, None) or seating.join(code, form.name)
    response = go_to(request, url("new_character", campaign.id) if form.build else campaign.url)
    seating.admit(request, response, seat)
    return response


@require_POST
def claim(request: HttpRequest, code: str) -> HttpResponse:
    campaign, form = seating.campaign_for_code(code), parse(Arrival, request.POST)
    token = seating.token_for(request)
    asked = ask_for(campaign, form.subject, form.name, digest_of(token), seating.device_label(request))
    response = go_to(request, url("waiting", asked.id))
    seating.set_device_cookie(request, response, token)
    return response


@require_safe
def waiting(request: HttpRequest, claim_id: str) -> HttpResponse:
    mine = Claim.objects.filter(pk=claim_id, digest=digest_of(device_token(request)), campaign__deleted_at=None)
    asked = mine.select_related("campaign", "subject").first()
    if asked is None:
        raise missing()
    if asked.state == Claim.State.APPROVED:
        return go_to(request, asked.campaign.url)
    if htmx(request):
        return HttpResponse(status=204) if asked.state == Claim.State.WAITING else go_to(request, request.path)
    return render(request, "seats/waiting.html", {"claim": asked})


@require_http_methods(["GET", "HEAD", "POST"])
def private_link(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "seats/private_link.html")
    seat = next(iter(seats_for(request.POST.get("token", ""), Credential.Kind.LINK)), None)
    if seat is None or seat.campaign.deleted_at:
        raise Refusal("This link is cut short or has been revoked. Ask the GM for a new one.", 401)
    response = go_to(request, seat.campaign.url)
    seating.admit(request, response, seat)
    return response
