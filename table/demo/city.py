"""The demo's city, built in one change so that it fills neither the log nor anyone's cards."""

from typing import Literal

from campaigns.changes.perform import Action, Change
from campaigns.models import Alias, Clock, Goal, Map, Membership, Pin, Subject, Turf, Whereabouts
from campaigns.people.creation import Person, add_person
from campaigns.people.queries import cast
from rules.packs.schema.base import Data
from table.demo.art import demo_picture


class _Clock(Data):
    filled: int
    size: int = 6
    text: str


class _Part(Data):
    """Someone whom the steps have made already keeps their look and their audience."""

    kind: Literal["npc", "place", "faction"] = "place"
    look: str = ""
    notes: str = ""
    secrets: list[str] = []
    hidden: bool = False
    picture: str = ""
    alias: str = ""
    inside: str = ""
    pin: tuple[float, float] | None = None
    goal: str = ""
    clock: _Clock | None = None
    members: dict[str, str] = {}  # each name, with its role
    turf: list[str] = []


class City(Data):
    map: str  # its name
    picture: str
    parts: dict[str, _Part]  # by name


class BuildCity(Action):
    """Whoever knows both ends of a fact knows the fact. Aliases, goals and clocks stay the GM's."""

    city: City

    def apply(self, change: Change) -> None:
        named = {subject.name: subject for subject in cast(change.seat)}
        for name, part in self.city.parts.items():
            if name not in named:
                written = part.model_dump(include={"kind", "look", "notes", "secrets"})
                named[name] = add_person(change, Person(name=name, revealed=not part.hidden, **written))
        drawn = change.create(Map(name=self.city.map, picture=demo_picture(self.city.picture), revealed=True))
        for name, part in self.city.parts.items():
            _add_facts(change, named[name], part, named, drawn)
        change.log("The city is drawn.", kind="person", audience="gm", quiet=True)


def _add_facts(change: Change, subject: Subject, part: _Part, named: dict[str, Subject], drawn: Map) -> None:
    if part.picture:
        change.watch(subject).picture = demo_picture(part.picture)
        change.save(subject)
    if part.alias:
        change.create(Alias(subject=subject, name=part.alias))
    if part.inside:
        change.create(Whereabouts(subject=subject, place=named[part.inside], revealed=True))
    if part.pin:
        change.create(Pin(map=drawn, subject=subject, x=part.pin[0], y=part.pin[1], revealed=True))
    if part.goal:
        change.create(Goal(faction=subject, text=part.goal))
    if part.clock:
        change.create(Clock(faction=subject, **part.clock.model_dump()))
    for member, role in part.members.items():
        change.create(Membership(subject=named[member], faction=subject, role=role, revealed=True))
    for place in part.turf:
        change.create(Turf(faction=subject, place=named[place], revealed=True))
