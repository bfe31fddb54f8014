"""An entry that reached several sheets can still be changed or undone after one of those characters is deleted."""

from contextlib import suppress

from django.apps import apps

from campaigns.changes.snapshots import fill, snapshot
from campaigns.changes.undo import Record, step_back
from campaigns.models import Entry, Subject
from rules.common.refusal import Refusal


def split_off_deleted(entry: Entry) -> list[Record]:
    """Take the records of deleted characters out of the entry's, unless they are all that it was about."""
    sheets = {one["id"] for one in entry.undo if one.get("model") == "characters.character" and "steps" in one}
    if not (others := sheets - {entry.subject_id}):
        return []
    gone = others - set(Subject.objects.filter(campaign=entry.campaign_id, pk__in=others).values_list("pk", flat=True))
    theirs = [one for one in entry.undo if gone & {one["id"], one.get("created", {}).get("subject_id")}]
    rest = [one for one in entry.undo if one not in theirs]
    if not (rest or entry.subject_id):
        return []
    entry.undo = rest
    return theirs


def undo_while_deleted(entry: Entry, records: list[Record]) -> None:
    """Take these records back in what Recently deleted keeps, so that a character returns without them."""
    for record in records:
        deleters = Entry.objects.filter(campaign=entry.campaign_id, removal=True, undo__icontains=record["id"])
        for deleter in deleters:
            deleter.undo = [kept for one in deleter.undo if (kept := _without(one, record))]
            deleter.save(update_fields=["undo"])


def _without(kept: Record, record: Record) -> Record | None:
    if "deleted" not in kept or (kept["model"], kept["id"]) != (record["model"], record["id"]):
        return kept
    if "created" in record:
        return None
    row = apps.get_model(kept["model"])()
    fill(row, kept["deleted"])
    # What a later change built on stays, since nobody can undo that change on a deleted sheet.
    with suppress(Refusal):
        step_back(row, record.get("steps", []))
        return {**kept, "deleted": snapshot(row)}
    return kept
