"""What is stored of a UMF character, and the book's fixed numbers."""

from typing import Any

from pydantic import model_validator

from rules.engine.character.state import State

STATS = {"str": "STR", "dex": "DEX", "int": "INT", "wis": "WIS", "con": "CON", "cha": "CHA"}
SCORE_NAMES = {
    "str": "Strength",
    "dex": "Dexterity",
    "int": "Intelligence",
    "wis": "Wisdom",
    "con": "Constitution",
    "cha": "Charisma",
}
DEBILITIES = {"weakened": ("str", "dex"), "dazed": ("int", "wis"), "miserable": ("con", "cha")}
STARTING_SCORES = (16, 15, 13, 12, 9, 8)
MAX_SCORE = 18
MAX_LEVEL = 10
EDGE_LEVELS = (1, 6)  # where +1 damage or a talent is chosen


def modifier(score: int) -> int:
    return sum(score >= floor for floor in (4, 6, 9, 13, 16, 18)) - 3


_RELEASED_LASTING_STATES = ("amid-iron", "blocked")


class UmfState(State):
    tallies = State.tallies | {"damage"}

    scores: dict[str, int] = {}
    background: str = ""  # an id, or the name of one written in
    damage: int = 0  # HP lost, so that raising Constitution lifts the current HP with the maximum
    debilities: dict[str, bool] = {}
    lasting: dict[str, str] = {}  # for a debility that lasts while a state does: that state's id
    edges: dict[str, str] = {}  # by level: "damage" or "talent"
    adjustments: dict[str, int] = {}  # by hand, to max_hp, armor, max_load and damage

    @model_validator(mode="before")
    @classmethod
    def _tie_released_debilities(cls, stored: Any) -> Any:
        """Release 0.1.0 didn't record which debility came with a state, so it is taken to be the last one marked."""
        match stored:
            case {"states": dict(states), "debilities": dict(marked)} if "lasting" not in stored:
                causes = (state for state in states if state in _RELEASED_LASTING_STATES)
                return {**stored, "lasting": dict(zip(reversed(marked), causes, strict=False))}
        return stored

    def settle(self) -> None:
        super().settle()
        self.damage = max(0, self.damage)
        self.lasting = {name: state for name, state in self.lasting.items() if name in self.debilities}
        self.scores = {stat: max(1, min(score, MAX_SCORE)) for stat, score in self.scores.items()}
        self.adjustments = {number: by for number, by in self.adjustments.items() if by}
