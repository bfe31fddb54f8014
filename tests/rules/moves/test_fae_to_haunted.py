"""The Fae, Galatea, Ghost and Haunted paths."""

import pytest

from tests.rules.book.verbs import GREAT, MISS, STRONG, WEAK, modifier, roll, toggles
from tests.rules.moves.verbs import DEFY, after, each_result, player, rolled, row, struck, used
from tests.support.playtest import move_id

OUT = "Out of Body Experience"

test_each_result = each_result(
    row("Light Court", "cha", "elan+3", "elan+3 gm:elan+1"),
    row("Seeming", "wis cha"),
    row("Faerie Magic", "wis", "enchantments+1", "flawed-enchantments+1"),
    row("Weave Enchantment", "cha", "elan-1", "elan-1", "elan-1", hold={"elan": 1}),
    row("Psychic Vampire", "cha", "fed-on-emotion+1"),
    row("Mania", "cha"),
    row("Through the Hedge", "wis"),
    row("Essence Siphon", "wis", "essence+3", "essence+1", level=3),
    row("Ghost", "con", "materialized+1", "materialized+1"),
    row("Emotional Anchor", "con"),
    row("All My Friends Are Dead", "cha"),
    row("Poltergeist", "wis", "poltergeist+3", "poltergeist+1"),
    row("Possession", "con"),
    row("Medium", "wis", "numen+3", "numen+1"),
    row(OUT, "wis", "out-of-body-1 moves-2", "out-of-body-1 moves-2", states=["out-of-body"]),
)


def test_cold_iron_allergy_keeps_a_wounds_debility_after_leaving_the_iron():
    hero = player("Light Court")
    assert used(hero, "Iron all around") == "dazed+1 amid-iron+1"
    assert used(hero, "Maximum damage", mark="weakened") == "weakened+1"
    assert used(hero, "Clear of the iron") == "dazed-1 amid-iron-1"


@pytest.mark.parametrize(("total", "gm"), [(STRONG, ""), (WEAK, "gm:elan+1")])
def test_light_court_ends_the_weaving_penalty_even_if_elan_does_not_rise(total, gm):
    hero = player("Light Court", "Weave Enchantment", hold={"elan": 4})
    roll(hero, "Weave Enchantment", WEAK, pick=["−1"])
    assert rolled(hero, "Light Court", total) == f"ongoing+1 {gm}"


def test_dark_court_rolls_cha_for_one_monstrous_move():
    hero = player("Dark Court")
    assert (used(hero, "monstrous move"), rolled(hero, DEFY, MISS)) == ("unleashing+1", "unleashing-1 xp+1")


def test_faerie_magic_casts_a_cantrip_for_1_elan():
    hero = player("Faerie Magic", choices={"Faerie Magic": {"spells": "umf/wizard/light"}}, hold={"elan": 1})
    assert used(hero, "Cast a cantrip") == "elan-1"


def test_weave_enchantment_piles_up_its_penalty():
    hero = player("Weave Enchantment", hold={"elan": 2})
    assert [rolled(hero, "Weave Enchantment", WEAK, "−1") for _ in range(2)] == ["elan-1 ongoing-1"] * 2
    assert (modifier(hero, "Weave Enchantment"), modifier(hero, "Shop")) == (-1, 1)


@pytest.mark.parametrize("where", ["offers a meal", "card"])
def test_psychic_vampire_goes_hungry_at_minus_1_and_no_worse(where):
    hero = player("Psychic Vampire")

    def offer(pick):
        after(hero, "waking")
        return used(hero, pick) if where == "card" else used(hero, where, pick)

    assert [offer("Pass it up"), offer("Pass it up")] == ["ongoing-1", ""]
    assert offer("Take the chance") == "ongoing+1 xp+1 fed-on-emotion+1"
    assert after(hero, "waking") == "fed-on-emotion-1"


def test_psychic_vampire_may_feed_on_a_7_to_9():
    hero = player("Psychic Vampire")
    hero.use("offers a meal", pick=["Pass it up"])
    assert rolled(hero, "Psychic Vampire", WEAK, "your meal") == "ongoing+1 fed-on-emotion+1"


def test_mania_marks_xp_only_if_the_gm_disagrees():
    assert [rolled(player("Mania"), "Mania", GREAT, pick) for pick in ("goes along", "differently")] == ["", "xp+1"]


