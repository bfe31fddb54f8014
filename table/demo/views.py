from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.live.pages import go_to
from campaigns.seats import seating
from campaigns.seats.home_views import NewGame
from campaigns.web.forms import parse
from table.demo.script import start_demo


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    form = parse(NewGame, request.POST)
    seating.check_create_key(form.create_key)
    gm = start_demo(form.game)
    response = go_to(request, gm.campaign.url)
    seating.admit(request, response, gm, seating.Origin.START)
    return response
