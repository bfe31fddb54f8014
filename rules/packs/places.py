"""The parts of a rule, named for people who have never seen the pack format."""

import re
from collections.abc import Mapping

from rules.common.words import capitalised
from rules.packs.schema.base import Band

_NAMES = {
    "base_hp": "base HP",
    "cap": "limit",
    "do": "action",
    "extra": "the YAML box",
    "fixed_gear": "starting gear",
    "gear_picks": "how much gear to choose",
    "if": "condition",
    "in_path": "path",
    "min_level": "lowest level",
    "pools": "hold",
    "armor_bonus": "armor that adds",
    "stat_from": "stat choice",
}
_ONE_OF = {"bonuses": "bonus"}
# A place is an id and then fields and list positions, with dots between.
_FAULT = re.compile(r"([^\s.:]+)((?:\.[^.:]+)*): (.*)", re.DOTALL)


def parts_of(fault: str) -> tuple[str, list[str], str]:
    """A fault's rule id, its place in that rule and what is wrong. The first two are empty if it names no place."""
    found = _FAULT.fullmatch(fault)
    return (found[1], found[2].split(".")[1:], found[3]) if found else ("", [], fault)


def in_words(place: list[str], bands: Mapping[Band, str]) -> str:
    """Such as "On a 10+, action 1, amount"."""
    words: list[str] = []
    outcomes = {str(band): f"on a {name}" for band, name in bands.items()}
    for part in place:
        if part.isdecimal() and words:
            words[-1] = f"{_ONE_OF.get(words[-1]) or words[-1].removesuffix('s')} {int(part) + 1}"
        elif part in outcomes and words[-1:] == ["roll"]:
            words[-1] = outcomes[part]
        else:
            words.append(outcomes.get(part) or _NAMES.get(part) or part.replace("_", " "))
    text = ", ".join(words)
    return capitalised(text)


def sentence(place: list[str], message: str, bands: Mapping[Band, str]) -> str:
    text = f"{in_words(place, bands)}: {message}" if place else capitalised(message)
    return text if text.endswith((".", "?")) else f"{text}."
