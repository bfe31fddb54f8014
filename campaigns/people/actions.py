"""Adding, editing, harming, merging and deleting people, places and factions."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from campaigns.changes.perform import Action, Change
from campaigns.changes.visibility import ABOUT_SUBJECT
from campaigns.city import facts
from campaigns.models import Entry, Portrait, Profile, Subject
from campaigns.models.audience import Readers
from campaigns.notes.open_texts import check_open
from campaigns.people.creation import (
    Details,
    Health,
    Kind,
    Person,
    add_person,
    log_prep,
    log_unlisted,
    note_presence,
    profile_of,
)
from campaigns.people.fields import TEXT_FIELDS
from campaigns.people.merge import merge
from campaigns.pictures.intake import as_portrait
from campaigns.reveals.audiences import log_reveal, set_audience
from campaigns.scenes.notifying import watching_stage
from rules.common.adjustments import adjusted, within
from rules.common.inputs import Count, Filled, Input, Key, Name
from rules.common.refusal import Refusal, invalid
from rules.common.revising import Revising
from rules.games import GAMES


class Placing(Input):
    """Where someone is, and whom they are with. What is left out stays; an `inside` of null takes them out."""

    inside: Key | None = None
    factions: Annotated[list[Key], Field(max_length=100)] | None = None

    def place(self, change: Change, subject: Subject) -> None:
        if "inside" in self.model_fields_set:
            place = facts.find_kind(change.seat, self.inside, "place", "in") if self.inside is not None else None
            facts.move(change, subject, place, "in")
        if self.factions is not None:
            facts.set_factions(change, subject, self.factions)


class AddPerson(Action, Person, Placing):
    """Adds an NPC, a place or a faction, which becomes the entry's subject."""

    type: Literal["add_person"] = "add_person"
    gm_only = True

    def apply(self, change: Change) -> None:
        subject = add_person(change, self)
        self.place(change, subject)
        if subject.revealed:
            log_reveal(change, subject, Readers(), card=False)
        else:
            log_prep(change, f"Added {subject.name}, in secret.", subject)


class PersonAction(Action):
    subject: Key
    gm_only = True

    def load(self, change: Change) -> Subject:
        subject = Subject.objects.find(change.seat, self.subject)
        if subject.kind == Subject.Kind.CHARACTER:
            raise Refusal(f"{subject.title} is a player's character. Do that from their sheet.")
        return change.watch(subject)


class EditPerson(PersonAction, Details, Placing, Revising):
    """Changes the fields that are given."""

    type: Literal["edit_person"] = "edit_person"
    name: Annotated[Name, Filled] | None = None
    kind: Kind | None = None
    revealed: bool | None = None

    def apply(self, change: Change) -> None:
        subject = self.load(change)
        profile = profile_of(change, subject)
        before, was_revealed, public = subject.readers, subject.revealed, _public_fields(subject)
        name = self.revised("name", subject.name, self.name, Name)
        if self.revealed not in (None, was_revealed):
            set_audience(change, subject, Readers(everyone=not was_revealed))
        subject.name, subject.kind = name, self.kind or subject.kind
        look = self.revised("look", subject.tagline, self.look)
        # Only a page sends `was`. A program may store any look, as it always could.
        if self.was:
            check_open(subject.tagline, look, "look")
        subject.tagline = look
        change.types_numbers = True
        if self.given.get("in_scene") not in (None, profile.in_scene):
            note_presence(change, subject)
        self._over(profile).write_on(profile)
        change.save(subject)
        change.save(profile)
        self.place(change, subject)
        if subject.revealed and not was_revealed:
            log_reveal(change, subject, before)
        elif was_revealed and not subject.revealed:
            log_unlisted(change, "Put out of sight again.")
        elif subject.revealed and _public_fields(subject) != public:
            log_unlisted(change, f"Changed {subject.name}.", subject)
        else:
            verb = {True: "joins the scene", False: "leaves the scene", None: "is changed"}[self.given.get("in_scene")]
            log_prep(change, f"{subject.name} {verb}.", subject, quiet=True)

    def _over(self, profile: Profile) -> Details:
        """What is to be written, given what the profile holds now."""
        values: dict[str, object] = {
            field.name: self.revised(field.name, getattr(profile, field.name), typed, field.type)
            for field in TEXT_FIELDS
            if (typed := getattr(self, field.name)) is not None
        }
        # A page sends only the number that was changed, and a blank one clears it.
        if self.hp and self.changed is not None and profile.hp is not None:
            if "hp.max" not in self.changed:
                values["hp"] = Health(value=self.hp.value, max=profile.hp_max)
            elif "hp.value" not in self.changed:
                values["hp"] = self.hp.over(profile) if self.hp.max is not None else Health(value=profile.hp)
        return self.model_copy(update=values)


def _public_fields(subject: Subject) -> tuple[str, ...]:
    return subject.name, subject.tagline, subject.kind


class ClearScene(Action):
    type: Literal["clear_scene"] = "clear_scene"
    in_api = True
    gm_only = True

    def apply(self, change: Change) -> None:
        for profile in Profile.objects.visible_to(change.seat).filter(in_scene=True).select_related("subject"):
            change.watch(profile).in_scene = False
            change.save(profile)
            note_presence(change, profile.subject)
        change.log("Everyone leaves the scene.", kind="person", audience="gm", quiet=True)


