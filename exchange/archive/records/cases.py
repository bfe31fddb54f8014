"""The records of cases and their boards."""

from typing import Annotated, Any, Literal

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Concat, Left, StrIndex
from pydantic import Field, StringConstraints

from campaigns import models
from campaigns.models import Seat
from campaigns.models.boards import REACH
from exchange.archive.records.base import Id, Record, Time
from exchange.archive.records.core import AUTHOR_LEFT_OUT, Dated, Known
from exchange.archive.records.links import Linked
from rules.common.inputs import Line, Name

_NO_AUTHOR = {"author": AUTHOR_LEFT_OUT}
Offset = Annotated[int, Field(ge=-REACH, le=REACH)]


class CaseRecord(Known, Dated):
    model = models.Case
    exempt = _NO_AUTHOR
    gm_only = ("mission", "picked")
    unique = ("mission",)

    id: Id
    mission: Id | None = None
    title: Name
    summary: Line = ""
    goal: Line = ""
    picked: Time | None = None
    closed: bool = False
    revealed: bool = False


class LeadRecord(Dated, Linked):
    model = models.Lead
    exempt = _NO_AUTHOR

    case: Id
    text: Line
    taker: Id | None = None
    done: bool = False


class CaseCardRecord(Dated):
    model = models.CaseCard
    renamed = {"subject": "person"}
    unique = ("thing_on_case",)

    id: Id
    case: Id
    person: Id | None = None
    clue: Id | None = None
    handout: Id | None = None
    pinned: bool = True

    @property
    def thing_on_case(self) -> str:
        return f"{self.person or self.clue or self.handout} on {self.case}"


class ConnectionRecord(Dated):
    model = models.Connection
    exempt = _NO_AUTHOR

    source: Id
    target: Id
    kind: Literal["fact", "theory"] = "theory"
    text: Name = ""
    secret: bool = False
    character: Id | None = None


class SpotRecord(Record):
    """The ids in its texts are given their new values like those in any text."""

    model = models.Spot
    order = ("board", "layer", "x", "y", "card")
    unique = ("card_in_layer",)

    board: Annotated[str, StringConstraints(pattern=r"^[\w-]{1,32}$")]
    layer: Literal["", "gm"] = ""
    card: Annotated[str, StringConstraints(pattern=r"^[\w-]{1,100}$")]
    x: Offset
    y: Offset

    @property
    def card_in_layer(self) -> str:
        return f"{self.card} on {self.board} {self.layer}".strip()

    @classmethod
    def rows(cls, seat: Seat) -> QuerySet[Any]:
        return cls.on_boards(seat).filter(layer__in=(models.Spot.SHARED, models.Spot.GM))

    @classmethod
    def on_boards(cls, seat: Seat) -> QuerySet[Any]:
        """The spots in every layer, but for those of what is deleted, which wait only for undo."""
        rows = super().rows(seat)
        cases, cards, subjects = (
            model.objects.visible_to(seat).values("pk") for model in (models.Case, models.CaseCard, models.Subject)
        )
        # The id of a card from a sheet is its character's, a hyphen and a key.
        rows = rows.alias(owner=Left("card", StrIndex(Concat("card", Value("-")), Value("-")) - 1))
        on_a_board = Q(board="city") | Q(board__in=cases) | Q(board__in=subjects)
        rows = rows.filter(on_a_board, Q(owner__in=cards) | Q(owner__in=subjects))
        # Among the ids, "city" would sort differently each time that an import gave out new ones.
        spots: QuerySet[Any] = rows.alias(in_city=Q(board="city")).order_by("in_city", *cls.order)
        return spots
