"""The next session. It is set and answered through the campaign's actions."""

from datetime import datetime
from typing import Literal

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from campaigns.dates.calendar import calendar_download
from campaigns.dates.queries import next_session, seated
from campaigns.seats.access import seat_in
from exchange.api.calls import Json
from exchange.api.replies import Reply

router = Router(tags=["Campaigns"])
_CALENDAR = {"text/calendar": {"schema": {"type": "string"}}}


class Rsvp(Reply):
    name: str = Field(description="The seat's.")
    answer: Literal["in", "maybe", "out"] | None = Field(description="Null until given, and again after a new date.")


class NextSession(Reply):
    at: datetime | None = Field(description="In UTC.")
    weeks: int = Field(description="The weeks between repeats, or 0 for none.")
    zone: str | None = Field(description="The GM's time zone, if one has been given.")
    answers: list[Rsvp]


@router.get("/campaigns/{campaign_id}/next-session", response=NextSession)
def read_next_session(request: HttpRequest, campaign_id: str) -> Json:
    """The date, and the answer of each GM and player."""
    seat = seat_in(request, campaign_id)
    campaign, session = seat.campaign, next_session(seat.campaign)
    return {
        "at": session and session.at,
        "weeks": campaign.date_weeks,
        "zone": campaign.date_zone or None,
        "answers": [{"name": one.name, "answer": (session and session.answer_of(one)) or None} for one in seated(seat)],
    }


@router.get(
    "/campaigns/{campaign_id}/next-session.ics",
    openapi_extra={"responses": {200: {"description": "OK", "content": _CALENDAR}}},
)
def next_session_calendar(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """A calendar file, whose one event replaces that of any earlier file. With no date it has none."""
    return calendar_download(request, seat_in(request, campaign_id).campaign)
