"""What a player reads in the log, worked out from what they may see now. What is gone counts as hidden.

An entry's audience, fixed when it is written, says whose pages hear of it. This says what they are told.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from typing import Any

from django.db.models import Case, Exists, OuterRef, QuerySet, When
from django.db.models.fields.json import KT

from campaigns.models import Entry, FoeGroup, Note, Relation, Revealable, Row, Seat, Secret, Subject, Thread
from campaigns.models.audience import revealable_models
from campaigns.models.entry_data import AboutKey, EntryData

# What an entry can quote, by the key that names it in the entry's data.
_QUOTED: dict[AboutKey, type[Row]] = {"thread": Thread, "note": Note, "secret": Secret, "relation": Relation}
# What those who can't bring a thing back are told of its going, by the entry's kind.
_GONE = {
    "person": "Something in the city was deleted or merged.",
    "thread": "A thread was deleted.",
    "note": "A page or a note was deleted.",
    "clue": "A clue was deleted.",
}
UNSAID = "Something has changed."
# The kinds of entry that are hidden with their subject.
ABOUT_SUBJECT = ("reveal", "person", "scene", "recognised")
# The kinds of entry whose text is someone's own words.
SPOKEN = ("whisper", "talk")
_ATTACKERS: dict[AboutKey, type[Row]] = {"attacker": Subject, "attacking_group": FoeGroup}
# A blow's detail opens with the attacker's name, and a move's ends with it.
_ATTACKER = re.compile(r"^(?P<blow>.*?)(?= hit for \d+\.)|(?<=From ).*(?=\.$)")

_Key = tuple[type[Row], str | None]


def as_seen_by(seat: Seat, entries: Sequence[Entry]) -> list[Entry]:
    """These entries without those about something out of the seat's sight. One that is reworded is a copy."""
    if seat.is_gm:
        return list(entries)
    undone_ids = [entry.amends_id for entry in entries if entry.kind == "undo"]
    undone = Entry.objects.defer("undo").in_bulk(undone_ids) if undone_ids else {}
    wanted: dict[type[Row], set[str]] = {}
    rows: dict[_Key, Row] = {}
    for entry in (*entries, *undone.values()):
        model, pk = about_of(entry) or (Subject, None)
        if not pk:
            continue
        sees = getattr(entry, f"sees_{model._meta.model_name}", None)
        if sees is None or _attacker(entry) or (model is Note and entry.kind == "reveal"):
            wanted.setdefault(model, set()).add(pk)
        elif sees:
            # Of a thread or a note, only its being there is asked.
            rows[model, pk] = entry.subject if model is Subject and entry.subject else model(id=pk)
    rows |= visible_rows(seat, wanted)
    seen = (
        _undoing(entry, _seen(seat, undone[entry.amends_id], rows))
        if entry.kind == "undo" and entry.amends_id in undone
        else _seen(seat, entry, rows)
        for entry in entries
    )
    return [entry for entry in seen if entry]


