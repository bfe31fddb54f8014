"""Moves that reach another character's hits, debilities, dice and hold. The numbers are the book's."""

import pytest

from rules.engine.rolls.extra_dice import dice_to_lend
from tests.rules.book.verbs import STRONG, WEAK, cards, marked, modifier, owed, pair, pc, roll, toggles, vampire

ALLY = {"who": "ally"}


def lost(hero):
    return hero.sheet.max_hp - hero.sheet.hp


def wear(hero, armor):
    hero.act("write_gear", name="Vest", armor=armor)


@pytest.mark.parametrize(("how", "taken"), [({}, 4), ({"piercing": 1}, 5), ({"ignores_armor": True}, 5)])
def test_fated_passes_the_hit_as_it_came_to_the_allys_own_armor(how, taken):
    hero = pc("Lucky", "Fated")
    ally = hero.party.make("Prophecy", name="ally")
    wear(hero, 3), wear(ally, 1)
    hero.hit(6, on=["an ally takes it"], answer=ALLY, **how)
    assert (lost(hero), lost(ally), hero.held("Fated")) == (0, taken, 0)
    assert hero.report.text == "took 0 damage"


def test_a_hit_passed_on_sets_off_what_answers_damage():
    hero = pc("Lucky", "Fated")
    ally = hero.party.make("Unbreakable", "I Get Back Up Again", name="ally")
    ally.act("hold", id="grit", amount=-3)
    hero.hit(6, on=["an ally takes it"], answer=ALLY)
    assert ally.held("Grit") == 1


def test_fated_covers_every_d8_burned_for_one_roll():
    hero, ally = pair("Lucky", "Fated", "Burning the Candle")
    tray = hero.roll("Spout Lore", 1, 1, on=["an ally takes it", "One more d8"], answer=ALLY, dice=[2, 5])
    assert (tray.total, lost(hero), lost(ally), hero.held("Fated")) == (2 + 1 + 2, 0, 7, 0)


def test_defend_halves_the_next_hit_on_your_charge_and_no_later_one():
    hero, ally = pair(hold={"defend": 3})
    hero.use("effect in half", answer=ALLY)
    ally.hit(8)
    assert (lost(ally), hero.held("Defend")) == (4, 2)
    ally.hit(8)
    assert lost(ally) == 12


def test_defend_with_nobody_named_halves_your_own_next_hit():
    hero, ally = pair(hold={"defend": 1})
    hero.use("effect in half")
    ally.hit(7), hero.hit(7)
    assert (lost(hero), lost(ally)) == (4, 7)


def test_a_halving_is_used_up_by_a_hit_that_armor_stops_and_by_the_fights_end():
    hero = pc(hold={"defend": 2})
    wear(hero, 2)
    hero.use("effect in half")
    hero.hit(2), hero.hit(6)
    hero.use("effect in half")
    hero.act("time", event="fight_end")
    hero.hit(6)
    assert lost(hero) == 8


def test_halving_an_effect_leaves_the_next_hit_whole():
    hero = pc(hold={"defend": 1})
    hero.use("effect in half", pick=["Halve its effect"])
    hero.hit(8)
    assert lost(hero) == 8


def test_a_halved_hit_is_halved_before_regeneration_takes_its_share():
    hero = pc("Regenerate", level=6, hold={"defend": 1})
    hero.use("effect in half")
    hero.hit(8)
    assert (lost(hero), hero.held("Regeneration")) == (2, 9 - 2)


def test_what_other_moves_add_to_defend_keeps_the_key_that_programs_know():
    hero = pc("The Wall", hold={"defend": 1})
    hero.act("heal", amount=-6)
    hero.act("use", step="pool:defend:5", dice=[4])
    assert lost(hero) == 2


def test_a_gunfighter_cancels_a_hit_on_their_charge():
    hero, ally = pair("Seasoned Gunfighter", hold={"defend": 1})
    hero.use("cancel all", answer=ALLY)
    ally.hit(8), ally.hit(3)
    assert lost(ally) == 3


def test_shared_luck_spares_an_ally_at_the_cost_of_gear():
    hero, ally = pair("Lucky", "Fated", "Share the Luck")
    hero.use("cost of gear", answer={**ALLY, "discard": "npc"})
    ally.hit(8), ally.hit(3)
    assert (lost(ally), hero.held("Fated")) == (3, 0)


def test_shared_luck_passes_an_allys_hit_to_another():
    hero, ally = pair("Lucky", "Fated", "Share the Luck")
    third = hero.party.make(name="third")
    wear(third, 2)
    hero.use("another ally's cost", answer=ALLY)
    ally.hit(8, piercing=1)
    assert (lost(ally), cards(ally)) == (0, ["Share the Luck"])
    ally.use("Settle it", answer={"who": "third"})
    assert (lost(third), cards(ally)) == (7, [])


@pytest.mark.parametrize("benefit", ["armor", "reduction"])
@pytest.mark.parametrize(("on", "taken"), [([], 4), (["gets past"], 6)])
def test_a_galatea_lends_protection_for_one_hit(benefit, on, taken):
    hero, ally = pair("Made", "Share Essence", choices={"Made": {"true-form": [benefit, benefit]}})
    hero.use("Share 1 essence", pick=["against one hit"], answer=ALLY)
    ally.hit(6, on=on)
    assert (lost(ally), hero.held("Essence")) == (taken, 0)
    ally.hit(6)
    assert lost(ally) == taken + 6


def test_what_is_lent_is_no_supernatural_hold():
    hero = pc("Made", "Share Essence", "Teleport", hold={"halved-hit": 1})
    hero.use("Blink")
    assert hero.held("Essence") == 0


