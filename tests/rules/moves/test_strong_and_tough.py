"""The Strong, Weapon Expert, Athlete, Tough, Bruiser and Daredevil paths. With STR −1, Hack and Slash deals 2."""

import pytest

from tests.rules.book.verbs import GREAT, MISS, STRONG, WEAK, modifier, roll, toggles
from tests.rules.moves.verbs import DEFY, HACK, after, band, each_result, player, rolled, row, struck, used
from tests.support.playtest import move_id

BEST = "The Best at What I Do"

test_each_result = each_result(
    row("Good Sport", "str", "ongoing+1", "ongoing+1"),
    row("Tactical Retreat", "str"),
    row("Hit Where It Hurts", "str"),
    row("Honed", "wis", "hone+3", "hone+1"),
    row("Take a Beating", "con", "take-a-beating+3", "take-a-beating+1"),
)


def test_bound_weapon_has_a_second_range_if_versatile():
    built = {"range": "close", "enhancements": ["versatile", "serrated-edges"], "second-range": "reach"}
    hero = player("Bound Weapon", choices={"Bound Weapon": built})
    assert used(hero, "Forge it") == "gear+1"
    blow = roll(hero, HACK, WEAK).damage
    assert (blow.amount, blow.tags) == (3, ["close", "reach"])


@pytest.mark.parametrize(("level", "damage"), [(5, "deals+6"), (6, "deals+10")])
def test_sledgehammer_adds_d4s_only_where_strength_matters(level, damage):
    hero = player("Sledgehammer", level=level)
    assert [rolled(hero, HACK, WEAK, on=on) for on in ([], ["Strength matters"])] == ["deals+2", damage]


def test_hits_like_a_mack_truck_adds_its_d6_to_no_other_attack():
    hero = player("Hits Like a Mack Truck", "Sudden Strike")
    assert rolled(hero, HACK, GREAT, on=["forceful"]) == "deals+8"
    assert rolled(hero, "Sudden Strike", STRONG, "Deal your", on=["forceful"]) == "deals+3"


def test_flex_sets_the_damage_too():
    hero = player("Flex", scores={"str": 16, "dex": 9}, choices={"Flex": {"flexed": move_id("Volley")}})
    assert rolled(hero, "Volley", STRONG) == "deals+5"


def test_around_the_block_gives_1_forward_or_xp():
    hero = player("Around the Block")
    assert [used(hero, "Remember", "mentor") for _ in range(2)] == ["forward+1", ""]
    assert used(hero, "Remember", "shaky", "Think better") == ""


def test_relentless_remembers_the_last_three_foes():
    hero = player("Relentless", hold={"relentless": 3, "relentless-before": 2})
    assert used(hero, "Turn to a new foe") == "relentless-3 relentless-before+1 relentless-earlier+2"
    assert used(hero, "Go back to the foe before") == "relentless+3 relentless-before-3"
    assert used(hero, "before that") == "relentless-1 relentless-before+3 relentless-earlier-2"
    assert after(hero, "fight_end") == "relentless-2 relentless-before-3"


def test_honed_costs_1_for_each_benefit():
    hero = player("Honed", "Relentless", hold={"hone": 4, "relentless": 2})
    assert used(hero, "Double your Relentless") == "hone-1 deals+2"
    assert rolled(hero, HACK, WEAK, on=["hit harder", "no opening"]) == "hone-2 deals+10 relentless+1"
    assert rolled(hero, HACK, MISS, on=["no opening"]) == "xp+1"
    assert "Hone" not in toggles(roll(hero, "Volley", STRONG))


def test_climactic_kick_replaces_its_hold_and_each_step_costs_1():
    hero = player("Climactic Kick")
    assert [rolled(hero, HACK, WEAK, on=["Call it a miss"]) for _ in range(2)] == ["kick+2 xp+1", "xp+1"]
    assert (rolled(hero, HACK, MISS, on=["two steps"]), band(hero)) == ("kick-2 deals+2", "strong")


def test_eye_of_the_tiger_takes_2_kick_and_marks_no_xp_even_for_a_semi_pro():
    hero = player("Semi-Pro", "Climactic Kick", "Eye of the Tiger", hold={"kick": 3})
    assert (rolled(hero, DEFY, MISS, on=["Semi-pro", "for a 12+"]), band(hero)) == ("kick-2 todo+1", "great")
    assert "for a 12+" not in toggles(roll(hero, DEFY, MISS))


