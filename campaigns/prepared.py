"""Queries compiled once and then run on a plain cursor: the ORM takes far longer to build one than to run it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import count
from typing import Any, Generic, NoReturn, ParamSpec, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models.expressions import RawSQL

from campaigns.models import Seat

M = TypeVar("M", bound=models.Model)
T = TypeVar("T")
P = ParamSpec("P")
_Reader = Callable[[Any], Any]
# A query's related rows, by the number of their join and their id.
_Related = dict[tuple[int, Any], models.Model]

_ARGUMENT_FIELDS = {str: models.TextField, int: models.BigIntegerField, datetime: models.DateTimeField}
# Both databases give these back just as the ORM would.
_PLAIN_FIELDS = (models.CharField, models.TextField, models.IntegerField, models.FloatField, models.ForeignKey)
_TIME: "models.DateTimeField[Any, Any]" = models.DateTimeField()
# A longer list goes to the plain ORM, whose cost is then small beside that of the rows.
LONGEST_LIST = 256


class CannotPrepare(Exception):
    """The function does something that one fixed piece of SQL can't repeat. Use the plain ORM for it."""


def prepared(*related: str) -> Callable[[Callable[P, models.QuerySet[M]]], "Prepared[P, M]"]:
    """Decorates a function that returns a queryset, so that calling it gives the rows as a list.

    `related` takes the place of `select_related`. The function runs once with stand-ins for its positional arguments,
    which it may only pass to lookups. A seat's stand-in has its ids and its role, and each role gets its own SQL. So
    does each value of a keyword argument, which suits a limit or a switch. A list of texts may go to an `in` lookup.
    """
    return lambda build: Prepared(build, related=related)


def prepared_values(*names: str) -> Callable[[Callable[P, models.QuerySet[Any, Any]]], "Prepared[P, Any]"]:
    """The same as `prepared`, but each row is a tuple of these fields, as from `values_list`."""
    return lambda build: Prepared(build, names=names)


class Prepared(Generic[P, T]):
    def __init__(
        self, build: Callable[P, models.QuerySet[Any, Any]], related: Sequence[str] = (), names: Sequence[str] = ()
    ) -> None:
        self.build, self.related, self.names = build, related, names
        self._plans: dict[tuple[Any, ...], _Plan] = {}

    def plain(self, *arguments: P.args, **fixed: P.kwargs) -> models.QuerySet[Any, T]:
        """The same query in the plain ORM."""
        queryset = self.build(*arguments, **fixed)
        if self.names:
            return cast(models.QuerySet[Any, T], queryset.values_list(*self.names))
        return queryset.select_related(*self.related) if self.related else queryset

    def __call__(self, *arguments: P.args, **fixed: P.kwargs) -> list[T]:
        values: list[Any] = []
        shape: list[Any] = [*fixed.items()]
        for argument in arguments:
            if isinstance(argument, Seat):
                values += (argument.campaign_id, argument.id)
                shape.append(argument.role)
            elif isinstance(argument, list):
                if len(argument) > LONGEST_LIST:
                    return list(self.plain(*arguments, **fixed))
                values += (padded := _padded(argument))
                shape.append(len(padded))
            else:
                values.append(_stored(argument))
                shape.append(type(argument))
        if plan := self._plans.get(key := tuple(shape)):
            return plan.rows(values)
        plan = self._compile(arguments, fixed)
        rows = plan.record(values)
        self._plans[key] = plan
        return rows

    def _compile(self, arguments: Sequence[object], fixed: dict[str, object]) -> "_Plan":
        build: Callable[..., models.QuerySet[Any]] = self.build
        try:
            with connection.execute_wrapper(_refuse_query):
                queryset = build(*_stand_ins(arguments), **fixed)
            if self.names:
                return _ValuesPlan(queryset, self.names)
            # Django refuses the first after `values`, and the second after `prefetch_related`.
            queryset.select_related(None).iterator()
        except (AttributeError, TypeError, ValueError) as error:
            raise CannotPrepare(str(error)) from error
        return _RowsPlan(queryset, self.related)


def _padded(texts: list[str]) -> list[str]:
    """The list with its last text repeated up to a power of two, so that a few pieces of SQL serve every length."""
    if not all(isinstance(text, str) for text in texts):
        raise CannotPrepare("A list may hold only texts.")
    return texts + texts[-1:] * ((1 << (len(texts) - 1).bit_length()) - len(texts))


