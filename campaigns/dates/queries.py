"""The next session and who is coming. A repeating date is worked out when it is read, so nothing has to move it on."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone

from campaigns import topics
from campaigns.dates.zones import day_of, hour_of, place_of
from campaigns.models import Campaign, Seat, Subject
from rules.common.words import without_the

DATE_TOPICS = (topics.CAMPAIGN,)
ANSWER_TOPICS = (*DATE_TOPICS, topics.ANSWERS, topics.SEATS, topics.NAMES)
# A date that nobody has started stays the next one for this long, since evenings begin late.
LINGERS = timedelta(hours=6)
_REPEATS = {0: "", 1: "every week", 2: "every two weeks"}

# "Big Gus" is shown whole.
_SHORT_NAME = 9


@dataclass(frozen=True)
class NextSession:
    campaign: Campaign
    # In UTC.
    at: datetime

    @property
    def key(self) -> str:
        """What an answer is given to. It differs each week, and for a date that is moved and then moved back."""
        chosen = self.campaign.date_set
        return f"{self.at.timestamp():.0f}-{chosen.timestamp() if chosen else 0}"

    @property
    def local(self) -> datetime:
        """The time on the GM's clock."""
        return self.at.astimezone(zone_of(self.campaign))

    @property
    def day(self) -> str:
        return day_of(self.local)

    @property
    def hour(self) -> str:
        return f"{hour_of(self.local)} {self.place}"

    @property
    def place(self) -> str:
        return place_of(self.campaign.date_zone)

    @property
    def repeats(self) -> str:
        return _REPEATS[self.campaign.date_weeks]

    @property
    def lapses(self) -> datetime:
        return self.at + LINGERS

    @property
    def following(self) -> datetime:
        """The repeat after this one, on the GM's clock."""
        return next(one for one in _repeats(self.campaign, self.at) if one.timestamp() > self.at.timestamp())

    def answer_of(self, seat: Seat) -> str:
        return seat.answer if seat.answer_to == self.key else ""


class Guest(NamedTuple):
    seat: Seat
    answer: str
    # Their newest character, since an older one has most likely retired.
    character: Subject | None

    @property
    def name(self) -> str:
        """Their character's name, cut to its first if a party wouldn't fit on one line, or else their own."""
        words = without_the(self.character.name).split() if self.character else []
        if 0 < len(whole := " ".join(words)) <= _SHORT_NAME:
            return whole
        return next((word for word in words if not word.endswith(".")), self.seat.name)


def zone_of(campaign: Campaign) -> ZoneInfo:
    return ZoneInfo(campaign.date_zone or "UTC")


def next_session(campaign: Campaign) -> NextSession | None:
    """The first date that has neither been played nor gone by. It runs no query."""
    since = timezone.now() - LINGERS
    dates = (one.astimezone(UTC) for one in _repeats(campaign, since))
    at = next((one for one in dates if one > since and one != campaign.date_played), None)
    return NextSession(campaign, at) if at else None


def _repeats(campaign: Campaign, since: datetime) -> Iterator[datetime]:
    """The campaign's dates on the GM's clock, from a little before a time. Adding weeks there keeps the hour."""
    if campaign.date_at is None:
        return
    first, gap = campaign.date_at.astimezone(zone_of(campaign)), timedelta(weeks=campaign.date_weeks)
    yield first
    if gap:
        yield from (first + number * gap for number in count(max(1, (since - campaign.date_at) // gap)))


def seated(seat: Seat) -> list[Seat]:
    """Those who may answer, in the order in which they came."""
    return list(Seat.objects.visible_to(seat).filter(removed=False).exclude(role="spectator").order_by("created", "id"))


def guests(seat: Seat, session: NextSession) -> list[Guest]:
    """The players, the reader first, and any GM who has answered."""
    characters = {one.seat_id: one for one in seat.party.values()}
    found = (Guest(one, session.answer_of(one), characters.get(one.id)) for one in seated(seat))
    return sorted((one for one in found if one.answer or not one.seat.is_gm), key=lambda one: one.seat.id != seat.id)


def said_out(seat: Seat) -> set[str]:
    """The characters of the players who can't come, but for any that is lent to someone who can."""
    if not (session := next_session(seat.campaign)):
        return set()
    out = {one.id for one in seated(seat) if session.answer_of(one) == Seat.Answer.OUT}
    return {pk for pk, one in seat.party.items() if one.seat_id in out and one.lent_to_id in (None, *out)}
