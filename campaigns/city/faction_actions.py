"""A faction's members, turf, goal and clock."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.changes.perform import Action, Change
from campaigns.city import facts
from campaigns.models import Clock, Goal, Membership, Subject, Turf
from rules.common.adjustments import adjusted, within
from rules.common.inputs import Count, Key, Line, Name
from rules.common.refusal import Refusal
from rules.common.revising import Revising


class FactionAction(Action):
    in_api = True
    gm_only = True
    faction: Key

    def load(self, change: Change) -> Subject:
        return facts.find_kind(change.seat, self.faction, "faction", "faction")


class AddMember(FactionAction):
    type: Literal["add_member"] = "add_member"
    subject: Key
    role: Name = ""

    def apply(self, change: Change) -> None:
        member = Subject.objects.find(change.seat, self.subject)
        facts.log_fact(change, facts.join(change, member, self.load(change), self.role, "subject"), "added")


class EditMember(Action, Revising):
    type: Literal["edit_member"] = "edit_member"
    in_api = True
    gm_only = True
    membership: Key
    role: Name | None = None

    def apply(self, change: Change) -> None:
        row = change.watch(Membership.objects.find(change.seat, self.membership))
        row.role = self.revised("role", row.role, self.role, Name)
        change.save(row)
        facts.log_fact(change, row, "changed")


class AddTurf(FactionAction):
    type: Literal["add_turf"] = "add_turf"
    place: Key

    def apply(self, change: Change) -> None:
        ends = {"faction": self.load(change), "place": facts.find_kind(change.seat, self.place, "place", "place")}
        facts.log_fact(change, Turf.objects.filter(**ends).first() or change.create(Turf(**ends)), "added")


class SetGoal(FactionAction, Revising):
    """Writes a faction's goal. A new one starts as the GM's."""

    type: Literal["set_goal"] = "set_goal"
    text: Line

    def apply(self, change: Change) -> None:
        faction = Subject.objects.find(change.seat, self.faction)
        goal = Goal.objects.filter(faction=faction).first()
        goal = change.watch(goal) if goal else change.create(Goal(faction=self.load(change), text=""))
        goal.text = self.revised("text", goal.text, self.text)
        change.save(goal)
        facts.log_fact(change, goal, "changed")


class SetClock(FactionAction, Revising):
    """Gives a faction a clock, or changes its size or what comes next. A new one starts empty, and as the GM's."""

    type: Literal["set_clock"] = "set_clock"
    size: Annotated[int, Field(ge=2, le=12)] | None = None
    text: Line | None = None

    def apply(self, change: Change) -> None:
        faction = Subject.objects.find(change.seat, self.faction)
        clock = Clock.objects.filter(faction=faction).first()
        clock = change.watch(clock) if clock else change.create(Clock(faction=self.load(change)))
        clock.size, clock.text = self.size or clock.size, self.revised("text", clock.text, self.text)
        clock.settle()
        change.save(clock)
        facts.log_fact(change, clock, "changed")


class AdvanceClock(Action):
    """Fills more of a faction's clock, or less with a negative amount."""

    type: Literal["advance_clock"] = "advance_clock"
    in_api = True
    gm_only = True
    page_only = ("after",)
    faction: Key
    amount: int = Field(1, ge=-12, le=12)
    # The session after which this was offered. Two GMs who take up the same offer advance the clock once.
    after: Count | None = None

    def apply(self, change: Change) -> None:
        faction = Subject.objects.find(change.seat, self.faction)
        if (clock := Clock.objects.filter(faction=faction).first()) is None:
            raise Refusal(f"There is no clock for {faction.title}.")
        change.watch(clock)
        if self.after is not None:
            if clock.advanced_after == self.after:
                raise Refusal("That clock has been advanced already. To go further, open its faction.")
            clock.advanced_after = min(self.after, change.campaign.session)
        asked = within(self.amount, 0, clock.size, ("size",))
        change.note_adjustment(clock, ("filled",), asked)
        clock.filled = adjusted(clock.filled, asked)
        change.save(clock)
        facts.log_fact(change, clock, f"at {clock.filled} of {clock.size} for {faction.title}")
