"""One character changing the result of another's roll."""

import pytest

from campaigns.changes.perform import perform
from campaigns.models import Entry
from characters.rolls.actions import Retotal
from rules.common.refusal import Refusal
from rules.engine.rolls.resolve import Roll
from tests.support.cast import HTMX, act, do, make, sheet_of

UP, DOWN, SHARE = "pool:fate:0", "pool:fate:1", "button:umf/lucky/share-the-luck:0"


@pytest.fixture
def hero(owner):
    return make(owner, "Poltergeist")


@pytest.fixture
def lucky(teammate):
    wren = make(teammate, "Lucky", "Thief of Fate", "Share the Luck", name="Wren")
    act(teammate, wren, "hold", id="fate", amount=3)
    return wren


@pytest.fixture
def shift(teammate, lucky, hero):
    def use(step, seat=teammate, **fields):
        return act(seat, lucky, "use", step=step, answers={f"{step}~who": hero, f"{step}~mark": "dazed"}, **fields)

    return use


@pytest.fixture
def missed(owner, hero):
    """A 4, and so 1 XP."""
    return act(owner, hero, "roll", move="Poltergeist", faces=[1, 1])


@pytest.fixture
def outcome(owner, hero, lucky, missed):
    """The roll's result, the roller's XP and hold, and the Fate that is left."""

    def now():
        sheet, band = sheet_of(owner, hero), Entry.objects.get(pk=missed.pk).data["tray"]["band"]
        return band, sheet.state.xp, sheet.counter("poltergeist").value, sheet_of(owner, lucky).counter("fate").value

    return now


def test_shared_luck_turns_a_miss_into_a_partial_hit_for_the_luckys_debility(owner, hero, lucky, shift, outcome):
    shift(SHARE)
    assert outcome() == ("weak", 0, 1, 3)
    assert (sheet_of(owner, lucky).state.debilities, sheet_of(owner, hero).state.debilities) == ({"dazed": True}, {})


def test_fate_moves_a_result_a_step_for_each_point(shift, outcome):
    results = []
    for step in (UP, UP, DOWN):
        shift(step)
        results.append(outcome())
    assert results == [("weak", 0, 1, 2), ("strong", 0, 3, 1), ("weak", 0, 1, 0)]


def test_a_shift_that_would_change_nothing_is_refused_and_costs_nothing(owner, lucky, shift, outcome):
    with pytest.raises(Refusal, match="wouldn't change Hero North's Poltergeist, which is a 6−"):
        shift(DOWN)
    shift(UP)
    with pytest.raises(Refusal, match="which is a 7–9"):
        shift(SHARE)
    assert (outcome(), sheet_of(owner, lucky).state.debilities) == (("weak", 0, 1, 2), {})


def test_the_rollers_stale_tray_keeps_the_shift_and_pays_for_it_once(owner, missed, shift, outcome):
    shift(UP)
    for _ in range(2):
        perform(owner, Retotal(entry=missed.id, roll=Roll(bonus=1)))
    assert outcome() == ("weak", 0, 1, 2)


def test_a_miss_that_the_roller_mends_gives_the_shared_luck_back(owner, lucky, missed, shift, outcome):
    shift(SHARE)
    perform(owner, Retotal(entry=missed.id, roll=Roll(bonus=3)))
    assert (outcome(), sheet_of(owner, lucky).state.debilities) == (("weak", 0, 1, 3), {})


def test_only_its_maker_or_the_gm_takes_a_shift_back(gm, owner, teammate, missed, shift, outcome):
    shift(UP), shift(UP)
    with pytest.raises(Refusal, match="no change"):
        do(owner, "withdraw_shift", entry=missed.id)
    do(teammate, "withdraw_shift", entry=missed.id)
    assert outcome() == ("weak", 0, 1, 2)
    do(gm, "withdraw_shift", entry=missed.id)
    assert outcome() == ("miss", 1, 0, 3)


def test_undoing_the_roll_gives_the_fate_back(owner, missed, shift, outcome):
    shift(UP)
    do(owner, "undo", entry=missed.id)
    assert outcome()[1:] == (0, 0, 3)


def test_naming_the_entry_reaches_past_a_later_roll(owner, hero, missed, shift, outcome):
    later = act(owner, hero, "roll", move="Spout Lore", faces=[4, 4])
    shift(UP, entry=missed.id)
    assert (outcome(), Entry.objects.get(pk=later.pk).data["tray"]["band"]) == (("weak", 0, 1, 2), "weak")


def test_a_secret_roll_is_out_of_reach(owner, hero, shift):
    secret = act(owner, hero, "roll", move="Spout Lore", faces=[1, 1], secret=True)
    with pytest.raises(Refusal, match="no roll this session"):
        shift(UP)
    with pytest.raises(Refusal, match="isn't yours to see"):
        shift(UP, entry=secret.id)


def test_with_nobody_named_it_only_spends(teammate, lucky, outcome):
    assert act(teammate, lucky, "use", step=UP).kind == "use"
    assert outcome() == ("miss", 1, 0, 2)


def test_the_gms_fate_is_the_gms_to_spend_and_to_take_back(gm, teammate, lucky, missed, shift, outcome):
    act(gm, lucky, "hold", id="fate", amount=1, gm=True)
    with pytest.raises(Refusal, match="Only the GM"):
        shift("gm:fate:1")
    shift("gm:fate:1", gm)
    assert (outcome(), sheet_of(gm, lucky).counter("fate").gm_value) == (("weak", 0, 1, 3), 0)
    with pytest.raises(Refusal, match="no change"):
        do(teammate, "withdraw_shift", entry=missed.id)


def test_a_teammates_tray_offers_what_would_change_the_roll(campaign, teammate_client, hero, lucky, missed, shift):
    def tray():
        return teammate_client.get(f"/ch/{hero}/roll", {"entry": missed.id}, headers=HTMX).text

    offers = ("Turn their miss", "a step up", "a step down", "Take back")
    assert [words in tray() for words in offers] == [True, True, False, False]
    shift(UP)
    assert [words in tray() for words in offers] == [False, True, True, True]
    assert "Thief of Fate changed the result" in teammate_client.get(f"{campaign.url}log").text


def test_a_retotal_with_its_debility_unanswered_leaves_it_owed_until_it_is_answered(owner):
    hero = make(owner, "Lucky")
    rolled, luck = act(owner, hero, "roll", move="Spout Lore", faces=[1, 1]), "umf/lucky/lucky#0"
    for answers, owed, marked in (({}, 1, {}), ({}, 1, {}), ({f"{luck}~mark": "dazed"}, 0, {"dazed": True})):
        perform(owner, Retotal(entry=rolled.id, roll=Roll(toggles=[luck], answers=answers)))
        state = sheet_of(owner, hero).state
        assert (len(state.cards), state.debilities) == (owed, marked)


def test_a_vampire_assists_with_the_die_that_they_name(teammate, teammate_client, hero, missed):
    make(teammate, {"id": "umf/vampire/vampiric-advantages", "choices": {"bloodline": "strong"}}, name="Dallas")
    assert "Assist with my Strong die" in teammate_client.get(f"/ch/{hero}/roll", {"entry": missed.id}).text
    for name in ("Strong die", "Wise die"):
        do(teammate, "assist", entry=missed.id, die=name)
        dice = Entry.objects.get(pk=missed.pk).data["tray"]["dice"]
        assert [die["label"] for die in dice[2:]] == [f"Dallas's {name}"]
