"""Changes to the dice and to the result."""

import pytest

from tests.rules.book.verbs import (
    GREAT,
    MISS,
    STRONG,
    WEAK,
    cards,
    marked,
    options,
    owed,
    pair,
    pc,
    roll,
    toggles,
    vampire,
)
from tests.support.playtest import move_id

DEFY = "Defy Danger"


def kept(tray):
    return [die.kept for die in tray.dice]


@pytest.mark.parametrize(
    ("playbook", "die"),
    [
        ("charismatic", "Hot"),
        ("dedicated", "Wise"),
        ("fast", "Fast"),
        ("genius", "Smart"),
        ("strong", "Strong"),
        ("tough", "Tough"),
    ],
)
def test_each_signature_die_is_the_players_choice(playbook, die):
    hero = pc(playbook=playbook)
    assert len(hero.preview("Volley").dice) == 2
    tray = hero.roll("Volley", 1, 4, 4, on=[f"{die} die"])
    assert (tray.total, owed(hero)) == (8, ["complication"])


@pytest.mark.parametrize(
    ("faces", "is_kept", "fallout"),
    [((4, 3, 3), False, 0), ((4, 3, 4), True, 1), ((4, 1, 6), True, 0), ((1, 2, 3), True, 0)],
    ids=["a tie drops it", "7-9", "10+", "miss"],
)
def test_a_signature_die_complicates_only_a_7_to_9_that_keeps_it(faces, is_kept, fallout):
    tray = pc().roll("Volley", *faces, signature=True)
    assert (kept(tray)[2], len(tray.fallout)) == (is_kept, fallout)


def test_a_further_trigger_is_the_same_die_with_its_own_fallout():
    hero = pc("Fine Motor Skills", playbook="fast")
    assert "rougher" in hero.roll("Volley", 1, 4, 4, on=["Delicate"]).fallout[0]
    assert len(hero.roll("Volley", 1, 4, 4, on=["Delicate", "Being fast"]).dice) == 3


@pytest.mark.parametrize("trigger", ["Being fast", "Hand-eye"])
def test_a_bloodline_that_matches_your_playbook_rolls_two_dice(trigger):
    tray = vampire("Hand-Eye Coordination", playbook="fast").roll("Volley", 1, 1, 5, 6, on=[trigger])
    assert (tray.total, kept(tray)) == (11, [False, False, True, True])


def test_two_signature_dice_at_most_and_the_divine_die_besides():
    hero = vampire("Blood Fuel", "Burning Bright")
    hero.party.make(name="ally", playbook="genius")
    hero.use("A Hot die", answer={"who": hero.id})
    every_die = [toggle.key for toggle in hero.preview("Volley").toggles if toggle.kind == "die"]
    dice = hero.preview("Volley", toggles=every_die, assist=["ally"]).dice
    assert (len(every_die), [die.kind for die in dice[2:]]) == (4, ["signature", "signature", "extra"])


def test_blood_buys_four_kinds_of_die_each_for_one_roll():
    hero = vampire("Blood Fuel")
    assert [words.split()[3] for words in hero.steps().values() if "die for" in words] == [
        "Strong",
        "Fast",
        "Tough",
        "Hot",
    ]
    hero.use("A Strong die", answer={"who": hero.id})
    assert (hero.roll("Volley", 1, 4, 6, on=["Strong die"]).total, hero.held("Blood")) == (10, 2)
    assert "Strong die" not in toggles(hero.preview("Volley"))


@pytest.mark.parametrize(("faces", "lost"), [((1, 1, 2), 2), ((1, 3, 5), 5), ((5, 1, 6), 6), ((5, 5, 4), 0)])
def test_the_divine_die_costs_its_face_at_any_result_if_kept(faces, lost):
    hero = pc("Burning Bright")
    hero.roll("Volley", *faces, on=["Divine"])
    assert hero.sheet.hp == 17 - lost


