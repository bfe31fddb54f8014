"""Writing one row on a plain cursor. Every tap writes three, and `Model.save` builds their SQL anew each time.

No model has a `save` of its own, a parent's table or a receiver of signals, so nothing is passed over.
"""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections, models

_Fields = Sequence["models.Field[Any, Any]"]


def insert(row: models.Model) -> None:
    """The same as `row.save(force_insert=True)`, for a row that has its id."""
    _write(_insertion(type(row)), row, row._meta.concrete_fields, adding=True)
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: models.Model, names: Collection[str]) -> None:
    """The same as `row.save(update_fields=names)`, where a foreign key is named with its `_id`."""
    fields = [field for field in row._meta.concrete_fields if field.attname in names]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{row._meta.db_table}" SET {columns} WHERE "{row._meta.pk.column}" = %s'
    if not _write(sql, row, [*fields, row._meta.pk], adding=False):
        raise DatabaseError(f"The {row._meta.verbose_name} to update is not in the database.")


@cache
def _insertion(model: type[models.Model]) -> str:
    columns = [f'"{field.column}"' for field in model._meta.concrete_fields]
    return f'INSERT INTO "{model._meta.db_table}" ({", ".join(columns)}) VALUES ({", ".join(["%s"] * len(columns))})'


def _write(sql: str, row: models.Model, fields: _Fields, *, adding: bool) -> int:
    """How many rows were written."""
    database = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(field.pre_save(row, adding), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        return int(cursor.rowcount)
