"""An NPC from a k4lt actor."""

from typing import Any

from campaigns.people.creation import Person
from exchange.importers.found import Found
from exchange.importers.foundry.actors import Node, item_words
from exchange.importers.foundry.kult.characters import background
from exchange.importers.foundry.kult.gear import HARM
from exchange.importers.foundry.npcs import skip_picture
from rules.engine.gm.foes import StatBlock

_AREAS = ("combat", "influence", "magic")
_LINES = {"creaturetype": "Creature type", "home": "Home"}


def read_npc(actor: Node, where: str, found: Found) -> None:
    system = actor.system
    notes = [system["description"].text]
    notes += [f"{label}: {system[key].text}" for key, label in _LINES.items() if system[key].text]
    notes += [f"{system[key].label}:\n\n{system[key].text}" for key in ("abilities", "attacks") if system[key].text]
    for one in (system["harm"], system["harm"]["max"], *system["level"]):
        if one.is_garbled:
            notes.append(f"{one.label}: {one.text}")
            found.skip(f"{where}, {one.key}", "It isn't a whole number up to 999. It is kept in the GM's notes.")
    if actor.kind == "pc":
        scores = ", ".join(f"{one.label} {one.text}" for one in system["attributes"] if one.text)
        notes += [scores, *background(system)]
        found.skip(where, "It is a player's character. As an NPC it has no sheet, and its texts are in the GM's notes.")
    notes += [item_words(item) for item in actor["items"] if item.kind != "move"]
    ratings = {area.title(): rating for area in _AREAS if (rating := system["level"][area].number)}
    block = StatBlock(ratings=ratings, harm_moves="\n".join(system["harmmoves"].lines))
    harm = HARM.search(system["attacks"].text)
    fields: dict[str, Any] = {
        "name": actor["name"].text,
        "moves": "\n".join(dict.fromkeys(line for area in _AREAS for line in system[f"{area}moves"].lines)),
        "damage": harm and harm[1],
        "block": block.model_dump(exclude_defaults=True) or None,
        "notes": "\n\n".join(filter(None, notes)),
    }
    # Foundry counts the Harm taken, and we count the Wounds that are left.
    if wounds := system["harm"]["max"].number:
        fields["hp"] = {"value": max(0, wounds - max(0, system["harm"].number or 0)), "max": wounds}
    found.add_person(where, fields)
    skip_picture(actor, where, found)


def block_words(person: Person) -> str:
    """An NPC's ratings and Harm moves, for a game or a page that has no stat block."""
    block = StatBlock.read(person.given.get("block", {}))
    ratings = ", ".join(f"{area} {rating}" for area, rating in block.ratings.items())
    moves = "".join(f"\n- {line}" for line in block.harm_moves.splitlines())
    return "\n\n".join(filter(None, (ratings, moves and f"Harm moves:\n{moves}")))
