"""The colours that tell characters apart. Their values are in static/css/base/tokens.css."""

from collections.abc import Iterable
from typing import get_args

from rules.packs.schema.concepts import Colour as Colour

COLOURS: tuple[Colour, ...] = get_args(Colour)


def least_used(taken: Iterable[str], wanted: str | None = None) -> Colour:
    """One of the colours that the fewest characters have: the wanted one, or else the first."""
    return min(sorted(COLOURS, key=lambda colour: colour != wanted), key=list(taken).count)
