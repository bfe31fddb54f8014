"""From plain words to a move. Which move does what is the books' say."""

import pytest

from rules.games import GAMES
from rules.packs import checks, loading
from rules.packs.catalogue import Catalogue
from rules.reference.search import find
from tests.support.playtest import book


@pytest.mark.parametrize(
    ("game", "typed", "move"),
    [
        ("umf", "sneak", "Defy Danger"),
        ("umf", "I'm hiding behind the bar", "Defy Danger"),
        ("umf", "persua", "Defy Danger"),
        ("umf", "pursuade", "Defy Danger"),
        ("umf", "punch him", "Hack and Slash"),
        ("umf", "kick the door in", "Defy Danger"),
        ("umf", "take cover", "Defy Danger"),
        ("umf", "shoot", "Volley"),
        ("umf", "stabbed", "Hack and Slash"),
        ("dw", "persuade", "Parley"),
        ("dw", "lie", "Defy Danger"),
        ("kult", "sneak", "Act Under Pressure"),
        ("kult", "shoot", "Engage in Combat"),
        ("kult", "he is lying", "Read a Person"),
    ],
)
def test_search_knows_what_a_player_is_trying_to_do(game, typed, move):
    hits = find(book(game), typed, kinds=["move"])
    assert hits[0].title == move and hits[0].intended
    assert len({hit.id for hit in hits}) == len(hits)


def test_a_rule_that_is_named_comes_before_one_that_is_meant():
    for typed, first, second in (("investigate", "Investigate", "Discern Realities"), ("hack", "Hack and", "Use Tech")):
        hits = find(book(), typed, kinds=["move"])
        assert hits[0].title.startswith(first) and hits[1].title.startswith(second)
    assert not any(hit.intended for typed in ("Anna", "s", "") for hit in find(book(), typed))


def test_search_gives_a_terms_sentence():
    (hit,) = find(book(), "piercing", kinds=["term"])
    assert "less armor" in hit.note and hit.url == "/rules/umf/terms/#piercing"


@pytest.mark.parametrize(("game", "path"), [("umf", "umf/basic"), ("dw", "dw/basic"), ("kult", "kult/player")])
def test_every_basic_roll_has_an_intent_and_every_intent_is_sound(game, path):
    rules = book(game)
    listed = {intent.move for intent in rules.intents.values() if not intent.rare}
    assert listed == {move.id for move in rules.by_path[path] if move.roll}
    assert all(key in rules.moves for intent in rules.intents.values() for key in intent.own)


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"move": "umf/basic/fly"}, "there is no move “umf/basic/fly”"),
        ({"stat": "wis"}, "Volley doesn't roll “wis”"),
        ({"own": ["umf/basic/fly"]}, "there is no move “umf/basic/fly”"),
    ],
)
def test_a_faulty_intent_is_named(fields, fault):
    intent = {"id": "homebrew/one", "name": "One", "move": "umf/basic/volley", **fields}
    pack = loading.validate({"game": "umf", "intents": [intent]})
    (found,) = checks.faults(pack, Catalogue(*book().packs, pack), GAMES["umf"].stats)
    assert found.startswith("homebrew/one") and fault in found
