"""Making, changing and casting missions, countdowns and frames."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from django.utils import timezone
from pydantic import Field, ValidationError

from campaigns.changes.perform import Action, Change
from campaigns.changes.visibility import UNSAID
from campaigns.homebrew import rules_of
from campaigns.missions.queries import current_of
from campaigns.models import Beat, Case, Mission, Role, Subject
from campaigns.people.creation import Person, add_person, add_to_person
from campaigns.people.queries import cast, meant_by, named
from rules.common.inputs import Filled, Key, Line, Name, Prose
from rules.common.refusal import Refusal, from_validation, invalid
from rules.common.revising import Revising
from rules.common.words import listed
from rules.games import GAMES
from rules.packs.schema.prep import Actor

MOST_STEPS = 20


class PrepAction(Action):
    gm_only = True

    def log(self, change: Change, text: str, *, kind: str = "mission", detail: str = "", quiet: bool = False) -> None:
        change.log(text, kind=kind, detail=detail, audience="gm", quiet=quiet)

    def word(self, change: Change, kind: str = "mission") -> str:
        """What this campaign's game calls a plan of that kind."""
        return GAMES[change.campaign.game].manifest.words.for_kind(kind)

    def log_plan(self, change: Change, kind: str, done: str, name: str, detail: str = "") -> None:
        self.log(change, f"{self.word(change, kind).capitalize()} {done}: {name}", detail=detail)


def _begin(change: Change, mission: Mission, lines: Mapping[Beat.Kind, Sequence[str]]) -> Mission:
    """Store a new mission. It becomes the current one only if there is none, so prep doesn't disturb a session."""
    if mission.kind == Mission.Kind.MISSION and not current_of(Mission.objects.visible_to(change.seat)):
        mission.picked = timezone.now()
    change.create(mission)
    for kind, texts in lines.items():
        for position, text in enumerate(texts):
            change.create(Beat(mission=mission, kind=kind, text=text, position=position))
    return mission


def _person(actor: Actor) -> Person:
    card = actor.model_dump(include={"kind", "role", "look", "impulse"})
    secrets = [secret for secret in actor.secrets if secret.strip()]
    card |= {"moves": "\n".join(actor.moves), "notes": actor.text}
    try:
        return Person(name=actor.name.strip()[:120], secrets=secrets, **card)
    except ValidationError as error:
        fault = from_validation(error)
        raise invalid(f"The {fault.field} of {actor.name[:120]} won't fit on a person. {fault.message}") from None


class AddMission(PrepAction):
    type: Literal["add_mission"] = "add_mission"
    name: Annotated[Name, Filled]
    kind: Mission.Kind = Mission.Kind.MISSION
    summary: Line = ""
    text: Prose = ""
    steps: int = Field(0, ge=0, le=MOST_STEPS)  # blank ones, to be named later or never

    def apply(self, change: Change) -> None:
        mission = Mission(kind=self.kind, name=self.name, summary=self.summary, text=self.text)
        _begin(change, mission, {Beat.Kind.DANGER: [""] * self.steps})
        self.log_plan(change, self.kind, "added", self.name)
        change.entry.data["mission"] = mission.id


class DropInMission(PrepAction):
    type: Literal["drop_in_mission"] = "drop_in_mission"
    in_api = True
    source: Key

    def apply(self, change: Change) -> None:
        rule = rules_of(change.campaign).missions.get(self.source)
        if rule is None:
            raise invalid(f"There is no ready-made mission with the id “{self.source}”.", "source")
        lines = {
            Beat.Kind.DANGER: rule.dangers,
            Beat.Kind.HOOK: rule.hooks,
            Beat.Kind.LOCATION_MOVE: rule.location_moves,
            Beat.Kind.SCENE: rule.scenes,
            Beat.Kind.QUESTION: rule.questions,
            Beat.Kind.MOTIF: rule.motifs,
        }
        mission = Mission(name=rule.name[:120], summary=rule.summary, text=rule.text, source=rule.id)
        _begin(change, mission, lines)
        met = []
        for actor in rule.actors:
            person = _person(actor)
            # A player's character who shares a name with the villain isn't the villain.
            if subject := named(cast(change.seat), person.name):
                add_to_person(change, subject, person)
                met.append(subject.name)
            change.create(Role(mission=mission, subject=subject or add_person(change, person), major=actor.major))
        detail = f"You had {listed(met)} already. The {self.word(change)}'s notes and secrets are added to theirs."
        self.log_plan(change, mission.kind, "added, with its people", mission.name, detail if met else "")


