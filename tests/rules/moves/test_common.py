"""The basic, minor, recuperation and special moves, which everyone has."""

import pytest

from rules.common.refusal import Refusal
from tests.rules.book.verbs import GREAT, MISS, STRONG, WEAK, modifier, roll
from tests.rules.moves.verbs import ANY, DEFY, HACK, ally_of, each_result, player, rolled, row, struck, used

test_each_result = each_result(
    row(DEFY, ANY),
    row("Defend", "con", "defend+3", "defend+1"),
    row("Discern Realities", "wis", "forward+1", "forward+1"),
    row("Find Someone", "cha"),
    row(HACK, "str", "deals+2", "deals+2"),
    row("Manifest Power", ANY),
    row("Spout Lore", "int"),
    row("Volley", "dex", "deals+3", "deals+3"),
    row("Celebrate", ""),
    row("Fire Point-Blank", "dex", "deals+3", "deals+3"),
    row("Shop", "cha"),
    row("Use Technology", "int"),
    row("Last Breath", ""),
    row("Outstanding Warrants", "cha"),
)


def test_defy_danger_gives_1_for_leverage_and_no_other_move_does():
    hero = player()
    assert hero.roll(DEFY, 3, 4, stat="cha", on=["leverage"]).total == 9
    assert not [one for one in hero.preview("Shop").toggles if "leverage" in one.reason]


def test_defend_replaces_its_hold_and_a_miss_takes_none_away():
    hero = player(hold={"defend": 2})
    assert [rolled(hero, "Defend", total) for total in (MISS, WEAK, STRONG)] == ["xp+1", "defend-1", "defend+2"]
    assert used(hero, "Leave your post") == "defend-3"


def test_defend_buys_each_option_for_1():
    hero = player(level=4, hold={"defend": 5})
    assert used(hero, "Draw an attack") == "defend-1"
    assert used(hero, "attacker exposed") == "defend-1 ally:forward+1"
    assert used(hero, "Hit the attacker back") == "defend-1 deals+4"
    assert used(hero, "get clear") == "defend-1"
    assert struck(hero, 5, "halve") == "defend-1 hp-3"
    with pytest.raises(AssertionError, match="not offered"):
        struck(hero, 5, "halve")


def test_discern_realities_twice_is_still_1_forward():
    hero = player()
    assert [rolled(hero, "Discern Realities", STRONG) for _ in range(2)] == ["forward+1", ""]


def test_gain_a_talent_comes_with_each_12():
    hero = player()
    assert [rolled(hero, DEFY, total) for total in (11, GREAT, 14)] == ["", "todo+1", "todo+1"]


def test_hack_and_slash_adds_a_d6_only_by_choice():
    hero = player()
    assert [rolled(hero, HACK, STRONG, pick) for pick in ("Stay clear", "Hit harder")] == ["deals+2", "deals+8"]


def test_manifest_power_asks_for_a_niche_move_on_a_12():
    assert [rolled(player(), "Manifest Power", total) for total in (11, GREAT)] == ["", "todo+1"]


def test_volley_pays_one_cost_for_a_7_to_9():
    hero = player(gear=["pistol"], scores={"dex": 18}, edge="damage")
    assert rolled(hero, "Volley", WEAK, "shift for the angle") == "deals+7"
    assert rolled(hero, "Volley", WEAK, "poor shot") == "deals+1"
    assert rolled(hero, "Volley", WEAK, "shot after shot") == "deals+7 ammo-1"


def test_fire_point_blank_costs_ammo_only_for_an_empty_clip():
    hero, move = player(gear=["pistol"]), "Fire Point-Blank"
    assert rolled(hero, move, STRONG, "Hit harder", "strike back") == "deals+9"
    assert rolled(hero, move, WEAK, "runs dry", "It jams") == "deals+3"
    assert rolled(hero, move, WEAK, "runs dry", "clip is empty") == "deals+3 ammo-1"
    assert "messy" in roll(hero, move, STRONG).damage.tags


def test_celebrate_picks_one_on_a_miss_and_repeats_on_a_10():
    best, missed = (roll(player(), "Celebrate", total).outcomes[0] for total in (STRONG, MISS))
    assert (best.pick, best.repeat, missed.pick) == (3, True, 1)


def test_assist_lends_a_die_that_is_dropped_on_a_tie():
    hero = player()
    assert [len(hero.roll("Volley", 4, 3, face, assist=["ally"]).fallout) for face in (3, 4)] == [0, 1]
    assert len(hero.preview("Volley", assist=[hero.id]).dice) == 2


def test_start_of_session_marks_xp_only_for_trouble():
    hero = player()
    assert [used(hero, "supernatural interests", pick) for pick in ("came through", "trap")] == ["", "xp+1"]


@pytest.mark.parametrize(("yes", "xp"), [(True, 1), (False, 0)])
def test_end_of_session_asks_its_personal_question_once(yes, xp):
    hero = player()
    hero.stored["question"] = "1"
    hero.act("session_answer", yes=yes)
    with pytest.raises(Refusal):
        hero.act("session_answer", yes=True)
    assert (hero.sheet.state.xp, len(hero.game.manifest.session_questions.group)) == (xp, 3)


def test_level_up_costs_the_level_plus_7_and_constitution_lifts_hp():
    hero = player(level=3, hurt=2)
    hero.act("xp", amount=11)
    hero.act("level_up", score="con")
    assert (hero.sheet.state.level, hero.sheet.state.xp, hero.sheet.hp, hero.sheet.max_hp) == (4, 1, 16, 18)


def test_get_some_rest_heals_half_rounded_up_and_no_further_than_full():
    hero = player(hurt=12)
    assert [used(hero, "Eat and sleep", "half") for _ in range(3)] == ["hp+9", "hp+3", ""]


def test_get_some_rest_especially_well_picks_two_and_is_a_new_morning():
    hero = player("Fire-Breathing Lizard", marked=["dazed", "weakened"], hold={"dragon": 1})
    found = used(hero, "especially well", "Clear a debility", "+1 forward", use=hero.sheet.gear[0][0])
    assert found == "dazed-1 uses-1 forward+1 dragon+2"


def test_get_some_rest_brings_minor_regeneration_back_with_its_healing():
    hero = player("Minor Regeneration", hurt=9, states=["regeneration-spent"])
    assert used(hero, "Eat and sleep", "+1 forward") == "forward+1"
    assert used(hero, "Eat and sleep", "half") == "hp+9 regeneration-spent-1"


def test_recover_mends_nobody_else():
    hero = player(hurt=14, marked=["dazed", "miserable"])
    assert [used(hero, "few days") for _ in range(2)] == ["hp+14 dazed-1 miserable-1", ""]
    assert ally_of(hero).sheet.hp == 1


def test_last_breath_adds_nothing_however_tough_you_are():
    hero = player(scores={"con": 18}, marked=["miserable"])
    hero.hit(99)
    assert (modifier(hero, "Last Breath"), [one.move.name for one in hero.sheet.dying]) == (0, ["Last Breath"])
