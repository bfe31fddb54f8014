"""Reading the city's facts."""

from typing import TypeVar

from django.db.models import Q, QuerySet

from campaigns.models import Fact, Revealable, Seat
from campaigns.prepared import Prepared, prepared

F = TypeVar("F", bound=Fact)
R = TypeVar("R", bound=Revealable)


def facts_for(seat: Seat, model: type[F]) -> QuerySet[F]:
    """The facts of one kind that a seat may see, oldest first, each with its ends."""
    return model.objects.visible_to(seat).select_related(*model.joins).order_by("created", "id")


def rows_about(model: type[R], *ends: str, most: int | None = None, also: str = "") -> Prepared[[Seat, list[str]], R]:
    """A query for the rows that have one of some subjects at one of these ends, oldest first, each with its ends.

    `also` is another related row to load.
    """

    @prepared(*model.joins, *([also] if also else ()))
    def query(seat: Seat, subject_ids: list[str]) -> QuerySet[R]:
        about = Q(*((f"{end}__in", subject_ids) for end in ends), _connector=Q.OR)
        return model.objects.looked_up_by(seat).filter(about).order_by("created", "id")[:most]

    return query
