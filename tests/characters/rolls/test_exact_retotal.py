"""A roll that is changed later comes out as if it had been made that way, whatever has happened since."""

import pytest

from campaigns.changes.perform import perform
from campaigns.models import Entry
from characters.rolls.actions import Retotal
from rules.common.refusal import Refusal
from rules.engine.rolls.resolve import Roll
from tests.exchange.archive.tables import brew
from tests.support import cast
from tests.support.cast import act, do, make, sheet_of


def retotal(seat, entry, **choices):
    perform(seat, Retotal(entry=entry.id, roll=Roll(**choices)))


def lost(seat, hero):
    sheet = sheet_of(seat, hero)
    return sheet.max_hp - sheet.hp


@pytest.fixture
def vampire(owner):
    hero = make(owner)
    act(cast.co_gm(owner.campaign), hero, "take_move", move="umf/vampire/vampiric-weaknesses", free=True)
    return hero


def test_burns_that_have_healed_are_not_taken_again(owner, vampire):
    burnt = act(
        owner,
        vampire,
        "roll",
        move="umf/vampire/vampiric-weaknesses",
        faces=[1, 1],
        chosen=["miss:0"],
        answers={"miss:0~number": "10"},
    )
    assert lost(owner, vampire) == 10
    act(owner, vampire, "hold", id="sun", amount=-10)
    retotal(owner, burnt, bonus=1, chosen=["miss:0"], answers={"miss:0~number": "10"})
    assert lost(owner, vampire) == 0


@pytest.fixture
def hero(gm, owner):
    """Gamble costs 10 HP on a miss and 4 on a 7–9, and heals 8 on a 10+."""
    roll = {
        "strong": {"text": "Heal.", "do": [{"do": "heal", "amount": 8}]},
        "weak": {"text": "Ouch.", "do": [{"do": "hurt", "amount": 4}, {"do": "mark", "all": True}]},
        "miss": {"text": "Agony.", "do": [{"do": "hurt", "amount": 10}]},
    }
    effects = [{"effect": "bonus", "amount": 1, "when": "Spend a chip", "do": [{"do": "spend", "pool": "chips"}]}]
    effects[0]["repeat"] = True
    move = {"id": "homebrew/gamble", "name": "Gamble", "summary": "Bet.", "roll": roll, "effects": effects}
    move["pools"] = [{"id": "chips", "name": "Chips"}]
    brew(gm, paths=[{"id": "homebrew/gambler", "name": "Gambler"}], moves=[move])
    hero = make(owner)
    act(gm, hero, "take_move", move="homebrew/gamble", free=True)
    return hero


def gamble(owner, hero, total, **choices):
    return act(owner, hero, "roll", move="homebrew/gamble", faces=[total // 2, total - total // 2], **choices)


@pytest.mark.parametrize("healed", [0, 4, 10, 15])
def test_a_change_within_the_band_leaves_hp_alone(owner, hero, healed):
    missed = gamble(owner, hero, 4)
    act(owner, hero, "heal", amount=healed)
    retotal(owner, missed, bonus=1)
    assert lost(owner, hero) == max(0, 10 - healed)
    assert sheet_of(owner, hero).state.xp == 1


def test_a_wound_that_stopped_at_0_hp_does_not_grow(owner, hero):
    most = sheet_of(owner, hero).max_hp
    act(owner, hero, "heal", amount=3 - most)
    missed = gamble(owner, hero, 4)
    act(owner, hero, "heal", amount=12)
    retotal(owner, missed, bonus=1)
    assert sheet_of(owner, hero).hp == 12


def test_healing_that_stopped_at_full_hp_does_not_reach_a_later_wound(owner, hero):
    act(owner, hero, "heal", amount=-3)
    hit = gamble(owner, hero, 10)
    act(owner, hero, "heal", amount=-9)
    retotal(owner, hit, bonus=1)
    assert lost(owner, hero) == 9


def test_a_change_of_band_and_back_leaves_hp_as_it_was(owner, hero):
    missed = gamble(owner, hero, 6)
    act(owner, hero, "heal", amount=7)
    retotal(owner, missed, bonus=1)
    assert lost(owner, hero) == 0
    act(owner, hero, "heal", amount=-2)
    retotal(owner, missed)
    assert lost(owner, hero) == 10 - 7 + 2


def test_a_debility_that_has_been_cleared_stays_cleared(owner, hero):
    mixed = gamble(owner, hero, 7)
    act(owner, hero, "debility", name="dazed", marked=False)
    retotal(owner, mixed, bonus=1)
    assert sheet_of(owner, hero).debilities == {"weakened": True, "dazed": False, "miserable": True}


def test_forward_gained_since_is_not_spent_on_an_old_roll(owner, hero):
    act(owner, hero, "forward", amount=1)
    missed = gamble(owner, hero, 2, toggles=["forward"])
    act(owner, hero, "forward", amount=2)
    retotal(owner, missed, toggles=["forward"], bonus=1)
    assert Entry.objects.get(pk=missed.id).data["tray"]["total"] == 4
    assert sheet_of(owner, hero).state.forward == 2


def test_hold_that_has_gone_on_something_else_buys_nothing_more(owner, hero):
    act(owner, hero, "hold", id="chips", amount=2)
    chip = "homebrew/gamble#0"
    missed = gamble(owner, hero, 2, toggles=[chip])
    act(owner, hero, "hold", id="chips", amount=-1)
    retotal(owner, missed, toggles=[chip], bonus=1)
    with pytest.raises(Refusal, match="The Chips for that has been spent since"):
        retotal(owner, missed, toggles=[chip, chip])


@pytest.mark.parametrize("bonuses", [[1], [3], [6], [3, 6, 0], [6, 1]])
def test_undoing_a_changed_roll_leaves_only_what_came_after_it(owner, hero, bonuses):
    act(owner, hero, "heal", amount=-3)
    missed = gamble(owner, hero, 4)
    act(owner, hero, "heal", amount=-2)
    act(owner, hero, "xp", amount=5)
    for bonus in bonuses:
        retotal(owner, missed, bonus=bonus)
    do(owner, "undo", entry=missed.id)
    sheet = sheet_of(owner, hero)
    assert (lost(owner, hero), sheet.state.xp, any(sheet.debilities.values())) == (3 + 2, 5, False)
