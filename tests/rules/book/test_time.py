"""XP, events, limited uses and states."""

import pytest

from tests.rules.book.verbs import (
    GREAT,
    MISS,
    STRONG,
    WEAK,
    cards,
    comes,
    gear,
    modifier,
    owed,
    pc,
    roll,
)


@pytest.mark.parametrize(("total", "xp"), [(6, 1), (7, 0)])
def test_a_miss_marks_xp(total, xp):
    roll(hero := pc(), "Spout Lore", total)
    assert hero.sheet.state.xp == xp


@pytest.mark.parametrize(
    ("move", "button", "pick", "xp"),
    [
        ("Not the Face", "GM refused", [], 1),
        ("Minor Personality", "Live up", ["play to the crowd"], 1),
        ("Minor Personality", "Live up", ["perfect"], 0),
        ("Saw It Coming", "ruled it out", [], 1),
        ("Community Member", "disagreed", [], 1),
        ("Field Work", "Think back", ["Nothing like this", "to pieces"], 1),
        ("Field Work", "Think back", ["Nothing like this", "keep your head"], 0),
        ("Renowned Expert", "turn you down", [], 1),
        ("Flex", "objected", [], 1),
        ("Around the Block", "Remember", ["shaky", "Follow it regardless"], 1),
        ("Size Them Up", "Size them up", ["know both", "Charge in"], 1),
        ("Psychic Vampire", "offers a meal", ["Take the chance"], 1),
        ("Sea of Spirits", "Mix up", ["trouble or shame"], 1),
        ("Hunter", "Name the creature", ["new to you", "own up"], 1),
        ("Stoic", "Your mortal life", ["blew up"], 1),
        ("Stoic", "Your mortal life", ["coped"], 0),
        ("Stoic", "supernatural interests", ["trap"], 1),
    ],
)
def test_xp_from_the_story(move, button, pick, xp):
    hero = pc(move)
    shown = hero.game.actions["use"](step=next(k for k, v in hero.steps().items() if button in v)).preview(hero.edit())
    chosen = []
    for words in pick:
        shown = next(option for option in shown.options if words in option.text)
        chosen.append(shown.key)
    hero.act("use", step=(chosen[0].rpartition(":")[0] if chosen else shown.key), chosen=chosen)
    assert hero.sheet.state.xp == xp


def test_xp_when_the_gm_disagrees_after_a_roll():
    hero = pc("Wisdom of Antiquity", "Mania")
    roll(hero, "Spout Lore", WEAK, on=["Ancient"], pick=["misremember"])
    roll(hero, "Mania", GREAT, pick=["differently"])
    assert hero.sheet.state.xp == 2


@pytest.mark.parametrize(
    ("event", "waiting"),
    [
        ("session_start", ["A Friend to All", "Trouble Magnet"]),
        ("waking", ["Medium", "Psychic Vampire", "Trouble Magnet"]),
        ("sunset", []),
        ("fight_end", []),
    ],
)
def test_an_event_calls_for_its_own_moves(event, waiting):
    hero = pc("A Friend to All", "Trouble Magnet", "Medium", "Psychic Vampire")
    comes(hero, event)
    assert sorted(cards(hero)) == waiting


@pytest.mark.parametrize("event", ["session_start", "waking"])
def test_trouble_is_cleared_on_both_sides_and_its_roll_clears_the_card(event):
    hero = pc("Trouble Magnet")
    roll(hero, "Trouble Magnet", MISS)
    comes(hero, event)
    assert (hero.held("Trouble"), hero.held("Trouble", gm=True), len(cards(hero))) == (0, 0, 1)
    roll(hero, "Trouble Magnet", STRONG)
    assert cards(hero) == []


@pytest.mark.parametrize(
    ("move", "pool", "event", "before", "after"),
    [
        ("Fire-Breathing Lizard", "dragon", "waking", 1, 3),
        ("Fire-Breathing Lizard", "dragon", "sunset", 1, 1),
        ("Vampiric Thirst", "blood", "sunset", 4, 3),
        ("Vampiric Thirst", "blood", "sunset", 0, 0),
        ("Vampiric Thirst", "blood", "waking", 4, 4),
        ("Fated", "fated", "session_start", 0, 1),
        ("Fated", "fated", "waking", 0, 0),
    ],
)
def test_what_time_does_to_a_pool(move, pool, event, before, after):
    hero = pc(move, hold={pool: before})
    comes(hero, event)
    assert hero.sheet.counter(pool).value == after


