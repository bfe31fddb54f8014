"""The tracks that a printed sheet shows whole, since a pencil has to move along them."""

from rules.games.kult.advancing import track
from rules.games.kult.sheet import LOOKS, STRESS
from rules.games.kult.state import ACTIVE, PASSIVE, SLOTS, STABILITY, STRENGTHS

__all__ = ["ACTIVE", "LOOKS", "PASSIVE", "SLOTS", "STABILITY", "STRENGTHS", "STRESS", "track"]
