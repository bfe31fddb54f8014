"""The invitation: what the player link shows to someone with no seat. It reads as an onlooker, so it has no secret."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.changes.locking import lock
from campaigns.changes.perform import perform
from campaigns.dates.queries import next_session
from campaigns.live.pages import go_to
from campaigns.models import Campaign, Portrait, Seat
from campaigns.people.views import portrait_response
from campaigns.pictures.views import picture_response
from campaigns.seats import seating
from campaigns.seats.claim_actions import party_of
from campaigns.seats.join_views import held_in
from campaigns.web.address import url
from campaigns.web.forms import parse
from characters.joining.actions import TakeCharacter
from characters.queries import active, spares
from rules.common.inputs import Input, Key
from rules.common.refusal import missing


class Wanted(Input):
    character: Key


def _onlooker(code: str) -> Seat:
    campaign = seating.campaign_for_code(code)
    seat = Seat.onlooker(campaign.id)
    seat.campaign = campaign
    return seat


def _context(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    return {"campaign": campaign, "held": held_in(request, campaign)}


@require_safe
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    onlooker = _onlooker(code)
    campaign = onlooker.campaign
    elsewhere = (one for one in seating.made_alone(request) if one.campaign_id != campaign.id)
    claimable = party_of(campaign)
    context = {
        **_context(request, campaign),
        "cover": {"picture_url": campaign.cover_id and url("join_cover", code, campaign.cover_id)},
        "party": [one for one in active(onlooker) if one.state.ready or one.subject.name],
        "session": next_session(campaign),
        "has_spares": bool(spares(onlooker)),
        "can_claim": bool(claimable),
        # Where most characters have no player, the campaign has just moved, and whoever comes is most likely one.
        "has_moved": 2 * sum(one.seat_id is None for one in claimable) > len(claimable),
        "made_alone": [one for one in elsewhere if one.campaign.game == campaign.game],
    }
    return render(request, "joining/invitation.html", context)


@require_safe
def which_is_mine(request: HttpRequest, code: str) -> HttpResponse:
    campaign = seating.campaign_for_code(code)
    return render(request, "joining/mine.html", {**_context(request, campaign), "party": party_of(campaign)})


@require_safe
def ready_characters(request: HttpRequest, code: str) -> HttpResponse:
    onlooker = _onlooker(code)
    context = {**_context(request, onlooker.campaign), "spares": spares(onlooker), "missed": "missed" in request.GET}
    return render(request, "joining/ready.html", context)


@require_POST
def take(request: HttpRequest, code: str) -> HttpResponse:
    onlooker, wanted = _onlooker(code), parse(Wanted, request.POST).character
    seat = next((one for one in held_in(request, onlooker.campaign) if one.role == Seat.Role.PLAYER), None)
    with transaction.atomic():
        # Under the lock, so that whoever comes second is sent back to the list with no empty seat left behind.
        lock(onlooker.campaign_id)
        if not any(one.id == wanted for one in spares(onlooker)):
            is_mine = seat and seat.subjects.filter(pk=wanted).exists()
            return go_to(request, url("sheet", wanted) if is_mine else f"{url('ready_characters', code)}?missed")
        seat = seat or seating.join(code)
        perform(seat, TakeCharacter(character=wanted))
    response = go_to(request, url("sheet", wanted))
    seating.admit(request, response, seat, seating.Origin.JOIN)
    return response


@require_safe
def cover(request: HttpRequest, code: str, picture_id: str) -> HttpResponse:
    if seating.campaign_for_code(code).cover_id != picture_id:
        raise missing()
    return picture_response(request, picture_id)


@require_safe
def portrait(request: HttpRequest, code: str, subject_id: str) -> HttpResponse:
    """A character's face. The link shows no NPC's."""
    known = Portrait.objects.visible_to(_onlooker(code))
    return portrait_response(request, known.filter(subject_id=subject_id, subject__kind="character").first())
