"""Rows as JSON, and what deleting them would touch, for undo."""

import base64
import json
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import Any

from django.db import models
from more_itertools import chunked

from campaigns.changes.difference import State
from campaigns.models import Entry

_BATCH = 500


def snapshot(row: models.Model, shared: Collection[str] = ()) -> State:
    """The row's fields. Those in `shared` aren't copied, so neither the row nor the caller may change them in place."""
    values = ((field.attname, getattr(row, field.attname)) for field in row._meta.concrete_fields)
    return {name: value if name in shared else _plain(value) for name, value in values}


def fill(row: models.Model, state: State) -> None:
    for field in row._meta.concrete_fields:
        if field.attname in state:
            setattr(row, field.attname, field.to_python(state[field.attname]))


def _plain(value: Any) -> Any:
    if isinstance(value, dict | list | tuple):
        # Both a deep copy and exactly what the database will give back.
        return json.loads(json.dumps(value))
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value


class Cascade:
    """Everything that deleting some rows of one model would take with it or unlink."""

    def __init__(self, *rows: models.Model) -> None:
        self._going: dict[models.Model, None] = {}
        self._holders: dict[Any, list[models.Model]] = {}
        self._follow(rows)

    def rows(self) -> list[models.Model]:
        return list(self._going)

    def unlinked(self) -> Iterator[tuple[Any, list[models.Model]]]:
        """Each foreign key that would be set to null, with the surviving rows that hold it."""
        for field, found in self._holders.items():
            if holders := [row for row in found if row not in self._going]:
                yield field, holders

    def _follow(self, rows: Sequence[models.Model]) -> None:
        if not (new := [row for row in rows if row not in self._going]):
            return
        self._going.update(dict.fromkeys(new))
        for link in new[0]._meta.get_fields(include_hidden=True):
            if not isinstance(link, models.ManyToOneRel):
                continue
            batches = chunked(new, _BATCH)
            pointing = link.field.model._base_manager.all()
            if link.field.model is Entry:
                # There may be very many, and only their links are cut.
                pointing = pointing.only(link.field.name)
            holders = [row for batch in batches for row in pointing.filter(**{f"{link.field.name}__in": batch})]
            if link.on_delete is models.CASCADE:
                self._follow(holders)
            elif link.on_delete is models.SET_NULL:
                self._holders.setdefault(link.field, []).extend(holders)
            else:
                raise NotImplementedError(f"Undo knows only CASCADE and SET_NULL, and {link.field} has neither.")
