"""The undo action, and whose pages hear of it."""

from collections.abc import Iterable
from contextlib import nullcontext
from typing import Literal

from campaigns import topics
from campaigns.cases.undoing import readers_of_cases, sparing_cards
from campaigns.changes.hidden_ties import sparing_hidden_ties
from campaigns.changes.homebrew_undo import homebrew_kept_whole
from campaigns.changes.perform import Action, Change
from campaigns.changes.undo import Record
from campaigns.changes.visibility import SPOKEN, UNSAID, as_seen_by, reveal_of, visible_rows
from campaigns.models import Entry, FoeGroup, Portrait, Relation, Row, Seat, Secret, Subject, Thread
from campaigns.models.audience import AUDIENCE_COLUMNS, revealable_models
from campaigns.scenes.notifying import watching_stage
from rules.common.inputs import Key
from rules.common.refusal import Refusal


class Undo(Action):
    type: Literal["undo"] = "undo"
    entry: Key

    def apply(self, change: Change) -> None:
        entry, anyone = Entry.objects.find(change.seat, self.entry), Seat.onlooker(change.campaign.id)
        if entry.undoable_by(change.seat) and not as_seen_by(change.seat, [entry]):
            raise Refusal("What that changed is out of your sight now, so only the GM can undo it.", 403)
        entry.undo = sparing_cards(entry)
        entry.undo = sparing_hidden_ties(entry, change.seat)
        records = [record for record in entry.undo or () if "model" in record]
        _notify_case_readers(change, entry, records)
        quotable = _changed_in(records, (Thread, FoeGroup, *revealable_models().values()))
        known_before = visible_rows(anyone, quotable)
        few_before = _known_only_to(entry, records)
        with watching_stage(change) if change.seat.is_gm else nullcontext(), homebrew_kept_whole(change, entry):
            change.undo(entry)
        _notify_case_readers(change, entry, records)
        few_now = _known_only_to(entry, records)
        for record in records:
            _notify(change, record, few_before.get(record["id"], frozenset()), few_now.get(record["id"], frozenset()))
        if quotable or entry.kind in SPOKEN:
            change.touch(topics.KNOWN)
        if entry.audience == "all":
            # Every stream is sent this entry as it stands, so a slip of the finger must not be repeated in it.
            seen = as_seen_by(anyone, [entry])
            change.log(f"Undone: {seen[0].text}" if seen else "Something is taken back.", kind="undo")
            return
        if entry.kind in SPOKEN:
            change.log("A whisper is taken back.", kind="undo")
        # What was done out of sight may have come to light since, and then the table has to hear of its undoing.
        known = visible_rows(anyone, quotable)
        # Of a group that stays in sight, players see only what is on stage.
        if known.keys() != known_before.keys() or any(model is not FoeGroup for model, _ in known):
            change.log_also(text=UNSAID, kind="undo", quiet=True)
        for key, row in known.items():
            if key not in known_before and isinstance(row, Secret | Relation):
                change.log_also(**reveal_of(row))


def _notify_case_readers(change: Change, entry: Entry, records: list[Record]) -> None:
    if entry.kind == "case" and entry.audience != "all":
        readers = readers_of_cases(records)
        change.notify(readers.characters)
        if readers.everyone:
            change.notify_everyone()


def _known_only_to(entry: Entry, records: list[Record]) -> dict[str, frozenset[str]]:
    """The characters who now know each row in these records, where not everyone does, by the row's id."""
    found: dict[str, frozenset[str]] = {}
    for model, ids in _changed_in(records, (Thread, Portrait, *revealable_models().values())).items():
        links = [link.name for link in model._meta.concrete_fields if link.related_model is Subject]
        rows = model.objects.filter(campaign_id=entry.campaign_id, pk__in=ids)
        found |= {row.id: row.known_only_to for row in (rows.select_related(*links) if links else rows)}
    return found


def _notify(change: Change, record: Record, before: frozenset[str], after: frozenset[str]) -> None:
    only_audience = "steps" in record and all(step["path"][0] in AUDIENCE_COLUMNS for step in record["steps"])
    change.notify(before ^ after if only_audience else before | after)


def _changed_in(records: list[Record], models: Iterable[type[Row]]) -> dict[type[Row], list[str]]:
    """The ids of the rows of these kinds that the records name."""
    ids = {model: [one["id"] for one in records if one["model"] == model._meta.label_lower] for model in models}
    return {model: found for model, found in ids.items() if found}
