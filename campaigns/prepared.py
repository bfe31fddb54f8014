"""Queries compiled once and then run on a plain cursor: the ORM takes far longer to build one than to run it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Generic, NoReturn, ParamSpec, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models.expressions import RawSQL

from campaigns.models import Seat

M = TypeVar("M", bound=models.Model)
P = ParamSpec("P")
_Reader = Callable[[Any], Any]

_ARGUMENT_FIELDS = {str: models.TextField, int: models.BigIntegerField, datetime: models.DateTimeField}
# Both databases give these back just as the ORM would.
_PLAIN_FIELDS = (models.CharField, models.TextField, models.IntegerField, models.ForeignKey)


class CannotPrepare(Exception):
    """The function does something that one fixed piece of SQL can't repeat. Use the plain ORM for it."""


def prepared(*related: str) -> Callable[[Callable[P, models.QuerySet[M]]], "Prepared[P, M]"]:
    """Decorates a function that returns a queryset, so that calling it gives the rows as a list.

    `related` takes the place of `select_related`. The function runs once with stand-ins for its positional arguments,
    which it may only pass to lookups. A seat's stand-in has its ids and its role, and each role gets its own SQL. So
    does each value of a keyword argument, which suits a limit or a switch.
    """
    return lambda build: Prepared(build, related)


class Prepared(Generic[P, M]):
    def __init__(self, build: Callable[P, models.QuerySet[M]], related: Sequence[str]) -> None:
        self.build, self.related = build, related
        self._plans: dict[tuple[Any, ...], _Plan[M]] = {}

    def __call__(self, *arguments: P.args, **fixed: P.kwargs) -> list[M]:
        values: list[Any] = []
        for argument in arguments:
            values += (argument.campaign_id, argument.id) if isinstance(argument, Seat) else (_stored(argument),)
        shape = (*(one.role if isinstance(one, Seat) else type(one) for one in arguments), *fixed.items())
        if plan := self._plans.get(shape):
            return plan.rows(values)
        build: Callable[..., models.QuerySet[M]] = self.build
        try:
            with connection.execute_wrapper(_refuse_query):
                queryset = build(*_stand_ins(arguments), **fixed)
            # Django refuses the first after `values`, and the second after `prefetch_related`.
            queryset.select_related(None).iterator()
        except (AttributeError, TypeError, ValueError) as error:
            raise CannotPrepare(str(error)) from error
        plan = _Plan(queryset, self.related)
        rows = plan.record(values)
        self._plans[shape] = plan
        return rows


def _stored(argument: object) -> Any:
    if isinstance(argument, datetime):
        return models.DateTimeField().get_db_prep_value(argument, connection)
    if isinstance(argument, str) or type(argument) is int:
        return argument
    raise CannotPrepare(f"An argument is a seat, a text, a whole number or a time, and not {argument!r}.")


def _refuse_query(*_: Any) -> NoReturn:
    raise CannotPrepare("The function runs a query of its own, whose answer would never be asked for again.")


class _Slot(str):
    """A parameter that each call fills with its value of that number."""

    number: int


class _Opaque:
    """A stand-in. Reading it is an error, since whatever was made of it would be compiled in for every later call."""

    def _refuse(self, *_: Any) -> NoReturn:
        raise CannotPrepare("The function may only pass an argument, or a seat's ids, straight to a lookup.")

    __str__ = __bool__ = __eq__ = _refuse
    __hash__ = object.__hash__


class _Argument(_Opaque):
    def __init__(self, number: int, value: object) -> None:
        # Django escapes the percent sign where it would have escaped the value, and so gives itself away.
        self._slot = _Slot(f"<%argument {number}>")
        self._slot.number = number
        self._field = next(field for kind, field in _ARGUMENT_FIELDS.items() if isinstance(value, kind))

    def resolve_expression(self, *args: Any, **kwargs: Any) -> RawSQL:
        return RawSQL("%s", [self._slot], self._field())


class _SeatArgument(_Opaque):
    def __init__(self, number: int, seat: Seat) -> None:
        self.campaign_id, self.id = _Argument(number, ""), _Argument(number + 1, "")
        self.role, self.is_gm, self.is_spectator = seat.role, seat.is_gm, seat.is_spectator


def _stand_ins(arguments: Sequence[object]) -> Iterator[_Opaque]:
    number = 0
    for argument in arguments:
        yield _SeatArgument(number, argument) if isinstance(argument, Seat) else _Argument(number, argument)
        number += 2 if isinstance(argument, Seat) else 1


@dataclass(frozen=True)
class _Join:
    """A related row. Its fields come as annotations, in the order that `from_db` takes."""

    path: list[str]
    model: type[models.Model]
    field_names: list[str]
    aliases: list[str]


