"""Queries that nearly every request runs, compiled once: the ORM takes longer to build one than to run it."""

from collections.abc import Callable
from functools import cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=models.Model)


class Prepared(Generic[M]):
    """Decorates a function that returns a queryset; calling it then gives the rows as a list.

    The function runs once, with stand-in strings, so it may only pass its arguments to exact lookups on text or to
    RawSQL. select_related works; annotations and prefetching don't.
    """

    def __init__(self, build: Callable[..., models.QuerySet[M]]) -> None:
        self._build = build
        self._stand_ins = [f"<argument {name}>" for name in signature(build).parameters]

    def __call__(self, *arguments: str | int) -> list[M]:
        sql, params, read = self._plan
        given = dict(zip(self._stand_ins, arguments, strict=True))
        with connection.cursor() as cursor:
            cursor.execute(sql, [given.get(param, param) for param in params])
            return read(cursor.fetchall())

    @cached_property
    def _plan(self) -> tuple[str, list[Any], Callable[[list[Any]], list[M]]]:
        rows = self._build(*self._stand_ins)
        compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        # From here on, the steps of Django's own ModelIterable.
        columns = [column for column, *_ in compiler.select]
        converters = compiler.get_converters(columns)
        names = [columns[index].target.attname for index in compiler.klass_info["select_fields"]]
        # The stubs describe Django 6, which takes a fourth argument.
        related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]

        def read(fetched: list[Any]) -> list[M]:
            found = []
            for values in compiler.apply_converters(fetched, converters):
                found.append(rows.model.from_db(DEFAULT_DB_ALIAS, names, values[: len(names)]))
                for populator in related:
                    populator.populate(values, found[-1])
            return found

        return sql, params, read
