import pytest

from rules import library
from rules.common.matching import Matcher
from rules.packs import loading
from rules.packs.catalogue import Catalogue
from rules.reference.search import find

PAIRS = [
    ("The Docks", "Zoë was last seen here"),
    ("Zoë Østergård", "Owes a favor"),
    ("Smokin' Hot", ""),
    ("東京の夜", ""),
    ("Favors", "Who owes what"),
]


@pytest.mark.parametrize(
    ("query", "places"),
    [
        ("zoe", [1, 0]),
        ("ZOË ostergard", [1]),
        ("ostregard", [1]),
        ("ostreg", [1]),
        ("smokin’ h", [2]),
        ("東京", [3]),
        ("favor", [4, 1]),
        ("zoe docks", [0]),
        ("zoe submarine", []),
        ("", []),
        ("\x00 %*(", []),
        ("x" * 100_000, []),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_matching_any_pairs(query, places):
    assert Matcher(PAIRS).best(query) == places


def test_matching_nothing():
    assert Matcher([]).best("anything") == []


@pytest.mark.parametrize(
    ("game", "query", "first"),
    [
        ("umf", "hak and slahs", "umf/basic/hack-and-slash"),
        ("umf", "poltregeist", "umf/ghost/poltergeist"),
        ("umf", "défy dan", "umf/basic/defy-danger"),
        ("umf", "defy anger", "umf/basic/defy-danger"),
        ("kult", "stabilty", "kult/stability"),
        ("kult", "keep it", "kult/player/keep-it-together"),
        ("kult", "purgatory", "kult/magic/purgatory"),
    ],
)
def test_the_rule_meant_comes_first(db, game, query, first):
    assert find(library.catalogue(game), query)[0].id == first


def test_every_move_is_found_by_its_name(db):
    rules = library.catalogue("umf")
    assert len(rules.moves) > 200
    for move in rules.moves.values():
        assert find(rules, move.name, kinds=["move"])[0].title == move.name


def test_homebrew_is_found_but_has_no_public_page(db):
    official = library.catalogue("umf")
    homebrew = loading.validate({"game": "umf", "moves": [{"id": "homebrew/mine/zugzwang", "name": "Zugzwang"}]})
    (hit,) = find(Catalogue(*official.packs, homebrew), "zugzwang")
    assert (hit.kind, hit.url) == ("move", "")
    assert find(official, "zugzwang") == []