class _Plan(Generic[M]):
    def __init__(self, queryset: models.QuerySet[M], related: Sequence[str]) -> None:
        self.model = queryset.model
        self.columns: list[str] = []
        self.own_columns: list[str] = []
        self.own_names: list[str] = []
        self.joins: list[_Join] = []
        self.readers: dict[str, _Reader] = {}
        # The SQL stays empty for a query that can match nothing, which Django never sends.
        self.sql = ""
        self.params: dict[str, Any] = {}
        chains = (lookup.split("__") for lookup in related)
        for path in sorted({tuple(chain[:end]) for chain in chains for end in range(1, len(chain) + 1)}):
            queryset = self._join(queryset, list(path))
        self.queryset = queryset

    def _join(self, queryset: models.QuerySet[M], path: list[str]) -> models.QuerySet[M]:
        model: type[models.Model] = self.model
        for name in path:
            if not isinstance(link := model._meta.get_field(name), models.ForeignKey):
                raise CannotPrepare(f"Only a row's own foreign keys can be followed, and {name} is not one.")
            model = link.related_model
        fields = {f"joined_{len(self.joins)}_{field.name}": field for field in model._meta.concrete_fields}
        self.joins.append(_Join(path, model, [field.attname for field in fields.values()], list(fields)))
        columns = {alias: models.F("__".join([*path, field.name])) for alias, field in fields.items()}
        return cast(models.QuerySet[M], queryset.annotate(**columns))

    def record(self, values: list[Any]) -> list[M]:
        """The first call's rows. The ORM runs the query once, and its SQL is noted on the way to the database."""

        def note(execute: Callable[..., Any], sql: str, params: Sequence[Any], many: bool, context: Any) -> Any:
            self.params = {f"p{number}": _checked(param) for number, param in enumerate(params)}
            # Django's SQLite backend converts named placeholders several times faster than "%s".
            self.sql = sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in self.params)
            result = execute(self.sql, self._filled(values), many, context)
            self.columns = [column[0] for column in context["cursor"].description]
            return result

        with connection.execute_wrapper(note):
            rows = list(self.queryset)
        if len(set(self.columns)) < len(self.columns):
            raise CannotPrepare("Name related rows in `@prepared(...)`, and not in `select_related`.")
        own = {field.column: field for field in self.model._meta.concrete_fields if field.column in self.columns}
        self.own_columns, self.own_names = list(own), [field.attname for field in own.values()]
        for name in self.columns:
            if reader := _reader(own.get(name) or models.Subquery(self.queryset.values(name)).output_field):
                self.readers[name] = reader
        for row in rows:
            self._attach(row, vars(row))
        return rows

    def rows(self, values: list[Any]) -> list[M]:
        if not self.sql:
            return []
        with connection.cursor() as cursor:
            cursor.execute(self.sql, self._filled(values))
            return [self._row(dict(zip(self.columns, fetched, strict=True))) for fetched in cursor.fetchall()]

    def _filled(self, values: list[Any]) -> dict[str, Any]:
        return {name: values[one.number] if type(one) is _Slot else one for name, one in self.params.items()}

    def _row(self, fetched: dict[str, Any]) -> M:
        for name, read in self.readers.items():
            if fetched[name] is not None:
                fetched[name] = read(fetched[name])
        row = self.model.from_db(DEFAULT_DB_ALIAS, self.own_names, list(map(fetched.pop, self.own_columns)))
        self._attach(row, fetched)
        # What is left are the query's own annotations.
        vars(row).update(fetched)
        return row

    def _attach(self, row: M, fetched: dict[str, Any]) -> None:
        """Takes the related rows' columns out of `fetched`, and links those rows to `row`."""
        for join in self.joins:
            values = list(map(fetched.pop, join.aliases))
            # A null key joins to a row of nulls.
            if values.count(None) < len(values):
                holder = row
                for name in join.path[:-1]:
                    holder = getattr(holder, name)
                setattr(holder, join.path[-1], join.model.from_db(DEFAULT_DB_ALIAS, join.field_names, values))


def _checked(param: Any) -> Any:
    if type(param) is _Slot:
        return param
    if isinstance(param, _Opaque) or "%argument" in str(param):
        raise CannotPrepare("This lookup or expression needs the value itself, and not a stand-in.")
    # SQLite's times are already text by now.
    if re.match(r"\d{4}-\d\d-\d\d|\d\d:\d\d", str(param)):
        raise CannotPrepare("A time would stand still in the SQL. Pass it as an argument.")
    return param


def _reader(field: "models.Field[Any, Any]") -> _Reader | None:
    """What turns the database's value into the field's, if they differ."""
    if isinstance(field, models.JSONField):
        expression = models.Value(None)
        return lambda value: field.from_db_value(value, expression, connection)
    if not hasattr(field, "from_db_value"):
        if isinstance(field, _PLAIN_FIELDS):
            return None
        if isinstance(field, models.BooleanField):
            return bool
        if isinstance(field, models.DateTimeField):
            # SQLite stores UTC without saying so.
            return lambda value: time if (time := field.to_python(value)).tzinfo else time.replace(tzinfo=UTC)
    raise CannotPrepare(f"A prepared query can't read a {type(field).__name__}.")
