"""Setting the next session's date, and answering it."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from django.utils import timezone
from pydantic import AwareDatetime, Field

from campaigns import topics
from campaigns.changes.perform import Action, Change
from campaigns.dates.queries import next_session
from campaigns.dates.zones import Zone, day_of, hour_of, place_of
from campaigns.models import Campaign, EntryData
from campaigns.models.log import DATE, RSVP
from rules.common.inputs import Filled, Key
from rules.common.refusal import Refusal, invalid

Weeks = Annotated[int, Field(ge=0, le=2, description="The weeks between repeats, or 0 for none.")]

# A session that starts no earlier than this before a date is that date's.
EARLY = timedelta(hours=12)
# A campaign's file holds no later time.
_LATEST = datetime(2999, 1, 1, tzinfo=UTC)


def use_up_date(campaign: Campaign) -> None:
    """Mark the date as played, if a session that begins now is the one that it was set for. The caller saves."""
    if (session := next_session(campaign)) and session.at <= timezone.now() + EARLY:
        campaign.date_played = session.at


def _check_to_come(at: datetime, field: str) -> None:
    if at <= timezone.now():
        raise invalid("That time is in the past. Choose one that is still to come.", field)
    if at >= _LATEST:
        raise invalid("That is too far ahead. Check the year.", field)


class ScheduleSession(Action):
    """Sets the next session's date, or with null takes it away. A new date clears the answers."""

    type: Literal["schedule_session"] = "schedule_session"
    gm_only = in_api = True
    at: AwareDatetime | None
    weeks: Weeks = 0
    zone: Zone = Field("", description="The GM's time zone, such as Europe/London. Repeats keep their hour there.")

    def apply(self, change: Change) -> None:
        if self.at:
            _check_to_come(self.at, "at")
        if self.at and self.weeks and not self.zone:
            raise invalid("A date that repeats needs a time zone, to keep its hour when the clocks change.", "zone")
        campaign = change.watch(change.campaign)
        before, repeated = next_session(campaign), campaign.date_weeks
        campaign.date_at = self.at and self.at.astimezone(UTC).replace(microsecond=0)
        campaign.date_weeks, campaign.date_zone = self.weeks if self.at else 0, self.zone or campaign.date_zone
        if campaign.date_played and campaign.date_played == campaign.date_at:
            # A session that began early had used it up, and the GM wants it all the same.
            campaign.date_played = None
        if has_moved := campaign.date_at != (before and before.at):
            campaign.date_set = timezone.now()
        change.save(campaign)
        quiet = not has_moved and repeated == campaign.date_weeks
        if session := next_session(campaign):
            text = f"Next session: {session.day}, {session.hour}."
            detail = session.repeats and f"Then {session.repeats}."
            change.log(text, kind=DATE, detail=detail, data=EntryData(date=session.at.isoformat()), quiet=quiet)
        else:
            change.log("The next session has no date now.", kind=DATE, quiet=quiet)


class SetDate(Action):
    """Sets the date as a form gives it: a day and an hour on the GM's clock."""

    type: Literal["set_date"] = "set_date"
    gm_only = True
    day: date
    hour: time
    zone: Annotated[Zone, Filled]
    weeks: Weeks = 0

    def apply(self, change: Change) -> None:
        # Of an hour that the clocks repeat, this is the first.
        local = datetime.combine(self.day, self.hour, ZoneInfo(self.zone))
        _check_to_come(local, "day")
        if local.astimezone(UTC).astimezone(local.tzinfo) != local:
            skipped = f"There is no {hour_of(local)} {place_of(self.zone)} on {day_of(local)}"
            raise invalid(f"{skipped}: the clocks go forward then. Choose another time.", "hour")
        ScheduleSession(at=local, weeks=self.weeks, zone=self.zone).apply(change)


class ClearDate(Action):
    type: Literal["clear_date"] = "clear_date"
    gm_only = True

    def apply(self, change: Change) -> None:
        ScheduleSession(at=None).apply(change)


class Rsvp(Action):
    """Says whether this seat is coming to the next session."""

    type: Literal["rsvp"] = "rsvp"
    in_api = True
    page_only = ("to",)
    answer: Literal["in", "maybe", "out"]
    # The key of the date that the page showed, since the answer may arrive late.
    to: Key | None = None

    def apply(self, change: Change) -> None:
        session = next_session(change.campaign)
        if session is None:
            raise Refusal("The next session has no date, so there is nothing to answer.")
        if self.to not in (None, session.key):
            raise Refusal("That answer was to a date that has moved or gone by. Answer the new one under Table.")
        seat = change.watch(change.seat)
        seat.answer, seat.answer_to = self.answer, session.key
        change.save(seat, only=(topics.ANSWERS,))
        change.log(f"{seat.name} says {seat.get_answer_display()} for the next session.", kind=RSVP, quiet=True)
