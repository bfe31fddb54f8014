"""Missions as pages show them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.homebrew import rules_of
from campaigns.models import Beat, Mission, Seat
from campaigns.prepared import prepared
from rules.packs.schema import prep


@dataclass
class Plan:
    """A mission with its lines."""

    mission: Mission
    beats: list[Beat]

    def lines(self, kind: str) -> list[Beat]:
        return [beat for beat in self.beats if beat.kind == kind]

    @property
    def track(self) -> list[Beat]:
        return self.lines(Beat.Kind.DANGER)

    @property
    def advanced(self) -> int:
        return sum(beat.done is not None for beat in self.track)

    @property
    def next(self) -> Beat | None:
        return next((beat for beat in self.track if beat.done is None), None)


class Starter(NamedTuple):
    rule: prep.Mission | prep.Frame
    added: bool


@dataclass
class Board:
    """Everything that the GM has planned, and the ready-made plans on offer."""

    seat: Seat
    plans: list[Plan]

    @property
    def current(self) -> Plan | None:
        mission = current_of(plan.mission for plan in self.plans)
        return next((plan for plan in self.plans if plan.mission is mission), None)

    def open(self, kind: str) -> list[Plan]:
        return [plan for plan in self.plans if plan.mission.kind == kind and not plan.mission.finished]

    @property
    def finished(self) -> list[Plan]:
        return [plan for plan in self.plans if plan.mission.finished]

    def starters(self, kind: str) -> list[Starter]:
        rules = rules_of(self.seat.campaign)
        added = {plan.mission.source for plan in self.plans if plan.mission.kind == kind}
        offered = rules.frames.values() if kind == Mission.Kind.FRAME else rules.missions.values()
        return [Starter(rule, rule.id in added) for rule in offered]


def board_for(seat: Seat, *, only_dangers: bool = False) -> Board:
    """With `only_dangers`, the only lines that are loaded are the tracks of what isn't finished."""
    plans = {mission.id: Plan(mission, []) for mission in _missions(seat)}
    # A mission may be added between the two queries.
    for beat in (beat for beat in _beats(seat, only_dangers=only_dangers) if beat.mission_id in plans):
        plans[beat.mission_id].beats.append(beat)
    return Board(seat, list(plans.values()))


@prepared()
def _missions(seat: Seat) -> QuerySet[Mission]:
    return Mission.objects.visible_to(seat).order_by("created")


@prepared()
def _beats(seat: Seat, *, only_dangers: bool) -> QuerySet[Beat]:
    beats = Beat.objects.visible_to(seat).order_by(*Beat.ORDER)
    return beats.filter(kind=Beat.Kind.DANGER, mission__finished=False) if only_dangers else beats


def current_of(missions: Iterable[Mission]) -> Mission | None:
    picked = [(mission.picked, mission) for mission in missions if mission.picked and not mission.finished]
    return max(picked, key=lambda pair: pair[0])[1] if picked else None
