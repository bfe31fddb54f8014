"""A spell that one character keeps up for another."""

from campaigns.changes.perform import perform
from characters.rolls.actions import Retotal
from rules.engine.rolls.resolve import Roll
from tests.support.cast import act, do, make, sheet_of
from tests.support.playtest import move_id


def test_a_blessing_follows_its_spell_through_a_retotal_an_ending_and_an_undo(owner, teammate):
    angel, ally = make(owner, "Nomen"), make(teammate, name="Wren")
    cast = {"move": move_id("Channel Divinity"), "answers": {"cast": "umf/cleric/bless", "target": ally}}

    def blessed():
        return len(sheet_of(owner, angel).state.casting), [boon.amount for _, boon in sheet_of(teammate, ally).boons]

    rolled = act(owner, angel, "roll", faces=[3, 4], **cast)
    perform(owner, Retotal(entry=rolled.id, roll=Roll(bonus=1, **cast)))
    assert blessed() == (1, [1])
    ended = act(owner, angel, "drop_spell", key=next(iter(sheet_of(owner, angel).state.casting)))
    assert blessed() == (0, [])
    do(owner, "undo", entry=ended.id)
    assert blessed() == (1, [1])
