"""Noting how far a player has looked at what is new."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.models import Entry
from campaigns.recaps.news import record_look
from campaigns.seats.access import player_in
from campaigns.web.forms import parse
from rules.common.inputs import Input, Key


class Look(Input):
    entry: Key


@require_POST
def looked(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = player_in(request, campaign_id)
    record_look(seat, Entry.objects.find(seat, parse(Look, request.POST).entry))
    return HttpResponse(status=204)
