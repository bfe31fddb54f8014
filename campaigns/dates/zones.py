"""Time zones, and a time in words for those who can't be asked for theirs."""

from datetime import datetime
from functools import cache
from typing import Annotated
from zoneinfo import available_timezones

from pydantic import AfterValidator

from rules.common.inputs import Key

_REGIONS = ("Africa", "America", "Antarctica", "Arctic", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


@cache
def _known() -> frozenset[str]:
    # Some systems list their own setting too, which means another zone on another server.
    return frozenset(available_timezones() - {"localtime"})


def _checked(name: str) -> str:
    if name and name not in _known():
        raise ValueError("That isn't a time zone. Use a name such as Europe/London.")
    return name


Zone = Annotated[Key, AfterValidator(_checked)]


def zone_names(chosen: str) -> list[str]:
    """The zones that are named after a place, and the one in use."""
    return sorted(name for name in _known() if name.partition("/")[0] in _REGIONS or name in ("UTC", chosen))


def place_of(zone: str) -> str:
    """The words that follow an hour, such as "in Chicago"."""
    # In the name Etc/GMT+5 the sign is the reverse of what people write, so it is left whole.
    return f"in {zone.rpartition('/')[2].replace('_', ' ')}" if zone.startswith(_REGIONS) else zone or "UTC"


def day_of(time: datetime) -> str:
    return f"{time:%A} {time.day} {time:%B}"


def hour_of(time: datetime) -> str:
    minutes = f":{time:%M}" if time.minute else ""
    return f"{time.hour % 12 or 12}{minutes} {'am' if time.hour < 12 else 'pm'}"