def test_the_divine_die_is_free_outside_the_mortal_shell():
    hero = pc("Burning Bright")
    hero.act("state", id="out-of-shell", on=True)
    assert (hero.roll("Volley", 1, 3, 5, on=["Divine"]).total, hero.sheet.hp) == (8, 17)


def test_an_assisting_die_brings_its_owners_fallout():
    hero, _ = pair()
    tray = hero.roll("Volley", 1, 3, 5, assist=["ally"])
    assert (tray.total, "ally's Fast die kept" in tray.fallout[0]) == (8, True)


def test_advantage_disadvantage_and_a_signature_die_that_cancels_it():
    hero = pc()
    assert hero.roll("Volley", 2, 4, 6, advantage=1).total == 10
    assert hero.roll("Volley", 2, 4, 6, advantage=-1).total == 6
    assert len(hero.preview("Volley", advantage=-1, signature=True).dice) == 2


@pytest.mark.parametrize("move", ["Degree", "Ivory Tower"])
@pytest.mark.parametrize(("faces", "complications"), [((8, 2), 0), ((4, 4), 0), ((1, 2), 1), ((5, 6), 1)])
def test_a_degree_rolls_a_d8_and_complicates_when_the_d6_is_higher(move, faces, complications):
    tray = pc(move).roll("Volley", *faces, on=["Degree in"])
    assert ([die.sides for die in tray.dice], tray.total, len(tray.fallout)) == ([8, 6], sum(faces), complications)


def test_a_degree_compares_its_own_two_dice_whatever_else_is_rolled():
    tray = pc("Degree").roll("Volley", 5, 2, 6, on=["Degree in", "Wise"])
    assert (tray.total, tray.fallout) == (11, [])


def test_a_sub_field_rolls_two_d8s_and_ivory_tower_qualifies():
    hero = pc("Ivory Tower", "Specialized")
    tray = hero.roll("Volley", 7, 8, on=["Specialized in", "Degree in"])
    assert (tray.total, len(tray.fallout), list(hero.sheet.warnings())) == (15, 1, [])


def test_a_data_spider_answers_on_anyones_doubles():
    hero, ally = pair("Data Spider")
    ally.roll("Volley", 2, 2)
    assert cards(hero) == []
    hero.use("Set up a query", answer={"record": "Which dock?"})
    ally.roll("Volley", 2, 3)
    assert cards(hero) == []
    ally.roll("Volley", 2, 2)
    assert (cards(hero), [(one.character, one.kind) for one in ally.report.owed]) == (
        ["Data Spider"],
        [(hero.id, "ruling")],
    )


@pytest.mark.parametrize(
    ("move", "rolled", "on", "xp"),
    [
        ("Know Somebody", "Find Someone", [], 1),
        ("Semi-Pro", DEFY, ["Semi-pro"], 1),
        ("Renowned Expert", "Find Someone", ["noted scholar"], 0),
        ("Lucky", "Volley", ["Luck saves"], 0),
    ],
)
def test_a_miss_turned_partial_and_its_xp(move, rolled, on, xp):
    hero = pc(move)
    assert (roll(hero, rolled, MISS, on=on).band, hero.sheet.state.xp) == ("weak", xp)


def test_seeking_a_scholar_with_int_never_misses():
    assert pc("Renowned Expert").roll("Find Someone", 1, 2, stat="int").band == "weak"


def test_luck_costs_one_debility_and_marks_xp_only_if_the_gm_moves():
    hero = pc("Lucky")
    assert toggles(roll(pc("Lucky"), "Shop", MISS)).count("Lucky") == 1
    assert "GM makes that move" not in options(roll(hero, "Shop", WEAK))
    tray = roll(hero, "Shop", MISS, on=["Luck saves"], pick=["GM makes that move"], answer={"mark": "dazed"})
    assert (tray.band, marked(hero), hero.sheet.state.xp) == ("weak", {"dazed"}, 1)


def test_plaything_mends_a_miss_for_1_blood_and_no_xp():
    hero = vampire("Plaything")
    assert (roll(hero, DEFY, MISS, on=["on a mind"]).band, hero.held("Blood"), hero.sheet.state.xp) == ("weak", 2, 0)


