"""The drawer in which a whisper is written."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.seats.access import seat_in
from campaigns.whispers.actions import MAX_WORDS


@require_safe
def compose(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """`to` in the query ticks a character, or the GM."""
    seat = seat_in(request, campaign_id)
    seat.check_writes()
    context = {"seat": seat, "campaign": seat.campaign, "to": request.GET.getlist("to"), "most": MAX_WORDS}
    return render(request, "whispers/compose.html", context)
