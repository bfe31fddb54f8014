"""After an undo, every number is what it would have been had that change never been made."""

from random import Random

import pytest

from campaigns.changes.perform import perform
from campaigns.models import Entry, Profile
from characters.rolls.actions import Retotal
from rules.engine.rolls.resolve import Roll
from tests.campaigns.people.verbs import add
from tests.support import cast
from tests.support.cast import act, do, sheet_of
from tests.support.factories import give_homebrew
from tests.support.tiers import seeds

GRIT = {
    "id": "homebrew/tricks/grit",
    "name": "Grit",
    "summary": "Dig deep.",
    "pools": [
        {"id": "grit", "name": "Grit", "cap": 3, "refill": "add"},
        {"id": "burns", "name": "Burns", "kind": "wounds"},
    ],
    "buttons": [
        {"text": "Gain 2", "do": [{"do": "gain", "pool": "grit", "amount": 2}]},
        {"text": "Burn", "do": [{"do": "hurt", "pool": "burns", "amount": 10}]},
    ],
    "roll": {
        "stats": ["wis"],
        "strong": {"text": "Fine."},
        "weak": {"text": "Ow.", "do": [{"do": "hurt", "amount": 10}]},
    },
}


def make_with_19_hp(seat):
    hero = cast.make(seat, gear=["pistol"])
    act(seat, hero, "numbers", adjustments={"max_hp": 19 - sheet_of(seat, hero).max_hp})
    act(seat, hero, "take_move", move=GRIT["id"], free=True)
    return hero


@pytest.fixture
def hero(gm):
    give_homebrew(gm.campaign, paths=[{"id": "homebrew/tricks", "name": "Tricks"}], moves=[GRIT])
    return make_with_19_hp(gm)


def undo(gm, entry):
    do(gm, "undo", entry=entry.id)


def hit(gm, hero, amount):
    return act(gm, hero, "damage", amount=amount, ignores_armor=True)


def press(gm, hero, button):
    return act(gm, hero, "use", step=f"button:{GRIT['id']}:{button}")


def test_a_mistaken_hit_is_undone_after_a_real_one_ran_out_of_hp(gm, hero):
    mistake, real = hit(gm, hero, 15), hit(gm, hero, 10)
    assert sheet_of(gm, hero).hp == 0
    undo(gm, mistake)
    assert sheet_of(gm, hero).hp == 9
    undo(gm, real)
    assert sheet_of(gm, hero).hp == 19


def test_a_hit_at_no_hp_counts_once_the_mistake_is_undone(gm, hero):
    mistake, _ = hit(gm, hero, 25), hit(gm, hero, 4)
    undo(gm, mistake)
    assert sheet_of(gm, hero).hp == 15


def test_healing_that_was_wasted_at_the_maximum_counts_once_the_mistake_is_undone(gm, hero):
    hit(gm, hero, 10)
    mistake, _ = act(gm, hero, "heal", amount=8), act(gm, hero, "heal", amount=5)
    undo(gm, mistake)
    assert sheet_of(gm, hero).hp == 14


def test_healing_is_not_saved_up_for_a_later_hit(gm, hero):
    mistake, _, _ = hit(gm, hero, 6), act(gm, hero, "heal", amount=6), hit(gm, hero, 4)
    undo(gm, mistake)
    assert sheet_of(gm, hero).hp == 15


def test_wounds_that_ran_out_of_hp_count_in_full(gm, hero):
    mistake, _ = hit(gm, hero, 15), press(gm, hero, 1)
    undo(gm, mistake)
    assert (sheet_of(gm, hero).hp, sheet_of(gm, hero).state.pools["burns"]) == (9, 10)


def test_hold_at_its_cap(gm, hero):
    mistake, _ = press(gm, hero, 0), press(gm, hero, 0)
    assert sheet_of(gm, hero).state.pools == {"grit": 3}
    undo(gm, mistake)
    assert sheet_of(gm, hero).state.pools == {"grit": 2}


def test_undoing_a_gain_and_then_its_spending_leaves_no_hold(gm, hero):
    gain, spending = press(gm, hero, 0), act(gm, hero, "hold", id="grit", amount=-2)
    undo(gm, gain)
    undo(gm, spending)
    assert sheet_of(gm, hero).state.pools == {}


