"""What every record of the file format shares. A record says how one model is written down."""

from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any, ClassVar, Self, cast

from django.db.models import Model, QuerySet
from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, StringConstraints

from campaigns.models import Row, Seat
from campaigns.people.fields import MAX_MERGED

MAX_DEPTH = 32
MAX_NUMBER = 1_000_000
MAX_TEXT = 100_000


def _in_range(time: datetime) -> datetime:
    # A computer that has lost its clock starts again from 1970.
    if not datetime(1970, 1, 1, tzinfo=UTC) <= time < datetime(3000, 1, 1, tzinfo=UTC):
        raise ValueError("Use a date in the years 1970 to 2999.")
    return time.astimezone(UTC)


def _no_nul(text: str) -> str:
    return text.replace("\x00", "")


Id = Annotated[str, StringConstraints(pattern=r"^[\w-]{1,64}$")]
Word = Annotated[str, StringConstraints(pattern=r"^[a-z0-9_-]{0,32}$")]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT), AfterValidator(_no_nul)]
# Merges and long chains of rules can grow a text past what may be typed.
LongText = Annotated[str, StringConstraints(max_length=MAX_MERGED), AfterValidator(_no_nul)]
Number = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Session = Annotated[int, Field(ge=0, le=9999)]
Time = Annotated[AwareDatetime, AfterValidator(_in_range)]
Knowers = Annotated[list[Id], Field(max_length=200, fail_fast=True)] | None


def at_most(count: int) -> Any:
    """A list's default and limit. It stops at the first fault, so that a file full of them is refused as quickly."""
    return Field([], max_length=count, fail_fast=True)


def plain_data(most: int) -> AfterValidator:
    """Bounds JSON whose shape is checked elsewhere, by a game or by the pack format."""

    def check(data: Any) -> Any:
        waiting, count = [(data, 0)], 0
        while waiting:
            value, depth = waiting.pop()
            if isinstance(value, dict | list):
                if (count := count + len(value)) > most or depth >= MAX_DEPTH:
                    raise ValueError(f"Keep this to {most:,} values, nested {MAX_DEPTH} deep at most.")
                inner = [*value, *value.values()] if isinstance(value, dict) else value
                waiting += ((one, depth + 1) for one in inner)
            elif isinstance(value, str) and (len(value) > MAX_TEXT or "\x00" in value):
                raise ValueError(f"Keep each text to {MAX_TEXT:,} characters, with no NUL among them.")
            elif isinstance(value, int | float) and not abs(value) <= MAX_NUMBER:
                raise ValueError(f"Keep each number within {MAX_NUMBER:,} of zero.")
        return data

    return AfterValidator(check)


class Shape(BaseModel):
    # Unknown fields are kept only so that the import can list them as skipped.
    model_config = ConfigDict(extra="allow", defer_build=True)


class Record(Shape):
    """One row in a file. A field named as the model's is copied both ways. A foreign key holds one of its ids."""

    model: ClassVar[type[Row]]
    # The file's name for a model's field, where they differ.
    renamed: ClassVar[dict[str, str]] = {}
    # Fields of the model that `of` and `columns` convert themselves.
    converted: ClassVar[tuple[str, ...]] = ()
    # Fields of the model that stay behind, each with the reason.
    exempt: ClassVar[dict[str, str]] = {}
    # Fields that hold another record's id with no foreign key, each with that record's model.
    plain_links: ClassVar[dict[str, Any]] = {}
    gm_only: ClassVar[tuple[str, ...]] = ()
    # Fields that no two records share, unless one is empty.
    unique: ClassVar[tuple[str, ...]] = ()
    order: ClassVar[tuple[str, ...]] = ("created", "id")
    # The field that takes the record's place in its list. Its gaps would count the GM's secrets, so it isn't written.
    place: ClassVar[str] = ""

    @classmethod
    def rows(cls, seat: Seat) -> QuerySet[Any]:
        return cls.model.objects.visible_to(seat).order_by(*cls.order)

    @classmethod
    def of(cls, row: Any, seat: Seat) -> Self:
        shown = (pair for pair in copied(cls).items() if seat.is_gm or pair[0] not in cls.gm_only)
        return cast(Self, cls.model_construct(**{name: getattr(row, column) for name, column in shown}))

    @classmethod
    def complete(cls, seat: Seat, pairs: list[tuple[Any, Any]]) -> None:
        """Add what takes a query of its own to a batch of records, each given after its row."""

    def columns(self) -> dict[str, Any]:
        return {column: getattr(self, name) for name, column in copied(type(self)).items()}

    def more_rows(self, row: Any) -> list[Model]:
        """Rows of other models that this record carries, given the row that it has become."""
        return []


@cache
def copied(record: type[Record]) -> dict[str, str]:
    """Each field of the file that is simply copied, with its column."""
    fields = (field for field in record.model._meta.concrete_fields if field.name not in record.converted)
    named = {record.renamed.get(field.name, field.name): field.attname for field in fields}
    return {name: column for name, column in named.items() if name in record.model_fields}


@cache
def links(record: type[Record]) -> dict[str, tuple[Any, bool]]:
    """Each field of the file that points at another record: the model that it points at, and whether it must."""
    fields = {name: record.model._meta.get_field(column) for name, column in copied(record).items()}
    keys = {name: (field.related_model, not field.null) for name, field in fields.items() if field.is_relation}
    return keys | {name: (model, True) for name, model in record.plain_links.items()}
