"""The Fast, Rogue, Gunslinger, Genius, Field Scientist and Hacker paths."""

import pytest

from tests.rules.book.verbs import MISS, STRONG, WEAK, cards, modifier, roll, said, toggles
from tests.rules.moves.verbs import DEFY, HACK, ally_of, band, changes, each_result, player, rolled, row, struck, used
from tests.support.playtest import move_id

test_each_result = each_result(
    row("Hard to Pin Down", "dex"),
    row("Sudden Strike", "dex"),
    row("Like a Bad Penny", "dex", "sneak+2", "sneak+1"),
    row("Wings Off a Fly", "dex", "deals+3", "deals+3"),
    row("Investigate", "int"),
    row("Chemical Wizardry", "int"),
    row("Hands On Experience", "int"),
    row("Google It", "int"),
    row("Reprogram", "int"),
    row("On My Crew", "dex", "ally:training+3", "ally:training+1", scores={"dex": 16}, xp="ally:xp"),
)
TAUGHT = ("Fast Scan", "Hard to Pin Down", "Dodge and Parry", "Evasive", "Escape Artist")


def trainee(move):
    """An ally with 3 Training in this move."""
    hero = player("On My Crew", move, scores={"dex": 16})
    roll(hero, "On My Crew", STRONG, pick=[move])
    return ally_of(hero)


def test_fast_scan_gives_the_gm_1_on_a_miss_too():
    assert rolled(player("Fast Scan"), "Discern Realities", MISS, on=["glance"]) == "gm:fast-scan+1 xp+1"


def test_dodge_and_parry_is_for_defend_alone():
    hero = player("Dodge and Parry", "Take a Beating", scores={"dex": 16, "con": 9})
    assert (modifier(hero, "Defend"), modifier(hero, "Take a Beating")) == (2, 0)


@pytest.mark.parametrize(("how", "lost"), [({}, 3), ({"piercing": 1}, 4), ({"ignores_armor": True}, 4)])
def test_evasive_is_1_armor_whether_it_is_known_or_taught(how, lost):
    assert struck(player("Evasive"), 4, "saw it coming", **how) == f"hp-{lost}"
    assert struck(trainee("Evasive"), 4, "Evasive's armor", **how) == f"hp-{lost} training-1"


def test_on_my_crew_costs_1_training_for_each_use():
    ally = trainee("Evasive")
    assert struck(ally, 1, "Evasive's armor") == "training-1"
    assert (ally.roll(DEFY, 3, 4, stat="dex", on=["Training on Evasive"]).total, ally.held("Training")) == (8, 1)
    assert used(ally, "another move that you were taught") == "training-1"
    ally = trainee("Escape Artist")
    assert (ally.roll(DEFY, 3, 4, stat="dex", on=["Escape Artist"]).total, ally.held("Training")) == (8, 2)
    ally = trainee("Dodge and Parry")
    assert (used(ally, "Use Dodge"), ally.report.opens) == ("", move_id("Defend"))
    ally = trainee("Fast Scan")
    assert used(ally, "Use Fast Scan") == "training-1 gm:fast-scan+1"
    assert ally.report.opens == move_id("Discern Realities")
    ally = trainee("Hard to Pin Down")
    assert (used(ally, "Use Hard to Pin"), ally.report.opens) == ("training-1", move_id("Hard to Pin Down"))


@pytest.mark.parametrize("lesson", TAUGHT)
def test_on_my_crew_teaches_only_the_move_that_is_named(lesson):
    offered = toggles(trainee(lesson).preview(DEFY))
    assert [name for name in TAUGHT if name in offered] == [lesson] * (lesson in ("Evasive", "Escape Artist"))


@pytest.mark.parametrize("total", [STRONG, WEAK])
def test_on_my_crew_forgets_the_last_lesson(total):
    hero = player("On My Crew", *TAUGHT)
    lessons = " ".join(f"ally:taught-{name.lower().replace(' ', '-')}+1" for name in (*TAUGHT, "by name"))
    assert rolled(hero, "On My Crew", total, *TAUGHT) == f"ally:training+1 {lessons}"
    assert rolled(hero, "On My Crew", total) == lessons.replace("+", "-")


@pytest.mark.parametrize("move", ["Evasive", "Escape Artist"])
def test_a_move_that_is_known_and_taught_counts_once(move):
    ally = trainee(move)
    ally.act("take_move", move=move)
    pad = ally.game.hit(4).pad(ally.edit())
    assert f"Training on {move}" not in toggles(ally.preview(DEFY))
    assert "Training" not in " ".join(f"{one.label} {one.reason}" for one in pad)


