"""Monsters and their attacks. Every expected number is from Dungeon World's chapters on damage and on monsters."""

import pytest

from rules.common.refusal import Refusal
from rules.engine.gm.attacks import Attacker, strike
from rules.engine.gm.threats import build
from rules.games import GAMES
from tests.support.playtest import Loaded, book

BUILDER = GAMES["umf"].manifest.threat_builder


def test_the_orkaster_and_three_goblins():
    goblins, orkaster = Attacker("d6", count=3), Attacker("d10+1", ignores_armor=True)
    blow = strike([goblins, orkaster], GAMES["umf"].manifest.fights.extra_attacker, Loaded([5]))
    assert (blow.amount, blow.bonus, blow.leader.ignores_armor) == (9, 3, True)


@pytest.mark.parametrize(
    ("damage", "keep", "faces", "amount"),
    [
        ("b[2d6]", "one", [2, 5], 5),
        ("w[3d10]", "one", [9, 3, 7], 3),
        ("d8+1", "best", [2, 7], 8),
        ("d8+1", "worst", [2, 7], 3),
        ("d4-2", "one", [1], 0),
    ],
)
def test_best_and_worst_and_never_below_nothing(damage, keep, faces, amount):
    assert strike([Attacker(damage)], 1, Loaded(faces), keep).amount == amount


@pytest.mark.parametrize(
    ("lower", "higher"),
    [("d6", "d8"), ("d10", "d8+2"), ("b[2d8]", "d10"), ("d8", "b[2d8]"), ("w[2d8]", "d8"), ("", "1"), ("3", "d4")],
)
def test_the_highest_damage_leads_in_either_order(lower, higher):
    for order in ((lower, higher), (higher, lower)):
        assert strike([Attacker(one) for one in order], 1, Loaded([]), rolled=1).leader.damage == higher


# Each answer is added to "group", which is d8 and 6 HP.
@pytest.mark.parametrize(
    ("answer", "hp", "armor", "damage", "piercing", "tags"),
    [
        ("tiny", 6, 0, "d8-2", 0, "tiny hand"),
        ("small", 6, 0, "d8", 0, "small close"),
        ("human", 6, 0, "d8", 0, "close"),
        ("large", 10, 0, "d8+1", 0, "large close reach"),
        ("huge", 14, 0, "d8+3", 0, "huge reach"),
        ("skin", 6, 0, "d8", 0, ""),
        ("hide", 6, 1, "d8", 0, ""),
        ("scales", 6, 2, "d8", 0, ""),
        ("plate", 6, 3, "d8", 0, ""),
        ("warded", 6, 4, "d8", 0, "magical"),
        ("strong", 6, 0, "d8+2", 0, "forceful"),
        ("skilled", 6, 0, "b[2d8]", 0, ""),
        ("defensive", 6, 1, "d8", 0, ""),
        ("deft", 6, 0, "d8", 1, ""),
        ("enduring", 10, 0, "d8", 0, ""),
        ("tricky", 6, 0, "d8", 0, "stealthy"),
        ("adapted", 6, 0, "d8", 0, ""),
        ("smiting blessed", 8, 0, "d8+2", 0, "divine"),
        ("caster", 6, 0, "d8", 0, "magical"),
        ("vicious", 6, 0, "d8+2", 0, ""),
        ("long", 6, 0, "d8", 0, "reach"),
        ("feeble", 6, 0, "d6", 0, ""),
        ("cutting", 6, 0, "d8", 1, "messy"),
        ("rending", 6, 0, "d8", 3, "messy"),
        ("unstoppable", 6, 0, "d8", 0, "ignores armor"),
        ("near far", 6, 0, "d8", 0, "near far"),
        ("devious", 6, 0, "d6", 0, "devious"),
        ("organized intelligent hoarder planar", 6, 0, "d8", 0, "organized intelligent hoarder planar"),
        ("cautious", 6, 1, "d8", 0, "cautious"),
        ("undying", 10, 0, "d8", 0, ""),
        ("construct terrifying", 6, 0, "d8", 0, "construct terrifying"),
        ("amorphous", 9, 1, "d8", 0, "amorphous"),
        ("ancient", 6, 0, "d10", 0, ""),
        ("gentle", 6, 0, "w[2d8]", 0, ""),
    ],
)
def test_each_answer_does_what_the_book_says(answer, hp, armor, damage, piercing, tags):
    built = build(BUILDER, ["group", *answer.split()])
    assert (built.hp, built.armor, built.damage, built.piercing) == (hp, armor, damage, piercing)
    assert " ".join(built.tags) == f"group {tags}".strip()


@pytest.mark.parametrize(
    ("answers", "hp", "damage"),
    [
        ("horde", 3, "d6"),
        ("solitary", 12, "d10"),
        ("solitary ancient", 12, "d12"),
        ("horde feeble devious", 3, "d4"),
        ("solitary skilled gentle", 12, "d10"),
        ("solitary huge strong skilled", 20, "b[2d10]+5"),
    ],
)
def test_answers_add_up(answers, hp, damage):
    built = build(BUILDER, answers.split())
    assert (built.hp, built.damage) == (hp, damage)


@pytest.mark.parametrize("answers", [["horde", "solitary"], ["cutting", "rending"], ["horde", "winged"]])
def test_answers_that_cannot_stand_are_refused(answers):
    with pytest.raises(Refusal, match="answer"):
        build(BUILDER, answers)


@pytest.mark.parametrize(("game", "count"), [("umf", 40), ("kult", 12)])
def test_every_stock_threat_has_the_numbers_of_its_answers(game, count):
    threats, builder = book(game).threats.values(), GAMES[game].manifest.threat_builder
    assert len({threat.name for threat in threats}) == count
    for threat in threats:
        built, names = build(builder, threat.answers), ("hp", "armor", "damage", "piercing", "tags", "ratings")
        assert [getattr(threat, name) for name in names] == [getattr(built, name) for name in names], threat.id
        assert all((threat.plural, threat.look, threat.impulse, threat.attack)), threat.id
        assert len(threat.moves) + len(threat.tier_moves) >= 3, threat.id


def test_a_kult_threat_has_as_many_moves_as_its_rating_and_none_above_it():
    tiers = {move.id: tier for tier in book("kult").sections["foe_tiers"].values() for move in tier.moves}
    for threat in book("kult").threats.values():
        taken = [tiers[move] for move in threat.tier_moves]
        assert {area: sum(tier.area == area for tier in taken) for area in threat.ratings} == threat.ratings, threat.id
        assert all(tier.rating <= threat.ratings[tier.area] for tier in taken), threat.id
        assert len(threat.harm_moves) >= 2, threat.id
