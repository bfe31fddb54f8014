"""What is stored of a character in a game that its manifest describes."""

from typing import Any, ClassVar

from pydantic import model_validator

from rules.engine.character.state import State
from rules.packs.schema.mechanics import Scores

_RELEASED_LASTING_STATES = ("amid-iron", "blocked")


class GenericState(State):
    tallies = State.tallies | {"damage"}
    # Each game has a subclass with its own.
    score_rules: ClassVar[Scores] = Scores()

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
        least, most = self.score_rules.least, self.score_rules.most
        self.scores = {stat: max(least, min(score, most)) for stat, score in self.scores.items()}
        self.adjustments = {number: by for number, by in self.adjustments.items() if by}
