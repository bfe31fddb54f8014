"""What the undo bar offers once someone has changed another's roll, and a helper who has since retired."""

import re

import pytest

from campaigns.changes.perform import perform
from campaigns.models import Entry
from characters.rolls.actions import Retotal
from rules.common.refusal import Refusal
from rules.engine.rolls.resolve import Roll
from tests.support.cast import act, do, make, sheet_of


@pytest.fixture
def lucky(teammate):
    wren = make(teammate, "Lucky", "Thief of Fate", name="Wren")
    act(teammate, wren, "hold", id="fate", amount=3)
    return wren


@pytest.fixture
def missed(owner):
    return act(owner, make(owner), "roll", move="Spout Lore", faces=[1, 1])


def lift(seat, lucky, roll):
    return act(seat, lucky, "use", step="pool:fate:0", entry=roll.id)


def band(roll):
    return Entry.objects.get(pk=roll.pk).data["tray"]["band"]


def bar(client, campaign):
    return re.search(r'id="undo-bar".*?</div>', client.get(f"{campaign.url}log").text, re.DOTALL)[0]


def test_the_bar_takes_back_that_very_shift_and_only_once(gm, gm_client, campaign, teammate, lucky, missed):
    mine = lift(gm, lucky, missed)
    theirs = lift(teammate, lucky, missed)
    assert all(part in bar(gm_client, campaign) for part in ("withdraw_shift", missed.id, mine.id))
    do(gm, "withdraw_shift", entry=missed.id, shift=mine.id)
    with pytest.raises(Refusal, match="already been taken back"):
        do(gm, "withdraw_shift", entry=missed.id, shift=mine.id)
    assert [one["made_in"] for one in Entry.objects.get(pk=missed.pk).data["memory"]["shifts"]] == [theirs.id]
    assert (band(missed), "<button" in bar(gm_client, campaign)) == ("weak", False)


def test_after_assisting_the_bar_offers_no_earlier_change(teammate, teammate_client, campaign, lucky, missed):
    assert "<button" in bar(teammate_client, campaign)
    do(teammate, "assist", entry=missed.id)
    shown = bar(teammate_client, campaign)
    assert "You changed this roll" in shown and "<button" not in shown


def test_changing_ones_own_roll_leaves_it_in_the_bar(owner, owner_client, campaign, missed):
    perform(owner, Retotal(entry=missed.id, roll=Roll(bonus=1)))
    shown = bar(owner_client, campaign)
    assert f"last-{missed.id}" in shown and "<button" in shown


def test_a_shift_stays_paid_for_when_its_maker_has_retired(owner, teammate, lucky, missed):
    lift(teammate, lucky, missed)
    act(teammate, lucky, "retire")
    perform(owner, Retotal(entry=missed.id, roll=Roll(bonus=1)))
    assert (band(missed), sheet_of(owner, lucky).counter("fate").value) == ("weak", 2)
