"""Stored choices, moves that amend others, lists and spells."""

from collections import Counter

import pytest

from rules.common.refusal import Refusal
from rules.engine.building.move_choices import questions
from tests.rules.book.verbs import (
    MISS,
    STRONG,
    WEAK,
    comes,
    lines,
    modifier,
    pc,
    roll,
    vampire,
    warnings,
)
from tests.support.playtest import book, move_id

CHANNEL = "Channel Divinity"


def notes(hero, move):
    return hero.sheet.notes(book().move(move_id(move)))


def asked(hero, move, choice):
    return next(one for one in questions(hero.sheet, book().move(move_id(move))) if one.choice.id == choice)


@pytest.mark.parametrize(
    ("moves", "move", "choice", "count", "of"),
    [
        ([], "Deep Wisdom", "wisdom", 1, 3),
        (["Tricked Out Lab"], "Tricked Out Lab", "features", 2, 3),
        (["Community Icon"], "Community Icon", "benefits", 2, 3),
        (["Temporary Polymath"], "Temporary Polymath", "topics", 3, 0),
        (["Sport"], "Sport", "sports", 2, 4),
        (["Bound Weapon"], "Bound Weapon", "enhancements", 2, 8),
        (["Degree", "Ivory Tower", "Specialized"], "Specialized", "sub-field", 2, 0),
        (["School of Hard Knocks", "Voice of Experience"], "School of Hard Knocks", "source", 2, 5),
        (["Nomen"], "Nomen", "gift", 1, 3),
        (["Light Court"], "Light Court", "nature", 1, 3),
        (["Dark Court"], "Dark Court", "monstrous", 2, 0),
        (["Faerie Magic"], "Faerie Magic", "spells", 2, 6),
        (["Made"], "Made", "mortal-form", 1, 4),
        (["Made"], "Made", "true-form", 2, 4),
        (["Made"], "Made", "drawback", 1, 3),
        (["Magical Focus"], "Magical Focus", "benefits", 2, 3),
        (["Shapeshift"], "Shapeshift", "weapon", 1, 4),
        (["Shapeshift"], "Shapeshift", "shift", 1, 2),
        (["Hybrid Form"], "Hybrid Form", "traits", 2, 3),
        (["Vampiric Advantages"], "Vampiric Advantages", "bloodline", 1, 6),
        (["Weird Blood"], "Weird Blood", "quirk", 1, 3),
    ],
)
def test_a_move_asks_its_choices(moves, move, choice, count, of):
    question = asked(pc(*moves), move, choice)
    assert (question.count, len(question.options), question.is_open) == (count, of, True)


@pytest.mark.parametrize(
    ("move", "choice", "any_move"),
    [
        ("Team Player", "team-moves", True),
        ("The Best at What I Do", "best", True),
        ("Flex", "flexed", False),
        ("Electric Sheep", "helps", False),
    ],
)
def test_a_move_that_names_another_needs_one_that_rolls_only_to_change_its_roll(move, choice, any_move):
    names = asked(pc(move, "Unbreakable"), move, choice).options.values()
    assert ("Volley" in names, "Unbreakable" in names, move in names) == (True, any_move, False)


def test_one_move_widens_anothers_choice():
    picks = {name: {"form": "true-form"} for name in ("Basic Self-Improvement", "Improved Self-Improvement")}
    picks["Scent of Fear"] = {"growth": "trait"}
    hero = pc("Made", "Hybrid Form", *picks, choices=picks)
    assert [asked(hero, "Made", form).count for form in ("mortal-form", "true-form")] == [1, 4]
    assert asked(hero, "Hybrid Form", "traits").count == 3


@pytest.mark.parametrize(
    ("move", "choices", "amended", "words"),
    [
        ("People Person", {}, "Smokin' Hot", "when you talk"),
        ("Practiced Performer", {}, "Smokin' Hot", "perform"),
        ("Fortune Cookie", {"trigger": "savvy"}, "Deep Wisdom", "savvy"),
        ("Crusader", {"trigger": "defend"}, "Deep Wisdom", "protect"),
        ("Tough-Minded", {}, "Stoic", "Tough-Minded"),
        ("From the Hip", {}, "Wings Off a Fly", "no time"),
        ("Map of Pain", {}, "Deep Wisdom", "scar"),
        ("Trickster", {}, "Seeming", "anything"),
        ("Monstrous Control", {}, "Dark Court", "fails"),
        ("Team Player", {"team-moves": "umf/basic/volley"}, "Volley", "Team Leader"),
    ],
)
def test_a_move_that_amends_another_says_so_on_it(move, choices, amended, words):
    assert notes(pc(), amended) == []
    assert words in notes(pc(move, choices={move: choices}), amended)[0][0]


def test_a_move_without_the_one_it_amends_is_a_warning_and_not_pending():
    hero = pc("Magnificent Orator")
    assert (warnings(hero), hero.pending) == (["builds_on"], [])


