"""A character's own fields in the API, whose document is made from these."""

# pydantic reads typing's own TypedDict only from Python 3.12.
from typing import NotRequired

from typing_extensions import TypedDict


class Progress(TypedDict):
    value: int
    next: int


class Gauge(TypedDict):
    value: int
    max: int


class Score(TypedDict):
    score: int
    modifier: int


class Summary(TypedDict):
    playbook: str
    level: int
    xp: Progress
    hp: Gauge
    armor: int
    load: Gauge
    stats: dict[str, Score]
    debilities: list[str]
    talents: list[str]
    damage_die: NotRequired[int]
    coin: NotRequired[int]
