"""The X-card on the rules pages, which know nothing of campaigns and stay open to anybody."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import resolve
from django.utils import timezone

from campaigns.changes import log
from campaigns.live.pages import FrameOnly
from campaigns.models import Seat, Subject
from campaigns.seats.access import device_token, seats_on_device
from campaigns.web.navigation import has_tabs, links_for

# A reader who came from no page of a campaign is taken to be at one that has been active this lately.
AT_THE_TABLE = timedelta(hours=12)


class PauseOnRules:
    """Gives a rules page its reader's seat, if they are at a table. The page then has the X-card and its links."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_template_response(self, request: HttpRequest, response: TemplateResponse) -> TemplateResponse:
        context = response.context_data or {}
        # The rules are in memory, and can be read while the database is down.
        with suppress(DatabaseError):
            if "back" in context and device_token(request) and (seat := _readers_seat(request, context["back"])):
                context.update(seat=seat, campaign=seat.campaign, pause_cursor=log.bookmarks(seat)[0])
                if has_tabs(seat):
                    context.update(rules_tab="rules", reveals=FrameOnly(request, seat).render("reveals/queue.html"))
                else:
                    context["rules_links"] = links_for(seat, request.path)
        return response


def _readers_seat(request: HttpRequest, came_from: str) -> Seat | None:
    held = [seat for seat in seats_on_device(request) if not seat.campaign.deleted_at]
    ids = list(resolve(came_from).kwargs.values()) if held and came_from else []
    # An address names its campaign, or else a character or a person in it.
    if ids and not any(seat.campaign_id in ids for seat in held):
        ids = list(Subject.objects.filter(pk__in=ids).values_list("campaign_id", flat=True))
    left = [seat for seat in held if seat.campaign_id in ids]
    active = [seat for seat in held if seat.campaign.active_at > timezone.now() - AT_THE_TABLE]
    return max(left or active, key=lambda seat: seat.campaign.active_at, default=None)
