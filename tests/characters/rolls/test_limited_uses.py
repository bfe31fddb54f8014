"""A scar's daily use, through re-totalling and undo."""

from campaigns.changes.actions import Undo
from campaigns.changes.perform import perform
from characters.rolls.actions import Retotal
from rules.engine.rolls.resolve import Roll
from tests.support.cast import act, make, sheet_of


def test_a_retotal_takes_no_second_use_and_undo_gives_the_first_back(owner):
    hero = make(owner, "Scar Collector", "Prophecy")
    rolled = act(owner, hero, "roll", move="Prophecy", faces=[4, 4])
    perform(owner, Retotal(entry=rolled.id, roll=Roll(bonus=1)))
    sheet = sheet_of(owner, hero)
    assert (sheet.counter("first-scar").value, sheet.armor) == (0, 1)
    perform(owner, Undo(entry=rolled.id))
    sheet = sheet_of(owner, hero)
    assert (sheet.counter("first-scar").value, sheet.armor) == (1, 0)
