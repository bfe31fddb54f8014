"""Fitting the undoing of a deletion to a campaign that has moved on for up to 30 days.

Undo refuses when anything that an entry touched has changed since. For a deletion that would lose the thing for good
because of a detail, so here the later change stays and the thing still comes back.
"""

from copy import deepcopy

from django.apps import apps
from django.db import models

from campaigns.changes.difference import Step, steps, take_back
from campaigns.changes.snapshots import fill, snapshot
from campaigns.changes.undo import Record
from campaigns.deleted.records import principal
from campaigns.models import Campaign, Entry, Row
from rules.common.refusal import Refusal

# Undo must never let someone back in.
_NEVER_RESTORED = ("campaigns.claim",)


def fitted(entry: Entry, records: list[Record]) -> list[Record]:
    """The entry's records, less what later changes have overtaken."""
    if not (meant := principal(records)):
        return records
    returning = {record["id"] for record in records if "deleted" in record}
    touched = {record["id"] for record in records}
    kept = []
    for record in records:
        if "deleted" in record:
            if record is not meant and isinstance(row := _as_deleted(record), Row) and row.is_replaced(touched):
                continue
            if record["model"] not in _NEVER_RESTORED and _can_return(entry, record, returning, meant=record is meant):
                kept.append(record)
        elif "steps" in record:
            if left := _not_overtaken(record):
                kept.append({**record, "steps": left})
        elif "created" not in record or _is_unchanged(record):
            kept.append(record)
    return kept


def _stored(record: Record) -> models.Model | None:
    row = apps.get_model(record["model"])._base_manager.filter(pk=record["id"]).first()
    return row if getattr(row, "campaign_id", None) == record["campaign"] else None


def _is_unchanged(record: Record) -> bool:
    row = _stored(record)
    now = snapshot(row) if row else {}
    return bool(row) and not any(steps(record["created"], {name: now.get(name) for name in record["created"]}))


def _not_overtaken(record: Record) -> list[Step]:
    if (row := _stored(record)) is None:
        return []
    state, left = snapshot(row), []
    links = {field.attname for field in row._meta.concrete_fields if field.is_relation}
    for step in record["steps"]:
        try:
            take_back(state, [step], getattr(row, "counters", ()))
        except Refusal:
            if step["path"][0] in links:
                # It belongs to someone else by now, and its other steps could show it to the wrong people.
                return []
        else:
            left.append(step)
    return left


def _can_return(entry: Entry, record: Record, returning: set[str], *, meant: bool) -> bool:
    """Whether a deleted row can come back now. One that hangs on something deleted since is left to return with it."""
    row = _as_deleted(record)
    for link in row._meta.concrete_fields:
        target = getattr(row, link.attname)
        if not isinstance(link, models.ForeignKey) or target is None or target in returning or _is_here(link, row):
            continue
        deleter, gone = _deletion_of(entry, target)
        if link.remote_field.on_delete is models.SET_NULL:
            before = deepcopy(record["deleted"])
            if isinstance(row, Row):
                row.outlive(_as_deleted(gone) if gone else link.related_model())
            setattr(row, link.attname, None)
            record["deleted"] = snapshot(row)
            cut = list(steps({**record["deleted"], **before}, record["deleted"]))
            _leave_with(deleter, {"model": record["model"], "id": row.pk, "campaign": entry.campaign_id, "steps": cut})
        elif meant:
            raise Refusal("That belongs to something that has since been deleted or merged. Bring that back first.")
        else:
            _leave_with(deleter, record)
            return False
    return True


def _as_deleted(record: Record) -> models.Model:
    row: models.Model = apps.get_model(record["model"])()
    fill(row, record["deleted"])
    return row


def _is_here(link: "models.ForeignKey[models.Model]", row: models.Model) -> bool:
    if link.related_model is Campaign:
        return True
    found = link.related_model._base_manager.filter(pk=getattr(row, link.attname))
    # A character can move to another campaign. A picture is in none.
    if isinstance(row, Row) and issubclass(link.related_model, Row):
        found = found.filter(campaign_id=row.campaign_id)
    return found.exists()


def _deletion_of(entry: Entry, pk: str) -> tuple[Entry | None, Record | None]:
    """The entry that can bring a row back, and its record of that row."""
    for one in Entry.objects.filter(campaign_id=entry.campaign_id, removal=True, undo__icontains=pk):
        for record in one.undo:
            if record["id"] == pk and "deleted" in record:
                return one, record
    return None, None


def _leave_with(deleter: Entry | None, record: Record) -> None:
    if deleter:
        deleter.undo.append(record)
        deleter.save(update_fields=["undo"])
