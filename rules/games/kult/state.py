"""What is stored of a KULT character, and the screen's fixed numbers."""

from typing import Literal

from pydantic import Field

from rules.engine.character.state import Row, State, added_field
from rules.packs import official

Attribute = Literal[
    "fortitude",
    "willpower",
    "reflexes",
    "reason",
    "intuition",
    "perception",
    "coolness",
    "violence",
    "charisma",
    "soul",
]
Severity = Literal["serious", "critical"]

PASSIVE = {"fortitude": 2, "willpower": 1, "reflexes": 0}  # each with its place in the starting array
ACTIVE = {"reason": 3, "intuition": 2, "perception": 1, "coolness": 1, "violence": 0, "charisma": -1, "soul": -2}
_MANIFEST = official.manifest_of("kult")
ATTRIBUTES = _MANIFEST.stat_labels

LOWEST, HIGHEST = _MANIFEST.scores.least, _MANIFEST.scores.most  # of an attribute
STABILITY = {
    10: "Composed",
    9: "Uneasy",
    8: "Unfocused",
    7: "Shaken",
    6: "Distressed",
    5: "Neurotic",
    4: "Anxious",
    3: "Irrational",
    2: "Unhinged",
    1: "Broken",
}
COMPOSED, BROKEN = max(STABILITY), min(STABILITY)
SLOTS: dict[Severity, int] = {"serious": 4, "critical": 1}
STRENGTHS = {0: "Neutral", 1: "Meaningful", 2: "Vital"}
FATES = {"comfort": 1, "hurt": -1, "died": -2}  # Stability, for each point of a relation's strength
XP_TO_ADVANCE = 5

ADVANTAGES, DISADVANTAGES = "kult/advantages", "kult/disadvantages"
AVOID_HARM, ENDURE_INJURY = "kult/player/avoid-harm", "kult/player/endure-injury"


class Wound(Row):
    severity: Severity
    text: str = ""
    stabilized: bool = False


class Threat(Row):
    """A roll that waits for the player. A hit is Harm, which may be avoided once and is then endured."""

    move: str
    modifier: int = 0  # to a roll of that move
    harm: int = 0
    ignores_armor: bool = False
    knocks_out: bool = added_field(False)
    dodged: int = added_field(0)  # 0 until Avoid Harm is rolled against it; then highest for the latest
    avoided: bool = Field(False, exclude=True)  # none of it is left, and it goes once the change is whole

    @property
    def is_hit(self) -> bool:
        return self.move in (AVOID_HARM, ENDURE_INJURY)

    def is_answered_by(self, move_id: str) -> bool:
        if not self.is_hit:
            return move_id == self.move
        return move_id == ENDURE_INJURY or (move_id == AVOID_HARM and not self.dodged)


class Ward(Row):
    """Armor from an NPC's move."""

    name: str
    armor: int


class Relation(Row):
    name: str
    strength: int = 0
    dead: bool = added_field(False)


class Secret(Row):
    name: str
    text: str = ""


class DramaticHook(Row):
    text: str
    done: bool = False


class Advancement(Row):
    option: str
    text: str
    problem: str = ""  # the limit that it went past
    note: str = ""
    advantages: int = 0  # how many it brought, or cost


class KultState(State):
    attributes: dict[str, int] = {}
    stability: int = COMPOSED
    max_stability: int = COMPOSED  # a disadvantage can lower it
    wounds: dict[str, Wound] = {}
    numbed: Literal["", "serious", "all"] = ""  # which wounds' penalty is suspended
    threats: dict[str, Threat] = {}
    wards: dict[str, Ward] = {}
    relations: dict[str, Relation] = {}
    secrets: dict[str, Secret] = {}
    hooks: dict[str, DramaticHook] = {}
    advancements: dict[str, Advancement] = {}
    veiled: bool = Field(False, exclude=True)  # this copy is another player's view

    def settle(self) -> None:
        super().settle()
        self.max_stability = max(BROKEN, min(self.max_stability, COMPOSED))
        self.stability = max(BROKEN, min(self.stability, self.max_stability))
        self.threats = {key: threat for key, threat in self.threats.items() if not threat.avoided}
        for relation in self.relations.values():
            relation.strength = max(0, min(relation.strength, max(STRENGTHS)))
