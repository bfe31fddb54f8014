"""Rows as JSON, for undo."""

import base64
import json
from collections.abc import Iterator
from datetime import date
from typing import Any

from django.db import DEFAULT_DB_ALIAS, models
from django.db.models.deletion import Collector

from campaigns.changes.difference import State


def snapshot(row: models.Model) -> State:
    return {field.attname: _plain(getattr(row, field.attname)) for field in row._meta.concrete_fields}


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


class Fallout(Collector):
    """Everything that deleting some rows of one model would take with it or unlink."""

    def __init__(self, *rows: models.Model) -> None:
        super().__init__(DEFAULT_DB_ALIAS)
        self.collect(list(rows))

    def can_fast_delete(self, *args: Any, **kwargs: Any) -> bool:
        return False

    def _has_signal_listeners(self, model: type[models.Model]) -> bool:
        # Makes Django load whole rows, where it would otherwise fetch only their keys.
        return True

    def rows(self) -> list[models.Model]:
        return [row for rows in self.data.values() for row in rows]

    def unlinked(self) -> Iterator[tuple[Any, list[models.Model]]]:
        """Each foreign key that would be set to null, with the surviving rows that hold it."""
        going = set(self.rows())
        updates: Any = self.field_updates
        for (field, _), batches in updates.items():
            if holders := [row for batch in batches for row in batch if row not in going]:
                yield field, holders
