"""The lines of a mission: its danger track, hooks, scenes and the rest."""

from typing import Annotated, Literal

from django.db.models import Max

from campaigns.changes.perform import Change
from campaigns.missions.actions import MissionAction, PrepAction
from campaigns.models import Beat
from rules.common.inputs import Filled, Key, Prose
from rules.common.refusal import Refusal, invalid
from rules.common.revising import Revising


def _quoted(beat: Beat, what: str) -> str:
    return f"{beat.label} {what} {beat.mission.name}" + (f": {beat.text}" if beat.text else ".")


class AddBeat(MissionAction):
    type: Literal["add_beat"] = "add_beat"
    in_api = True
    kind: Beat.Kind
    text: Annotated[Prose, Filled]

    def apply(self, change: Change) -> None:
        mission = self.load(change)
        if self.kind not in mission.sections:
            raise invalid(f"A {mission.kind} has no place for that.", "kind")
        last = mission.beats.filter(kind=self.kind).aggregate(last=Max("position", default=-1))["last"]
        beat = change.create(Beat(mission=mission, kind=self.kind, text=self.text.strip(), position=last + 1))
        self.log(change, _quoted(beat, "added to"), quiet=True)


class BeatAction(PrepAction):
    beat: Key

    def load(self, change: Change) -> Beat:
        return change.watch(Beat.objects.find(change.seat, self.beat))


class EditBeat(BeatAction, Revising):
    type: Literal["edit_beat"] = "edit_beat"
    in_api = True
    text: Annotated[Prose, Filled]

    def apply(self, change: Change) -> None:
        beat = self.load(change)
        beat.text = self.revised("text", beat.text, self.text, Prose).strip()
        change.save(beat)
        self.log(change, _quoted(beat, "changed in"))


class TickBeat(BeatAction):
    """Ticks off a line. It names the line, so two GMs who both press Advance move the track once."""

    type: Literal["tick_beat"] = "tick_beat"
    in_api = True
    done: bool = True

    def apply(self, change: Change) -> None:
        beat = self.load(change)
        if (beat.done is not None) == self.done:
            raise Refusal("That is already ticked off." if self.done else "That isn't ticked off.")
        beat.done = change.campaign.session if self.done else None
        change.save(beat)
        kind = "danger" if self.done and beat.kind == Beat.Kind.DANGER else "mission"
        self.log(change, _quoted(beat, "ticked off in" if self.done else "unticked in"), kind=kind)


class MoveBeat(BeatAction):
    type: Literal["move_beat"] = "move_beat"
    in_api = True
    by: Literal[-1, 1]

    def apply(self, change: Change) -> None:
        beat = self.load(change)
        beats = list(beat.mission.beats.filter(kind=beat.kind).order_by(*Beat.ORDER))
        place = beats.index(beat)
        if not 0 <= place + self.by < len(beats):
            raise Refusal(f"That is already the {'first' if self.by < 0 else 'last'}.")
        beats.insert(place + self.by, beats.pop(place))
        # All are numbered afresh: a line that an undo brought back may share its position with a newer one.
        for position, each in enumerate(beats):
            change.watch(each).position = position
            change.save(each)
        self.log(change, _quoted(beat, "moved in"), quiet=True)


class DeleteBeat(BeatAction):
    type: Literal["delete_beat"] = "delete_beat"
    in_api = True

    def apply(self, change: Change) -> None:
        beat = self.load(change)
        self.log(change, _quoted(beat, "deleted from"))
        change.delete(beat)
