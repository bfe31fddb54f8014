"""Aliases, whereabouts and shared details, and deleting any fact."""

from typing import Annotated, Literal

from campaigns.changes.perform import Action, Change
from campaigns.city import facts
from campaigns.models import Alias, Clock, Fact, Goal, Membership, Profile, SharedDetail, Subject, Turf, Whereabouts
from campaigns.models.audience import Readers
from campaigns.people.creation import log_prep
from campaigns.reveals.actions import Characters, readers_named
from campaigns.reveals.audiences import log_reveal, set_audience
from rules.common.inputs import Filled, Key, Name
from rules.common.refusal import Refusal, invalid, missing
from rules.common.revising import Revising

_DELETABLE: tuple[type[Fact], ...] = (Alias, SharedDetail, Whereabouts, Membership, Turf, Goal, Clock)


class AddAlias(Action):
    """Gives a person, a place or a faction another name, which starts as the GM's."""

    type: Literal["add_alias"] = "add_alias"
    in_api = True
    gm_only = True
    subject: Key
    name: Annotated[Name, Filled]

    def apply(self, change: Change) -> None:
        subject = Subject.objects.find(change.seat, self.subject)
        if self.name.casefold() in (name.casefold() for name in subject.aliases.values_list("name", flat=True)):
            raise invalid(f"{subject.title} has that alias already.", "name")
        facts.log_fact(change, change.create(Alias(subject=subject, name=self.name)), "added")


class EditAlias(Action, Revising):
    type: Literal["edit_alias"] = "edit_alias"
    in_api = True
    gm_only = True
    alias: Key
    name: Annotated[Name, Filled]

    def apply(self, change: Change) -> None:
        alias = change.watch(Alias.objects.find(change.seat, self.alias))
        alias.name = self.revised("name", alias.name, self.name, Name)
        change.save(alias)
        facts.log_fact(change, alias, "changed")


class SetWhereabouts(Action):
    """Puts a person at a place, or a place inside another. The new whereabouts start as the GM's."""

    type: Literal["set_whereabouts"] = "set_whereabouts"
    in_api = True
    gm_only = True
    subject: Key
    place: Key

    def apply(self, change: Change) -> None:
        subject = Subject.objects.find(change.seat, self.subject)
        place = facts.find_kind(change.seat, self.place, "place", "place")
        facts.move(change, subject, place)
        log_prep(change, f"{Whereabouts(subject=subject, place=place).label}.", subject, quiet=True)


class ShareDetail(Action):
    """Tells these readers someone's role, status or tags as they stand now. It replaces what was shared before."""

    type: Literal["share_detail"] = "share_detail"
    in_api = True
    gm_only = True
    subject: Key
    field: Literal["role", "status", "tags"]
    to: Literal["all"] | Characters = []

    def apply(self, change: Change) -> None:
        subject, readers = Subject.objects.find(change.seat, self.subject), readers_named(change, self.to)
        text = getattr(Profile.objects.filter(subject=subject).first(), self.field, "")
        if not text:
            raise Refusal(f"{subject.title} has no {self.field} to reveal.")
        if not readers:
            raise invalid("Choose who sees it.", "to")
        row = SharedDetail.objects.filter(subject=subject, field=self.field).first()
        row = change.watch(row) if row else change.create(SharedDetail(subject=subject, field=self.field, text=text))
        was_public, knew = row.is_public, row.readers if row.text == text else Readers()
        set_audience(change, row, readers)
        row.text = text
        change.save(row)
        if row.readers.beyond(knew):
            log_reveal(change, row, knew)
        else:
            facts.log_fact(change, row, "changed")
        if was_public and not row.is_public:
            facts.tell_everyone(change)


class DeleteFact(Action):
    """Deletes an alias, a shared detail, whereabouts, a membership, turf, a goal or a clock."""

    type: Literal["delete_fact"] = "delete_fact"
    in_api = True
    gm_only = True
    id: Key

    def apply(self, change: Change) -> None:
        found = (model.objects.visible_to(change.seat).filter(pk=self.id).first() for model in _DELETABLE)
        if (row := next(filter(None, found), None)) is None:
            raise missing()
        facts.log_fact(change, row, "deleted")
        change.delete(row)