@pytest.mark.parametrize(
    ("move", "total", "roster"),
    [
        ("Binding Bargain", STRONG, "bargains"),
        ("Faerie Magic", STRONG, "enchantments"),
        ("Faerie Magic", WEAK, "flawed-enchantments"),
        ("Scar Collector", STRONG, "minor-scars"),
        ("Major Scarring", STRONG, "major-scars"),
        ("Bloodbond", STRONG, "bloodbonds"),
        ("Turn Mortal", WEAK, "progeny"),
    ],
)
def test_a_hit_adds_to_a_list(move, total, roster):
    hero = vampire(move)
    roll(hero, move, MISS, answer={"record": "Never"})
    roll(hero, move, total, answer={"record": "Mara"})
    assert lines(hero, roster) == ["Mara"]


@pytest.mark.parametrize(
    ("move", "button", "level", "size"),
    [("Protean", "Add a form", 1, 1), ("Protean", "Add a form", 3, 3), ("Packmate", "Take in", 1, 4)],
)
def test_a_list_past_its_size_is_a_warning(move, button, level, size):
    hero = pc(move, level=level)
    for number in range(size + 1):
        assert "list_too_long" not in warnings(hero)
        hero.use(button, answer={"record": f"Number {number}"})
    assert "list_too_long" in warnings(hero)


def test_a_ghost_names_anchors():
    hero = pc("Ghost")
    hero.use("Name an anchor", answer={"record": "June"})
    assert lines(hero, "anchors") == ["June"]


def test_the_63_spells_by_list_and_level():
    spells = book().spells.values()
    for name, by_level, penalties in (("cleric", [3, 7, 5, 7, 6, 5], 10), ("wizard", [3, 7, 6, 4, 5, 5], 3)):
        levels = Counter(spell.level for spell in spells if spell.list == name)
        assert [levels[level] for level in (0, 1, 3, 5, 7, 9)] == by_level
        assert sum(spell.penalty for spell in spells if spell.list == name) == penalties


@pytest.mark.parametrize(
    ("spell", "total", "pick", "cost"),
    [
        ("light", STRONG, [], 0),
        ("bless", STRONG, [], 3),
        ("darkness", MISS, [], 9),
        ("darkness", WEAK, ["more HP"], 12),
        ("divination", STRONG, [], 15),
    ],
)
def test_channeling_costs_three_times_the_spells_level_hit_or_miss(spell, total, pick, cost):
    hero = pc("Nomen")
    roll(hero, CHANNEL, total, pick=pick, answer={"cast": f"umf/cleric/{spell}"})
    assert hero.sheet.hp == 17 - cost


def test_each_ongoing_spell_that_took_effect_is_minus_1_to_channel():
    hero = pc("Nomen")
    for spell, total, after in (("bless", MISS, 2), ("bless", STRONG, 1), ("magic-weapon", WEAK, 0)):
        roll(hero, CHANNEL, total, answer={"cast": f"umf/cleric/{spell}"})
        assert modifier(hero, CHANNEL) == after
    assert modifier(hero, "Discern Realities") == 2


def test_an_angel_has_every_cleric_spell_but_animate_dead():
    hero = pc("Nomen")
    assert len(hero.preview(CHANNEL).asks[0].options) == 32
    with pytest.raises(Refusal, match="Which spell"):
        roll(hero, CHANNEL, STRONG, answer={"cast": "umf/cleric/animate-dead"})


@pytest.mark.parametrize(("level", "count", "of"), [(1, 1, 20), (2, 1, 20), (3, 2, 30), (10, 5, 62)])
def test_a_dragon_knows_a_spell_for_each_odd_level(level, count, of):
    question = asked(pc("Fire-Breathing Lizard", "Always a Price", level=level), "Always a Price", "spells")
    assert (question.count, len(question.options)) == (count, of)


@pytest.mark.parametrize(("spell", "most"), [("umf/cleric/bless", 2), ("umf/wizard/charm-person", 3)])
def test_a_dragons_spell_costs_1_hold_and_a_minus_1_lowers_the_maximum(spell, most):
    hero = pc("Fire-Breathing Lizard", "Always a Price", choices={"Always a Price": {"spells": spell}})
    hero.use("Pay the price and cast")
    assert (hero.held("Dragon hold"), hero.sheet.hp) == (2, 17)
    comes(hero, "waking")
    assert hero.held("Dragon hold") == most


@pytest.mark.parametrize(
    ("move", "choices", "pool"),
    [
        ("Faerie Magic", {"spells": "umf/wizard/light"}, "elan"),
        ("Made", {"mortal-form": "spell", "mortal-spells": "umf/wizard/light"}, "essence"),
        ("Scar Collector", {"power": "spell", "spell": "umf/wizard/light"}, "first-scar"),
    ],
)
def test_other_spells_cost_1_of_their_own_hold(move, choices, pool):
    hero = pc(move, choices={move: choices}, hold={pool: 2})
    assert "Cast Light." in hero.use(f"{move}: Cast").said
    assert hero.sheet.counter(pool).value == 1
