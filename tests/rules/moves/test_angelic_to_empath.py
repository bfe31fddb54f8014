"""The Angelic, Demonic, Dragon, Elemental and Empath paths."""

import pytest

from tests.rules.book.verbs import MISS, STRONG, WEAK, options, roll
from tests.rules.moves.verbs import ANY, DEFY, HACK, after, ally_of, band, each_result, player, rolled, row, used
from tests.support.playtest import move_id

CHANNEL, LIZARD = "Channel Divinity", "Fire-Breathing Lizard"

test_each_result = each_result(
    row(CHANNEL, "wis", "hp-3", "hp-3", "hp-3", answer={"cast": "umf/cleric/detect-alignment"}),
    row("To My Hand", "wis"),
    row("Demon-Tainted", "cha"),
    row("Binding Bargain", "cha", "bargains+1", "bargains+1"),
    row("Elemental Battery", ANY, "charge+4", "charge+2"),
    row("Command Element", ANY, "charge-1", "charge-1", "charge-1", hold={"charge": 2}),
    row("Elemental Form", ANY, "elemental-form+1", "elemental-form+1"),
    row("Transference", "con"),
    row("Cure Disease", "wis"),
    row("Inflict", "wis"),
)


def test_nomen_costs_2_each_time():
    hero = player("Nomen")
    assert [used(hero, "Use your gift") for _ in range(2)] == ["hp-2", "hp-2"]


def test_channel_divinity_pays_one_cost_for_a_7_to_9():
    hero, rite = player("Nomen"), {"cast": "umf/cleric/light"}
    assert rolled(hero, CHANNEL, WEAK, "more HP", **rite) == ""
    assert rolled(hero, CHANNEL, WEAK, "debility", **rite) == "dazed+1"
    assert rolled(hero, CHANNEL, WEAK, "No more channeling", **rite) == "divinity-spent+1"
    assert (len(hero.preview(CHANNEL).warnings), after(hero, "waking")) == (1, "divinity-spent-1")


def test_to_my_hand_costs_a_d4_or_a_debility_or_nothing_to_count():
    hero = player("To My Hand")
    found = [rolled(hero, "To My Hand", WEAK, pick) for pick in ("hurts", "debility", "pounces")]
    assert found == ["hp-4", "dazed+1", ""]


def test_the_gates_are_barred_heals_the_subject_alone():
    hero = player("The Gates Are Barred", hurt=15, marked=["dazed"])
    assert used(hero, "Pay the price") == "ally:hp+15 ally:dazed-1"
    hero.hit(2)
    assert used(hero, "made whole") == "hp+17 dazed-1"


def test_burning_bright_is_dropped_on_a_tie_and_then_costs_nothing():
    hero = player("Burning Bright")
    assert (hero.roll("Volley", 5, 4, 4, on=["Divine"]).total, hero.sheet.hp) == (9, 17)


def test_demon_tainted_marks_a_debility_only_if_it_works():
    hero = player("Demon-Tainted")
    assert [rolled(hero, "Demon-Tainted", WEAK, pick) for pick in ("no debility", "It works")] == ["", "dazed+1"]


def test_binding_bargain_against_a_prior_claim_opens_defy_danger():
    hero = player("Binding Bargain")
    assert (rolled(hero, "Binding Bargain", WEAK, "clashes"), hero.report.opens) == ("bargains+1", move_id(DEFY))


def test_forked_tongue_is_spent_whether_or_not_they_give_in():
    hero = player("Forked Tongue", hurt=9, marked=["dazed"], hold={"temptation": 3})
    assert used(hero, "Lure them", "clear a debility") == "temptation-1 ally:xp+1 dazed-1"
    assert used(hero, "Lure them", "regain HP", who="npc") == "temptation-1 hp+6"
    assert used(hero, "Lure them", "resist") == "temptation-1"


def test_entwined_fates_tempts_with_no_hold():
    hero = player("Entwined Fates", hurt=9, marked=["dazed"])
    assert used(hero, "Tempt someone", "clear a debility") == "ally:xp+1 dazed-1"
    assert used(hero, "Tempt someone", "regain HP") == "ally:xp+1 hp+6"


def test_ascendancy_lifts_a_7_to_9_that_luck_brought():
    hero = player("Demon-Tainted", "Ascendancy", "Lucky")
    assert (rolled(hero, "Demon-Tainted", MISS, on=["Luck saves"]), band(hero)) == ("dazed+1", "strong")