@pytest.mark.parametrize("downtime", [True, False])
def test_a_session_after_downtime_asks_where_it_went_and_recalls_the_drive(downtime):
    hero = pc(drive="Other")
    hero.run(lambda play: hero.game.start_session(play, downtime))
    assert ["drive says supernatural" in card.text for card in hero.sheet.state.cards.values()] == [True] * downtime


def test_a_rest_counts_as_waking():
    hero = pc("Fire-Breathing Lizard", hold={"dragon": 0})
    hero.use("Eat and sleep", pick=["forward"])
    assert hero.held("Dragon hold") == 3


def test_an_elemental_rolls_for_charge_on_taking_the_move():
    assert cards(pc("Elemental Affinity")) == ["Elemental Battery"]


def test_running_out_of_essence_or_spirit():
    hero = pc("Made", "Open to Possession", hold={"spirit": 1})
    hero.use("mend an injury")
    assert "made-true-form" in hero.sheet.state.states
    assert "Made: Take your mortal form" not in hero.steps().values()
    hero.use("Shrug off a compulsion")
    assert owed(hero) == ["ruling"]


def test_a_psychic_vampire_who_passes_up_a_meal_is_at_minus_1_until_fed():
    hero = pc("Psychic Vampire")
    hero.use("offers a meal", pick=["Pass it up"])
    assert modifier(hero, "Volley") == -1
    roll(hero, "Psychic Vampire", STRONG)
    comes(hero, "waking")
    assert (modifier(hero, "Volley"), cards(hero)) == (0, [])


MORE_USES = ["Major Scarring", "Map of Pain", "What Doesn't Kill Me"]


@pytest.mark.parametrize("count", range(4))
@pytest.mark.parametrize("at_once", [True, False])
def test_a_major_scar_works_once_a_day_and_once_more_for_each_of_three_moves(count, at_once):
    hero = pc("Scar Collector", *MORE_USES[:count] * at_once, "Off-Screen Scarring")
    for move in MORE_USES[:count] * (not at_once):
        hero.act("take_move", move=move)
    assert (hero.held("First major scar"), hero.held("Off-screen major scar")) == (1 + count, 1 + count)
    hero.use("Scar Collector: Use the scar's move")
    assert (hero.held("First major scar"), hero.held("Off-screen major scar")) == (count, 1 + count)
    comes(hero, "waking")
    assert hero.held("First major scar") == 1 + count


@pytest.mark.parametrize(
    ("move", "pick", "ends"),
    [("Shapeshift", "stuck", True), ("Binding Bargain", "no other deal", False), ("Beseech", "irked", False)],
)
def test_a_lock_out_warns_and_never_blocks(move, pick, ends):
    hero = pc(move)
    roll(hero, move, WEAK, pick=[pick], answer={"record": "A soul"})
    assert len(roll(hero, move, MISS).warnings) == 1
    comes(hero, "waking")
    assert (hero.preview(move).warnings == []) == ends


def test_only_changing_back_takes_a_roll():
    hero = pc("Shapeshift", "In the Blood")
    hero.use("Change shape")
    assert set(hero.sheet.state.states) == {"shifted"}
    roll(hero, "Shapeshift", STRONG)
    assert set(hero.sheet.state.states) == set()
    roll(hero, "In the Blood", MISS)
    assert set(hero.sheet.state.states) == {"shifted", "out-of-control"}


def test_a_ghost_owns_nothing_new_and_can_be_hurt_when_materialized():
    hero = pc("Ghost", gear=["pistol"])
    assert cards(hero) == ["Ghost"]
    hero.use("Let go of gear", answer={"discard": gear(hero, "Pistol")[0]})
    hero.hit(5, on=["Nothing solid"])
    assert (hero.sheet.hp, hero.sheet.weapons("ranged")) == (17, {})
    roll(hero, "Ghost", WEAK)
    assert hero.game.actions["damage"](amount=5).pad(hero.edit()) == []
