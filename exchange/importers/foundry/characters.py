"""A player's character from a Foundry actor."""

from collections.abc import Iterator

from exchange.importers.found import Found
from exchange.importers.foundry.actors import Node, damage_dice, facts, item_words
from exchange.importers.foundry.gear import read_gear
from exchange.importers.foundry.moves import read_move
from exchange.importers.foundry.npcs import skip_picture
from rules.common.inputs import NAME_LENGTH
from rules.engine.building.conversion import Extra, ForeignCharacter, Stat

_NUMBERS = {
    **{name: name for name in ("hp", "level", "xp", "armor", "forward")},
    **{"ac": "armor", "armour": "armor", "experience": "xp"},
}
# Dungeon World's table: the lowest score for each modifier above -3.
_FLOORS = (4, 6, 9, 13, 16, 18)


def read_character(actor: Node, where: str, found: Found) -> None:
    system, details = actor.system, actor.system["details"]
    playbook = system["playbook"]["name"].text or details["class"].text or details["playbook"].text
    visitor = ForeignCharacter(actor["name"].text[:NAME_LENGTH], playbook[:NAME_LENGTH])
    visitor.stats = sorted(_stats(system, where, found), key=lambda stat: stat.key)
    rest = [one for one in (*system.attributes, *system["resources"]) if not _take(one, visitor, where, found)]
    rest += [one for one in details if one.key not in ("class", "playbook", "biography")]
    # Foundry hides a `secret` section from other players.
    story, open_notes, hidden = details["biography"], visitor.notes, visitor.private_notes
    (hidden if _is_secret(story) else open_notes).append(story.text)
    open_notes += facts([one for one in rest if not _is_secret(one)])
    for one in rest:
        if one.key in ("race", "alignment", "coin") and one.text and not _is_secret(one):
            # A race's or an alignment's own words stay in the notes, since the sheet has only its name.
            visitor.extras.append(Extra(one.key, one.text, facts([one])[0] if one.words == one.text else ""))
    hidden += facts([one for one in rest if _is_secret(one)])
    for item in actor["items"]:
        _item(item, visitor, f"{where}, {item['name'].text[:60]}", found)
    skip_picture(actor, where, found)
    found.characters.append(visitor)


def _is_secret(node: Node) -> bool:
    marked = node["isSecret"].is_ticked or node["limited"].is_ticked or "secret" in node.key.casefold()
    return marked or bool(node.secret)


def _stats(system: Node, where: str, found: Found) -> Iterator[Stat]:
    abilities = list(system["abilities"])
    # A world keeps either scores or modifiers here, and no modifier is over 3.
    as_scores = any((one.number or 0) > 3 for one in abilities)
    for one in (*abilities, *system["stats"]):
        weakened, value = one["debility"].is_ticked, one.number or 0
        if one["disabled"].is_ticked:
            found.skip(f"{where}, {one.label}", "That stat is switched off in the file.")
        elif one.number is None and (one.text or one in abilities):
            found.skip(f"{where}, {one.label}", "The file has no whole number for it.")
        elif as_scores and one in abilities:
            modifier = sum(value >= floor for floor in _FLOORS) - 3
            yield Stat(one.key, one.label, modifier=modifier, score=value, weakened=weakened)
        else:
            yield Stat(one.key, one.label, modifier=value, weakened=weakened)


def _take(attribute: Node, visitor: ForeignCharacter, where: str, found: Found) -> bool:
    """Whether there is nothing more to say of this attribute."""
    key, most = attribute.key.casefold(), attribute["max"].number
    if key in _NUMBERS and attribute.is_garbled:
        found.skip(f"{where}, {attribute.label}", "It isn't a whole number up to 999. It is kept in the notes.")
    elif key in _NUMBERS and not _is_secret(attribute):
        given = {_NUMBERS[key]: attribute.number, "max_hp": (most or attribute.number or None) if key == "hp" else None}
        visitor.numbers |= {name: number for name, number in given.items() if number is not None}
        return True
    elif key == "weight" and most:
        visitor.numbers["max_load"] = most
        return True
    elif key == "damage" and (dice := damage_dice(attribute)):
        visitor.notes.append(f"Damage die: {dice}")
        found.skip(f"{where}, damage {dice[:40]}", "The sheet doesn't throw that die. It is kept in the notes.")
        visitor.extras.append(Extra("damage", dice, visitor.notes[-1], found.skipped[-1]))
        return True
    return attribute.text == "0" and not most


def _item(item: Node, visitor: ForeignCharacter, where: str, found: Found) -> None:
    kind, name = item.kind, item["name"].text
    if not name:
        found.skip(f"{where}an item", "It has no name.")
    elif kind in ("move", "npcmove"):
        read_move(item, visitor, where, found)
    elif kind == "equipment":
        read_gear(item, visitor, where, found)
    elif kind in ("playbook", "class"):
        visitor.playbook = visitor.playbook or name[:NAME_LENGTH]
    else:
        is_secret = any(one.secret for one in (*item.system, *item.system["moveResults"]))
        notes = visitor.private_notes if is_secret else visitor.notes
        notes.append(f"{kind.title()}: {item_words(item)}")
        found.skip(where, "The sheet has no place for that kind of item. It is kept in the notes.")
        if notes is visitor.notes and kind in ("bond", "spell"):
            prepared = kind == "spell" and item.system["prepared"].is_ticked
            visitor.extras.append(Extra("prepared spell" if prepared else kind, name, notes[-1], found.skipped[-1]))