@pytest.mark.parametrize(
    ("total", "pick", "mine"),
    [
        (STRONG, "Bear it", {"dazed"}),
        (STRONG, "at no cost", set()),
        (STRONG, "quickly", set()),
        (WEAK, "Convert", set()),
    ],
)
def test_transference_takes_that_very_debility_unless_it_is_converted(total, pick, mine):
    hero, ally = pair("Transference")
    ally.act("debility", name="dazed", marked=True)
    answer = {**ALLY, "clear": "dazed", "mark": "weakened"}
    roll(hero, "Transference", total, on=["Drawing off"], pick=[pick], answer=answer)
    assert (marked(hero), marked(ally)) == (mine, set())


def test_inflict_passes_that_very_debility_and_only_once_someone_is_named():
    hero, ally = pair("Inflict")
    hero.act("debility", name="miserable", marked=True)
    roll(hero, "Inflict", STRONG, on=["is a debility"])
    assert (marked(hero), marked(ally)) == ({"miserable"}, set())
    roll(hero, "Inflict", STRONG, on=["is a debility"], answer={**ALLY, "mark": "dazed"})
    assert (marked(hero), marked(ally)) == (set(), {"miserable"})


def teacher_and_trainee(*moves):
    hero = pc("On My Crew", *moves, level=3, playbook="fast", talents=["Drilling"])
    return hero, hero.party.make(name="ally", playbook="strong", talents=["Learning"])


def test_a_trainee_rolls_with_their_own_die_talents_and_forward():
    hero, ally = teacher_and_trainee()
    hero.act("forward", amount=2), ally.act("forward", amount=1)
    offered = toggles(hero.preview("On My Crew"))
    assert [word in offered for word in ("Strong die", "Learning", "Fast die", "Drilling")] == [
        True,
        True,
        False,
        False,
    ]
    tray = hero.roll("On My Crew", 1, 2, 3, on=["Strong die", "Learning", "forward"])
    assert (tray.total, ally.held("Training"), ally.sheet.forward, hero.sheet.forward) == (7, 1, 0, 2)
    assert [one.character for one in hero.report.owed] == ["ally"]


def test_a_trainee_is_offered_only_the_moves_that_were_named():
    hero, ally = teacher_and_trainee("Evasive", "Escape Artist", "Fast Scan")
    roll(hero, "On My Crew", WEAK, pick=["Evasive", "Fast Scan"])
    offered = toggles(ally.preview("Defy Danger"))
    assert ("Evasive" in offered, "Escape Artist" in offered) == (True, False)
    roll(hero, "On My Crew", WEAK, pick=["Escape Artist"])
    offered = toggles(ally.preview("Defy Danger"))
    assert ("Evasive" in offered, "Escape Artist" in offered) == (False, True)
    ally.use("Use Fast Scan")
    assert owed(ally) == ["ruling"]


@pytest.mark.parametrize(("stat", "left"), [("dex", 0), ("con", 1)])
def test_defending_with_a_taught_dodge_costs_the_training(stat, left):
    hero, ally = teacher_and_trainee("Dodge and Parry")
    roll(hero, "On My Crew", WEAK, pick=["Dodge"])
    roll(ally, "Defend", WEAK, stat=stat)
    assert ally.held("Training") == left


def test_a_vampire_lends_whichever_signature_die_applies_but_only_one():
    helper = vampire(bloodline="strong")
    hero = helper.party.make(name="hero")
    keys = {die.effect.name: key for key, die in dice_to_lend(helper.id, helper.sheet).items()}
    assert list(keys) == ["Wise die", "Strong die"]
    for name, key in keys.items():
        assert hero.preview("Volley", assist=[key]).dice[2].label == f"pc1's {name}"
    assert len(hero.preview("Volley", assist=list(keys.values())).dice) == 3


def test_inspiration_is_for_others():
    hero, ally = pair("Inspire")
    roll(hero, "Inspire", STRONG)
    assert "Inspiration" not in toggles(hero.preview("Volley"))
    hero.use("Give 1", answer=ALLY)
    assert ally.roll("Volley", 3, 3, on=["Inspiration"]).total == 6 + modifier(ally, "Volley") + 1


def test_someone_who_can_inspire_spends_what_another_gave_them():
    hero = pc("Inspire", hold={"inspiration": 1})
    ally = pc("Inspire", party=hero.party, name="ally", hold={"inspiration": 3})
    hero.use("Give 1", answer=ALLY)
    assert ally.roll("Volley", 3, 3, on=["Inspiration"]).total == 7
    assert (ally.held("Inspiration"), "Inspiration" in toggles(ally.preview("Volley"))) == (3, False)


def test_each_talk_gives_each_of_you_1_morale():
    hero, ally = pair("Role Model", level=6)
    for _ in range(3):
        hero.use("heart-to-heart", answer=ALLY)
    assert (hero.held("Morale"), ally.held("Morale")) == (3, 3)


def test_a_team_moves_bonus_reaches_the_team_once():
    hero, ally = pair("Team Player", level=6)
    for _ in range(2):
        hero.use("Share a Team", answer={"number": 1})
    assert toggles(ally.preview("Volley")).count("+1 ongoing Working as a team") == 1


def test_the_gates_heal_completely():
    burned = vampire(name="ally")
    angel = pc("Nomen", "The Gates Are Barred", party=burned.party)
    burned.hit(5), burned.hit(20, on=["Sun or fire"])
    burned.act("debility", name="dazed", marked=True)
    angel.use("Pay the price", answer=ALLY)
    assert (burned.sheet.hp, burned.held("Sun damage"), marked(burned)) == (17, 0, set())
