"""Making an NPC, a place or a faction inside any action."""

from typing import Annotated, Any, Literal

from pydantic import Field

from campaigns import topics
from campaigns.changes.recorder import Change
from campaigns.models import Profile, Secret, Subject
from campaigns.people.fields import SINGLE_FIELDS, TEXT_FIELDS, fill_blank, with_fields
from rules.common.inputs import Count, Filled, Input, Line, Name

Kind = Literal["npc", "place", "faction"]


class Health(Input):
    """An NPC's HP and its maximum. One number alone is both; with neither, there is no HP."""

    value: Count | None = None
    max: Count | None = None

    def over(self, profile: Profile) -> "Health":
        """This health, with a number that is left out kept as the profile has it."""
        if profile.hp is None or profile.hp_max is None or not self.model_fields_set:
            return self
        most = profile.hp_max if self.max is None else self.max
        return Health(max=most, value=min(profile.hp, most) if self.value is None else self.value)

    def set_on(self, profile: Profile) -> None:
        profile.hp = self.max if self.value is None else self.value
        profile.hp_max = None if profile.hp is None else max(profile.hp, self.max or 0)


@with_fields({field.name: (field.type | None, None) for field in SINGLE_FIELDS})
class Details(Input):
    """What may be written of a person, all of it optional."""

    look: Line | None = None
    hp: Health | None = None

    @property
    def given(self) -> dict[str, Any]:
        """The profile's fields that have been filled in, apart from HP."""
        values = {field.name: getattr(self, field.name) for field in SINGLE_FIELDS}
        return {name: value for name, value in values.items() if value is not None}

    def write_on(self, profile: Profile) -> None:
        for name, value in self.given.items():
            setattr(profile, name, value)
        if "hp" in self.model_fields_set:
            (self.hp or Health()).set_on(profile)


class Person(Details):
    name: Annotated[Name, Filled]
    kind: Kind = "npc"
    revealed: bool = False
    secrets: list[Annotated[Line, Filled]] = Field([], max_length=100)


def rows_of(person: Person) -> tuple[Subject, Profile, list[Secret]]:
    """The rows for a new person, not yet saved."""
    subject = Subject(kind=person.kind, name=person.name, tagline=person.look or "", revealed=person.revealed)
    profile = Profile(subject=subject)
    person.write_on(profile)
    return subject, profile, [Secret(subject=subject, text=text, position=at) for at, text in enumerate(person.secrets)]


def add_person(change: Change, person: Person) -> Subject:
    """Create a person's rows. The caller writes the log entry."""
    subject, profile, secrets = rows_of(person)
    for row in (subject, profile, *secrets):
        change.create(row)
    return subject


def add_to_person(change: Change, subject: Subject, person: Person) -> None:
    """Give someone who exists what is written of a namesake. Nothing is replaced, and players see nothing new."""
    _, theirs, secrets = rows_of(person)
    ours, spare = profile_of(change, subject), []
    if person.look and person.look != subject.tagline:
        if subject.tagline or subject.chosen:
            spare.append(f"Look: {person.look}")
        else:
            change.watch(subject).tagline = person.look
            change.save(subject)
    for field in TEXT_FIELDS:
        had, more = getattr(ours, field.name), getattr(theirs, field.name)
        if more not in had:
            setattr(ours, field.name, field.merge(had, more))
            if had and field.merge is fill_blank:
                spare.append(f"{field.label}: {more}")
    ours.notes = "\n\n".join(filter(None, [ours.notes, *(line for line in spare if line not in ours.notes)]))
    change.save(ours)
    held = dict(subject.secrets.values_list("text", "position"))
    for position, secret in enumerate(secrets, max(held.values(), default=-1) + 1):
        if secret.text not in held:
            change.create(Secret(subject=subject, text=secret.text, position=position))


def profile_of(change: Change, subject: Subject) -> Profile:
    """A subject's profile, ready to change and save. Someone whom a player only named has none until now."""
    profile = Profile.objects.filter(subject=subject).first()
    return change.watch(profile) if profile else change.create(Profile(subject=subject))


def note_presence(change: Change, subject: Subject) -> None:
    """Have the screens that show the staged scene hear that someone whom they know has come or gone."""
    if change.campaign.scene_id and subject.is_public:
        change.touch(topics.SCENE)
        change.notify_everyone()
    elif change.campaign.scene_id:
        change.notify(subject.known_only_to)


def log_prep(change: Change, text: str, subject: Subject, detail: str = "", *, quiet: bool = False) -> None:
    change.log(text, kind="person", detail=detail, subject=subject, audience="gm", quiet=quiet)


def log_unlisted(change: Change, text: str, subject: Subject | None = None) -> None:
    """Log a change to what players see. Their pages must hear of it, so it goes to everyone: quote nothing hidden."""
    change.log(text, kind="person", subject=subject, quiet=True)