class DropInFrame(PrepAction):
    type: Literal["drop_in_frame"] = "drop_in_frame"
    in_api = True
    source: Key

    def apply(self, change: Change) -> None:
        rule = rules_of(change.campaign).frames.get(self.source)
        if rule is None:
            raise invalid(f"There is no frame with the id “{self.source}”.", "source")
        frame = Mission(kind="frame", name=rule.name[:120], summary=rule.summary, text=rule.text, source=rule.id)
        _begin(change, frame, {Beat.Kind.QUESTION: rule.questions, Beat.Kind.OPENER: rule.openers})
        self.log(change, f"Frame added: {frame.name}")


class MissionAction(PrepAction):
    mission: Key

    def load(self, change: Change) -> Mission:
        return change.watch(Mission.objects.find(change.seat, self.mission))


class EditMission(MissionAction, Revising):
    type: Literal["edit_mission"] = "edit_mission"
    name: Annotated[Name, Filled] | None = None
    summary: Line | None = None
    text: Prose | None = None

    def apply(self, change: Change) -> None:
        mission = self.load(change)
        name = self.revised("name", mission.name, self.name, Name)
        mission.name = name
        mission.summary = self.revised("summary", mission.summary, self.summary)
        mission.text = self.revised("text", mission.text, self.text, Prose)
        change.save(mission)
        self.log_plan(change, mission.kind, "changed", mission.name)


class PickMission(MissionAction):
    type: Literal["pick_mission"] = "pick_mission"
    in_api = True

    def apply(self, change: Change) -> None:
        mission = self.load(change)
        if mission.kind != Mission.Kind.MISSION:
            raise Refusal(f"A {mission.kind} can't be the current {self.word(change)}.")
        mission.picked, mission.finished = timezone.now(), False
        change.save(mission)
        self.log(change, f"The current {self.word(change)} is now {mission.name}.")
        for case in Case.objects.filter(mission=mission, closed=False):
            change.watch(case).picked = mission.picked
            change.save(case)
            if case.is_public:
                change.log_also(text=UNSAID, quiet=True)


class FinishMission(MissionAction):
    type: Literal["finish_mission"] = "finish_mission"
    in_api = True
    finished: bool = True

    def apply(self, change: Change) -> None:
        mission = self.load(change)
        mission.finished = self.finished
        change.save(mission)
        self.log_plan(change, mission.kind, "finished" if self.finished else "reopened", mission.name)


class DeleteMission(MissionAction):
    """Deletes a mission. Its people stay: the players may have met them."""

    type: Literal["delete_mission"] = "delete_mission"

    def apply(self, change: Change) -> None:
        mission = self.load(change)
        self.log_plan(change, mission.kind, "deleted", mission.name)
        change.delete(mission)


class AddRole(MissionAction):
    type: Literal["add_role"] = "add_role"
    in_api = True
    name: Annotated[Name, Filled]
    major: bool = False

    def apply(self, change: Change) -> None:
        mission = self.load(change)
        known = meant_by(Subject.objects.visible_to(change.seat), self.name)
        subject = known or add_person(change, Person(name=self.name))
        if mission.roles.filter(subject=subject).exists():
            raise Refusal(f"{subject.name} is already in this {self.word(change)}.", field="name")
        change.create(Role(mission=mission, subject=subject, major=self.major))
        self.log(change, f"{subject.name} has a part in {mission.name}.")


class EditRole(PrepAction):
    type: Literal["edit_role"] = "edit_role"
    in_api = True
    role: Key
    major: bool

    def apply(self, change: Change) -> None:
        role = change.watch(Role.objects.find(change.seat, self.role))
        role.major = self.major
        change.save(role)
        self.log(change, f"{role.subject.title} has a {'major' if self.major else 'minor'} part.", quiet=True)


class DeleteRole(PrepAction):
    type: Literal["delete_role"] = "delete_role"
    in_api = True
    role: Key

    def apply(self, change: Change) -> None:
        role = Role.objects.find(change.seat, self.role)
        self.log(change, f"{role.subject.title} no longer has a part in {role.mission.name}.")
        change.delete(role)