def test_forward_that_a_roll_has_used_does_not_turn_into_a_penalty(gm, hero):
    mistake = act(gm, hero, "forward", amount=1)
    act(gm, hero, "roll", stat="wis", faces=[5, 5])
    undo(gm, mistake)
    assert sheet_of(gm, hero).state.forward == 0


def test_a_number_that_was_typed_over_stays_as_typed(gm, hero):
    mistake, _ = act(gm, hero, "numbers", scores={"str": 18}), act(gm, hero, "numbers", scores={"str": 14})
    undo(gm, mistake)
    assert sheet_of(gm, hero).state.scores["str"] == 14


def test_a_roll_that_is_changed_lets_a_later_hit_count_in_full(gm, hero):
    roll = act(gm, hero, "roll", move=GRIT["id"], faces=[3, 4])
    later = hit(gm, hero, 12)
    assert sheet_of(gm, hero).hp == 0
    perform(gm, Retotal(entry=roll.id, roll=Roll(stat="wis", bonus=5)))
    assert sheet_of(gm, hero).hp == 7
    perform(gm, Retotal(entry=roll.id, roll=Roll(stat="wis")))
    assert sheet_of(gm, hero).hp == 0
    undo(gm, later)
    assert sheet_of(gm, hero).hp == 9


def test_a_wound_that_a_changed_roll_brought_is_undone_though_there_was_healing_between(gm, hero):
    hit(gm, hero, 8)
    roll = act(gm, hero, "roll", move=GRIT["id"], faces=[3, 4], bonus=5)
    act(gm, hero, "heal", amount=20)
    perform(gm, Retotal(entry=roll.id, roll=Roll(stat="wis")))
    assert sheet_of(gm, hero).hp == 9
    undo(gm, roll)
    assert sheet_of(gm, hero).hp == 19


def test_a_record_without_adjustments_is_undone_by_its_difference(gm, hero):
    """This is how the first release stored them."""
    entries = hit(gm, hero, 5), hit(gm, hero, 3)
    for entry, (start, end) in zip(entries, ((0, 5), (5, 8)), strict=True):
        steps = [{"path": ["state", "damage"], "from": start, "to": end}]
        record = {"model": "characters.character", "id": hero, "campaign": gm.campaign_id, "steps": steps}
        Entry.objects.filter(pk=entry.id).update(undo=[record])
    hit(gm, hero, 12)
    undo(gm, entries[0])
    assert sheet_of(gm, hero).hp == 4
    undo(gm, entries[1])
    assert sheet_of(gm, hero).hp == 7


def test_an_npcs_hp(gm):
    npc = add(gm, "Vex", hp={"max": 19}).id
    mistake, real = (do(gm, "harm_person", subject=npc, amount=amount) for amount in (15, 10))
    undo(gm, mistake)
    assert Profile.objects.get().hp == 9
    do(gm, "edit_person", subject=npc, hp={"value": 5, "max": 19})
    undo(gm, real)
    assert Profile.objects.get().hp == 5


def test_stability(kult_gm):
    hero = cast.make(kult_gm, archetype="detective")
    mistake, real = (act(kult_gm, hero, "stability", amount=amount) for amount in (-8, -4))
    undo(kult_gm, mistake)
    assert sheet_of(kult_gm, hero).state.stability == 6
    act(kult_gm, hero, "set_stability", value=5)
    undo(kult_gm, real)
    assert sheet_of(kult_gm, hero).state.stability == 5


@pytest.mark.parametrize("seed", seeds(6))
def test_undoing_any_changes_in_any_order_is_the_same_as_never_making_them(gm, hero, seed):
    rng, twin = Random(seed), make_with_19_hp(gm)
    choices = [
        lambda who, amount: hit(gm, who, amount),
        lambda who, amount: act(gm, who, "heal", amount=amount),
        lambda who, amount: act(gm, who, "xp", amount=amount - 8),
        lambda who, amount: press(gm, who, 0),
    ]
    script = [(rng.choice(choices), rng.randint(1, 15)) for _ in range(24)]
    entries = [play(hero, amount) for play, amount in script]
    mistakes = rng.sample(range(len(script)), 10)
    for place in mistakes:
        undo(gm, entries[place])
    for place, (play, amount) in enumerate(script):
        if place not in mistakes:
            play(twin, amount)
    undone, never = (sheet_of(gm, one) for one in (hero, twin))
    assert (undone.hp, undone.state.xp, undone.state.pools) == (never.hp, never.state.xp, never.state.pools)
