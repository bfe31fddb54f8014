"""HTML that depends on the rules alone, rendered once for each catalogue."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from rules.packs.catalogue import Catalogue
from rules.packs.schema.moves import Move

_moves: WeakKeyDictionary[Catalogue, dict[tuple[str, str], str]] = WeakKeyDictionary()


def kept_html(move: Move, rules: Catalogue, part: str = "", *, caller: Callable[[], str]) -> str:
    """A template's call block, kept per move. A draft, which is not the catalogue's own move, is rendered afresh."""
    if rules.moves.get(move.id) is not move:
        return caller()
    kept = _moves.setdefault(rules, {})
    if (move.id, part) not in kept:
        kept[move.id, part] = caller()
    return kept[move.id, part]
