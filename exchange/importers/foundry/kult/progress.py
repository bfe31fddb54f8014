"""A k4lt character's XP and advancements."""

from exchange.importers.foundry.actors import Node
from rules.engine.character.state import add
from rules.games.kult.advancement import TRACKS
from rules.games.kult.state import Advancement, KultState

# Our options, in the order of the sheet's rows.
_ROWS = {
    "Aware": ("active", "passive", "any", "own", "any-later", "other", "retire", "switch", "rise"),
    "Enlightened": ("any", "active", "passive", "own", "any-later", "other", "retire", "switch", "rise"),
}
_COUNTERS = ("11", "12", "13", "14", "21", "22", "23", "24", "31")


def marks(box: Node) -> int:
    """How often a box is ticked. Version 5's has a state, and version 6's a number."""
    return int(box["state"].word == "checked") if box["state"] else max(0, box.number or int(box.is_ticked))


def ticked(system: Node, name: str, boxes: int) -> int:
    return sum(bool(marks(system[f"advancement{name}{number}"])) for number in range(1, boxes + 1))


def taken(system: Node, tier: str) -> dict[str, int]:
    """How often each option was taken. Version 6 has a counter for a row, and version 5 a box for each time."""
    counts = {}
    for row, option in enumerate(_ROWS[tier]):
        boxes = [box for number in range(1, 7) if (box := system[f"advancement{tier}{row + 1}{number}"])["state"]]
        counter = system[f"advancement{tier}{_COUNTERS[row]}"]
        counts[option] = sum(map(marks, boxes)) + (0 if counter["state"] else marks(counter))
    return counts


def add_advancements(state: KultState, tier: str, counts: dict[str, int]) -> None:
    """Records them. What they gave is in the file's attributes and traits already."""
    for key, times in counts.items():
        option = TRACKS[tier][key]
        for _ in range(min(times, option.times)):
            add(state.advancements, Advancement(option=f"{tier}/{key}", text=option.text, advantages=option.advantages))
