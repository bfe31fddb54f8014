"""The drawers that choose who is to know a thing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.cases.queries import cases_for, unrevealed_case
from campaigns.models import Clue, Handout
from campaigns.reveals.queries import find_revealable
from campaigns.seats.access import gm_in, seat_in


@require_safe
def who_knows(request: HttpRequest, campaign_id: str, row_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    row = find_revealable(gm, row_id)
    case = unrevealed_case(cases_for(gm), [row]) if isinstance(row, Clue | Handout) else None
    context = {"seat": gm, "campaign": gm.campaign, "row": row, "unrevealed_case": case}
    return render(request, "reveals/who_knows.html", {**context, "shows": "show" in request.GET})


@require_safe
def tell(request: HttpRequest, campaign_id: str, row_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    context = {"seat": seat, "campaign": seat.campaign, "row": find_revealable(seat, row_id)}
    return render(request, "reveals/tell.html", context)
