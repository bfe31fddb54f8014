"""Secrets and relations: the things about a person that are revealed one by one."""

from typing import Annotated, Literal

from django.db.models import Max

from campaigns.changes.perform import Action, Change
from campaigns.models import Relation, Secret, Subject
from campaigns.people.creation import log_prep, log_reveal, log_unlisted
from rules.common.inputs import Filled, Key, Line, Name
from rules.common.refusal import invalid
from rules.common.revising import Revising


def _log(change: Change, row: Secret | Relation, verb: str, *, was_public: bool, is_public: bool) -> None:
    if isinstance(row, Secret):
        noun, subject, text = "Secret", row.subject, f"{row.subject.title}: {row.text}"
    else:
        noun, subject, text = "Tie", row.source, row.sentence
    if is_public and not was_public:
        log_reveal(change, row)
    elif was_public and verb == "deleted":
        # Only those who can bring it back are shown the detail.
        change.log(f"{noun} deleted.", kind="person", subject=subject, detail=text)
    elif was_public:
        log_unlisted(change, f"{noun} {verb}.")
    else:
        log_prep(change, f"{noun} {verb}.", subject, text)


class AddSecret(Action):
    type: Literal["add_secret"] = "add_secret"
    in_api = True
    gm_only = True
    subject: Key
    text: Annotated[Line, Filled]

    def apply(self, change: Change) -> None:
        subject = Subject.objects.find(change.seat, self.subject)
        last = subject.secrets.aggregate(last=Max("position", default=-1))["last"]
        secret = change.create(Secret(subject=subject, text=self.text, position=last + 1))
        _log(change, secret, "added", was_public=False, is_public=False)


class EditSecret(Action, Revising):
    type: Literal["edit_secret"] = "edit_secret"
    in_api = True
    gm_only = True
    secret: Key
    text: Annotated[Line, Filled] | None = None
    revealed: bool | None = None

    def apply(self, change: Change) -> None:
        secret = change.watch(Secret.objects.find(change.seat, self.secret))
        was_public, verb = secret.is_public, "changed"
        secret.text = self.revised("text", secret.text, self.text)
        if self.revealed is not None and self.revealed != secret.revealed:
            secret.revealed = self.revealed
            verb = f"ready to come out with {secret.subject.title}" if self.revealed else "hidden again"
        change.save(secret)
        _log(change, secret, verb, was_public=was_public, is_public=secret.is_public)


class DeleteSecret(Action):
    type: Literal["delete_secret"] = "delete_secret"
    in_api = True
    gm_only = True
    secret: Key

    def apply(self, change: Change) -> None:
        secret = Secret.objects.find(change.seat, self.secret)
        _log(change, secret, "deleted", was_public=secret.is_public, is_public=False)
        change.delete(secret)


class AddRelation(Action):
    type: Literal["add_relation"] = "add_relation"
    gm_only = True
    source: Key
    text: Annotated[Name, Filled]
    target: Key
    secret: bool = True

    def apply(self, change: Change) -> None:
        if self.source == self.target:
            raise invalid("A tie needs two ends. Choose someone else.", "target")
        source, target = (Subject.objects.find(change.seat, pk) for pk in (self.source, self.target))
        relation = change.create(Relation(source=source, target=target, text=self.text, secret=self.secret))
        _log(change, relation, "added", was_public=False, is_public=relation.is_public)


class EditRelation(Action, Revising):
    type: Literal["edit_relation"] = "edit_relation"
    gm_only = True
    relation: Key
    text: Annotated[Name, Filled] | None = None
    secret: bool | None = None

    def apply(self, change: Change) -> None:
        relation = change.watch(Relation.objects.find(change.seat, self.relation))
        was_public = relation.is_public
        relation.text = self.revised("text", relation.text, self.text, Name)
        if self.secret is not None:
            relation.secret = self.secret
        change.save(relation)
        _log(change, relation, "changed", was_public=was_public, is_public=relation.is_public)


class DeleteRelation(Action):
    type: Literal["delete_relation"] = "delete_relation"
    gm_only = True
    relation: Key

    def apply(self, change: Change) -> None:
        relation = Relation.objects.find(change.seat, self.relation)
        _log(change, relation, "deleted", was_public=relation.is_public, is_public=False)
        change.delete(relation)
