"""What the book leaves for each table to agree on."""

from collections.abc import Mapping
from typing import Any

from rules.engine.game import Setting

_MANIFEST = "umf/basic/manifest-power"
_WHO_PICKS = {
    "shared": "At this table, you and the GM choose every cost together.",
    "gm": "At this table, the GM chooses every cost.",
}

SETTINGS = (
    Setting(
        "manifest_costs",
        "choice",
        "Who picks the costs of Manifest Power",
        "Agree on it before play. Anything but the usual way is shown on the roll.",
        (("player", "The player, and the GM adds one on a 7–9"), ("shared", "Both together"), ("gm", "The GM")),
    ),
    Setting(
        "flat_damage",
        "switch",
        "Flat bonus damage",
        "Bonus damage dice aren't rolled: a d4 is 2, a d6 is 3, a d8 is 4, a d10 is 5 and a d12 is 6.",
    ),
    Setting(
        "closed_paths",
        "paths",
        "Closed paths",
        "Tick those that don't belong in this campaign. A player can still ask for one of their moves.",
    ),
)


def house_notes(settings: Mapping[str, Any], move_id: str) -> list[str]:
    """What this table has agreed about a move."""
    agreed = _WHO_PICKS.get(str(settings.get("manifest_costs"))) if move_id == _MANIFEST else None
    return [agreed] if agreed else []
