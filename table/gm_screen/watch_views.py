"""Seeing the table from another side: a spectator's screen, and the GM's look through a player's eyes."""

from functools import cached_property
from typing import Any

from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from campaigns import topics
from campaigns.changes.perform import perform
from campaigns.live.pages import Page, Part, current_url, go_to, update_response
from campaigns.models import Credential, Entry, Seat, Subject
from campaigns.people.queries import PersonCard, cards_for, cast, portrait_urls
from campaigns.seats import seating
from campaigns.seats.access import PREVIEW_COOKIE, STAND_INS, digest_of, gm_in, seat_in, seats_on_device
from campaigns.web.address import ours
from campaigns.web.forms import parse
from characters.queries import Member, in_play
from rules.common.inputs import Input, Key
from table.settings.actions import ReplaceSpectatorLink

FACES = 8
ask_or_do = require_http_methods(["GET", "POST"])


class WatchPage(Page):
    """The page for a TV or a stream. Only a spectator is served it, so that no GM's log ever lands on one."""

    template = "table/watch/page.html"
    has_log = True
    parts = {
        "watched-party": Part("table/watch/party.html", (topics.PARTY, topics.CAMPAIGN)),
        "faces": Part("table/watch/faces.html", (topics.SUBJECTS,)),
    }

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        here = (seat for seat in seats_on_device(request) if seat.campaign_id == ids["campaign_id"])
        self.seat = seat_in(request, ids["campaign_id"], next((seat.id for seat in here if seat.is_spectator), None))

    def respond(self) -> HttpResponse:
        return super().respond() if self.seat.is_spectator else redirect(self.campaign.url)

    @cached_property
    def party(self) -> list[Member]:
        return in_play(self.seat)

    @cached_property
    def portraits(self) -> dict[str, str]:
        return portrait_urls(self.seat, [one.id for one in self.party])

    @cached_property
    def faces(self) -> list[PersonCard]:
        """The NPCs to show, those revealed last first."""
        reveals = Entry.objects.visible_to(self.seat).filter(kind="reveal", subject=OuterRef("pk")).order_by("-seq")
        last = Subquery(reveals.values("seq")[:1]).desc(nulls_last=True)
        people = cast(self.seat).filter(kind=Subject.Kind.NPC).order_by(last, "-created")
        return cards_for(self.seat, people[:FACES])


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
