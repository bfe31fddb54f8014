"""An NPC from a Foundry actor. Its description goes to the GM's notes, since the look is what players get to see."""

import re
from typing import Any

from exchange.importers import cells
from exchange.importers.found import Found
from exchange.importers.foundry.actors import Node, damage_dice, facts, item_words
from rules.engine.gm.attacks import IGNORES_ARMOR

_NUMBERS = {"hp": "hp", "hitpoints": "hp", "health": "hp", "ac": "armor", "armor": "armor", "armour": "armor"}
_INSTINCT = re.compile(r"(?im)^instinct ?: ?(.+)$((?:\n+- .+)*)")
# Every Dungeon World monster has these, untouched.
_IDLE = {"level": "1", "xp": "0"}


def read_npc(actor: Node, where: str, found: Found) -> None:
    system = actor.system
    fields: dict[str, Any] = {"name": actor["name"].text, "tags": ", ".join(system.tags)}
    rest = [one for one in system.attributes if not _take(one, fields, where, found)]
    story = system["details"]["biography"].text
    moves = []
    if instinct := _INSTINCT.search(story):
        fields.setdefault("impulse", instinct[1])
        moves = [line[2:] for line in instinct[2].split("\n") if line]
        story = re.sub(r"\n{3,}", "\n\n", story.replace(instinct[0], "")).strip()
    items = list(actor["items"])
    is_move = [item.kind in ("move", "npcmove") for item in items]
    moves += [" ".join(item_words(item).split()) for item, move in zip(items, is_move, strict=True) if move]
    others = [item for item, move in zip(items, is_move, strict=True) if not move]
    for item in others:
        found.skip(f"{where}, {item['name'].text[:60]}", "An NPC has no items. It is kept in the GM's notes.")
    details = [one for one in system["details"] if one.key != "biography"]
    stats = ", ".join(facts([*system["stats"], *system["abilities"]]))
    notes = [story, *facts(details), stats, *facts(rest), *map(item_words, others)]
    fields |= {"moves": "\n".join(dict.fromkeys(moves)), "notes": "\n\n".join(filter(None, notes))}
    found.add_person(where, fields)
    skip_picture(actor, where, found)


def _take(attribute: Node, fields: dict[str, Any], where: str, found: Found) -> bool:
    """Whether there is nothing more to say of this attribute."""
    key = attribute.key.casefold()
    if name := _NUMBERS.get(key):
        if attribute.is_garbled or attribute["max"].is_garbled:
            found.skip(f"{where}, {name}", "It isn't a whole number up to 999. It is kept in the GM's notes.")
            return False
        left, most = attribute.number, attribute["max"].number
        health = {"value": left and max(0, left), "max": most} if left or most else None
        fields[name] = health if name == "hp" else left
    elif key == "damage":
        piercing = attribute["piercing"]
        fields |= {"damage": damage_dice(attribute), "piercing": piercing.number}
        if cells.ignores_armor(piercing.text):
            fields["tags"] = ", ".join(filter(None, (fields["tags"], IGNORES_ARMOR)))
        elif piercing.is_garbled:
            fields["piercing"] = piercing.text
    elif key in ("instinct", "impulse", "drive") and attribute.text:
        fields["impulse"] = attribute.text
    else:
        return _IDLE.get(key) == attribute.text
    return True


def skip_picture(actor: Node, where: str, found: Found) -> None:
    if (picture := actor["img"].text) and "icons/svg/" not in picture:
        found.skip(f"{where}, picture", "An export names the picture, but doesn't hold it.")
