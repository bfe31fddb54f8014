"""What foes deal when they attack, alone or several at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from rules.engine.dice import blow, strength

IGNORES_ARMOR = "ignores armor"
MAX_BLOW = 999

Keep = Literal["one", "best", "worst"]


@dataclass(frozen=True)
class Attacker:
    damage: str
    piercing: int = 0
    ignores_armor: bool = False
    count: int = 1


@dataclass(frozen=True)
class Strike:
    """One blow from them all. It pierces or ignores armor as its leader's does."""

    leader: Attacker
    # One roll of the leader's damage, or two to choose between.
    rolls: list[int]
    bonus: int
    amount: int


def strike(
    attackers: Sequence[Attacker], each_extra: int, rng: Random, keep: Keep = "one", rolled: int | None = None
) -> Strike:
    """Roll the highest damage among the attackers. Each one past the first adds `each_extra`."""
    leader = max(attackers, key=lambda one: (strength(one.damage), one.ignores_armor, one.piercing))
    times = 1 if keep == "one" else 2
    rolls = [blow(leader.damage, rng) for _ in range(times)] if rolled is None else [rolled]
    bonus = each_extra * (sum(one.count for one in attackers) - 1)
    kept = min(rolls) if keep == "worst" else max(rolls)
    return Strike(leader, rolls, bonus, min(kept + bonus, MAX_BLOW))
