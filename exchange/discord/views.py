"""How delivery to Discord is going. It changes with no log entry, so the page asks while anything waits."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.seats.access import gm_in
from exchange.discord.models import Webhook


@require_safe
def state(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = gm_in(request, campaign_id)
    webhook = Webhook.objects.visible_to(seat).first()
    return render(request, "discord/state.html", {"campaign": seat.campaign, "webhook": webhook})
