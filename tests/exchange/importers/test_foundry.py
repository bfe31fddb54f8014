import json
import time

import pytest

from campaigns.changes.actions import Undo
from campaigns.changes.perform import perform
from campaigns.models import Entry, Subject
from campaigns.seats.seating import start_campaign
from characters.models import SheetNote
from characters.sheet.actions import OnSheet
from exchange.importers.actions import Plan, one_from_foundry
from exchange.importers.detect import read
from exchange.importers.foundry.markup import as_text
from rules.common.refusal import Refusal
from rules.engine.rolls.resolve import Roll
from rules.models import Move
from tests.exchange.importers.files import as_file, item, nurse, pilot, porter, ranger, troll
from tests.support.cast import sheet_of
from tests.support.games import DRAWN_APART


def import_from_foundry(seat, raw):
    action, skipped = one_from_foundry(seat, raw)
    return perform(seat, action).subject_id, skipped


def rolled(seat, character, name, faces):
    move = next(key for key, held in sheet_of(seat, character).moves.items() if held.move.name == name)
    return perform(seat, OnSheet(character=character, action=Roll(move=move, faces=faces))).data


@pytest.mark.parametrize(
    "raw",
    [
        as_file(troll()),
        as_file([troll("data")]),
        b"```json\n// exported\n" + as_file(troll(level={"value": 1.0})).replace(b"npcMove", b"NPCMove") + b"\n```",
        json.dumps(troll(), indent=2).encode("utf-16"),
        b"\n".join(map(as_file, [{**troll(hp=None), "_id": "a"}, {**troll(), "_id": "a"}])),
    ],
)
def test_a_monster_keeps_its_numbers(raw):
    ((npc, _),) = read(raw, "npcs").people
    assert (npc.hp.value, npc.hp.max, npc.armor, npc.damage, npc.piercing) == (14, 20, 2, "b[2d10]+3", 1)
    assert (npc.impulse, npc.moves, npc.tags) == ("To collect", "Name a price\nHurl a car", "solitary, large")
    assert (npc.notes, npc.look, npc.revealed) == ("Takes tolls in teeth.", None, False)


def test_html_becomes_text_and_unclosed_tags_take_no_time():
    story = '<p class="a">5 &lt; 6<script>x</script></p><ul><li> <p>@UUID[Actor.1]{Ada}</p></li></ul>' + "<a " * 30_000
    started = time.process_time()
    assert as_text(story) == "5 < 6\n\n- Ada" and time.process_time() - started < 2


def test_what_is_not_ours_to_read_is_listed():
    others = [{**troll(), "name": "Orc", "_stats": {"systemId": "dnd5e"}}, {"name": "Axe", "type": "equipment"}, 7]
    found = read(as_file([troll(hp={"value": None, "max": None}, ac={"value": "thick"}), *others]), "npcs")
    assert [where for where, _ in found.skipped] == ["Underpass Troll, armor", "Orc", "Axe", "Entry 4"]
    assert found.people[0].person.hp is None


def test_a_dungeon_world_character_plays_here(gm, program_of):
    program = program_of(gm)
    reply = program.post(f"/api/v1/campaigns/{gm.campaign_id}/characters/import", ranger(), "application/json")
    wren = reply.json()
    assert reply.status_code == 201
    assert (wren["hp"], wren["armor"], wren["level"], wren["xp"]["value"]) == ({"value": 11, "max": 21}, 2, 3, 4)
    scores = {key: stat["score"] for key, stat in wren["stats"].items()}
    assert scores == {"str": 12, "dex": 17, "con": 13, "int": 8, "wis": 15, "cha": 9}
    assert [(move["name"], move["pending"]) for move in wren["moves"]] == [("Short Cut", False), ("Good Boots", False)]
    assert wren["debilities"] == ["dazed"] and any("damage d8" in line for line in wren["skipped"])
    assert "encumbered" not in [flag["code"] for flag in wren["warnings"]]
    gm.campaign.refresh_from_db()
    data = rolled(gm, wren["id"], "Short Cut", [4, 4])
    assert (data["public"]["roll"]["total"], data["tray"]["outcomes"][0]["text"]) == (10, "You get there first.")
    notes = SheetNote.objects.get(private=False).text
    assert all(words in notes for words in ("Never late.", "Coin: 31", "Ilse owes me a parcel", "Wind-burnt"))
    assert "Short Cut" in program.get(f"/ch/{wren['id']}/").text


def test_abilities_kept_as_modifiers_give_the_same_modifiers(gm):
    modifiers = {"str": -1, "dex": 3, "con": 1, "int": 0, "wis": 2, "cha": -2}
    sheet = sheet_of(gm, import_from_foundry(gm, as_file(ranger(**modifiers)))[0])
    assert {key: sheet.modifier(key) for key in modifiers} == modifiers and sheet.max_hp == 21


@pytest.mark.parametrize("game", DRAWN_APART)
def test_another_games_stats_still_roll(db, game, browser_of):
    gm = start_campaign("Far Away", game)
    juno, skipped = import_from_foundry(gm, as_file(pilot()))
    assert rolled(gm, juno, "Nerve +2", [3, 4])["public"]["roll"]["total"] == 9
    assert rolled(gm, juno, "Punch It", [3, 4])["public"]["roll"]["total"] == 10
    assert "Juno, Odd: That stat is switched off in the file." in skipped
    notes = dict(SheetNote.objects.values_list("private", "text"))
    assert notes == {False: "Fuel: 2 of 5", True: "Debt: Sold the ship twice"}
    assert "Punch It" in browser_of(gm).get(f"/ch/{juno}/").text


def test_a_second_import_shares_the_homebrew_and_one_undo_takes_each_back(owner):
    for _ in range(2):
        import_from_foundry(owner, as_file(ranger()))
    homebrew = Move.objects.filter(pack=owner.campaign.pack)
    assert homebrew.count() == 2 and Subject.objects.filter(seat=owner).count() == 2
    for entry in Entry.objects.order_by("-seq"):
        perform(owner, Undo(entry=entry.id))
    assert not homebrew.exists() and not Subject.objects.exists()


def test_too_many_moves_are_refused_before_any_sheet_is_made(gm):
    crowded = {**ranger(), "items": [item("move", f"Move {number}") for number in range(250)]}
    with pytest.raises(Refusal, match="500 moves"):
        Plan(gm, read(as_file([crowded, crowded]), "characters"))


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from places(node[key])


@pytest.mark.extended
@pytest.mark.sqlite
@pytest.mark.parametrize("make", [troll, ranger, pilot, nurse, porter])
def test_any_value_in_any_place_is_read_or_refused_in_words(db, make):
    actor, read_some, gm = make(), 0, start_campaign("Far Away", "kult" if make in (nurse, porter) else "umf")
    for node, key in places(actor):
        was = node[key]
        for node[key] in (None, -7, 1e300, "\x00[" * 400, [{"value": []}]):
            for wanted in {"npcs", "characters" if make not in (troll, porter) else "npcs"}:
                try:
                    read_some += Plan(gm, read(as_file(actor), wanted)).found.count
                except Refusal as refusal:
                    assert refusal.message.startswith("There are no")
        node[key] = was
    assert read_some > 100
