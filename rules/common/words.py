"""Numbers and lists as a player reads them."""

import re
from collections.abc import Iterable


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith("s") else "s")


def capitalised(text: str) -> str:
    """The text with a capital first letter. `str.capitalize` would lower the rest."""
    return text[:1].upper() + text[1:]


def without_the(name: str) -> str:
    """A name that is about to have "the" put before it."""
    return name[4:] if name.lower().startswith("the ") else name


def left_blank(label: str, place: re.Match[str]) -> str:
    """What stands in a text for a choice that isn't made. After other words its label would garble them."""
    return "…" if place.start() else label


def initials(name: str, most: int = 2) -> str:
    """The first letters of a name's first and last words, leaving out an opening "The"."""
    letters = [next(filter(str.isalnum, word), "") for word in without_the(name).split()]
    letters = [letter.upper() for letter in letters if letter] or ["?"]
    return "".join([letters[0], *letters[1:][-1:]][:most])