def _stored(argument: object) -> Any:
    if isinstance(argument, str) or type(argument) is int:
        return argument
    if isinstance(argument, datetime):
        return _TIME.get_db_prep_value(argument, connection)
    raise CannotPrepare(f"An argument is a seat, texts, a whole number or a time, and not {argument!r}.")


def _refuse_query(*_: Any) -> NoReturn:
    raise CannotPrepare("The function runs a query of its own, whose answer would never be asked for again.")


class _Slot(str):
    """A parameter that each call fills with its value of that number."""

    number: int

    @classmethod
    def numbered(cls, number: int) -> "_Slot":
        # Django escapes the percent sign where it would have escaped the value, and so gives itself away.
        slot = cls(f"<%argument {number}>")
        slot.number = number
        return slot


class _Opaque:
    """A stand-in. Reading it is an error, since whatever was made of it would be compiled in for every later call."""

    def _refuse(self, *_: Any) -> NoReturn:
        raise CannotPrepare("The function may only pass an argument, or a seat's ids, straight to a lookup.")

    __str__ = __bool__ = __eq__ = _refuse
    __hash__ = object.__hash__


class _Argument(_Opaque):
    def __init__(self, number: int, value: object) -> None:
        self._slot = _Slot.numbered(number)
        self._field = next(field for kind, field in _ARGUMENT_FIELDS.items() if isinstance(value, kind))

    def resolve_expression(self, *args: Any, **kwargs: Any) -> RawSQL:
        return RawSQL("%s", [self._slot], self._field())


class _SeatArgument(_Opaque):
    def __init__(self, numbers: Iterator[int], seat: Seat) -> None:
        self.campaign_id, self.id = _Argument(next(numbers), ""), _Argument(next(numbers), "")
        self.role, self.is_gm, self.is_spectator = seat.role, seat.is_gm, seat.is_spectator


def _stand_ins(arguments: Sequence[object]) -> Iterator[_Opaque | list[_Slot]]:
    numbers = count()
    for argument in arguments:
        if isinstance(argument, Seat):
            yield _SeatArgument(numbers, argument)
        elif isinstance(argument, list):
            # A foreign key's `in` lookup takes no expressions.
            yield [_Slot.numbered(next(numbers)) for _ in _padded(argument)]
        else:
            yield _Argument(next(numbers), argument)


class _Plan:
    """One piece of SQL, and how to read its columns."""

    def __init__(self, queryset: models.QuerySet[Any, Any]) -> None:
        self.queryset = queryset
        self.columns: list[str] = []
        # The place of each column that needs reading, with its reader.
        self.readers: list[tuple[int, _Reader]] = []
        # The SQL stays empty for a query that can match nothing, which Django never sends.
        self.sql = ""
        self.params: dict[str, Any] = {}

    def record(self, values: list[Any]) -> list[Any]:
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
        readers = (_reader(self._field(name)) for name in self.columns)
        self.readers = [(place, reader) for place, reader in enumerate(readers) if reader]
        return rows

    def rows(self, values: list[Any]) -> list[Any]:
        if not self.sql:
            return []
        with connection.cursor() as cursor:
            cursor.execute(self.sql, self._filled(values))
            rows = list(map(list, cursor.fetchall()))
        for place, read in self.readers:
            for row in rows:
                if row[place] is not None:
                    row[place] = read(row[place])
        return self._made(rows)

    def _filled(self, values: list[Any]) -> dict[str, Any]:
        return {name: values[one.number] if type(one) is _Slot else one for name, one in self.params.items()}

    def _field(self, column: str) -> "models.Field[Any, Any]":
        return models.Subquery(self.queryset.values(column)).output_field

    def _made(self, rows: list[list[Any]]) -> list[Any]:
        raise NotImplementedError


class _ValuesPlan(_Plan):
    def __init__(self, queryset: models.QuerySet[Any, Any], names: Sequence[str]) -> None:
        super().__init__(queryset.values_list(*names))
        self.names = list(names)

    def record(self, values: list[Any]) -> list[Any]:
        rows = super().record(values)
        if self.sql and self.columns != self.names:
            raise CannotPrepare(f"The SQL has the columns {self.columns}, and not {self.names}.")
        return rows

    def _made(self, rows: list[list[Any]]) -> list[Any]:
        return list(map(tuple, rows))


@dataclass(frozen=True)
class _Join:
    """A related row. Its fields come as annotations, in the order that `from_db` takes."""

    path: list[str]
    model: type[models.Model]
    field_names: list[str]
    aliases: list[str]