def test_made_has_each_forms_benefits_in_that_form_alone():
    made = {"mortal-form": "armor", "true-form": ["activity", "spell"], "forte": "Boxing", "drawback": "switching"}
    hero = player("Made", choices={"Made": {**made, "true-spells": "umf/wizard/magic-missile"}}, hold={"essence": 2})
    assert (hero.sheet.armor, "Boxing" in toggles(hero.preview(DEFY))) == (1, False)
    assert used(hero, "Take your true form") == "made-true-form+1"
    assert (hero.sheet.armor, hero.roll("Volley", 3, 4, on=["Boxing"]).total) == (0, 8)
    assert used(hero, "true-form spell") == "essence-1 deals+8"
    assert used(hero, "Take your mortal form") == "made-true-form-1"


def test_essence_siphon_mends_one_thing_for_each_essence():
    hero = player("Made", hurt=9, marked=["dazed", "weakened"], hold={"essence": 3})
    assert used(hero, "shed a debility") == "essence-1 dazed-1 made-true-form+1"
    assert used(hero, "regain all") == "essence-1 hp+9 made-true-form-1"


def test_essence_siphon_reverts_however_it_runs_out_and_the_hour_is_the_gms():
    hero = player("Made", "Teleport")
    assert used(hero, "Blink") == "essence-1 made-true-form+1"
    assert used(hero, "Your hour") == "todo+1"


def test_share_essence_costs_1_and_helps_the_ally_alone():
    hero = player("Made", "Share Essence", hurt=9, marked=["dazed"], hold={"essence": 4})
    assert used(hero, "Share 1", "all their HP") == "essence-1 ally:hp+9"
    assert used(hero, "Share 1", "shed a debility") == "essence-1 ally:dazed-1"
    assert used(hero, "Share 1", "at an activity") == "essence-1 ally:forward+1"


def test_ghost_is_hurt_as_the_living_are_while_materialized_and_then_scatters():
    hero = player("Ghost", states=["materialized"])
    assert struck(hero, 20) == "hp-17"
    assert used(hero, "Scatter") == "materialized-1 todo+1"


def test_emotional_anchor_materializes_with_or_without_a_roll():
    hero, move = player("Ghost"), "Emotional Anchor"
    for way in ((STRONG, "for everyone"), (STRONG, "anchor alone"), (WEAK, "has you materialize")):
        assert (rolled(hero, move, *way), rolled(hero, move, WEAK, "bodiless")) == ("materialized+1", "materialized-1")
    assert used(hero, "Materialize for an anchor") == "materialized+1"


def test_poltergeist_hurls_for_1_hold():
    hero = player("Poltergeist", hold={"poltergeist": 1})
    assert (used(hero, "Hurl"), hero.report.opens) == ("poltergeist-1 hurling+1", move_id("Volley"))
    assert rolled(hero, "Volley", STRONG) == "hurling-1 deals+3"


def test_possession_costs_a_d4_even_on_a_10():
    assert rolled(player("Possession"), "Possession", STRONG, "coordination") == "hp-4"


def test_medium_replaces_yesterdays_numen():
    assert rolled(player("Medium", hold={"numen": 3}), "Medium", WEAK) == "numen-2"


@pytest.mark.parametrize(("con", "wis", "held"), [(16, 9, "spirit+3"), (9, 13, "spirit+2"), (8, 8, "")])
def test_open_to_possession_holds_the_better_of_con_and_wis_plus_1(con, wis, held):
    hero = player("Open to Possession", scores={"con": con, "wis": wis})
    assert [used(hero, "Let a spirit in") for _ in range(2)] == [held, ""]


def test_open_to_possession_heals_another_2d6_and_the_last_hold_tells_the_gm():
    hero = player("Open to Possession", hurt=14, hold={"spirit": 1})
    assert used(hero, "Mend yourself") == "spirit-1 ally:hp+12 todo+1"


def test_lay_to_rest_gives_1_ongoing_until_it_is_done():
    hero = player("Medium", "Lay to Rest", hold={"numen": 1})
    assert (used(hero, "give a spirit peace"), used(hero, "is at rest")) == ("numen-1 ongoing+1", "ongoing-1")


def test_out_of_body_experience_pays_one_cost_for_a_7_to_9():
    hero = player(OUT)
    assert rolled(hero, OUT, WEAK, "come back alone") == "todo+1"
    assert rolled(hero, OUT, WEAK, "how much", number=2) == "hp-2"
    assert (rolled(hero, OUT, WEAK, "clumsy"), after(hero, "waking")) == ("ongoing-1", "ongoing+1")