def test_sudden_strike_deals_damage_only_if_that_is_picked():
    hero = player("Sudden Strike")
    assert rolled(hero, "Sudden Strike", STRONG, "Deal your", "out of reach", "cripple") == "deals+3"
    assert rolled(hero, "Sudden Strike", WEAK, "armor", "cripple") == ""


@pytest.mark.parametrize(("move", "words"), [("Fine Motor Skills", "Delicate"), ("Hand-Eye Coordination", "Hand-eye")])
def test_a_wider_fast_die_complicates_a_7_to_9_that_keeps_it(move, words):
    hero = player(move, playbook="fast")
    assert [len(hero.roll("Volley", 2, 4, face, on=[words]).fallout) for face in (1, 4, 6)] == [0, 1, 0]


def test_grab_gives_up_the_extra_d6_too():
    assert rolled(player("Grab"), HACK, STRONG, "Hit harder", on=["Snatch"]) == ""
    assert "take something" in said(roll(player("Grab"), HACK, WEAK, on=["Snatch"]))


def test_wings_off_a_fly_pays_a_volleys_cost():
    hero = player("Wings Off a Fly", scores={"dex": 18}, edge="damage")
    assert rolled(hero, "Wings Off a Fly", WEAK, "poor shot") == "deals+1"


@pytest.mark.parametrize(("move", "on"), [("Seasoned Gunfighter", ["firefight"]), ("The Wall", [])])
def test_1_more_defend_on_a_miss_adds_to_what_is_held(move, on):
    hero = player(move, hold={"defend": 3})
    assert rolled(hero, "Defend", MISS, on=on) == "defend+1 xp+1"
    assert rolled(hero, "Defend", WEAK, on=on) == "defend-2"


def test_seasoned_gunfighter_adds_nothing_outside_a_firefight_and_cancels_for_1():
    hero = player("Seasoned Gunfighter")
    assert rolled(hero, "Defend", WEAK) == "defend+1"
    assert used(hero, "cancel all") == "defend-1 ally:cancelled-hit+1"


def test_gun_kata_does_nothing_on_a_miss_and_need_not_shoot():
    hero, how = player("Gun Kata", gear=["pistol"]), {"stat": "dex", "on": ["Gun in hand"]}
    assert rolled(hero, DEFY, MISS, **how) == "xp+1"
    assert [rolled(hero, DEFY, WEAK, pick, **how) for pick in ("into cover", "single")] == ["", "deals+3"]


@pytest.mark.parametrize(("move", "words"), [("Degree", "Degree in"), ("Specialized", "Specialized in")])
def test_the_lower_of_a_degrees_dice_is_the_damage(move, words):
    tray = player(move).roll("Volley", 8, 6, on=[words])
    assert (tray.total, tray.damage.amount, tray.fallout) == (14, 6, [])


def test_minor_in_awesome_gives_a_talent_worth_1():
    hero = player("Minor in Awesome")
    assert [used(hero, "Note the talent") for _ in range(2)] == ["talents+1", ""]
    assert hero.roll("Volley", 3, 4, on=["Mara"]).total == 8


def test_ivory_tower_starts_at_1_loyalty_and_opens_the_order():
    hero = player("Ivory Tower")
    assert (hero.use("hard order").opens, modifier(hero, "Order Hirelings")) == (move_id("Order Hirelings"), 1)


def test_field_work_cheers_everyone_else_once():
    hero = player("Field Work")
    hero.party.make(name="third")
    told = [used(hero, "Think back", "mortifying", "Tell it") for _ in range(2)]
    assert told == ["ally:forward+1 third:forward+1", ""]


def test_renowned_expert_gives_1_ongoing_or_xp():
    hero = player("Renowned Expert")
    assert [used(hero, words) for words in ("They accept", "turn you down")] == ["ongoing+1", "xp+1"]
    assert (rolled(hero, "Find Someone", MISS), band(hero)) == ("xp+1", "miss")


def test_data_spider_answers_once_unless_it_is_kept_running():
    hero = player("Data Spider")
    assert used(hero, "Set up a query") == "spider-query+1 spider-running+1"
    assert [changes(hero, lambda: hero.roll("Shop", 4, 4)) for _ in range(2)] == ["spider-running-1 todo+1", ""]
    assert (used(hero, "same question"), cards(hero)) == ("spider-running+1", [])


@pytest.mark.parametrize("moves", [("Electric Sheep", "Lucky"), ("Lucky", "Electric Sheep")], ids=" then ".join)
def test_electric_sheep_steps_up_a_mended_miss_whichever_move_came_first(moves):
    hero = player(*moves, choices={"Electric Sheep": {"helps": move_id("Shop")}})
    assert (rolled(hero, "Shop", MISS, on=["Luck saves", "AI helps"]), band(hero)) == ("dazed+1 todo+1", "strong")
