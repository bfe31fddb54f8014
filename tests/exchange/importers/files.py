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
