"""The Charismatic, Manipulator, Celebrity, Dedicated, Investigator and Community Organizer paths."""

import pytest

from tests.rules.book.verbs import MISS, STRONG, WEAK, modifier, pc, toggles
from tests.rules.moves.verbs import DEFY, ally_of, band, each_result, player, rolled, row, used

test_each_result = each_result(
    row("Name to a Face", "wis"),
    row("Inspire", "cha", "inspiration+3", "inspiration+1"),
    row("Facade", "cha"),
    row("Cold Read", "cha"),
    row("Look at Me", "cha"),
    row("No Brown M&Ms", "cha"),
    row("A Friend to All", "wis", "friendship+3", "friendship+1", "friendship+1 gm:friendship+1"),
    row("Investigative Specialist", "wis"),
    row("Tough-Minded", "wis"),
    row("Saw It Coming", "wis", "ally:ongoing+1", "ally:ongoing+1"),
)


@pytest.mark.parametrize(
    ("move", "playbook"),
    [
        ("Smokin' Hot", "charismatic"),
        ("Deep Wisdom", "dedicated"),
        ("Lightning Reflexes", "fast"),
        ("Smart as a Whip", "genius"),
        ("Strong as an Ox", "strong"),
        ("Tough as Nails", "tough"),
    ],
)
def test_a_signature_die_keeps_the_best_two_and_they_set_the_damage(move, playbook):
    hero = pc(playbook=playbook)
    tray = hero.roll("Volley", 1, 6, 5, signature=True)
    assert (move in hero.move_names, tray.total, tray.damage.amount, tray.fallout) == (True, 11, 5, [])


def test_know_somebody_mends_no_other_miss_and_lifts_no_hit():
    hero = player("Know Somebody")
    assert (rolled(hero, "Find Someone", WEAK), band(hero)) == ("", "weak")
    assert (rolled(hero, "Shop", MISS), band(hero)) == ("xp+1", "miss")


def test_inspire_is_given_one_at_a_time_and_adds_up_for_the_ally():
    hero = player("Inspire", hold={"inspiration": 2})
    assert [used(hero, "Give 1") for _ in range(2)] == ["inspiration-1 ally:inspiration+1"] * 2
    assert (rolled(ally_of(hero), "Shop", 6, on=["Inspiration"]), band(ally_of(hero))) == ("inspiration-1", "weak")


def test_magnificent_orator_adds_1_on_a_miss_to_what_is_held():
    hero = player("Inspire", "Magnificent Orator", hold={"inspiration": 3})
    assert rolled(hero, "Inspire", MISS) == "inspiration+1 xp+1"
    assert rolled(hero, "Inspire", WEAK) == "inspiration-2"


def test_magnificent_orator_and_a_plain_speaker_still_give_one_to_a_roll():
    hero = player("Inspire", "Magnificent Orator", hold={"inspiration": 1})
    ally = ally_of(hero)
    ally.act("hold", id="inspiration", amount=1)
    hero.use("Give 1", answer={"who": "ally"})
    assert toggles(ally.preview("Volley")).count("Spend 1 Inspiration") == 1
    assert (rolled(ally, "Shop", 5, on=["Inspiration"]), band(ally)) == ("great-inspiration-1", "weak")


@pytest.mark.parametrize(
    ("move", "button"), [("Not the Face", "GM refused"), ("Community Member", "disagreed"), ("Flex", "objected")]
)
def test_each_veto_marks_xp(move, button):
    hero = player(move)
    assert [used(hero, button) for _ in range(2)] == ["xp+1", "xp+1"]


@pytest.mark.parametrize(
    ("move", "button", "words"),
    [("Blatant Liar", "Tell the lie", "your lie"), ("Mostly Harmless", "underestimated", "underestimated")],
)
def test_a_forward_waits_for_the_roll_that_it_fits(move, button, words):
    hero = player(move)
    assert used(hero, button) == "forward+1"
    assert rolled(hero, "Spout Lore", WEAK) == ""
    assert (rolled(hero, DEFY, 9, on=[words]), band(hero)) == ("forward-1", "strong")


def test_minor_personality_adds_to_the_image():
    assert used(player("Minor Personality"), "Live up", "gains a side") == "image+1"


def test_reckless_indifference_swaps_the_debility_with_the_stat():
    hero = player("Reckless Indifference", "Take a Beating", marked=["miserable"])
    assert [(one.stat, one.value) for one in hero.preview("Take a Beating").stats] == [("con", -1), ("cha", 0)]


def test_a_friend_to_all_costs_1_or_3():
    hero = player("A Friend to All", hold={"friendship": 4})
    assert [used(hero, words) for words in ("costs them little", "into danger")] == ["friendship-1", "friendship-3"]


def test_expert_witness_makes_a_miss_a_10_with_no_xp():
    hero = player("Expert Witness")
    assert (rolled(hero, "Find Someone", MISS, on=["a 10+"]), band(hero)) == ("", "strong")


def test_saw_it_coming_costs_you_a_d6_or_a_debility_whoever_has_the_bonus():
    hero, move = player("Saw It Coming"), "Saw It Coming"
    assert rolled(hero, move, WEAK, "on the spot", "Take the damage") == "hp-6 ally:ongoing+1"
    assert rolled(hero, move, WEAK, "on the spot", "Take the debility", who=hero.id) == "dazed+1 ongoing+1"
    assert rolled(hero, move, STRONG, who=hero.id) == ""


def test_role_model_is_spent_from_either_side():
    hero = player("Role Model", hold={"morale": 3})
    assert used(hero, "Lift the other") == "morale-1 ally:forward+1"
    assert used(hero, "Drag the other") == "morale-1 ally:forward-2"
    assert (rolled(hero, "Shop", 11, on=["to hinder"]), band(hero)) == ("morale-1", "weak")
    assert used(hero, "heart-to-heart", who="npc") == "morale+1"
    assert (rolled(hero, "Shop", 9, on=["to help"]), band(hero)) == ("morale-1", "strong")


def test_from_the_neighborhood_stays_at_1_unless_the_icon_chose_a_group():
    hero = player("From the Neighborhood", "Community Icon", choices={"Community Icon": {"benefits": ["goal"]}})
    assert hero.roll("Shop", 3, 4, on=["Locals"]).total == 7 + modifier(hero, "Shop") + 1
