"""What the rules put in a log entry's data. Entries are stored, so no key is renamed."""

from typing import Any, NotRequired, TypedDict


class Blow(TypedDict):
    """Damage that the GM may go on to apply to a target."""

    amount: int
    piercing: int
    ignores_armor: bool
    hits: NotRequired[int]  # if there are several, each of that amount


class PublicData(TypedDict, total=False):
    """The dice, or who whispered to whom, as the API and the streams give them."""

    roll: dict[str, Any]
    dice: dict[str, Any]
    whisper: dict[str, Any]


class RulesData(TypedDict, total=False):
    public: PublicData
    damage: Blow
    # A roll keeps its Tray, its Roll and its Memory as JSON, so that it can be worked out again.
    tray: dict[str, Any]
    choices: dict[str, Any]
    memory: dict[str, Any]
    # A move's button keeps the move's id, and it and a roll keep the words of what was picked.
    move: str
    picked: list[str]
