"""A table's own words laid over a move. Only the words are stored, so the mechanics stay those of the release."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from rules.packs.schema.moves import Move, Phrase, Rewording

_WORDS = {"name", "summary", "text", "ruling", "table", "gm_text", "says", "prompt", "fallout"}
_ALWAYS = ("name", "summary", "text")


def phrases(move: Move) -> dict[str, str]:
    """The move's words by place: "roll.weak.text"."""
    return {place: holder[key] for place, holder, key in _slots(move.model_dump(mode="json"))}


def _slots(part: Any, place: str = "") -> Iterator[tuple[str, Any, Any]]:
    for key, value in enumerate(part) if isinstance(part, list) else part.items():
        if isinstance(value, list | dict):
            yield from _slots(value, f"{place}{key}.")
        elif key in _WORDS and (value or (not place and key in _ALWAYS)):
            yield f"{place}{key}", part, key


def place_of(phrase: Phrase, official: Mapping[str, str]) -> str | None:
    """Where a phrase belongs now. A release may reorder a list, so words in one are found by what they replaced."""
    if not phrase.was or not re.search(r"\.\d", phrase.at) or official.get(phrase.at) == phrase.was:
        return phrase.at if phrase.at in official else None
    return next((place for place, text in official.items() if text == phrase.was and "." in place), None)


def written_over(move: Move, rewording: Rewording) -> dict[str, Any]:
    data, official = move.model_dump(mode="json"), phrases(move)
    ours = {place_of(phrase, official): phrase.text for phrase in rewording.words}
    for place, holder, key in list(_slots(data)):
        holder[key] = ours.get(place, holder[key])
    return data


def reworded(move: Move, rewording: Rewording) -> Move:
    try:
        return Move.model_validate(written_over(move, rewording))
    except ValidationError:  # too long for the place where it now stands
        return move