class Blow(Input):
    amount: Count
    piercing: Count = 0
    ignores_armor: bool = False
    hits: int = Field(1, ge=1, le=1000)  # armor counts against each

    def against(self, name: str, worn: int) -> tuple[int, str]:
        """What gets through someone's armor, and the words for the log."""
        armor = 0 if self.ignores_armor else max(0, worn - self.piercing)
        harm = max(0, self.amount - armor) * self.hits
        times = f" × {self.hits}" if self.hits > 1 else ""
        return harm, f"Dealt {self.amount}{times} to {name}" + (f", {harm} after armor." if armor else ".")


class HarmPerson(Blow, PersonAction):
    type: Literal["harm_person"] = "harm_person"
    in_api = True

    def apply(self, change: Change) -> None:
        subject = self.load(change)
        profile = profile_of(change, subject)
        harm, text = self.against(subject.name, profile.armor)
        log_prep(change, text, subject, move_hp(change, profile, -harm))


class HealPerson(PersonAction):
    type: Literal["heal_person"] = "heal_person"
    in_api = True
    amount: Count

    def apply(self, change: Change) -> None:
        subject = self.load(change)
        detail = move_hp(change, profile_of(change, subject), self.amount)
        log_prep(change, f"{subject.name} heals {self.amount}.", subject, detail)


def move_hp(change: Change, profile: Profile, amount: int) -> str:
    health = GAMES[change.campaign.game].manifest.words.health
    if (before := profile.hp) is None:
        return f"They have no {health} written down, so it is your call."
    asked = within(amount, 0, profile.hp_max or 0, ("hp_max",))
    change.note_adjustment(profile, ("hp",), asked)
    profile.hp = adjusted(before, asked)
    change.save(profile)
    return f"{health} {before} to {profile.hp}" + (": down." if profile.hp == 0 else ".")


class DeletePerson(PersonAction):
    type: Literal["delete_person"] = "delete_person"

    def apply(self, change: Change) -> None:
        subject = self.load(change)
        if subject.revealed:
            log_unlisted(change, f"Deleted {subject.name}.")
        else:
            log_prep(change, f"Deleted {subject.name}.", subject)
        change.delete(subject)


class MergePeople(PersonAction):
    """Merges `subject`, a duplicate, into another. The entry's subject is the one that stays."""

    type: Literal["merge_people"] = "merge_people"
    in_api = True
    into: Key

    def apply(self, change: Change) -> None:
        gone, kept = self.load(change), Subject.objects.find(change.seat, self.into)
        if gone == kept:
            raise invalid("Choose someone else to merge with.", "into")
        if gone.chosen != kept.chosen and kept.chosen <= gone.chosen:
            if kept.kind == Subject.Kind.CHARACTER:
                raise invalid(f"The table hasn't met {kept.title} yet. Merge them once it has.", "into")
            # The players keep the face that they know.
            gone, kept = kept, gone
        text = f"Merged {gone.title} into {kept.title}."
        if gone.revealed:
            log_unlisted(change, text, kept)
        else:
            log_prep(change, text, kept)
            _keep_from_log(change, gone)
        if not gone.chosen <= kept.chosen:
            _keep_from_log(change, kept)
        with watching_stage(change):
            merge(change, gone, kept)


def _keep_from_log(change: Change, subject: Subject) -> None:
    """Entries about someone who has been hidden since must not return to the players' log with the other person."""
    for told in Entry.objects.filter(subject=subject, kind__in=ABOUT_SUBJECT).exclude(audience="gm"):
        still = subject.known_only_to if told.audience == "all" else subject.known_only_to & set(told.characters)
        change.watch(told).characters = sorted(still)
        told.audience = "private" if still or told.audience_seat_id else "gm"
        change.save(told)


class PortraitAction(Action):
    subject: Key

    def replace(self, change: Change, image: bytes | None) -> None:
        subject = Subject.objects.find(change.seat, self.subject)
        if not subject.played_by(change.seat):
            raise Refusal("Only the GM, or a character's own player, can change a portrait.", 403)
        for old in Portrait.objects.filter(subject=subject):
            change.delete(old)
        change.watch(subject).portrait_version = (
            change.create(Portrait(subject=subject, image=image)).id if image else ""
        )
        change.save(subject)
        text = f"{subject.title} has {'a new' if image else 'no'} portrait."
        change.log(text, kind="person", subject=subject, audience="all" if subject.revealed else "private", quiet=True)


class SetPortrait(PortraitAction):
    type: Literal["set_portrait"] = "set_portrait"
    # Re-encoded as the action is made, which is before the campaign is locked.
    image: Annotated[bytes, AfterValidator(as_portrait)]

    def apply(self, change: Change) -> None:
        self.replace(change, self.image)


class RemovePortrait(PortraitAction):
    type: Literal["remove_portrait"] = "remove_portrait"

    def apply(self, change: Change) -> None:
        self.replace(change, None)
