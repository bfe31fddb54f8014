"""The Shapeshifter and Meta paths."""

import pytest

from tests.rules.book.verbs import GREAT, MISS, STRONG, WEAK, cards, modifier, options, roll
from tests.rules.moves.verbs import (
    ANY,
    DEFY,
    HACK,
    after,
    band,
    changes,
    each_result,
    player,
    rolled,
    row,
    struck,
    used,
)

BACK, HEALED = "shifted-1 hybrid-1", "shifted+1 hp+14 ongoing-1"
ELAN = {"answer": {"pool": "elan"}, "beside": ["Light Court"]}

test_each_result = each_result(
    row("Shapeshift", "wis con", BACK, BACK, states=["shifted", "hybrid"]),
    row("In the Blood", "wis con", "shifted+1 shift-forced+1", "shifted+1", "shifted+1 out-of-control+1"),
    row("Healing Shift", "wis con", HEALED, HEALED, hurt=14),
    row("Fuel", ANY, "elan+3", "elan+1", **ELAN),
    row("Absorption", "wis", "elan+1 absorbing+1", **ELAN),
    row("Beseech", "cha"),
    row("Minor Regeneration", "con", "hp+8", "hp+8", hurt=15),
    row("Teleport", "wis", "elan-1", "elan-1", "elan-1", hold={"elan": 1}, **ELAN),
    row("Shake It Off", "con wis int", "todo+1", "todo+1"),
    row("Trigger", "wis"),
)


@pytest.mark.parametrize(("pick", "state"), [("stuck", "locked"), ("still shows", "marked"), ("instinct", "feral")])
def test_shapeshift_leaves_a_trace_until_a_long_rest(pick, state):
    hero = player("Shapeshift")
    assert rolled(hero, "Shapeshift", WEAK, pick) == f"shift-{state}+1"
    assert used(hero, "few days") == f"shift-{state}-1"


def test_blocked_keeps_you_in_the_form_that_you_had():
    hero = player("Shapeshift", "Blocked", states=["shifted"])
    assert (used(hero, "You are exposed"), len(hero.preview("Shapeshift").warnings)) == ("blocked+1 dazed+1", 1)
    assert used(hero, "exposure ends") == "blocked-1 dazed-1"


def test_protean_makes_a_7_to_9_a_miss():
    hero = player("Protean")
    assert (rolled(hero, DEFY, WEAK, on=["change to your body"]), band(hero)) == ("xp+1", "miss")
    assert (rolled(hero, DEFY, GREAT, on=["change to your body"]), band(hero)) == ("", "strong")


@pytest.mark.parametrize(
    ("move", "state"), [("Protean", "shifted"), ("Bigger and Weirder", "shifted"), ("Hybrid Form", "hybrid")]
)
def test_a_further_form_has_its_own_weapons(move, state):
    hero = player(move, choices={move: {"weapon": "messy"}})
    assert roll(hero, HACK, WEAK).damage.tags == []
    hero.act("state", id=state, on=True)
    assert roll(hero, HACK, WEAK).damage.tags == ["hand", "messy"]


def test_healing_shift_lowers_no_move_outside_the_path():
    hero = player("Shapeshift", "In the Blood", "Healing Shift", choices={"Shapeshift": {"shift": "con"}})
    roll(hero, "Healing Shift", WEAK)
    assert (modifier(hero, "In the Blood"), modifier(hero, "Defend")) == (-1, 0)


def test_regenerate_moves_only_what_is_missing_and_refills_to_half():
    hero = player("Regenerate")
    assert struck(hero, 1) == "regeneration-1"
    assert struck(hero, 6) == "regeneration-3 hp-3"
    assert [used(hero, "heal all you can") for _ in range(2)] == ["regeneration-3 hp+3", ""]
    assert [used(hero, "Rest a few minutes") for _ in range(2)] == ["regeneration+7", ""]


def test_regenerate_heals_no_more_than_it_holds():
    assert used(player("Regenerate", hurt=12), "heal all you can") == "regeneration-9 hp+9"


