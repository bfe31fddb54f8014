"""Who sits at the table, and their devices, links and keys."""

from functools import cached_property

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns import topics
from campaigns.changes.perform import perform
from campaigns.live.pages import Page, Part, go_to, idempotency_key, update_response
from campaigns.models import Credential, Seat, Subject
from campaigns.seats import seating
from campaigns.seats.access import device_token, digest_of, gm_in, player_in, seat_in, seats_on_device
from campaigns.seats.actions import AddCredential, ReplaceLink
from campaigns.seats.revocation import goes_with, reach_beyond, revoke
from campaigns.seats.spectating import marked
from campaigns.web.address import base_url
from campaigns.web.forms import parse
from campaigns.web.htmx import htmx
from rules.common.refusal import Refusal, missing

ask_or_do = require_http_methods(["GET", "POST"])


class SeatsPage(Page):
    template = "seats/page.html"
    parts = {
        "seat-list": Part("seats/list.html", (topics.SEATS, topics.PARTY)),
        "lending": Part("seats/lending.html", (topics.SEATS, topics.PARTY)),
    }

    @cached_property
    def seats(self) -> list[Seat]:
        """The seats that are still here, the reader's own first."""
        present = Seat.objects.visible_to(self.seat).filter(removed=False).order_by("created")
        return sorted(present, key=lambda seat: seat.id != self.seat.id)

    @cached_property
    def party(self) -> list[Subject]:
        characters = Subject.objects.visible_to(self.seat).filter(kind=Subject.Kind.CHARACTER, spare=False)
        return list(characters.order_by("created"))

    @cached_property
    def credentials(self) -> list[Credential]:
        # Spectators may share one seat, and have no business with one another's devices.
        if self.seat.is_spectator:
            return []
        mine = Credential.objects.visible_to(self.seat).select_related("seat", "made_by", "source__made_by")
        return list(mine.order_by("created", "id"))

    def is_this_device(self, credential: Credential) -> bool:
        return credential.digest == self.seat.opened_by


@ask_or_do
def invite(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    if seat.is_spectator:
        raise missing()
    posted = request.method == "POST"
    if posted:
        perform(seat, ReplaceLink(), idempotency_key(request))
    replaced = posted or "replaced" in request.GET
    context = {
        "seat": seat,
        "join_url": seating.join_url(request, seat.campaign),
        "nearby_url": seating.nearby_join_url(seat.campaign),
        "check_url": base_url(request) + reverse("check_setup"),
        "replaced": replaced,
    }
    drawer = render_to_string("seats/invite.html", context)
    if not posted:
        return HttpResponse(drawer)
    return update_response(request, seat, drawer, drawer_url=f"{request.path}?replaced")


@require_POST
def make_key(request: HttpRequest, campaign_id: str, seat_id: str) -> HttpResponse:
    seat, token = seat_in(request, campaign_id), seating.new_token()
    action = parse(AddCredential, request.POST, seat=seat_id, digest=digest_of(token))
    perform(seat, action)
    holder = Seat.objects.find(seat, seat_id)
    context = {"holder": holder, "kind": action.kind, "token": token, "link": seating.private_url(request, token)}
    drawer = render_to_string("seats/new_key.html", context)
    return update_response(request, seat, drawer) if htmx(request) else HttpResponse(drawer)


@require_safe
def removal(request: HttpRequest, campaign_id: str, seat_id: str, template: str = "removal") -> HttpResponse:
    """What removing a seat, or making a co-GM a player, would take with it."""
    gm = gm_in(request, campaign_id)
    gone = Seat.objects.find(gm, seat_id)
    others = reach_beyond(gm, gone)
    same_devices = Credential.objects.visible_to(gm).filter(digest__in=gone.credentials.values("digest"))
    shared = [one for one in same_devices.exclude(seat=gone).select_related("seat") if one not in others]
    context = {"campaign": gm.campaign, "gone": gone, "others": others, "shared": shared}
    return render(request, f"seats/ending/{template}.html", context)


@require_safe
def revocation(request: HttpRequest, campaign_id: str, credential_id: str) -> HttpResponse:
    """What revoking a device, a link or a key would take with it."""
    seat = player_in(request, campaign_id)
    credential = Credential.objects.find(seat, credential_id)
    devices = credential.seat.credentials.filter(kind=Credential.Kind.DEVICE, created__gte=credential.created)
    context = {
        "campaign": seat.campaign,
        "credential": credential,
        "others": [one for one in goes_with(seat, [credential]) if seat.is_gm or one.seat_id == seat.id],
        "spares_this": devices.filter(source=credential, digest=seat.opened_by).exists(),
        "unrecorded": list(devices.filter(origin=Credential.Origin.UNKNOWN).exclude(digest=seat.opened_by)),
    }
    return render(request, "seats/ending/revocation.html", context)


@require_POST
def choose(request: HttpRequest, campaign_id: str, seat_id: str) -> HttpResponse:
    """Switch between two seats that one device holds."""
    campaign = seat_in(request, campaign_id).campaign
    chosen = next((one for one in seats_on_device(request) if (one.id, one.campaign) == (seat_id, campaign)), None)
    if chosen is None:
        raise missing()
    chosen.credentials.filter(digest=chosen.opened_by).update(chosen=timezone.now())
    return go_to(request, marked(campaign.url) if chosen.is_spectator else campaign.url)


@ask_or_do
def sign_out(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Sign a device out of a seat. It isn't an action, so that a spectator, who may write nothing, can leave."""
    seat = seat_in(request, campaign_id)
    if request.method == "GET":
        return render(request, "seats/sign_out.html", {"seat": seat})
    if not device_token(request):
        raise Refusal("Only a browser signs out. A key is revoked on the seats page.")
    with seating.seat_change(seat) as change:
        revoke(change, seat.credentials.filter(digest=seat.opened_by))
        seating.log_access(change, seat, f"{seat.name} signed out on a device.", quiet=True)
    return go_to(request, "/")
