"""The JSON of Foundry's exports: one record, a list of them, or one a line."""

import re
from typing import Any

from pydantic_core import from_json

from exchange.importers.found import MAX_DEPTH, MAX_ROWS, too_many_rows
from exchange.importers.foundry.actors import Node
from rules.common.refusal import Refusal, invalid

ADVENTURE_PARTS = ("actors", "journal", "items", "scenes", "tables", "macros", "cards", "playlists", "combats")
_MAX_CONTAINERS = 500_000


def unfenced(text: str) -> str:
    """The text without the fence that a chat puts round what it shows."""
    return re.sub(r"(?m)^```\w{0,20} *$", "", text)


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'(\s*+//.*+)*+\s*+(\{\s*["}\']|\[\s*[\[{"]\s*[\[{"}]|\[\s*\]\s*$)', text[:1000]))


def is_adventure(entry: Node) -> bool:
    return not entry["type"] and any(isinstance(entry[part].raw, list) for part in ("actors", "journal"))


def is_journal(entry: Node) -> bool:
    has_text = isinstance(entry["pages"].raw, list) or isinstance(entry["content"].raw, str)
    return has_text and bool(entry["name"]) and not (entry["type"] or entry.system)


def entries_in(text: str) -> list[Node]:
    """The records that a file holds, of whatever kind."""
    # They are counted first, since each takes a hundred times the room that spells it.
    if text.count("{") + text.count("[") > _MAX_CONTAINERS:
        raise Refusal(f"That JSON holds over {_MAX_CONTAINERS:,} lists and objects. Send fewer actors at a time.", 413)
    whole = _parse(re.sub(r"(?m)^[ \t]*+//.*", "", text))
    _check_depth(whole)
    entries = whole if isinstance(whole, list) else [whole]
    if len(entries) > MAX_ROWS:
        raise too_many_rows()
    # A pack is a journal: a later line replaces or deletes the one that has its id.
    actors = {Node(entry)["_id"].text or place: Node(entry) for place, entry in enumerate(entries)}
    journal = isinstance(whole, _Lines)
    return [actor for actor in actors.values() if not actor["$$deleted"]] if journal else list(map(Node, entries))


class _Lines(list[Any]):
    """Entries that stood one a line."""


def _parse(text: str) -> Any:
    try:
        return _json(text)
    except ValueError as error:
        fault = str(error)
    if "trailing characters" not in fault:
        raise invalid(f"That JSON is damaged: {fault}.")
    lines = _Lines()
    for number, line in enumerate(text.split("\n"), 1):
        try:
            lines += [_json(line)] if line.strip() else []
        except ValueError:
            raise invalid(f"Line {number} isn't JSON. Keep to one actor a line, or put them in a list.") from None
        if len(lines) > MAX_ROWS:
            raise too_many_rows()
    return lines


def _json(text: str) -> Any:
    try:
        return from_json(text)
    except ValueError as error:
        if "recursion limit" in str(error):
            raise _too_deep() from None
        raise


def _check_depth(whole: Any) -> None:
    level = [whole]
    for _ in range(MAX_DEPTH):
        inner = (one.values() if isinstance(one, dict) else one for one in level)
        level = [child for children in inner for child in children if isinstance(child, dict | list)]
    if level:
        raise _too_deep()


def _too_deep() -> Refusal:
    return Refusal(f"That JSON nests more than {MAX_DEPTH} deep, which no export does.", 413)
