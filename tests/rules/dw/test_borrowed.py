"""Dungeon World's class moves on an Urban/Modern/Fantasy sheet, with Hero North's numbers."""

import pytest

from rules.engine.building import move_shelves
from rules.packs import checks, loading, official
from rules.packs.catalogue import Catalogue
from tests.rules.book.verbs import WEAK, pc
from tests.rules.moves.verbs import player, rolled, struck
from tests.support.playtest import Party, book

MERCILESS = "dw/fighter/merciless"


def test_every_class_move_is_offered_under_its_own_heading():
    paths = [path for path in move_shelves.open_paths(pc().sheet) if path.group == "Dungeon World"]
    assert sum(len(book().by_path[path.id]) for path in paths) == 192


def test_one_costs_a_pick_and_waits_for_the_gm():
    hero = pc(level=2)
    hero.act("take_move", move=MERCILESS)
    assert (hero.pending, hero.sheet.moves[MERCILESS].paid) == (["Merciless"], True)
    hero.act("approve_move", move=MERCILESS, as_gm=True)
    assert hero.pending == []


def test_multiclassing_is_no_way_round_the_gm():
    hero = pc(level=3)
    for move in ("dw/fighter/multiclass-dabbler", "dw/thief/underdog"):
        hero.act("take_move", move=move)
    assert (hero.pending, hero.sheet.moves["dw/thief/underdog"].paid) == (["Multiclass Dabbler", "Underdog"], False)


@pytest.mark.parametrize("settings", [{"closed_borrowed": True}, {"closed_paths": ["dw/fighter"]}])
def test_a_campaign_closes_them(settings):
    hero = pc(MERCILESS, party=Party(**settings))
    assert "dw/fighter" not in [path.id for path in move_shelves.open_paths(hero.sheet)]
    assert hero.sheet.moves[MERCILESS].problem.startswith("The GM has closed the Fighter path")


def test_they_use_this_games_damage_and_debilities():
    # The lower die is 3, and DEX adds nothing.
    assert rolled(player(MERCILESS), "umf/basic/volley", WEAK) == "deals+7"
    assert rolled(player("dw/thief/backstab"), "dw/thief/backstab", WEAK, "strike deep") == "deals+9"
    assert struck(player("dw/paladin/bloody-aegis"), 9, "debility instead") == "dazed+1"
    assert rolled(player("dw/paladin/staunch-defender"), "umf/basic/defend", WEAK) == "defend+2"


def test_parley_becomes_defy_danger_only_when_the_player_says_so():
    hero = player("dw/bard/bamboozle")
    assert rolled(hero, "umf/basic/defy-danger", WEAK) == ""
    assert rolled(hero, "umf/basic/defy-danger", WEAK, on=["talking someone round"]) == "forward+1"


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("dw/bard/bamboozle", "use Defy Danger"),
        ("dw/bard/a-little-help-from-my-friends", "For Aid or Interfere, use Assist."),
        ("dw/fighter/seeing-red", "Use this game's Discern Realities."),
        ("dw/druid/red-of-tooth-and-claw", "no damage die"),
    ],
)
def test_a_card_says_what_is_used(move, words):
    assert words in book().moves[move].summary and words not in book("dw").moves[move].summary


def test_the_spells_are_written_once_and_keep_their_ids_here():
    assert not [pack for pack in loading.read_files(official.FOLDER / "umf").values() if pack.spells]
    lent = (spell for spell in book("dw").spells.values() if spell.list in ("cleric", "wizard"))
    theirs = {spell.id.replace("dw/", "umf/", 1): spell.text for spell in lent}
    assert {key: spell.text for key, spell in book().spells.items()} == theirs and len(theirs) == 63


def test_a_borrowed_clerics_spells_are_this_games():
    hero = player("dw/cleric/first-aid", "dw/cleric/commune", hurt=10)
    answer = {"cast": "umf/cleric/cure-light-wounds", "target": "ally"}
    hero.roll("dw/cleric/cast-a-spell", 6, 6, dice=[8], answer=answer)
    assert hero.party.members[1].sheet.hp == 15 - 10 + 8


def test_nothing_borrowed_points_at_nothing():
    assert list(loading.faults_in(book().packs[0], book())) == []


def test_homebrew_keeps_a_name_that_a_borrowed_move_has_too():
    move = {
        "id": "homebrew/mine",
        "in_path": "umf/psychic",
        "name": "Mine",
        "pools": [{"id": "dw-shape", "name": "Form"}],
    }
    pack = loading.validate({"game": "umf", "moves": [move]})
    assert list(checks.faults(pack, Catalogue(*book().packs, pack), ["str"])) == []
