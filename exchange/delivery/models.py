"""What a campaign remembers of its imports: where each thing came from, and how to take a whole import back."""

import json
import secrets
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from django.apps import apps
from django.db import models
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Cast
from django.utils import timezone

from campaigns import models as prep
from campaigns import topics
from campaigns.changes.difference import overtaken
from campaigns.jobs import schedule
from campaigns.jobs.batches import query_sized
from campaigns.models import Campaign, Entry, Revealable, Row, Subject
from campaigns.models.base import MOST_IMPORTED
from campaigns.topics import Topic
from exchange.delivery.kept_by_undo import Kept, keys_to

if TYPE_CHECKING:
    from campaigns.changes.recorder import Change

SETTLING = "settle imports"


class Origin(Row):
    """The note of another tool's that something was made from. It outlives that, so a deletion here is remembered."""

    # A hash of the note's key.
    key = models.CharField(max_length=32)
    kind = models.CharField(max_length=12)
    # It follows a merge.
    subject = models.ForeignKey(Subject, models.SET_NULL, null=True, related_name="+")
    # `Written` as JSON. It is text so that a `Rewrite` can change it.
    written = models.TextField()
    created = models.DateTimeField(default=timezone.now)

    most_rows = MOST_IMPORTED


# All that an import makes, each model after those that it points at.
DELIVERED: tuple[type[Row], ...] = (
    *(Subject, prep.Profile, prep.Portrait, prep.Secret, prep.Relation),
    *(prep.Alias, prep.Whereabouts, prep.Membership, prep.Turf),
    *(prep.Note, prep.Passage, prep.Handout, prep.HandoutPage, prep.Attachment, Origin),
)


def new_prefix() -> str:
    return secrets.token_hex(5)


class Delivery(Row):
    """One import of notes. Its rows wait under a campaign that nobody can open, and a statement a table moves them.

    Their ids all start with its own, so neither that move nor the undo has to list them.
    """

    id = models.CharField(primary_key=True, max_length=32, default=new_prefix)
    # The id of the campaign that its rows wait under.
    holder = models.CharField(max_length=32)
    # Whether its rows are in the campaign: not yet, and not after an undo.
    is_in = models.BooleanField(default=False)
    # The log entry that undoes it.
    entry = models.CharField(max_length=32, default="")
    # Whether the campaign's links have caught up with its arrival.
    settled = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.EVERYTHING,)

    def move_in(self) -> None:
        for model in DELIVERED:
            model.objects.filter(campaign=self.holder).update(campaign=self.campaign_id)

    def rewrite(self, change: "Change", old: str, new: str) -> bool:
        """Take each column from its rewrite's `old` to its `new`. If this says False, roll the transaction back."""
        rewrites = Rewrite.objects.filter(delivery=self)
        for label, column in list(rewrites.values_list("model", "column").distinct()):
            model, alike = apps.get_model(label), rewrites.filter(model=label, column=column)
            was, becomes = (_value_for(model, column, alike, side) for side in (old, new))
            rows = model.objects.filter(pk__in=alike.values("row"))
            if rows.filter(**{column: was}).update(**{column: becomes}) != alike.count():
                return False
            if issubclass(model, Revealable):
                if rows.filter(**dict([model.PUBLIC])).exists():
                    change.notify_everyone()
                change.notify(pk for knowers in rows.values_list("knowers", flat=True) for pk in knowers)
        return True

    def after_undo(self, change: "Change", entry: Entry) -> None:
        """Move the rows out again, under a campaign that the purge then erases. What has been built on stays."""
        kept = Kept(entry, self.id, {model: self.rows_of(model) for model in DELIVERED})
        updates = Rewrite.objects.filter(campaign=self.campaign_id, delivery__is_in=True, row__startswith=self.id)
        kept.keep_used(self._notes(), updates.values_list("row", flat=True))
        kept.keep_pictures(Rewrite.objects.filter(delivery=self).values("row"))
        if not self.rewrite(change, "after", "before"):
            raise overtaken()
        heap = Campaign.objects.create(stage=Campaign.Stage.ERASING, deleted_at=timezone.now())
        for model in DELIVERED:
            self.rows_of(model).update(campaign=heap)
            for batch in query_sized(kept.ids[model]):
                model.objects.filter(pk__in=batch).update(campaign=self.campaign_id)
            for key in keys_to(DELIVERED, model):
                # Whatever reads from a row that stays to those that point at it would still find these.
                model.objects.filter(campaign=heap, **{f"{key}__campaign": self.campaign_id}).delete()
        Entry.objects.filter(campaign=self.campaign_id, seq__gt=entry.seq, subject__campaign=heap).update(subject=None)
        entry.detail = kept.words
        schedule.wake(SETTLING)

    def _notes(self) -> Iterator[list[str]]:
        """The ids of each note's origin and own rows."""
        for pk, written in self.rows_of(Origin).values_list("id", "written"):
            yield [pk, *json.loads(written)["rows"].values()]

    def rows_of(self, model: type[Row]) -> models.QuerySet[Any]:
        """Those of its rows that are in the campaign."""
        return model.objects.filter(campaign=self.campaign_id, id__startswith=self.id)


class Rewrite(Row):
    """One column of one row that an import updates. All of a column's are applied, or undone, in one statement."""

    delivery = models.ForeignKey(Delivery, models.CASCADE, related_name="+", db_index=False)
    model = models.CharField(max_length=40)
    column = models.CharField(max_length=20)
    row = models.CharField(max_length=32)
    before = models.TextField()
    after = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["delivery", "model", "column", "row"], name="rewrite_by_row")]


def _value_for(model: type[Row], column: str, rewrites: models.QuerySet[Rewrite], side: str) -> Any:
    value = Subquery(rewrites.filter(row=OuterRef("pk")).values(side))
    is_number = isinstance(model._meta.get_field(column), models.IntegerField)
    return Cast(value, models.IntegerField()) if is_number else value
