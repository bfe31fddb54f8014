"""The queries of the busiest requests, compiled once: the ORM takes far longer to build one than to run it."""

from collections.abc import Callable, Collection
from datetime import datetime
from functools import cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models.expressions import RawSQL
from django.db.models.query import get_related_populators

from campaigns.models import Seat

M = TypeVar("M", bound=models.Model)
Argument = str | int | datetime
_Fields = tuple["models.Field[Any, Any]", ...]


def given(argument: str) -> RawSQL:
    """For an argument that is compared with a number or a time."""
    return RawSQL("%s", [argument])


class Prepared(Generic[M]):
    """Decorates a function that returns a queryset; calling it then gives the rows as a list.

    The function runs once, with stand-in strings, so it may only pass its arguments to exact lookups on text or to
    `given`. select_related and annotations work; prefetching and `values` don't.
    """

    def __init__(self, build: Callable[..., models.QuerySet[M]], arguments: int | None = None) -> None:
        self._build = build
        count = len(signature(build).parameters) if arguments is None else arguments
        self._stand_ins = [f"<argument {number}>" for number in range(count)]

    def __call__(self, *arguments: Argument) -> list[M]:
        if self._plan is None:
            return []
        sql, params, read = self._plan
        values = dict(zip(self._stand_ins, map(_adapted, arguments), strict=True))
        with connection.cursor() as cursor:
            cursor.execute(sql, {name: values.get(param, param) for name, param in params.items()})
            return read(cursor.fetchall())

    @cached_property
    def _plan(self) -> tuple[str, dict[str, Any], Callable[[list[Any]], list[M]]] | None:
        rows = self._build(*self._stand_ins)
        compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            sql, params = compiler.as_sql()
        except EmptyResultSet:
            return None
        # From here on, the steps of Django's own ModelIterable.
        columns = [column for column, *_ in compiler.select]
        converters = compiler.get_converters(columns)
        names = [columns[index].target.attname for index in compiler.klass_info["select_fields"]]
        # The stubs describe Django 6, which takes a fourth argument.
        related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]

        def read(fetched: list[Any]) -> list[M]:
            found = []
            for values in compiler.apply_converters(fetched, converters):
                found.append(row := rows.model.from_db(DEFAULT_DB_ALIAS, names, values[: len(names)]))
                for populator in related:
                    populator.populate(values, row)
                for name, index in compiler.annotation_col_map.items():
                    setattr(row, name, values[index])
            return found

        # Django's SQLite backend converts named placeholders several times faster than "%s".
        named = {f"p{number}": param for number, param in enumerate(params)}
        return sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in named), named, read


class PreparedForSeat(Generic[M]):
    """The same, for a function that takes a seat first. It runs once a role, and may read only the seat's ids."""

    def __init__(self, build: Callable[..., models.QuerySet[M]]) -> None:
        def for_role(role: str) -> Prepared[M]:
            def rows(campaign_id: str, seat_id: str, *arguments: str) -> models.QuerySet[M]:
                return build(Seat(id=seat_id, campaign_id=campaign_id, role=role), *arguments)

            return Prepared(rows, len(signature(build).parameters) + 1)

        self._by_role = {role: for_role(role) for role in Seat.Role.values}

    def __call__(self, seat: Seat, *arguments: Argument) -> list[M]:
        return self._by_role[seat.role](seat.campaign_id, seat.id, *arguments)


def insert(row: models.Model) -> None:
    """As `row.save(force_insert=True)`. The row brings its own id."""
    fields = tuple(row._meta.concrete_fields)
    _write(_insertion(row._meta.db_table, fields), row, fields)
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: models.Model, names: Collection[str]) -> None:
    """As `row.save(update_fields=names)`, for a row that is known to exist."""
    fields = (*(field for field in row._meta.concrete_fields if field.attname in names), row._meta.pk)
    _write(_updating(row._meta.db_table, fields), row, fields)


def _write(sql: str, row: models.Model, fields: _Fields) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields])


def _insertion(table: str, fields: _Fields) -> str:
    columns = ", ".join(f'"{field.column}"' for field in fields)
    return f'INSERT INTO "{table}" ({columns}) VALUES ({", ".join(["%s"] * len(fields))})'


def _updating(table: str, fields: _Fields) -> str:
    *changes, key = (f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{table}" SET {", ".join(changes)} WHERE {key}'


def _adapted(argument: Argument) -> Any:
    return connection.ops.adapt_datetimefield_value(argument) if isinstance(argument, datetime) else argument
