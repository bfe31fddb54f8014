"""What the badges on a player's tabs count."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from campaigns.cases.questions import heard_answers
from campaigns.changes import log
from campaigns.models import Clue, Handout, Seat
from campaigns.prepared import prepared
from campaigns.seats.access import seat_in


@prepared()
def _clues(seat: Seat) -> QuerySet[Clue]:
    return Clue.objects.visible_to(seat).only("id")


@prepared()
def _handouts(seat: Seat) -> QuerySet[Handout]:
    return Handout.objects.visible_to(seat).only("id")


@require_safe
def badges(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The ids of the entries after `?read=`, and of the seat's finds. Each device knows which it has seen."""
    seat = seat_in(request, campaign_id)
    finds = sorted(row.id for row in (*_clues(seat), *_handouts(seat), *heard_answers(seat)))
    return JsonResponse({"unread": log.unread(seat, request.GET.get("read", "")), "finds": finds})
