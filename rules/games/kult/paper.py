"""What a blank archetype has to spell out: the starting arrays, and the parts of a look."""

from rules.games.kult.sheet import LOOKS
from rules.games.kult.state import ACTIVE, PASSIVE

__all__ = ["ACTIVE", "LOOKS", "PASSIVE"]