def test_semi_pro_keeps_its_xp_through_a_step_up():
    hero = player("Semi-Pro", "Climactic Kick", hold={"kick": 1})
    assert (rolled(hero, DEFY, MISS, on=["Semi-pro", "1 Kick"]), band(hero)) == ("kick-1 xp+1", "strong")


def test_team_player_shares_a_bonus_with_the_others():
    assert used(player("Team Player"), "Share a Team", number=2) == "ally:ongoing+2"


def test_unbreakable_halves_after_armor_and_wastes_no_grit_on_a_hit_that_armor_stops():
    hero = player("Unbreakable", gear=["trenchcoat"])
    assert [struck(hero, amount, "Grit") for amount in (1, 6)] == ["", "hp-3 grit-1"]


def test_unbreakable_loses_what_grit_it_had_at_full_hp():
    assert used(player("Unbreakable", hurt=1, hold={"grit": 5}), "few days") == "hp+1 grit-2"


def test_take_a_beating_heals_2d6_again_and_again():
    hero = player("Take a Beating", hurt=14, hold={"take-a-beating": 2})
    assert [used(hero, "looked worse") for _ in range(2)] == ["take-a-beating-1 hp+12", "take-a-beating-1 hp+2"]


def test_weather_the_storm_costs_nothing_when_armor_stops_the_hit():
    hero = player("Weather the Storm", gear=["trenchcoat"])
    assert [struck(hero, amount, "ignore it") for amount in (1, 30)] == ["", "dazed+1"]
    assert used(hero, "Shrug off", mark="weakened") == "weakened+1"


def test_unstoppable_needs_unbreakable():
    assert modifier(player("Unstoppable"), "Defend") == 0


def test_the_wall_heals_a_d6_for_1_defend():
    assert used(player("The Wall", hurt=9, hold={"defend": 1}), "wind back") == "defend-1 hp+6"


def test_i_get_back_up_again_needs_damage_to_get_through():
    hero = player("Unbreakable", "I Get Back Up Again", gear=["trenchcoat"], hold={"grit": 0})
    assert [struck(hero, amount) for amount in (1, 2)] == ["", "hp-1 grit+1"]


@pytest.mark.parametrize("where", ["button", "pool"])
def test_not_as_bad_as_it_looked_heals_a_d6_for_every_two_levels(where):
    hero = player("Unbreakable", "Not as Bad as It Looked", level=4, hurt=14)
    step = next(key for key, words in hero.steps().items() if key.startswith(where) and "scratch" in words)
    hero.act("use", step=step, dice=[9, 9, 9])
    assert (hero.sheet.hp, hero.held("Grit")) == (3 + 12, 2)


def test_the_best_at_what_i_do_gives_back_1_hold_and_works_unrolled_once_a_fight():
    hero = player("Unbreakable", BEST, choices={BEST: {"best": move_id("Unbreakable"), "benefits": ["hold", "once"]}})
    assert used(hero, "Take 1 hold back", pool="grit") == "grit+1"
    assert used(hero, "without rolling") == "the-best-at-what-i-do-1"
    assert after(hero, "fight_end") == "the-best-at-what-i-do+1"


def test_the_best_defense_adds_its_d4_to_every_hit_and_lowers_only_defy_danger():
    hero = player("The Best Defense", states=["wading-in"])
    assert [rolled(hero, HACK, total) for total in (WEAK, STRONG, MISS)] == ["deals+6", "deals+6", "xp+1"]
    assert modifier(hero, "Defend") == 0


def test_dish_it_out_doubles_or_adds_a_d6():
    hero = player("Dish It Out")
    assert [rolled(hero, HACK, WEAK, on=[words]) for words in ("split", "horde")] == ["deals+4", "deals+8"]


def test_on_the_chin_lifts_a_7_to_9_and_earns_no_talent():
    hero = player("School of Hard Knocks", "On the Chin")
    assert (rolled(hero, DEFY, 7, on=["Danger from", "mark a debility"]), band(hero)) == ("dazed+1", "strong")


def test_cool_ride_holds_3_each_time_and_ends_on_getting_out():
    hero = player("Cool Ride", "Voice of Experience")
    assert [used(hero, words) for words in ("Get in", "Gain School")] == ["cool+3", "cool-1 ongoing+2"]
    assert [used(hero, words) for words in ("Get in", "Get out")] == ["cool+1", "cool-3 ongoing-2"]


def test_cool_ride_counts_as_other_hold_even_when_that_is_at_its_cap():
    hero = player("Cool Ride", "Fire-Breathing Lizard", hold={"cool": 1})
    assert used(hero, "another move's hold", pool="dragon") == "cool-1 dragon+1"