def test_regenerate_can_take_the_place_of_minor_regeneration():
    hero = player("Minor Regeneration", level=6)
    hero.act("take_move", move="Regenerate")
    assert used(hero, "Give up Minor") == "moves-1"


def test_scent_of_fear_adds_2d4_and_fades_with_the_fight():
    hero = player("Scent of Fear")
    assert rolled(hero, HACK, WEAK) == "deals+2 scent+1"
    assert rolled(hero, HACK, WEAK, on=["just hacked"]) == "deals+10"
    assert after(hero, "fight_end") == "scent-1"


def test_fuel_and_its_hold_keep_to_the_cap():
    hero = player("Elemental Affinity", "Fuel", hold={"charge": 3})
    assert [rolled(hero, "Fuel", STRONG) for _ in range(2)] == ["charge+1", ""]


def test_absorption_halves_one_spell_rounding_up():
    hero = player("Poltergeist", "Absorption")
    assert rolled(hero, "Absorption", WEAK, "Gain 1") == "poltergeist+1"
    assert rolled(hero, "Absorption", WEAK, "half") == "absorbing+1"
    assert struck(hero, 7, "absorbed") == "hp-4 absorbing-1"


def test_beseech_leaves_the_gm_a_price_to_collect():
    hero = player("Beseech")
    ways = [(STRONG, "Agree"), (WEAK, "the moment"), (WEAK, "little short"), (WEAK, "irked")]
    assert [rolled(hero, "Beseech", *way) for way in ways] == [*["todo+1"] * 3, "todo+1 entity-offended+1"]


def test_minor_regeneration_heals_no_less_than_0_and_sleeps_once_it_is_lost():
    hero = player("Minor Regeneration", scores={"con": 3}, hurt=9)
    assert rolled(hero, "Minor Regeneration", WEAK, "is gone", dice=[1]) == "regeneration-spent+1"
    assert (struck(hero, 1), cards(hero)) == ("hp-1", [])


def test_teleport_can_cost_a_debility_as_well():
    hero = player("Poltergeist", "Teleport", hold={"poltergeist": 1})
    assert rolled(hero, "Teleport", WEAK, "debility") == "poltergeist-1 dazed+1"


@pytest.mark.parametrize("words", ["Still an ability", "Ward off"])
def test_suppress_costs_at_least_1(words):
    hero = player("Poltergeist", "Suppress", hold={"poltergeist": 3})
    assert [used(hero, words, number=number) for number in (0, 2)] == ["poltergeist-1", "poltergeist-2"]


def test_amplify_is_used_up_by_a_miss_too():
    hero = player("Amplify")
    assert used(hero, "Gather") == "forward+1"
    assert rolled(hero, "Manifest Power", MISS, on=["amplified"]) == "forward-1 xp+1"


def test_betwixt_heaven_and_hell_is_offered_at_0_hp():
    hero = player("Betwixt Heaven and Hell", hurt=17)
    step = next(key for key, words in hero.steps().items() if key.startswith("dying") and "string" in words)
    assert changes(hero, lambda: hero.act("use", step=step, answers={f"{step}~record": "Mara"})) == (
        "string-debts+1 todo+1"
    )


def test_trigger_adds_a_manifest_cost_on_a_7_to_9_alone():
    assert [len(options(roll(player("Trigger"), "Trigger", total))) for total in (STRONG, WEAK)] == [0, 2 + 6]


def test_portable_charm_works_once_for_each_charge():
    hero = player("Portable Charm")
    assert [used(hero, words) for words in ("Charge a token", "touches it")] == ["charm-charged+1", "charm-charged-1"]


@pytest.mark.parametrize(
    ("move", "words", "change"),
    [
        ("Spontaneous Form", "Trade a form", "traded-forms+1"),
        ("Bigger and Weirder", "monstrous form", "monstrous-forms+1"),
        ("New Shape", "Describe it", "new-shape+1"),
        ("Betwixt Heaven and Hell", "Pull a string", "string-debts+1 todo+1"),
    ],
)
def test_these_only_keep_a_list(move, words, change):
    assert used(player(move), words) == change
