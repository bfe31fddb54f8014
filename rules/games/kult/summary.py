"""A KULT character's own fields in the API, whose document is made from these."""

# pydantic reads typing's own TypedDict only from Python 3.12.
from typing_extensions import TypedDict

from rules.games.kult.state import Severity


class Stability(TypedDict):
    value: int
    name: str


class Injury(TypedDict):
    id: str
    severity: Severity
    text: str
    stabilized: bool


class Progress(TypedDict):
    value: int
    next: int


class Summary(TypedDict):
    archetype: str
    attributes: dict[str, int]
    stability: Stability
    wounds: list[Injury]
    xp: Progress
    armor: int
