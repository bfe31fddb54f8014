"""A roll that is worked out again never hands back hold that has been spent."""

import pytest

from campaigns.changes.actions import Undo
from campaigns.changes.perform import perform
from characters.rolls.actions import Assist, Retotal
from rules.common.refusal import Refusal
from rules.engine.rolls.resolve import Roll
from tests.support.cast import act, make, sheet_of

SPENT = "Some of the Poltergeist from this roll has been spent"


@pytest.mark.parametrize(("before", "spent"), [(0, 1), (0, 3), (3, 1)])
def test_it_is_refused_until_the_spending_is_undone(owner, before, spent):
    hero = make(owner, "Poltergeist")
    act(owner, hero, "hold", id="poltergeist", amount=before)
    rolled = act(owner, hero, "roll", move="Poltergeist", faces=[4, 4])
    spending = act(owner, hero, "hold", id="poltergeist", amount=-spent)
    lower = Retotal(entry=rolled.id, roll=Roll(bonus=-1))
    with pytest.raises(Refusal, match=SPENT):
        perform(owner, lower)
    assert sheet_of(owner, hero).counter("poltergeist").value == 3 - spent
    perform(owner, Undo(entry=spending.id))
    perform(owner, lower)
    assert sheet_of(owner, hero).counter("poltergeist").value == 1


def test_a_late_assist_is_refused_too(owner, teammate):
    hero = make(owner, "Poltergeist")
    make(teammate, name="Wren")
    rolled = act(owner, hero, "roll", move="Poltergeist", faces=[4, 4])
    act(owner, hero, "hold", id="poltergeist", amount=-1)
    with pytest.raises(Refusal, match=SPENT):
        perform(teammate, Assist(entry=rolled.id))


def test_so_is_a_roll_whose_hold_an_ally_has_spent(owner, teammate):
    hero, ally = make(owner, "On My Crew"), make(teammate, name="Wren")
    rolled = act(owner, hero, "roll", move="On My Crew", faces=[4, 4])
    act(teammate, ally, "hold", id="training", amount=-1)
    with pytest.raises(Refusal, match="Training"):
        perform(owner, Retotal(entry=rolled.id, roll=Roll(bonus=1)))


def test_spending_other_hold_stands_in_nobodys_way(owner):
    hero = make(owner, "Poltergeist", "Unbreakable")
    rolled = act(owner, hero, "roll", move="Poltergeist", faces=[4, 4])
    act(owner, hero, "hold", id="grit", amount=-1)
    perform(owner, Retotal(entry=rolled.id, roll=Roll(bonus=-1)))
    assert sheet_of(owner, hero).state.pools == {"poltergeist": 1, "grit": 2}
