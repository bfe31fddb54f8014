"""The GM's drawer for the date, and the calendar file."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.dates.calendar import calendar_download
from campaigns.dates.queries import guests, next_session
from campaigns.dates.zones import zone_names
from campaigns.seats.access import gm_in, seat_in


@require_safe
def edit(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    session = next_session(gm.campaign)
    context = {"seat": gm, "campaign": gm.campaign, "session": session, "zones": zone_names(gm.campaign.date_zone)}
    return render(request, "dates/edit.html", {**context, "guests": guests(gm, session) if session else ()})


@require_safe
def calendar(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return calendar_download(request, seat_in(request, campaign_id).campaign)
