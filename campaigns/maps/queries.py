"""Reading maps and their pins."""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns import topics
from campaigns.models import Map, Pin, Seat
from campaigns.prepared import prepared

MAP_TOPICS = (topics.MAPS, topics.SUBJECTS, topics.CITY, topics.KNOWN)


@dataclass(frozen=True)
class Chart:
    """One map with its pins, and the maps that the seat could turn to."""

    maps: list[Map]
    map: Map | None
    pins: list[Pin]
    # Whether the map that was asked for is deleted or hidden.
    is_lost: bool = False


def pins_on(seat: Seat, shown: Map) -> list[Pin]:
    pins = _pins(seat, shown.id)
    for pin in pins:
        pin.map = shown
    return pins


@prepared(*(name for name in Pin.joins if name != "map"))
def _pins(seat: Seat, map_id: str) -> QuerySet[Pin]:
    return Pin.objects.visible_to(seat).filter(map=map_id).order_by("created", "id")


@prepared("picture")
def _maps(seat: Seat) -> QuerySet[Map]:
    return Map.objects.visible_to(seat).order_by("created", "id")


def chart_for(seat: Seat, map_id: str = "") -> Chart:
    """The map with this id, or else the oldest that the seat knows."""
    maps = _maps(seat)
    asked = next((one for one in maps if one.id == map_id), None)
    shown = asked or next(iter(maps), None)
    return Chart(maps, shown, pins_on(seat, shown) if shown else [], bool(map_id) and asked is None)


def chart_on_tv(seat: Seat) -> Chart:
    shown = Map.objects.visible_to(seat).filter(on_tv=True).select_related("picture").order_by("created").first()
    return Chart([], shown, pins_on(seat, shown) if shown else [])
