"""Foundry's exports of Dungeon World, PbtA and k4lt actors: one, a list, one a line, or an adventure."""

from collections.abc import Mapping

from exchange.importers.decoding import decode
from exchange.importers.found import MAX_BYTES, MAX_ROWS, Found, Wanted, too_many_rows
from exchange.importers.foundry import packs
from exchange.importers.foundry.actors import Node
from exchange.importers.foundry.characters import read_character
from exchange.importers.foundry.kult import characters as kult_characters
from exchange.importers.foundry.kult import npcs as kult_npcs
from exchange.importers.foundry.markup import MAX_HTML
from exchange.importers.foundry.npcs import read_npc
from exchange.importers.foundry.records import (
    ADVENTURE_PARTS,
    entries_in,
    is_adventure,
    is_journal,
    looks_like_json,
    unfenced,
)
from rules.common.refusal import Refusal, invalid

_SYSTEMS = ("", "dungeonworld", "pbta", "k4lt")
_PARTS = ("attributes", "stats", "abilities", "attrTop", "attrLeft", "details")
_MAX_ITEMS = 300


def is_foundry(raw: bytes) -> bool:
    """Whether a file is Foundry's, for a page that takes our own exports too."""
    if len(raw) > MAX_BYTES or b'"format_version"' in raw:
        return False
    if packs.is_pack(raw):
        return True
    try:
        text = unfenced(decode(raw)[0])
        return looks_like_json(text) and any(actor.system and actor["type"] for actor in _actors(entries_in(text)))
    except Refusal:
        return False


def read_actors(text: str, wanted: Wanted, found: Found) -> None:
    if wanted == "threads":
        raise invalid("That is JSON. Threads come from a spreadsheet or a list.")
    found.format = "Foundry"
    entries = entries_in(text)
    actors = _actors(entries)
    names = {actor["_id"].text: actor["name"].text for actor in actors if actor["_id"].text}
    for place, actor in enumerate(actors, 1):
        read_actor(actor, actor["name"].text[:120] or f"Entry {place}", wanted, found, names)
    for entry in entries:
        if is_adventure(entry) and any(entry[part] for part in ADVENTURE_PARTS if part != "actors"):
            reason = "Only an adventure's actors are read here. Bring in your notes reads its journal."
            found.skip(entry["name"].text[:120] or "The adventure", reason)


def read_actor(actor: Node, where: str, wanted: Wanted, found: Found, names: Mapping[str, str]) -> None:
    if reason := _why_not(actor, wanted):
        found.skip(where, reason)
        return
    if _has_endless_text(actor):
        found.skip(where, f"A text of over {MAX_HTML:,} characters of HTML is cut there.")
    if not _is_kult(actor):
        (read_npc if wanted == "npcs" else read_character)(actor, where, found)
    elif wanted == "npcs":
        kult_npcs.read_npc(actor, where, found)
    else:
        kult_characters.read_character(actor, where, found, names)


def _system_of(actor: Node) -> str:
    return actor["_stats"]["systemId"].text or actor["flags"]["exportSource"]["system"].text


def _is_kult(actor: Node) -> bool:
    own_keys = isinstance(actor.system.raw, dict) and {"majorwound1", "harmmoves"} & actor.system.raw.keys()
    return _system_of(actor) == "k4lt" or bool(own_keys)


def _has_endless_text(node: Node) -> bool:
    is_endless = isinstance(node.raw, str) and len(node.raw) > MAX_HTML and "<" in node.raw
    return is_endless or any(map(_has_endless_text, node))


def _why_not(actor: Node, wanted: Wanted) -> str:
    system, players = _system_of(actor), "pc" if _is_kult(actor) else "character"
    if is_journal(actor):
        return "It is a journal entry. Drop it on Bring in your notes."
    if actor["format_version"]:
        return "It is one of our own exports, which have their own place on the Files page."
    if system not in _SYSTEMS:
        return f"It was made for {system[:40]}. Only Dungeon World, PbtA and k4lt can be read."
    if actor.kind not in ("npc", players) and not actor.system["details"]:
        return "It isn't a Foundry actor."
    if not actor["name"].text:
        return "It has no name."
    if len(list(actor["items"])) > _MAX_ITEMS or any(len(list(actor.system[part])) > _MAX_ITEMS for part in _PARTS):
        return f"It has more than {_MAX_ITEMS} items or attributes."
    if wanted == "characters" and actor.kind != players:
        return "It isn't a player's character. Import it as an NPC."
    return ""


def _actors(entries: list[Node]) -> list[Node]:
    actors = [actor for entry in entries for actor in (entry["actors"] if is_adventure(entry) else [entry])]
    if len(actors) > MAX_ROWS:
        raise too_many_rows()
    return actors
