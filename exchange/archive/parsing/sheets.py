"""Making sure that a file's sheet is one that its game could have made."""

from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from exchange.archive.records.base import plain_data
from rules.common.refusal import Refusal, from_validation, invalid
from rules.engine.character.state import MAX_ROWS
from rules.engine.game import Game
from rules.packs.catalogue import Catalogue

# Fitting moves to a sheet's levels and spare picks is the costly part of reading one.
MAX_STEPS = 99


def settled(sheet: dict[str, Any], name: str, game: Game, rules: Catalogue) -> dict[str, Any]:
    """The sheet as its game would store it, once the game has shown that it can do its sums."""
    try:
        state = game.load(sheet)
        # Again, because a game reads "5" as a number.
        stored = plain_data(100_000).func(state.model_dump(mode="json"))  # type: ignore[call-arg]
        if not (1 <= state.level <= MAX_STEPS and state.spare_picks <= MAX_STEPS):
            raise ValueError(f"Keep its level from 1 to {MAX_STEPS}, and its spare picks to {MAX_STEPS}.")
        if any(isinstance(part, dict) and len(part) > MAX_ROWS * 5 for part in stored.values()):
            raise ValueError(f"Keep each of its lists to {MAX_ROWS * 5:,} entries.")
        if len(state.moves) > MAX_ROWS:
            raise ValueError(f"Keep it to {MAX_ROWS} moves.")
        state.settle()
        public = game.public(state, rules)
        for seen in (state,) if public == state else (state, public):
            shown = game.sheet(seen, rules, {})
            _ = shown.summary(), shown.tagline, shown.counters, shown.weapons(None), [*shown.warnings(), *shown.gaps()]
    except ValidationError as error:
        fault = f"at {place(error.errors()[0]['loc'])}: {from_validation(error).message}"
    except (ValueError, LookupError, ArithmeticError, RecursionError, Refusal) as error:
        fault = str(error)[:300]
    else:
        return state.model_dump(mode="json")
    raise invalid(f"This file can't be used. The sheet of {name or 'someone unnamed'} is faulty: {fault}")


def place(path: Iterable[int | str]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part[:60]}" for part in path).lstrip(".")
