"""Seeing the table from another side: the spectator's link, and the GM's look through a player's eyes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.changes.perform import perform
from campaigns.live.pages import current_url, go_to, update_response
from campaigns.models import Credential, Seat
from campaigns.seats import seating
from campaigns.seats.access import STAND_INS, digest_of, gm_in
from campaigns.web.address import ours
from campaigns.web.cookies import PREVIEW_COOKIE
from campaigns.web.forms import parse
from rules.common.inputs import Input, Key
from table.settings.actions import ReplaceSpectatorLink

ask_or_do = require_http_methods(["GET", "POST"])


class Opening(Input):
    open: bool = True


@ask_or_do
def spectator_link(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm, link = gm_in(request, campaign_id), ""
    if request.method == "POST":
        token = seating.new_token() if parse(Opening, request.POST).open else ""
        perform(gm, ReplaceSpectatorLink(digest=token and digest_of(token)))
        link = token and seating.private_url(request, token)
    is_open = Credential.objects.visible_to(gm).filter(seat__role=Seat.Role.SPECTATOR).exists()
    context = {"campaign": gm.campaign, "link": link, "is_open": is_open}
    drawer = render_to_string("table/drawers/spectators.html", context)
    return update_response(request, gm, drawer) if request.method == "POST" else HttpResponse(drawer)


class Viewpoint(Input):
    seat: Key


def _seat_to_view_as(gm: Seat, wanted: str) -> str:
    """The id of a seat or of a character. A player's only character is viewed as that player, with their own notes."""
    if not (character := gm.party.get(wanted)):
        return Seat.objects.find(gm, wanted).id
    is_only = sum(one.seat_id == character.seat_id for one in gm.party.values()) == 1
    return str(character.seat_id if is_only and character.seat and not character.seat.is_gm else character.id)


@ask_or_do
def view_as(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    if request.method == "GET":
        context = {"campaign": gm.campaign, "players": seating.players(gm), "characters": list(gm.party.values())}
        return render(request, "table/drawers/view_as.html", context)
    wanted = parse(Viewpoint, request.POST).seat
    seat_id = wanted if wanted in STAND_INS else _seat_to_view_as(gm, wanted)
    here = current_url(request)
    response = go_to(request, ours(f"{here.path}?{here.query}".rstrip("?")) or gm.campaign.url)
    cookie = f"{campaign_id}.{seat_id}"
    response.set_cookie(PREVIEW_COOKIE, cookie, secure=request.is_secure(), httponly=True, samesite="Lax")
    return response


@require_safe
def stop_viewing(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """A plain link, so that it works from an error page too. It only forgets a cookie."""
    response = redirect(ours(request.GET.get("next", "")) or reverse("table", args=[campaign_id]))
    response.delete_cookie(PREVIEW_COOKIE, samesite="Lax")
    return response
