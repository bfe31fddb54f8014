"""The ways in for a device with no seat. Opening a link changes nothing; only its buttons do."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.jobs.purges import restorable_until
from campaigns.live.pages import go_to
from campaigns.models import Campaign, Claim, Credential, Seat
from campaigns.seats import seating
from campaigns.seats.access import device_token, digest_of, seats_on_device
from campaigns.seats.claim_actions import ask_for
from campaigns.seats.spectating import marked
from campaigns.web.address import url
from campaigns.web.forms import parse
from campaigns.web.htmx import htmx
from rules.common.inputs import Input, Key, Name
from rules.common.refusal import Refusal, missing


class JoinForm(Input):
    name: Name = ""
    subject: Key = ""
    build: bool = True


def held_in(request: HttpRequest, campaign: Campaign) -> list[Seat]:
    return [seat for seat in seats_on_device(request) if seat.campaign_id == campaign.id]


@require_POST
def take_seat(request: HttpRequest, code: str) -> HttpResponse:
    campaign, form = seating.campaign_for_code(code), parse(JoinForm, request.POST)
    # Pressing the button again gives no second seat, unless a second name says that the device is shared.
    mine = (seat for seat in held_in(request, campaign) if seat.role == "player" and form.name in ("", seat.name))
    seat = next(mine, None) or seating.join(code, form.name)
    response = go_to(request, url("new_character" if form.build else "party", campaign.id))
    seating.admit(request, response, seat, Credential.Origin.JOIN)
    return response


@require_POST
def claim(request: HttpRequest, code: str) -> HttpResponse:
    campaign, form = seating.campaign_for_code(code), parse(JoinForm, request.POST)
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
    digest = digest_of(request.POST.get("token", ""))
    links = Credential.objects.filter(digest=digest, kind=Credential.Kind.LINK, seat__removed=False)
    with seating.seat_change(_found(links).seat) as change:
        # Read again under the lock, in case it has just been revoked.
        link = _found(links)
        response = go_to(request, _landing(change.seat))
        if seating.admit(request, response, link.seat, Credential.Origin.LINK, link):
            text = f"{seating.device_label(request)} came in by {link.title}."
            seating.log_access(change, link.seat, text, f"{link.made_by.name} made it." if link.made_by else "")
    return response


def _found(links: QuerySet[Credential]) -> Credential:
    link = links.select_related("seat", "made_by").first()
    if link is None:
        raise Refusal("This link is cut short or has been revoked. Ask the GM for a new one.", 401)
    return link


def _landing(seat: Seat) -> str:
    if not seat.campaign.deleted_at:
        return marked(url("watch", seat.campaign_id)) if seat.is_spectator else seat.campaign.url
    if seat.is_gm and restorable_until(seat.campaign):
        # The front page offers to bring it back.
        return "/"
    raise Refusal("This link's campaign has been deleted.", 401)
