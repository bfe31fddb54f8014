from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.common.refusal import Refusal
from rules.engine import dice
from tests.support.playtest import Loaded, Party

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
face = st.integers(1, 6)


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("2d6+1", [4, 5], 10),
        ("b[2d8]", [3, 7], 7),
        ("w[2d6] − 1", [3, 5], 2),
        ("D8 + 1d4 + 2", [8, 1], 11),
        ("10-d6", [4], 6),
        ("d%", [73], 73),
    ],
)
def test_free_dice(notation, faces, total):
    assert dice.throw(notation, Loaded(faces)).total == total


@pytest.mark.parametrize(
    "notation", ["", "7", "2d", "2d6+", "2d6 1", "0d6", "1d1", "101d6", "60d6+60d6", "b[3]", "٢d٦"]
)
def test_bad_dice_are_refused(notation):
    with pytest.raises(Refusal) as refused:
        dice.throw(notation, Random(1))
    assert refused.value.status == 422


@seeded
@given(st.integers(1, 20), st.integers(2, 100), st.integers(-99, 99), st.integers())
def test_a_throw_is_the_sum_of_its_faces(count, sides, plus, seed):
    thrown = dice.throw(f"{count}d{sides}{plus:+}", Random(seed))
    assert [1 <= die.face <= sides for die in thrown.dice] == [True] * count
    assert thrown.total == sum(die.face for die in thrown.dice) + plus


@seeded
@given(st.text("0123456789dbw[]+-% ", max_size=12))
def test_any_text_is_thrown_or_refused(text):
    try:
        assert dice.throw(text, Random(1)).dice
    except Refusal as refusal:
        assert refusal.status == 422


@seeded
@given(face, face, face, st.integers(-3, 3))
def test_a_signature_roll_keeps_the_best_two(first, second, wise, bonus):
    tray = Party().make().roll("Spout Lore", first, second, wise, signature=True, bonus=bonus)
    total = first + second + wise - min(first, second, wise) + 1 + bonus  # Intelligence 13 is +1
    assert (tray.total, tray.band) == (total, "miss" if total <= 6 else "weak" if total <= 9 else "strong")
    assert tray.dice[2].kept == (wise > min(first, second))


@seeded
@given(face, face, face)
def test_disadvantage_keeps_the_worst_two(first, second, third):
    tray = Party().make().roll("Volley", first, second, third, advantage=-1)
    assert tray.total == first + second + third - max(first, second, third)


def test_a_signature_die_cancels_a_disadvantage():
    hero = Party().make()
    assert hero.roll("Volley", 2, 3, advantage=-1, signature=True).total == 5
    assert hero.roll("Volley", 2, 3, 1, 6, advantage=-1, signature=True).total == 5


@pytest.mark.parametrize(
    ("options", "count", "keep"), [({}, 2, max), ({"signature": True}, 3, max), ({"advantage": -1}, 3, min)]
)
def test_the_odds_are_exact(options, count, keep):
    totals = [sum(sorted(faces, reverse=keep is max)[:2]) + 2 for faces in product(range(1, 7), repeat=count)]
    bands = {"miss": range(7), "weak": range(7, 10), "strong": range(10, 15)}
    expected = {band: float(Fraction(sum(t in span for t in totals), len(totals))) for band, span in bands.items()}
    assert Party().make().preview("Discern Realities", **options).odds == pytest.approx(expected)


def test_forward_is_spent_only_when_switched_on():
    hero = Party().make()
    hero.act("forward", amount=1)
    hero.act("ongoing", amount=-1)
    assert (hero.roll("Spout Lore", 3, 4).total, hero.sheet.forward) == (7, 1)
    assert [hero.roll("Spout Lore", 3, 4, use_forward=True).total for _ in range(2)] == [8, 7]


def test_free_dice_mark_no_xp():
    hero = Party().make()
    hero.run(lambda play: hero.game.actions["dice"](dice="1d6").apply(play))
    assert (hero.report.text, hero.sheet.state.xp) == ("rolled 1d6: 3", 0)
