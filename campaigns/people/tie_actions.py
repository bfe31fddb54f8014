"""Secrets and relations: the things about a person that are revealed one by one."""

from typing import Annotated, Literal

from django.db.models import Max

from campaigns.changes.perform import Action, Change
from campaigns.models import Relation, Secret, Subject
from campaigns.models.audience import Readers
from campaigns.people.creation import log_prep, log_unlisted
from campaigns.reveals.audiences import log_reveal, set_audience
from rules.common.inputs import Filled, Key, Line, Name
from rules.common.refusal import invalid
from rules.common.revising import Revising


def _log(change: Change, row: Secret | Relation, verb: str, before: Readers) -> None:
    """Log a change to a secret or a tie. `before` are those who could read it until now."""
    if isinstance(row, Secret):
        noun, subject, text = "Secret", row.subject, f"{row.subject.title}: {row.text}"
    else:
        noun, subject, text = "Tie", row.source, row.sentence
    if row.readers.beyond(before):
        log_reveal(change, row, before, card=verb != "added")
    elif before.everyone and verb == "deleted":
        # Only those who can bring it back are shown the detail.
        change.log(f"{noun} deleted.", kind="person", subject=subject, detail=text)
    elif before.everyone:
        log_unlisted(change, f"{noun} {verb}.")
    else:
        log_prep(change, f"{noun} {verb}.", subject, text)


class AddSecret(Action):
    type: Literal["add_secret"] = "add_secret"
    open_texts = ("text",)
    in_api = True
    gm_only = True
    subject: Key
    text: Annotated[Line, Filled]

    def apply(self, change: Change) -> None:
        subject = Subject.objects.find(change.seat, self.subject)
        last = subject.secrets.aggregate(last=Max("position", default=-1))["last"]
        secret = change.create(Secret(subject=subject, text=self.text, position=last + 1))
        _log(change, secret, "added", Readers())


class EditSecret(Action, Revising):
    type: Literal["edit_secret"] = "edit_secret"
    open_texts = ("text",)
    in_api = True
    gm_only = True
    secret: Key
    text: Annotated[Line, Filled] | None = None
    revealed: bool | None = None

    def apply(self, change: Change) -> None:
        secret = change.watch(Secret.objects.find(change.seat, self.secret))
        before, verb = secret.readers, "changed"
        secret.text = self.revised("text", secret.text, self.text)
        if self.revealed is not None and self.revealed != secret.revealed:
            secret.set_public(self.revealed)
            verb = f"ready to come out with {secret.subject.title}" if self.revealed else "hidden again"
        change.save(secret)
        _log(change, secret, verb, before)


class DeleteSecret(Action):
    type: Literal["delete_secret"] = "delete_secret"
    in_api = True
    gm_only = True
    secret: Key

    def apply(self, change: Change) -> None:
        secret = Secret.objects.find(change.seat, self.secret)
        _log(change, secret, "deleted", secret.readers)
        change.delete(secret)


def _ends(change: Change, source: str, target: str) -> tuple[Subject, Subject]:
    if source == target:
        raise invalid("A tie needs two ends. Choose someone else.", "target")
    return Subject.objects.find(change.seat, source), Subject.objects.find(change.seat, target)


class AddRelation(Action):
    type: Literal["add_relation"] = "add_relation"
    open_texts = ("text",)
    gm_only = True
    source: Key
    text: Name = ""
    target: Key
    secret: bool = True

    def apply(self, change: Change) -> None:
        source, target = _ends(change, self.source, self.target)
        relation = change.create(Relation(source=source, target=target, text=self.text, secret=self.secret))
        _log(change, relation, "added", Readers())
        change.entry.data["relation"] = relation.id


class EditRelation(Action, Revising):
    type: Literal["edit_relation"] = "edit_relation"
    open_texts = ("text",)
    gm_only = True
    relation: Key
    text: Name | None = None
    source: Key | None = None
    target: Key | None = None
    secret: bool | None = None

    def apply(self, change: Change) -> None:
        relation = change.watch(Relation.objects.find(change.seat, self.relation))
        before = relation.readers
        ends = (self.source or relation.source_id, self.target or relation.target_id)
        if ends != (relation.source_id, relation.target_id):
            # It says something new, which starts as the GM's.
            set_audience(change, relation, Readers())
            relation.source, relation.target = _ends(change, *ends)
        relation.text = self.revised("text", relation.text, self.text, Name)
        if self.secret is not None:
            relation.set_public(not self.secret)
        change.save(relation)
        _log(change, relation, "changed", before)


class DeleteRelation(Action):
    type: Literal["delete_relation"] = "delete_relation"
    gm_only = True
    relation: Key

    def apply(self, change: Change) -> None:
        relation = Relation.objects.find(change.seat, self.relation)
        _log(change, relation, "deleted", relation.readers)
        change.delete(relation)
