"""Starting a demo, and switching between its sides."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_POST

from campaigns.live.pages import go_to
from campaigns.models import Seat
from campaigns.seats import seating
from campaigns.seats.access import demo_gm, held_seat
from campaigns.seats.home_views import NewGame
from campaigns.seats.spectating import marked
from campaigns.web.address import url
from campaigns.web.cookies import PREVIEW_COOKIE
from campaigns.web.forms import parse
from rules.common.inputs import Input
from rules.common.refusal import missing
from table.demo.script import start_demo
from table.demo.sides import take_side


class Side(Input):
    role: Seat.Role


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    form = parse(NewGame, request.POST)
    seating.check_create_key(form.create_key)
    gm = start_demo(form.game)
    response = go_to(request, gm.campaign.url)
    seating.admit(request, response, gm, seating.Origin.START)
    return response


@require_POST
def switch(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = demo_gm(request, campaign_id)
    if gm is None:
        # A device with no seat at all is told so, as on any other route.
        held_seat(request, campaign_id)
        raise missing()
    seat = take_side(gm, parse(Side, request.POST).role, seating.device_label(request))
    address = marked(url("watch", campaign_id)) if seat.is_spectator else gm.campaign.url
    # The TV's address as a referrer would keep the tab a spectator's. Browsers apply this header to the redirect.
    response = HttpResponseRedirect(address, status=303, headers={"Referrer-Policy": "no-referrer"})
    response.delete_cookie(PREVIEW_COOKIE, samesite="Lax")
    return response
