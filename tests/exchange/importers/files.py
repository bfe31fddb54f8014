"""Files as other tools save them."""

import io
import json

import openpyxl


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def as_file(actor):
    return json.dumps(actor).encode()


def item(kind, name, **system):
    return {"name": name, "type": kind, "system": system}


def outcomes(**texts):
    return {band: {"value": f"<p>{text}</p>"} for band, text in texts.items()}


def troll(part="system", **attributes):
    numbers = {"hp": {"value": 14, "max": 20}, "ac": {"value": 2}, "level": {"value": 1}, "xp": {"value": 0}}
    damage = {"value": "2d10kh", "misc": "3", "piercing": "1"}
    story = "<p>Takes tolls&nbsp;in teeth.</p>\n<p>Instinct: To collect</p>\n<ul>\n<li><p>Name a price</p></li></ul>"
    system = {
        "attributes": {**numbers, "damage": damage, **attributes},
        "details": {"biography": story},
        "tags": '[{"value":"solitary"},{"value":"large"}]',
    }
    items = [{"name": "Hurl a car", "type": "npcMove", part: {"description": ""}}]
    return {"name": "Underpass Troll", "type": "npc", part: system, "items": items}


def ranger(**abilities):
    scores = {"str": 12, "dex": 17, "con": 13, "int": 8, "wis": 15, "cha": 9} | abilities
    numbers = {"hp": {"value": 11, "max": 21}, "ac": {"value": 2}, "level": {"value": 3}, "xp": {"value": 4}}
    system = {
        "abilities": {key: {"value": value, "debility": key == "int"} for key, value in scores.items()},
        "attributes": {**numbers, "damage": {"value": "d8"}, "coin": {"value": 31}},
        "details": {"class": "The Courier", "look": "Wind-burnt", "biography": "<p>Never late.</p>"},
    }
    results = outcomes(success="You get there first.", partial="You get there.", failure="You are followed.")
    items = [
        item("move", "Short Cut", description="<p>When you take the roofs.</p>", rollType="DEX", moveResults=results),
        item("move", "Good Boots", description="You never slip.", rollType=""),
        item("move", "Hack & Slash", rollType="STR"),
        item("equipment", "Leathers", weight=1, tags='[{"value":"1 armor"},{"value":"worn"}]'),
        item("bond", "Ilse owes me a parcel"),
    ]
    return {"name": "Wren Okafor", "type": "character", "system": system, "items": items}


def pilot():
    system = {
        "playbook": {"name": "The Pilot"},
        "stats": {"nerve": {"value": 2}, "grace": {"label": "Charisma", "value": -1}, "odd": {"disabled": True}},
        "attributes": {
            "debt": {"type": "Text", "label": "Debt", "value": "Sold the ship twice", "isSecret": True},
            "fuel": {"type": "Resource", "value": 2, "max": 5},
        },
    }
    items = [item("move", "Punch It", rollType="nerve", rollMod=1, moveResults=outcomes(success="Gone."))]
    return {"name": "Juno", "type": "character", "system": system, "items": items, "_stats": {"systemId": "pbta"}}


def nurse(**system):
    """A character of k4lt 6."""
    won = {"completeTokenValue": 2, "partialTokenValue": 1, "failureTokenValue": 0}
    edges = {
        "hasTokens": True,
        "tokenType": "edge",
        "tokens": 1,
        "options": "<p>Edges:</p><ul><li>Know the way.</li></ul>",
    }
    rolled = {"type": "active", "attributemod": "reason", "completesuccess": "<p>It is quiet.</p>"}
    held = {"hasTokens": True, "tokenType": "hold", "tokens": 2, "partialTokenValue": 1, "failureTokenValue": 3}
    attacks = [{"name": "Shoot", "harm": 2, "ammoCost": 1}, {"name": "Empty it", "harm": 3, "ammoCost": 2}]
    items = [
        item("move", "Enquêter", attributemod="reason"),
        item("occupation", "Night nurse", archetype="Seeker"),
        item("advantage", "Night Rounds", effect="<p>When you walk the wards.</p>", **rolled, **edges, **won),
        item("disadvantage", "Sleepless", type="active", effect="<p>You never rest.</p>", **held),
        item("relationship", "Brother", strength=2, link="Actor.porter", description="<p>Owes you.</p>"),
        item("dramatichook", "Open the ward", completed=True),
        item("weapon", "Pistol", ammo={"value": 1, "max": 4}, distance=["arm", "room", None], attacks=attacks),
        item("armor", "Vest", rating=1, active=False),
    ]
    system = {
        "attributes": {"reason": 2, "soul": -1},
        "stability": {"value": 1},
        "majorwound2": {"value": "", "state": "unstabilized"},
        "conditionGuiltRidden": {"state": "checked", "answer1": "The boy in bed nine"},
        "ongoing": -1,
        "advancementExp1": {"value": 1},
        "advancementAware13": {"value": 1},
        "whatyouholddear": "<p>The roof.</p>",
    } | system
    return {"name": "Ines Rask", "type": "pc", "system": system, "items": items, "_stats": {"systemId": "k4lt"}}


def porter():
    system = {
        "harm": {"value": "1", "max": 5},
        "level": {"combat": "2", "magic": ""},
        "combatmoves": "<ul><li><p>Swings a mop.</p></li></ul>",
        **dict.fromkeys(("home", "creaturetype", "description", "abilities", "magicmoves", "influencemoves"), ""),
        "harmmoves": "<ul><li>Grunts.</li></ul>",
        "attacks": "<p>Slow.</p><p><em>Mop:</em> Swing [2] [Distance: arm]; Jab [1].</p>",
    }
    return {"_id": "porter", "name": "The Porter", "type": "npc", "system": system, "items": [item("gear", "Mop")]}