def test_fire_breathing_lizard_spends_1_on_each_use_and_wakes_with_3():
    hero = player(LIZARD, level=4)
    assert used(hero, "Breathe fire") == "dragon-1 deals+16"
    assert used(hero, "Defend, as though") == "dragon-1 defend+1"
    assert rolled(hero, HACK, WEAK, on=["add your damage"]) == "dragon-1 deals+6"
    assert [after(hero, "waking") for _ in range(2)] == ["dragon+3", ""]


def test_always_a_price_lowers_the_maximum_for_each_ongoing_spell_until_it_ends():
    hero = player(LIZARD, "Always a Price", choices={"Always a Price": {"spells": "umf/cleric/cause-fear"}})
    assert [used(hero, "Pay the price") for _ in range(3)] == ["dragon-1 spells+1"] * 3
    assert after(hero, "waking") == ""
    hero.act("drop_spell", key=next(iter(hero.sheet.state.casting)))
    assert after(hero, "waking") == "dragon+1"


@pytest.mark.parametrize("form", ["human-form", "shifted", "hybrid", "elemental-form"])
def test_behold_my_true_form_holds_up_to_6_from_any_other_form(form):
    hero = player(LIZARD, "Behold My True Form")
    for words, number, by in (("with less", 4, 1), ("with less", 9, 2), ("double hold", 0, 0)):
        hero.act("state", id=form, on=True)
        assert used(hero, words, number=number) == f"{form}-1" + (f" dragon+{by}" if by else "")


def test_wisdom_of_antiquity_marks_xp_on_top_of_a_misss():
    hero = player("Wisdom of Antiquity")
    assert rolled(hero, "Spout Lore", STRONG, "lets it stand", on=["Ancient"]) == ""
    assert rolled(hero, "Spout Lore", MISS, "misremember", on=["Ancient"]) == "xp+2"


def test_elemental_affinity_marks_a_debility_for_the_other_element():
    assert used(player("Elemental Affinity"), "Meet the element") == "dazed+1"


def test_elemental_battery_adds_1_or_3_up_to_the_level_plus_3():
    hero = player("Elemental Affinity", level=3, hold={"charge": 1})
    found = [rolled(hero, "Elemental Battery", total) for total in (WEAK, STRONG, STRONG, STRONG)]
    assert found == ["charge+1", "charge+3", "charge+1", ""]


def test_elemental_battery_marks_all_three_however_it_runs_out():
    hero = player("Elemental Affinity", "Suppress", marked=["dazed"], hold={"charge": 3})
    assert used(hero, "Still someone") == "charge-3 weakened+1 miserable+1"


def test_command_element_offers_no_charge_that_the_command_has_taken():
    hero = player("Elemental Affinity", "Command Element", hold={"charge": 4})
    assert rolled(hero, "Command Element", WEAK, "charge cancels") == "charge-2"
    assert [len(options(roll(hero, "Command Element", WEAK))) for _ in range(2)] == [3, 2]


def test_diagnosis_gives_its_forward_again_once_it_is_used():
    hero = player("Diagnosis")
    for _ in range(2):
        assert (used(hero, "Diagnose"), rolled(hero, "Shop", WEAK, on=["diagnosis"])) == ("forward+1", "forward-1")


def test_transference_takes_no_debility_that_the_ally_lacks():
    hero, how = player("Transference"), {"on": ["Drawing off"]}
    assert rolled(hero, "Transference", STRONG, "Bear it", **how) == ""
    assert rolled(hero, "Transference", STRONG, "Bear it", who="npc", **how) == "dazed+1"
    ally_of(hero).act("debility", name="weakened", marked=True)
    assert rolled(hero, "Transference", MISS, clear="weakened", **how) == "xp+1"


def test_cure_disease_costs_a_debility_or_the_illness():
    hero = player("Cure Disease")
    assert [rolled(hero, "Cure Disease", WEAK, pick) for pick in ("ails you", "debility")] == ["", "dazed+1"]
    assert [one.stat for one in hero.preview("Cure Disease").stats] == ["wis", "con"]


def test_inflict_passes_nothing_when_you_have_nothing():
    assert rolled(player("Inflict"), "Inflict", STRONG, on=["is a debility"]) == ""
