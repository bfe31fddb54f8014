"""Undoing a player's making of something that others have built on out of that player's sight."""

from django.db.models import Model

from campaigns.changes.difference import steps
from campaigns.changes.snapshots import Cascade, snapshot
from campaigns.changes.undo import Record, as_created
from campaigns.models import Case, Clue, Entry, Note, Row, Seat, Subject
from campaigns.models.audience import Readers

_SPARED = (Note, Case, Clue)


def sparing_hidden_ties(entry: Entry, seat: Seat) -> list[Record] | None:
    """The entry's records, changed so that such a page, case, clue or person becomes the GM's and isn't removed.

    To the player it has gone either way. A refusal would tell them that something hidden is tied to it.
    """
    records: list[Record] | None = entry.undo
    if seat.is_gm or not records or not entry.undoable_by(seat):
        return records
    created = [record for record in records if "created" in record]
    # An entanglement makes a person. Any other subject that a player makes may be a character.
    spared = (*_SPARED, Subject) if entry.kind == "thread" else _SPARED
    if not any(record["model"] == model._meta.label_lower for record in created for model in spared):
        return records
    own = {record["id"] for record in records if "id" in record}
    rows = [as_created([record])[0] for record in created]
    ties = {row.pk: tied for row in rows if (tied := [one for one in _tied_to(row) if one.pk not in own])}
    if any(_is_seen(seat, one) for tied in ties.values() for one in tied):
        return records
    withdrawn = [_withdrawn(row) for row in rows if row.pk in ties and isinstance(row, spared)]
    # A card with a hidden line on it stays too, and is hidden with its clue.
    return [*(one for one in records if not ("created" in one and one["id"] in ties)), *withdrawn]


def _tied_to(row: Model) -> list[Model]:
    cascade = Cascade(row)
    return cascade.rows() + [one for field, found in cascade.unlinked() if field.model is not Entry for one in found]


def _is_seen(seat: Seat, row: Model) -> bool:
    return isinstance(row, Row) and type(row).objects.visible_to(seat).filter(pk=row.pk).exists()


def _withdrawn(row: Note | Case | Clue | Subject) -> Record:
    """A record whose undoing takes the row from the players."""
    now = snapshot(row)
    if isinstance(row, Note) and row.session is not None:
        # A session's write-up stays open to everyone, who may begin it again.
        row.title = row.text = ""
    else:
        row.chosen = Readers()
    then = {**snapshot(row), **({"author_id": None} if "author_id" in now else {})}
    return {"model": row._meta.label_lower, "id": row.pk, "campaign": row.campaign_id, "steps": list(steps(then, now))}
