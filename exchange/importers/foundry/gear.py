"""Gear among an actor's items."""

import math
import re
from typing import Any

from exchange.importers.found import Found, shortened
from exchange.importers.foundry.actors import Node
from rules.common.inputs import LINE_LENGTH, NAME_LENGTH
from rules.engine.building.conversion import ForeignCharacter
from rules.engine.character.state import Gear

_MAX_TAGS = 30
_COUNTED = (
    re.compile(r"(?P<plus>\+?)(?P<number>\d{1,2})[ -]?(?P<what>armou?r|damage|piercing|ammo|uses?|weight)"),
    re.compile(r"(?P<what>armou?r|damage|piercing|ammo|uses?|weight):? ?(?P<plus>\+?)(?P<number>\d{1,2})"),
)
_SPELLINGS = {"armour": "armor", "use": "uses"}


def add_gear(visitor: ForeignCharacter, where: str, found: Found, *, text: str, secret: str, **fields: Any) -> None:
    """Adds gear. Everyone reads it, and its text is short, so a secret part and a long text go to the notes."""
    name = fields["name"]
    if secret:
        visitor.private_notes.append(f"{name}: {secret}")
        found.skip(where, "Its text has a secret part, which is kept in the private notes.")
    if len(text) > LINE_LENGTH:
        visitor.notes.append(f"{name}: {text}")
        found.skip(where, f"Gear's text holds {LINE_LENGTH} characters. All of it is kept in the notes.")
    visitor.gear.append(Gear(text=shortened(text, LINE_LENGTH), **fields))


def read_gear(item: Node, visitor: ForeignCharacter, where: str, found: Found) -> None:
    system = item.system
    tags, counted = _tags(system.tags)
    words = [system["description"].open]
    odd = [one for one in (system["quantity"], system["uses"]) if one.is_garbled or (one.number or 0) < 0]
    each = system["weight"].fraction
    if each is None and system["weight"].is_garbled:
        odd.append(system["weight"])
    quantity = system["quantity"].number
    quantity = 1 if quantity is None or quantity < 0 else quantity
    weight = (each or counted.get("weight", 0)) * quantity
    whole = min(math.ceil(round(weight, 6)), 999)
    if not math.isclose(weight, whole):
        words.append(f"Weight: {weight:g}")
        found.skip(where, f"It weighs {weight:g}, and counts as {whole}.")
    if not quantity:
        found.skip(where, "There are none left. It is kept, and weighs nothing.")
    for one in odd:
        words.append(f"{one.label}: {one.text}")
        found.skip(f"{where}, {one.key}", "It isn't a number that gear can have. It is kept in the gear's text.")
    if spare := tags[_MAX_TAGS:]:
        words.append(f"Tags: {', '.join(spare)}")
        found.skip(where, f"Gear holds {_MAX_TAGS} tags. The others are kept in its text.")
    # Foundry counts down one number. With a tag such as "3 ammo", it is the ammo that is left.
    counter, left = (
        "ammo" if "ammo" in counted and "uses" not in counted else "uses",
        max(0, system["uses"].number or 0),
    )
    numbers = counted | {"weight": whole, "max_ammo": counted.get("ammo", 0), "max_uses": counted.get("uses", 0)}
    if left:
        numbers |= {counter: left, f"max_{counter}": max(left, counted.get(counter, 0))}
    name = shortened(item["name"].text, NAME_LENGTH - 6) + (f" ×{quantity}" if quantity != 1 else "")
    text, secret = "\n\n".join(filter(None, words)), system["description"].secret
    add_gear(visitor, where, found, name=name, text=text, secret=secret, tags=tags[:_MAX_TAGS], **numbers)


def _tags(written: list[str]) -> tuple[list[str], dict[str, int]]:
    """The tags that are words, and the numbers that the others give."""
    tags, counted = [], {}
    for tag in map(str.casefold, written):
        if match := next(filter(None, (pattern.fullmatch(tag) for pattern in _COUNTED)), None):
            what = _SPELLINGS.get(match["what"], match["what"])
            what = "armor_bonus" if match["plus"] and what == "armor" else what
            if what not in counted:
                counted[what] = int(match["number"])
                continue
        tags.append(tag[:NAME_LENGTH])
    return tags, counted
