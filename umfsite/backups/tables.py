"""Rows in and out of any table, as JSON that means the same on both databases.

The models are those that the migrations describe, not today's classes, so an older release's rows still fit.
"""

import base64
import json
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.utils.duration import duration_iso_string
from more_itertools import chunked

Table = type[models.Model]
Migration = tuple[str, str]
# An upload that waits for its import may be gigabytes, and whoever sent it has the file.
_LEFT_EMPTY = ("exchange_uploadpiece",)


def tables_at(migrations: Iterable[Migration]) -> dict[str, Table]:
    state = MigrationLoader(None).project_state(list(migrations))
    found = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in found if model._meta.managed and not model._meta.proxy}


def columns(table: Table) -> "list[models.Field[Any, Any]]":
    return [field for field in table._meta.local_concrete_fields if not field.generated]


def dump(table: Table, without: str = "") -> Iterator[bytes]:
    """Writes a table as a line of column names, then a line for each row."""
    names = [field.attname for field in columns(table) if field.name != without]
    yield json.dumps(names).encode() + b"\n"
    rows = table._base_manager.none() if table._meta.db_table in _LEFT_EMPTY else table._base_manager.order_by("pk")
    for row in rows.values_list(*names).iterator(chunk_size=_batch_size(table)):
        yield json.dumps(row, default=_as_text).encode() + b"\n"


def load(table: Table, lines: Iterator[bytes]) -> int:
    """Inserts by SQL, since saving a model would stamp its `auto_now` fields afresh."""
    by_name = {field.attname: field for field in columns(table)}
    fields = [by_name[name] for name in json.loads(next(lines))]
    quote = connection.ops.quote_name
    names, blanks = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    loaded = 0
    with connection.cursor() as cursor:
        for batch in chunked(lines, _batch_size(table)):
            rows = [[_stored(*cell) for cell in zip(fields, json.loads(line), strict=True)] for line in batch]
            cursor.executemany(f"INSERT INTO {quote(table._meta.db_table)} ({names}) VALUES ({blanks})", rows)
            loaded += len(rows)
    return loaded


def _batch_size(table: Table) -> int:
    """How many rows to hold at once. A portrait is a thousand times most other rows."""
    return 20 if any(isinstance(field, models.BinaryField) for field in columns(table)) else 200


def _as_text(value: object) -> str:
    match value:
        case bytes() | memoryview():
            return base64.b64encode(value).decode()
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case UUID() | Decimal():
            return str(value)
    raise TypeError(f"A backup can't hold a {type(value).__name__}")


def _stored(field: "models.Field[Any, Any]", value: Any) -> Any:
    if value is None and not field.null and isinstance(field, models.JSONField):
        return field.get_db_prep_value(None, connection)
    return field.get_db_prep_save(field.to_python(value), connection)
