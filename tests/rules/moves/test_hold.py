"""What hold buys, line by line. The book's price is 1, unless another test says otherwise."""

import pytest

from rules.common.refusal import Refusal
from rules.engine.operations import steps
from tests.rules.moves.verbs import player, used


@pytest.mark.parametrize(
    ("move", "pool", "lines"),
    [
        ("Defend", "defend", 5),
        ("Like a Bad Penny", "sneak", 2),
        ("Honed", "hone", 4),
        ("Unbreakable", "grit", 1),
        ("Take a Beating", "take-a-beating", 3),
        ("Fire-Breathing Lizard", "dragon", 3),
        ("Elemental Battery", "charge", 1),
        ("Poltergeist", "poltergeist", 3),
        ("Medium", "numen", 3),
        ("Open to Possession", "spirit", 4),
        ("Lay to Rest", "numen", 3),
        ("Sourced Magic", "mana", 3),
        ("Trouble Magnet", "trouble", 1),
        ("Where I'm Needed", "where-im-needed", 3),
        ("Identify", "identify", 3),
        ("Vampiric Thirst", "blood", 5),
        ("Bloodbond", "blood", 8),
        ("Fog the Mind", "blood", 1),
        ("Plaything", "blood", 1),
        ("Lingering Spells", "domination", 5),
    ],
)
def test_each_line_costs_1_and_the_last_hold_buys_no_more(move, pool, lines):
    hero = player(*[move] * (move != "Defend"), hold={pool: 9})
    menu = [node for node in steps.menu(hero.sheet, pool) if node.move.name == move]
    for node in menu:
        assert f"{pool}-1" in used(hero, node.step.text)
    assert len(menu) == lines
    hero.act("hold", id=pool, amount=lines - 9)
    with pytest.raises(Refusal, match="holds 0"):
        hero.act("use", step=menu[0].key)
