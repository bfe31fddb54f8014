"""Answers a formula's questions from a sheet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from rules.engine.character.picks import KnownMove
from rules.engine.character.state import State
from rules.packs.schema.moves import Move

Throw = Callable[[int, int], int]


class FactSource(Protocol):
    """The part of a sheet that formulas read."""

    state: State

    @property
    def moves(self) -> Mapping[str, KnownMove]: ...

    def number(self, name: str) -> int: ...

    def score(self, stat: str) -> int: ...

    def cap(self, pool_id: str) -> int | None: ...


@dataclass(kw_only=True)
class FormulaContext:
    sheet: FactSource
    move: Move | None
    known: Mapping[str, int]
    thrower: Throw | None
    any_pool: str
    so_far: Mapping[str, KnownMove] | None  # while the moves are still being worked out

    @property
    def held(self) -> Mapping[str, KnownMove]:
        return self.sheet.moves if self.so_far is None else self.so_far

    def number(self, name: str) -> int:
        if name in self.known:
            return self.known[name]
        if name in ("class_level", "move_level"):
            of_path = (held for held in self.held.values() if self.move and held.move.path == self.move.path)
            counted = (held for held in of_path if name == "class_level" or held.move == self.move)
            return self.number("level") + 1 - min((held.since for held in counted), default=1)
        if name == "supernatural":
            own = (held for held in self.held.values() if not (held.move.mundane or held.is_limited))
            return any(held.path.kind == "supernatural" for held in own)
        if name == "prepared_spells" and self.so_far is not None:
            # Spells hang on which moves are held, so they can't also decide that.
            return 0
        return self.sheet.number(name)

    def look_up(self, function: str, *names: str) -> int:
        state, name = self.sheet.state, names[0]
        if function == "has":
            return name in self.held
        if function in ("stat", "score"):
            return self.sheet.number(name) if function == "stat" else self.sheet.score(name)
        if function == "rating":
            return sum(self._rating(held.move, name) for held in self.held.values())
        if function == "state":
            return state.states.get(name, False)
        if function == "chose":
            owner = names[2] if len(names) > 2 else self.move.id if self.move else ""
            return state.choices.get(f"{owner}:{name}", []).count(names[1])
        pool = self.any_pool if name == "any" else name
        if function == "held":
            return state.pools.get(pool, 0)
        # A cap can hang on which moves are held, so it can't also decide that.
        return (self.sheet.cap(pool) or 0) if self.so_far is None else 0

    def _rating(self, move: Move, name: str) -> int:
        answers = ((one, self.sheet.state.choices.get(f"{move.id}:{one.id}", ())) for one in move.choices)
        chosen = (option for choice, ids in answers for option in choice.options if option.id in ids)
        return move.ratings.get(name, 0) + sum(option.ratings.get(name, 0) for option in chosen)

    def throw(self, count: int, sides: int) -> int:
        return self.thrower(count, sides) if self.thrower else 0
