"""Turning a checked file's records into rows, under new ids."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.db import models

from campaigns.models import Attachment, Subject
from campaigns.models.colours import least_used
from campaigns.models.entry_data import ABOUT_KEYS
from campaigns.seats.unclaimed_writing import keeper_for
from exchange.archive.format import File
from exchange.archive.records.base import Record, links
from exchange.archive.records.log import EntryRecord
from rules.common.link_syntax import PIN_LENGTH
from rules.models import new_id

# One of our ids, also as it stands in a link to one of our pages. Those of imported notes are longer.
_ID = re.compile(r"\b[0-9a-f]{16,32}\b")
_CARRIED_AT_ONCE = 500

# What each id or picture in a file has become. A picture that couldn't be used is None.
Ids = dict[str, Any]


def new_ids(file: File) -> Ids:
    """Any id gets a new one on being asked for. Those of records rise in the file's order, which settles ties."""
    old = [one.id for _, record, listed in file.lists() if "id" in record.model_fields for one in listed]
    ids: Ids = defaultdict(new_id)
    for pk, new in zip(old, sorted(new_id() for _ in old), strict=True):
        # A link tells namesakes apart by the end of an id.
        ids[pk] = new[:-PIN_LENGTH] + pk[-PIN_LENGTH:] if _ID.fullmatch(pk) else new
    return ids


def prep_rows(file: File, ids: Ids, campaign_id: str) -> Iterator[models.Model]:
    """The rows of all the file's lists but its log, each after those that it points at."""
    pictured = {ids[portrait.person] for portrait in file.portraits}
    colours = [person.colour for person in file.people if person.colour]
    # The characters who have no keeper yet for what their players wrote.
    unkept: dict[str, Subject] = {}
    for _, record, listed in file.lists():
        if record is not EntryRecord:
            for row in rows_of(record, listed, ids, campaign_id, first_place=0):
                if isinstance(row, Subject):
                    _give_face(row, row.id in pictured, colours)
                    if row.kind == Subject.Kind.CHARACTER:
                        unkept[row.id] = row
                if character := unkept.pop(getattr(row, "author_id", ""), None):
                    yield keeper_for(character)
                if not isinstance(row, Attachment) or row.picture_id:
                    yield row


def _give_face(subject: Subject, has_portrait: bool, colours: list[Any]) -> None:
    """Notes the subject's portrait, and finds a colour for a character whose file has none."""
    subject.portrait_version = subject.id if has_portrait else ""
    if subject.kind == "character" and not subject.colour:
        subject.colour = least_used(colours)
        colours.append(subject.colour)


def rows_of(
    record: type[Record], listed: Iterable[Any], ids: Ids, campaign_id: str, first_place: int
) -> Iterator[models.Model]:
    """The rows of one list. Any but the log's must have a length."""
    about = ABOUT_KEYS if record is EntryRecord else ()
    named = [name for name in ("id", *links(record), *about) if name in record.model_fields]
    # Some lists are ordered by id, so their new ids rise. The log has `seq`.
    count = 0 if record is EntryRecord or "id" in named else len(listed)  # type: ignore[arg-type]
    rising = iter(sorted(new_id() for _ in range(count)))
    carried: list[Any] = []
    for place, one in enumerate(listed, first_place):
        copy = _renumbered(one, named, ids)
        columns = {"id": next(rising, None) or new_id(), **copy.columns()}
        if record.place:
            columns[record.place] = place
        yield (row := record.model(campaign_id=campaign_id, **columns))
        for more in copy.more_rows(row):
            more.campaign_id = campaign_id
            carried.append(more)
        if len(carried) > _CARRIED_AT_ONCE:
            yield from carried
            carried.clear()
    yield from carried


def _renumbered(one: Any, named: Iterable[str], ids: Ids) -> Any:
    changed = {name: _relinked(value, ids) for name, value in vars(one).items() if value and name != "webp"}
    changed |= {name: ids[old] for name in named if (old := getattr(one, name))}
    if isinstance(one, EntryRecord) and one.away:
        changed["away"] = [ids.get(absent) or new_id() for absent in one.away]
    for name in ("known_to", "editors", "only_for"):
        if characters := getattr(one, name, None):
            changed[name] = sorted(ids[pk] for pk in characters)
    if targets := getattr(one, "link_targets", None):
        changed["link_targets"] = [_renumbered(target, ["target"], ids) for target in targets]
    if passages := getattr(one, "passages", None):
        changed["passages"] = [_renumbered(passage, ["id"], ids) for passage in passages]
    return one.model_copy(update=changed)


def _relinked(value: Any, ids: Ids) -> Any:
    if isinstance(value, str):
        return _ID.sub(lambda found: ids.get(found[0], found[0]), value)
    if isinstance(value, dict):
        return {_relinked(key, ids): _relinked(inner, ids) for key, inner in value.items()}
    return [_relinked(item, ids) for item in value] if isinstance(value, list) else value