def with_sight(seat: Seat, entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Has the log's own query answer the commonest questions of `as_seen_by`. Load each entry's subject with it."""
    if seat.is_gm:
        return entries
    entries = entries.alias(about_thread=KT("data__thread"), about_note=KT("data__note"))
    columns: dict[type[Row], str] = {Subject: "subject_id", Thread: "about_thread", Note: "about_note"}
    for model, column in columns.items():
        sees = Exists(model.objects.visible_to(seat).filter(pk=OuterRef(column)))
        # A roll quotes nothing, and its data is slow to read.
        entries = entries.annotate(
            **{f"sees_{model._meta.model_name}": Case(When(kind="roll", then=False), default=sees)}
        )
    return entries


def as_heard_by(seat: Seat, entries: Sequence[Entry]) -> list[Entry]:
    """The same for a stream, where every entry must arrive: one that is out of sight says nothing."""
    seen = {entry.id: entry for entry in as_seen_by(seat, entries)}
    return [seen.get(entry.id) or _reworded(entry, UNSAID) for entry in entries]


def visible_rows(seat: Seat, ids: Mapping[type[Row], Collection[str]]) -> dict[_Key, Row]:
    """Those of these rows that the seat may see, in a query for each model."""
    found: dict[_Key, Row] = {}
    for model, pks in ids.items():
        rows: QuerySet[Any] = model.objects.looked_up_by(seat).filter(pk__in=pks)
        if issubclass(model, Revealable) and model.joins:
            rows = rows.select_related(*model.joins)
        found |= {(model, row.pk): row for row in (rows.defer("text") if model in (Thread, Note) else rows)}
    return found


def reveal_of(row: Revealable, told_by: str = "") -> dict[str, Any]:
    """The fields of the entry that tells of a reveal, by the GM or by the character of that name."""
    text, detail = row.told(_verb(told_by))
    subject = getattr(row, row.joins[0]) if row.joins else row
    data = data_about(row)
    if told_by:
        data["told_by"] = told_by
    fields = {"text": text, "detail": detail, "kind": "reveal", "data": data}
    return {**fields, "subject": subject if isinstance(subject, Subject) else None}


def scene_words(place: Subject) -> str:
    return f"The scene is {place.title}."


def recognised_words(attacker: Subject) -> str:
    return f"That was {attacker.title}."


def data_about(row: Revealable) -> EntryData:
    """The data by which an entry that quotes a row is hidden with it. A subject is the entry's own instead."""
    data: EntryData = {}
    if key := next((key for key, model in _QUOTED.items() if isinstance(row, model)), None):
        data[key] = row.id
    elif not isinstance(row, Subject):
        data["thing"], data["thing_type"] = row.id, str(row._meta.model_name)
    return data


def _verb(told_by: str) -> str:
    return f"Told by {told_by}" if told_by else "Revealed"


def _attacker(entry: Entry) -> _Key | None:
    return next(((model, entry.data[key]) for key, model in _ATTACKERS.items() if key in entry.data), None)


def about_of(entry: Entry) -> _Key | None:
    """The row that a reader must be able to see. An id of None stands for a subject that has gone."""
    if entry.removal:
        return (Subject, entry.subject_id) if entry.kind == "thread" else None
    if attacker := _attacker(entry):
        return attacker
    if "thing" in entry.data:
        return revealable_models().get(entry.data.get("thing_type", ""), Subject), entry.data["thing"]
    quoted: Iterable[_Key] = ((model, entry.data[key]) for key, model in _QUOTED.items() if key in entry.data)
    return next(iter(quoted), (Subject, entry.subject_id) if entry.kind in ABOUT_SUBJECT else None)


def _seen(seat: Seat, entry: Entry, rows: Mapping[_Key, Row]) -> Entry | None:
    if entry.undone and entry.kind in SPOKEN and entry.seat_id != seat.id:
        # It may have gone to the wrong person.
        return None
    about = about_of(entry)
    row = rows.get(about) if about else None
    if entry.removal:
        owner = row.seat_id if isinstance(row, Subject) else None
        may_know = seat.id in (entry.seat_id, entry.audience_seat_id, owner)
        return entry if may_know or entry.kind not in _GONE else _reworded(entry, _GONE[entry.kind])
    if _attacker(entry):
        name = row.title if isinstance(row, Subject | FoeGroup) else ""
        detail = _ATTACKER.sub(lambda found: name or ("Something" if found["blow"] else "something"), entry.detail, 1)
        return _reworded(entry, entry.text, detail)
    if about and row is None:
        return None
    if entry.kind == "reveal" and isinstance(row, Revealable):
        # The GM may have taken a name or a clause back by rewriting it.
        return _reworded(entry, *row.told(_verb(entry.data.get("told_by", ""))))
    if entry.kind == "scene" and isinstance(row, Subject):
        return _reworded(entry, scene_words(row))
    if entry.kind == "recognised" and isinstance(row, Subject):
        return _reworded(entry, recognised_words(row))
    if entry.kind == "person" and isinstance(row, Subject):
        return _reworded(entry, f"Changed {row.title}.")
    return entry


def _undoing(entry: Entry, undone: Entry | None) -> Entry | None:
    return undone and _reworded(entry, f"Undone: {undone.text}")


def _reworded(entry: Entry, text: str, detail: str = "") -> Entry:
    shown = copy(entry)
    shown.text, shown.detail = text, detail
    return shown
