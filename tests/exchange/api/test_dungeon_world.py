"""Dungeon World for programs, and its characters from Foundry."""

import pytest

from characters.models import SheetNote
from tests.exchange.importers.files import item, ranger
from tests.support import cast
from tests.support.cast import sheet_of

SCORES = {"str": 16, "dex": 13, "con": 15, "int": 8, "wis": 12, "cha": 9}


@pytest.fixture
def gm(db):
    return cast.gm("dw", "The Drowned Bell")


def test_a_fighter_is_made_from_what_the_game_lists_and_plays(api, owner, table):
    fighter = next(one for one in api().items("/games/dw/playbooks") if one["id"] == "fighter")
    assert [one["id"] for one in fighter["backgrounds"]] == ["dwarf", "elf", "halfling", "human"]
    assert {"id": "coins", "name": "22 coins"} in fighter["gear"]
    body = {"name": "Greta", "playbook": "fighter", "background": "dwarf", "scores": SCORES, "alignment": "Good"}
    made = api(owner).call("POST", f"{table}/characters", {**body, "gear": ["scale-armor", "shield", "coins"]}, 201)
    assert (made["hp"]["max"], made["armor"], made["load"], made["coin"]) == (25, 3, {"value": 8, "max": 14}, 22)
    own = f"/characters/{made['id']}"
    api(owner).act(own, "debility", name="weak", marked=True)
    api(owner).call("POST", f"{own}/actions", {"type": "debility", "name": "dazed", "marked": True}, 422)
    roll = api(owner).act(own, "roll", move="dw/basic/hack-and-slash", faces=[4, 4])["entry"]["roll"]
    assert (roll["total"], len(roll["dice"])) == (9, 2) and 1 <= roll["damage"] <= 10
    assert api(owner).get(own)["debilities"] == ["weak"]


def test_another_game_takes_a_class_move_by_the_id_that_is_listed_here(api):
    listed = [one["id"] for one in api().items("/games/dw/moves") if one["path"] == "dw/thief"]
    assert len(listed) == 23 and not {one["id"] for one in api().items("/games/umf/moves")} & set(listed)
    player = cast.owner(cast.gm().campaign)
    body = {"name": "Lena", "playbook": "fast", "moves": listed[:1]}
    made = api(player).call("POST", f"/campaigns/{player.campaign_id}/characters", body, 201)
    assert {"id": listed[0], "name": "Trap Expert", "pending": True} in made["moves"]


def test_a_wizard_from_foundry_keeps_class_race_moves_and_spells(api, gm, table):
    actor = ranger()
    actor["system"]["attributes"] |= {"level": {"value": 6}, "damage": {"value": "d4"}}
    actor["system"]["details"] |= {"class": "The Wizard", "race": {"value": "Elf"}, "alignment": {"value": "good"}}
    actor["items"] = [
        *(item("move", name) for name in ("Cast a Spell (INT)", "Hack & Slash", "Arcane Armor", "Multiclass Dabbler")),
        item("spell", "Fireball", prepared=True),
        item("spell", "Alarm"),
        item("spell", "Summon Teapot"),
        item("bond", "Ilse owes me a parcel"),
    ]
    made = api(gm).call("POST", f"{table}/characters/import", actor, 201)
    sheet = sheet_of(gm, made["id"])
    assert (made["playbook"], made["coin"], made["debilities"], made["armor"]) == ("wizard", 31, ["stunned"], 2)
    assert {"dw/wizard/cast-a-spell", "dw/wizard/arcane-armor", "dw/race/elf-wizard"} <= sheet.moves.keys()
    assert "dw/cleric/cast-a-spell" not in sheet.moves and not [one for one in made["moves"] if one["pending"]]
    assert sheet.state.choices == {
        "dw/wizard/spellbook:spellbook": ["dw/wizard/fireball", "dw/wizard/alarm"],
        "dw/wizard/prepare-spells:prepared": ["dw/wizard/fireball"],
    }
    assert (sheet.state.details["alignment"], sheet.lines("dw-bonds")[0][1].text) == ("Good", "Ilse owes me a parcel")
    assert [line.split(":")[0] for line in made["skipped"]] == ["Wren Okafor, Summon Teapot"]
    notes = SheetNote.objects.get(private=False).text
    assert "Summon Teapot" in notes and "Fireball" not in notes and "Coin" not in notes