@pytest.mark.parametrize(
    ("move", "total", "way", "band"),
    [
        ("Volley", MISS, "lifts", "weak"),
        ("Volley", WEAK, "lifts", "strong"),
        (DEFY, STRONG, "lifts", "great"),
        (DEFY, GREAT, "drops", "strong"),
        ("Volley", GREAT, "drops", "weak"),
        ("Volley", WEAK, "drops", "miss"),
    ],
)
def test_fate_moves_a_result_one_step_and_12_is_a_step_only_where_it_matters(move, total, way, band):
    hero = pc("Thief of Fate", hold={"fate": 1})
    assert (roll(hero, move, total, on=[way]).band, hero.held("Fate")) == (band, 0)


def test_a_kick_is_earned_by_a_declared_miss_and_spent_for_a_step():
    hero = pc("Climactic Kick", hold={"kick": 1})
    assert roll(hero, "Volley", STRONG, on=["Call it a miss"]).band == "miss"
    assert (hero.held("Kick"), hero.sheet.state.xp) == (2, 1)
    assert (roll(hero, "Volley", MISS, on=["1 Kick"]).band, hero.held("Kick")) == ("weak", 1)
    hero.act("time", event="fight_end")
    assert hero.held("Kick") == 0


def test_eye_of_the_tiger_makes_a_12_plus_for_2_kick_and_no_xp():
    hero = pc("Climactic Kick", "Eye of the Tiger", hold={"kick": 2})
    assert roll(hero, DEFY, MISS, on=["for a 12+"]).band == "great"
    assert (hero.held("Kick"), hero.sheet.state.xp, owed(hero)) == (0, 0, ["talent"])


@pytest.mark.parametrize(("total", "band"), [(MISS, "miss"), (WEAK, "strong"), (STRONG, "great")])
def test_ascendancy_lifts_only_hits(total, band):
    assert roll(pc("Demon-Tainted", "Ascendancy"), "Demon-Tainted", total).band == band


def test_an_ai_helps_with_its_own_moves_and_a_protean_resists_a_step_worse():
    hero = pc("Electric Sheep", "Protean", choices={"Electric Sheep": {"helps": move_id("Shop")}})
    assert (roll(hero, "Shop", WEAK, on=["AI helps"]).band, owed(hero)) == ("strong", ["complication"])
    assert "AI helps" not in toggles(roll(hero, "Volley", WEAK))
    assert roll(hero, DEFY, STRONG, on=["change to your body"]).band == "weak"


def test_a_10_plus_is_bought_with_a_debility_or_with_spirit():
    hero = pc("On the Chin", "Open to Possession", hold={"spirit": 2})
    assert roll(hero, DEFY, MISS, on=["Hard Knocks"], answer={"mark": "weakened"}).band == "strong"
    assert roll(hero, "Shop", MISS, on=["master of this"]).band == "strong"
    assert (marked(hero), hero.held("Spirit"), hero.sheet.state.xp) == ({"weakened"}, 1, 0)


def test_expert_witness_gives_one_of_its_three():
    hero = pc("Expert Witness")
    assert len(options(roll(hero, "Find Someone", WEAK, on=["Seeking an expert"]))) == 2
    tray = roll(hero, "Find Someone", WEAK, on=["Seeking an expert", "a 10+"])
    assert (tray.band, options(tray)) == ("strong", [])


def test_a_consequence_is_cancelled_by_charge_blood_or_full_protean():
    elemental = pc("Elemental Affinity", hold={"charge": 2})
    roll(elemental, "Manifest Power", STRONG, pick=["charge cancels"])
    master = vampire("Coterie")
    roll(master, "Coterie", WEAK, pick=["talk back", "Quash"])
    assert (elemental.held("Charge"), master.held("Blood")) == (1, 2)
    assert roll(pc("Shapeshift", "Full Protean"), "Shapeshift", WEAK).outcomes[0].pick == 0