class _RowsPlan(_Plan):
    """The columns are the row's own, then the query's annotations, and then each related row's."""

    def __init__(self, queryset: models.QuerySet[Any], related: Sequence[str]) -> None:
        super().__init__(queryset)
        self.model = queryset.model
        self.own = {field.column: field for field in self.model._meta.concrete_fields}
        self.own_names: list[str] = []
        self.annotations: list[str] = []
        self.joins: list[_Join] = []
        chains = (lookup.split("__") for lookup in related)
        for path in sorted({tuple(chain[:end]) for chain in chains for end in range(1, len(chain) + 1)}):
            self._join(list(path))

    def _join(self, path: list[str]) -> None:
        model: type[models.Model] = self.model
        for name in path:
            if not isinstance(link := model._meta.get_field(name), models.ForeignKey):
                raise CannotPrepare(f"Only a row's own foreign keys can be followed, and {name} is not one.")
            model = link.related_model
        fields = {f"joined_{len(self.joins)}_{field.name}": field for field in model._meta.concrete_fields}
        self.joins.append(_Join(path, model, [field.attname for field in fields.values()], list(fields)))
        columns = {alias: models.F("__".join([*path, field.name])) for alias, field in fields.items()}
        self.queryset = self.queryset.annotate(**columns)

    def record(self, values: list[Any]) -> list[Any]:
        rows = super().record(values)
        own = [column for column in self.own if column in self.columns]
        joined = [alias for join in self.joins for alias in join.aliases]
        self.own_names = [self.own[column].attname for column in own]
        self.annotations = [column for column in self.columns if column not in (*own, *joined)]
        if self.sql and self.columns != [*own, *self.annotations, *joined]:
            raise CannotPrepare("The columns come in an order that can't be read.")
        for row in rows:
            self._attach(row, [vars(row).pop(alias) for alias in joined], 0, {})
        return rows

    def _field(self, column: str) -> "models.Field[Any, Any]":
        return self.own.get(column) or super()._field(column)

    def _made(self, rows: list[list[Any]]) -> list[Any]:
        related: _Related = {}
        return [self._row(fetched, related) for fetched in rows]

    def _row(self, fetched: list[Any], related: _Related) -> Any:
        own = len(self.own_names)
        row = self.model.from_db(DEFAULT_DB_ALIAS, self.own_names, fetched[:own])
        vars(row).update(zip(self.annotations, fetched[own:], strict=False))
        self._attach(row, fetched, own + len(self.annotations), related)
        return row

    def _attach(self, row: models.Model, fetched: list[Any], start: int, related: _Related) -> None:
        """Links to `row` the related rows whose columns begin at `start`. Rows that name the same one share it."""
        for number, join in enumerate(self.joins):
            values = fetched[start : (start := start + len(join.aliases))]
            # A null key joins to a row of nulls.
            if values.count(None) < len(values):
                holder = row
                for name in join.path[:-1]:
                    holder = getattr(holder, name)
                if (key := (number, getattr(holder, f"{join.path[-1]}_id"))) not in related:
                    related[key] = join.model.from_db(DEFAULT_DB_ALIAS, join.field_names, values)
                setattr(holder, join.path[-1], related[key])


def _checked(param: Any) -> Any:
    if type(param) is _Slot:
        return param
    if isinstance(param, _Opaque) or "%argument" in str(param).lower():
        raise CannotPrepare("This lookup or expression needs the value itself, and not a stand-in.")
    # SQLite's times are already text by now.
    if re.match(r"\d{4}-\d\d-\d\d|\d\d:\d\d", str(param)):
        raise CannotPrepare("A time would stand still in the SQL. Pass it as an argument.")
    return param


def _reader(field: "models.Field[Any, Any]") -> _Reader | None:
    """What turns the database's value into the field's, if they differ."""
    if isinstance(field, models.JSONField):
        read = partial(field.from_db_value, expression=models.Value(None), connection=connection)
        # Most of these columns are empty, and the parser is slow to start.
        return lambda text: {} if text == "{}" else [] if text == "[]" else read(text)
    if not hasattr(field, "from_db_value"):
        if isinstance(field, _PLAIN_FIELDS):
            return None
        if isinstance(field, models.BooleanField):
            return bool
        if isinstance(field, models.DateTimeField):
            # SQLite stores UTC without saying so.
            return lambda value: time if (time := field.to_python(value)).tzinfo else time.replace(tzinfo=UTC)
    raise CannotPrepare(f"A prepared query can't read a {type(field).__name__}.")
