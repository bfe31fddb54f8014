"""Free dice, formulas and random tables read dice in the same way."""

import pytest

from rules.engine import dice, formula
from rules.engine.gm.generators import draw
from rules.packs.schema.prep import Table
from tests.support.playtest import Loaded, Party


class Facts:
    def __init__(self, faces=()):
        self.rng = Loaded(faces)

    def number(self, name):
        return {"wis": 2, "level": 5}[name]

    def look_up(self, function, name):
        return name == "grit"

    def throw(self, count, sides):
        return sum(self.rng.randint(1, sides) for _ in range(count))


@pytest.mark.parametrize(
    ("written", "faces", "total"),
    [
        ("1D6", [4], 4),
        ("D6", [4], 4),
        ("2 d6 – 1", [4, 5], 8),
        ("2d6\u00a0+\u00a01", [4, 5], 10),
        ("10-d6", [4], 6),
        ("-d4+7", [4], 3),
        ("d%", [73], 73),
        ("d00", [100], 100),
        ("1d66", [9], 9),
    ],
)
def test_free_dice_and_formulas_agree(written, faces, total):
    assert dice.throw(written, Loaded(faces)).total == total
    assert formula.evaluate(written, Facts(faces)) == total


def test_a_free_d66_is_tens_and_units_and_a_formulas_is_one_die():
    thrown = dice.throw("D66 + 1", Loaded([2, 5]))
    assert ([(die.sides, die.face) for die in thrown.dice], thrown.total) == ([(6, 2), (6, 5)], 26)
    assert formula.evaluate("d66", Facts([9])) == 9


@pytest.mark.parametrize(
    ("written", "total"),
    [("1d6 + WIS", 5), ("+Wis", 2), ("Half(Level) × 2", 6), ("4 IF held(‘grit’) ELSE 1", 4), ("True", 1)],
)
def test_a_formula_takes_capitals_and_a_phones_punctuation(written, total):
    assert formula.evaluate(written, Facts()) == total


def test_quoted_words_are_left_as_they_are():
    assert list(formula.mentions("toggled('Adds 2d6 – if WIS')")) == [("toggled", "Adds 2d6 – if WIS")]


@pytest.mark.parametrize(
    ("written", "says"),
    [("1d6 + Wisdom", "Did you mean wis"), ("levl", "Did you mean level"), ("level / 2", "half"), ("b[2d8]", "max")],
)
def test_a_formula_that_cannot_be_read_says_what_to_write(written, says):
    with pytest.raises(ValueError, match=says):
        formula.parse(written)


def test_a_formula_reads_a_kult_sheet():
    agent = Party("kult").make(archetype="agent", attributes={"violence": 3})
    agent.act("stability", amount=-3)
    agent.act("wound", severity="serious")
    values = [agent.sheet.value(name, None) for name in ("Violence", "stability", "serious_wounds", "critical_wounds")]
    assert values == [3, 7, 1, 0]


def table(die, *rows):
    return Table(id="t", name="T", die=die, rows=[{"text": str(roll), "roll": roll} for roll in rows])


@pytest.mark.parametrize("die", ["d6", "D6", "6", 6, " 1d6"])
def test_a_tables_die(die):
    assert table(die, "1-6").dice == (1, 6)


@pytest.mark.parametrize("die", ["d66", None])
def test_a_d66_table_runs_from_11_to_66(die):
    omens = table(die, "11-36", "41-66")
    assert [(one.total, one.row) for one in (draw(omens, Loaded(faces)) for faces in ([3, 6], [4, 1]))] == [
        (36, 0),
        (41, 1),
    ]


def test_36_bare_rows_fill_a_d66_and_66_fill_one_die_of_66_sides():
    pairs, flat = (Table(id="t", name="T", die="d66", rows=["row"] * count) for count in (36, 66))
    assert [span.start for span in pairs.spans[5:8]] == [16, 21, 22]
    assert draw(flat, Loaded([7])).row == 6


def test_00_is_100():
    assert draw(table("d%", "01–98", "99–00"), Loaded([100])).row == 1
