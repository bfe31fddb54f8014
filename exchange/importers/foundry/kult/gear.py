"""A k4lt character's weapons, armor and gear."""

import re

from exchange.importers.found import Found, shortened
from exchange.importers.foundry.actors import Node
from exchange.importers.foundry.gear import add_gear
from rules.common.inputs import NAME_LENGTH
from rules.engine.building.conversion import ForeignCharacter

# An attack is written "Swing [2] [Distance: arm]", and the first bracket is its Harm.
HARM = re.compile(r"\[(\d{1,2})\]")
# The system is French as well as English.
_DISTANCES = {
    **{name: name for name in ("arm", "room", "field", "horizon")},
    **{"bras": "arm", "pièce": "room", "terrain": "field"},
}


def read_gear(item: Node, visitor: ForeignCharacter, where: str, found: Found) -> None:
    system, is_weapon = item.system, item.kind == "weapon"
    texts = [system[key] for key in ("description", "special")]
    attacks = "\n".join(map(_attack, system["attacks"]))
    words = [*(text.open for text in texts), attacks]
    ranges = [one.word for one in system["distance"]] or re.findall(r"\w+", system["range"].word)
    if system["range"].text and not all(word in _DISTANCES for word in ranges):
        words.append(f"Distance: {system['range'].text}")
    numbers = {"armor": _count(system["rating"])}
    if is_weapon:
        first = HARM.search(attacks or system["special"].open)
        numbers["damage"] = _count(system["harm"]) or (int(first[1]) if first else 0)
    counter = "ammo" if is_weapon else "uses"
    left = _count(system[counter])
    numbers |= {counter: left, f"max_{counter}": max(left, _count(system[counter]["max"]))}
    for one in (system["rating"], system["harm"], system[counter]):
        if one.is_garbled:
            words.append(f"{one.label}: {one.text}")
            found.skip(f"{where}, {one.key}", "It isn't a whole number up to 999. It is kept in the gear's text.")
    secrets = [text.secret for text in (*texts, *(attack["description"] for attack in system["attacks"]))]
    add_gear(
        visitor,
        where,
        found,
        name=shortened(" ".join(item["name"].text.split()), NAME_LENGTH),
        text="\n\n".join(filter(None, words)),
        secret="\n\n".join(filter(None, secrets)),
        tags=list(dict.fromkeys(_DISTANCES[word] for word in ranges if word in _DISTANCES)),
        # A weapon that isn't in hand is still carried, but armor counts only while it is worn.
        carried=item.kind != "armor" or system["active"].raw is not False,
        **numbers,
    )


def _count(node: Node) -> int:
    return max(0, node.number or 0)


def _attack(attack: Node) -> str:
    """One of version 6's attacks, written as version 5 has them."""
    cost = f"[−{attack['ammoCost'].number} Ammo]" if attack["ammoCost"].number else ""
    parts = (
        attack["name"].text,
        f"[{_count(attack['harm'])}]",
        cost,
        attack["effect"].text,
        attack["description"].open,
    )
    return "- " + " ".join(" ".join(parts).split())
