"""Foundry's exports of Dungeon World and PbtA actors: one, a list, or one a line."""

import re
from typing import Any

from pydantic_core import from_json

from exchange.importers.decoding import decode
from exchange.importers.found import MAX_BYTES, MAX_DEPTH, MAX_ROWS, Found, Wanted, too_many_rows
from exchange.importers.foundry.actors import Node
from exchange.importers.foundry.characters import read_character
from exchange.importers.foundry.npcs import read_npc
from rules.common.refusal import Refusal, invalid

_SYSTEMS = ("", "dungeonworld", "pbta")
_PARTS = ("attributes", "stats", "abilities", "attrTop", "attrLeft", "details")
_MAX_ITEMS = 300
_MAX_CONTAINERS = 500_000


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'(\s*+//.*+)*+\s*+(\{\s*["}\']|\[\s*[\[{"]\s*[\[{"}]|\[\s*\]\s*$)', text[:1000]))


def is_foundry(raw: bytes) -> bool:
    """Whether a file is Foundry's, for a page that takes our own exports too."""
    if len(raw) > MAX_BYTES or b'"format_version"' in raw:
        return False
    try:
        text = decode(raw)[0]
        return looks_like_json(text) and any(actor.system and actor["type"] for actor in _actors(text))
    except Refusal:
        return False


def read_actors(text: str, wanted: Wanted, found: Found) -> None:
    if wanted == "threads":
        raise invalid("That is JSON. Threads come from a spreadsheet or a list.")
    found.format = "Foundry"
    for place, actor in enumerate(_actors(text), 1):
        where = actor["name"].text[:120] or f"Entry {place}"
        if reason := _why_not(actor, wanted):
            found.skip(where, reason)
        else:
            (read_npc if wanted == "npcs" else read_character)(actor, where, found)


def _why_not(actor: Node, wanted: Wanted) -> str:
    system = actor["_stats"]["systemId"].text or actor["flags"]["exportSource"]["system"].text
    if actor["format_version"]:
        return "It is one of our own exports, which have their own place on the Files page."
    if system not in _SYSTEMS:
        return f"It was made for {system[:40]}. Only Dungeon World and PbtA can be read."
    if actor.kind not in ("npc", "character") and not actor.system["details"]:
        return "It isn't a Foundry actor."
    if not actor["name"].text:
        return "It has no name."
    if len(list(actor["items"])) > _MAX_ITEMS or any(len(list(actor.system[part])) > _MAX_ITEMS for part in _PARTS):
        return f"It has more than {_MAX_ITEMS} items or attributes."
    if wanted == "characters" and actor.kind != "character":
        return "It isn't a player's character. Import it as an NPC."
    return ""


def _actors(text: str) -> list[Node]:
    # They are counted first, since each takes a hundred times the room that spells it.
    if text.count("{") + text.count("[") > _MAX_CONTAINERS:
        raise Refusal(f"That JSON holds over {_MAX_CONTAINERS:,} lists and objects. Send fewer actors at a time.", 413)
    whole = _parse(re.sub(r"(?m)^[ \t]*+//.*", "", text))
    _check_depth(whole)
    if isinstance(whole, dict) and "name" not in whole and isinstance(whole.get("actors"), list):
        whole = whole["actors"]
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
