"""A demo's weekly game, which is always a few days off."""

from datetime import time, timedelta
from typing import Literal

from django.utils import timezone

from campaigns.changes.perform import perform
from campaigns.dates.actions import Rsvp, SetDate
from campaigns.models import Seat
from rules.packs.schema.base import Data

# Any sooner, and the demo's own session could be taken for it.
_SOONEST = timedelta(days=3)


class Weekly(Data):
    weekday: int  # Monday is 0
    hour: int
    zone: str
    answers: dict[str, Literal["in", "maybe", "out"]] = {}  # by the name of each player's character


def schedule(gm: Seat, weekly: Weekly, players: dict[str, Seat]) -> None:
    day = (timezone.now() + _SOONEST).date()
    day += timedelta(days=(weekly.weekday - day.weekday()) % 7)
    perform(gm, SetDate(day=day, hour=time(weekly.hour), zone=weekly.zone, weeks=1))
    for name, answer in weekly.answers.items():
        perform(players[name], Rsvp(answer=answer))
