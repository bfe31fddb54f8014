from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import seats
from campaigns.forms import parse
from campaigns.pages import go_to
from campaigns.views.home import NewGame
from table.demo import start_demo


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    form = parse(NewGame, request.POST)
    seats.check_create_key(form.create_key)
    gm = start_demo(form.game)
    response = go_to(request, gm.campaign.url)
    seats.admit(request, response, gm)
    return response
