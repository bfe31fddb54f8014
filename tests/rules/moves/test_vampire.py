"""The Vampire's path. A vampire starts with 3 Blood."""

from functools import partial

import pytest

from tests.rules.book.verbs import MISS, STRONG, WEAK, modifier, roll, toggles
from tests.rules.moves.verbs import DEFY, HACK, after, ally_of, band, each_result, player, rolled, row, struck, used

VAMPIRE = "Vampiric Advantages"

test_each_result = each_result(
    row(VAMPIRE, "", "torpor+1"),
    row("Vampiric Weaknesses", "con", "sun+6 hp-6", "sun+12 hp-12"),
    row("Vampiric Thirst", "", "blood+5", "blood+3"),
    row("Vamp Out", "con", "vamped-out+1", "vamped-out+1"),
    row("Bloodbond", "wis", "bloodbonds+1", "bloodbonds+1"),
    row("Turn Mortal", "wis", "progeny+1", "progeny+1"),
    row("Coterie", ""),
    row("Relic", ""),
)


def vampire(*moves, blood=3, **build):
    return player(VAMPIRE, *moves, hold={"blood": blood}, **build)


def test_vampiric_advantages_rises_with_1_blood_from_none():
    hero = vampire(blood=0)
    hero.hit(17)
    assert (modifier(hero, VAMPIRE), rolled(hero, VAMPIRE, STRONG)) == (0, "torpor+1")
    assert (after(hero, "sunset"), used(hero, "Rise with")) == ("", "torpor-1 blood+1 hp+1")


def test_vampiric_advantages_leaves_last_breath_for_a_broken_heart_or_spine():
    assert vampire(hurt=17).use("heart or spine").opens == "umf/special/last-breath"


def test_vampiric_weaknesses_burns_no_deeper_than_0_hp():
    hero = vampire()
    assert rolled(hero, "Vampiric Weaknesses", MISS, "Take the burns", number=9) == "sun+9 hp-9 xp+1"
    assert rolled(hero, "Vampiric Weaknesses", WEAK) == "sun+8 hp-8"


def test_vampiric_thirst_buys_one_thing_for_each_blood():
    hero = vampire(blood=4, hurt=5, marked=["dazed", "weakened"])
    assert used(hero, "Shed a debility") == "blood-1 dazed-1"
    assert used(hero, "Heal all damage but") == "blood-1 hp+5"
    assert used(hero, "next Manifest Power") == "blood-1 forward+1"
    assert [after(hero, "sunset") for _ in range(2)] == ["blood-1 todo+1", ""]


def test_bloodbond_heals_the_bondmate_alone():
    hero = vampire("Bloodbond", blood=4, hurt=14, marked=["dazed"])
    assert used(hero, "bondmate's wounds") == "blood-1 ally:hp+12"
    assert used(hero, "bondmate's debility") == "blood-1 ally:dazed-1"
    assert used(hero, "Lend a bondmate") == "blood-1 ally:bloodline-gift+1"
    assert used(ally_of(hero), "Bloodline move once") == "bloodline-gift-1"


@pytest.mark.parametrize("die", ["Strong", "Fast", "Tough", "Hot"])
def test_blood_fuel_gives_a_bondmate_a_die_for_one_roll(die):
    hero, pool = vampire("Blood Fuel"), f"blood-{die.lower()}"
    assert used(hero, f"A {die} die") == f"blood-1 ally:{pool}+1"
    tray = (ally := ally_of(hero)).roll("Volley", 1, 3, 5, on=["Blood bought"])
    assert (tray.total, len(tray.fallout), ally.sheet.counter(pool).value) == (8, 1, 0)


def test_coterie_costs_nothing_for_a_complication_that_stands():
    assert rolled(vampire("Coterie"), "Coterie", WEAK, "twist") == ""


def test_calculating_needs_blood():
    hero = vampire("Calculating", blood=1)
    assert rolled(hero, HACK, STRONG, on=["Take something"]) == "blood-1 todo+1"
    assert "Take something" not in toggles(roll(hero, HACK, STRONG))


def test_plaything_needs_blood_and_a_miss():
    hero = vampire("Plaything", blood=1)
    assert "on a mind" not in toggles(roll(hero, DEFY, WEAK))
    assert (rolled(hero, DEFY, MISS, on=["on a mind"]), band(hero)) == ("blood-1 todo+1", "weak")
    assert "on a mind" not in toggles(roll(hero, DEFY, MISS))


def test_already_dead_is_free_at_5_blood_for_the_terrifying():
    hero = vampire("Already Dead", "Terrifying", blood=5)
    assert [struck(hero, 30, "Already Dead") for _ in range(2)] == ["", ""]
    assert (used(hero, "Shed a debility"), struck(hero, 30, "Already Dead")) == ("blood-1", "blood-1")


@pytest.mark.parametrize(("move", "cost"), [("Human Servant", "hp-2"), ("Inhuman Servant", "poltergeist-1")])
def test_a_servant_pays_for_each_use_of_the_bond(move, cost):
    hero = player(move, "Poltergeist", hurt=2, marked=["dazed"], hold={"poltergeist": 6})
    ally_of(hero).hit(12)
    draw = partial(used, hero, "Draw on the bond", pool="poltergeist")
    assert [draw(pick) for pick in ("mind to mind", "strong feeling", "loss of control")] == [cost] * 3
    assert draw("Bloodline move") == f"{cost} ally:bloodline-gift+1"
    assert draw("Heal your wounds") == f"{cost} ally:hp+12"
    assert draw("Heal a debility", who=hero.id) == f"{cost} dazed-1"


def test_inhuman_servant_can_extend_the_bond_where_a_mortal_cannot():
    hero = player("Inhuman Servant", "Poltergeist", hold={"poltergeist": 1})
    assert used(hero, "Draw on the bond", "one more day", pool="poltergeist") == "poltergeist-1"
    with pytest.raises(AssertionError, match="not offered"):
        used(player("Human Servant"), "Draw on the bond", "one more day")
