"""Reversing what an entry recorded. No action has undo code of its own.

A record names a model and an id, and holds one of: "created" or "deleted" (the row's state), "steps" (its
difference), "unlinked" (the log entries that pointed at the row; after a merge, "to" is where they went), or
"cut_off", which only set_aside.py reads.
"""

from collections import defaultdict
from typing import Any

from django.apps import apps
from django.db import IntegrityError, models
from more_itertools import chunked

from campaigns.changes.difference import Step, overtaken, steps, take_back
from campaigns.changes.snapshots import Cascade, fill, snapshot
from campaigns.models import Entry, Passage, Row, Subject
from rules.common.refusal import Refusal

Record = dict[str, Any]

_BATCH = 500


def reverse(records: list[Record]) -> list[models.Model]:
    """Take the records back, and return the rows that were touched. Call it inside a transaction."""
    try:
        # Removing first frees a unique value for a row that returns; links are cut before their targets go.
        changed = [_change_back(record) for record in records if "steps" in record and not _is_moot(record)]
        removed = _remove([record for record in records if "created" in record])
        restored = [_restore(record) for record in records if "deleted" in record]
    except IntegrityError:
        raise Refusal("Something else has taken its place since, so it can't come back.") from None
    for row in changed + restored:
        # An entry that is struck out may be about a row that has just been removed, which cut that link.
        if not isinstance(row, Entry):
            _check_links(row)
    for row in changed + restored:
        if isinstance(row, Row):
            row.check_restored()
    for record in records:
        if "unlinked" in record:
            _relink(record)
    return changed + removed + restored


def _is_moot(record: Record) -> bool:
    """Whether it only moved a passage that has gone since. A refusal would tell a player that there had been one."""
    moved = all(step["path"][0] in Passage.counters for step in record["steps"])
    return record["model"] == "campaigns.passage" and moved and not Passage.objects.filter(pk=record["id"]).exists()


def _relink(record: Record) -> None:
    # If the one that they went to is gone as well, the entries have moved on since.
    if record.get("to") and not Subject.objects.filter(pk=record["to"]).exists():
        raise overtaken()
    for ids in chunked(record["unlinked"], _BATCH):
        Entry.objects.filter(pk__in=ids).update(**{record["field"]: record["id"]})


def _load(record: Record) -> models.Model:
    return _still_here(apps.get_model(record["model"])._base_manager.filter(pk=record["id"]).first(), record)


def _still_here(row: models.Model | None, record: Record) -> models.Model:
    # A character can move to another campaign, out of this log's reach.
    if row is None or getattr(row, "campaign_id", None) != record["campaign"]:
        raise Refusal("What that changed is no longer here, so it can't be undone.")
    return row


def _change_back(record: Record) -> models.Model:
    row = _load(record)
    step_back(row, record["steps"])
    row.save(force_update=True)
    return row


def step_back(row: models.Model, taken: list[Step]) -> None:
    """Reverse steps on a row, without saving it."""
    state = snapshot(row)
    take_back(state, taken, getattr(row, "counters", ()), getattr(row, "passing", ()))
    fill(row, state)
    if settle := getattr(row, "settle", None):
        settle()


def _remove(records: list[Record]) -> list[models.Model]:
    """Delete created rows in batches, since an import makes thousands and the campaign is locked meanwhile."""
    by_model = defaultdict(list)
    for record in records:
        by_model[record["model"]].append(record)
    batches = [as_created(part) for same in by_model.values() for part in chunked(same, _BATCH)]
    going = {row for batch in batches for row in batch}
    for batch in batches:
        cascade = Cascade(*batch)
        holders = [holder for field, found in cascade.unlinked() if field.model is not Entry for holder in found]
        if not going.issuperset(cascade.rows() + holders):
            raise Refusal("Other things have been tied to that since. Undo those first, or delete it by hand.")
    for batch in batches:
        type(batch[0])._base_manager.filter(pk__in=[row.pk for row in batch]).delete()
    return [row for batch in batches for row in batch]


def as_created(records: list[Record]) -> list[models.Model]:
    """The rows, all of one model, unless any has changed since."""
    found = apps.get_model(records[0]["model"])._base_manager.in_bulk([record["id"] for record in records])
    rows = [_still_here(found.get(record["id"]), record) for record in records]
    for record, row in zip(records, rows, strict=True):
        now = snapshot(row)
        # Fields that a later release added aren't in the record.
        if any(steps(record["created"], {name: now[name] for name in record["created"] if name in now})):
            raise overtaken()
    return rows


def _restore(record: Record) -> models.Model:
    row: models.Model = apps.get_model(record["model"])()
    fill(row, record["deleted"])
    if isinstance(row, Subject):
        row.settle()
    row.save(force_insert=True)
    return row


def _check_links(row: models.Model) -> None:
    """Refuse a row whose links lead nowhere. Databases check that only at commit, too late to word it."""
    for field in row._meta.concrete_fields:
        if isinstance(field, models.ForeignKey) and field.name != "campaign":
            target = getattr(row, field.attname)
            if target is not None and not field.related_model._base_manager.filter(pk=target).exists():
                raise Refusal("That was tied to something that has since been deleted. Bring that back first.")
