"""The colours that tell characters apart. Their values are in static/css/base/tokens.css."""

from collections.abc import Iterable
from typing import Literal, get_args

# Violet is left out, since it means private.
Colour = Literal["teal", "rose", "amber", "blue", "lime", "coral", "pink", "silver"]
COLOURS: tuple[Colour, ...] = get_args(Colour)


def least_used(taken: Iterable[str]) -> Colour:
    """The first of the colours that the fewest characters have."""
    return min(COLOURS, key=list(taken).count)
