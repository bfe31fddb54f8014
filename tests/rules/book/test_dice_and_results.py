"""Changes to the dice and to the result, and the options and riders that a result brings."""

import pytest

from tests.playtest import Party, book, move_id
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
    said,
    toggles,
    vampire,
)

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


# How many to pick on a 10+ and on a 7-9, and from how many on the 7-9.
@pytest.mark.parametrize(
    ("move", "strong", "weak", "of"),
    [
        ("Cold Read", 0, 1, 3),
        ("No Brown M&Ms", 0, 1, 3),
        ("Investigative Specialist", 0, 1, 3),
        ("Tough-Minded", 0, 1, 3),
        ("Saw It Coming", 0, 1, 3),
        ("Hard to Pin Down", 0, 1, 3),
        ("Sudden Strike", 3, 2, 4),
        ("Wings Off a Fly", 0, 1, 3),
        ("Investigate", 0, 0, 0),
        ("Chemical Wizardry", 0, 1, 2),
        ("Hands On Experience", 0, 1, 2),
        ("Google It", 0, 1, 2),
        ("Tactical Retreat", 0, 1, 2),
        ("Hit Where It Hurts", 3, 2, 4),
        ("To My Hand", 0, 1, 3),
        ("Demon-Tainted", 0, 1, 2),
        ("Binding Bargain", 0, 1, 3),
        ("Elemental Form", 0, 1, 6),
        ("Cure Disease", 0, 1, 2),
        ("Inflict", 0, 1, 6),
        ("Through the Hedge", 0, 2, 3),
        ("Ghost", 3, 2, 3),
        ("Possession", 1, 2, 4),
        ("Well-Prepared", 0, 1, 2),
        ("Exploit Weakness", 0, 1, 3),
        ("Sourced Magic", 0, 1, 6),
        ("Counterspell", 0, 1, 3),
        ("Prophecy", 1, 1, 4),
        ("Uncontrollable Visions", 1, 2, 4),
        ("Push", 1, 2, 3),
        ("Telepathy", 0, 1, 6),
        ("Object Reading", 1, 1, 4),
        ("Shapeshift", 0, 1, 3),
        ("Absorption", 0, 1, 2),
        ("Beseech", 0, 1, 3),
        ("Minor Regeneration", 0, 1, 2),
        ("Vampiric Thirst", 0, 1, 6),
        ("Manifest Power", 1, 2, 6),
        ("Discern Realities", 3, 1, 4),
        ("Volley", 0, 1, 3),
        ("Celebrate", 3, 1, 3),
        ("Fire Point-Blank", 1, 1, 3),
    ],
)
def test_how_many_to_pick_and_from_how_many(move, strong, weak, of):
    hero = pc()
    best, partial = (roll(hero, move, total).outcomes[0] for total in (STRONG, WEAK))
    assert (best.pick, partial.pick, len(partial.options)) == (strong, weak, of)


@pytest.mark.parametrize(
    "move",
    ["Chemical Wizardry", "Demon-Tainted", "Mania", "Well-Prepared", "Exploit Weakness", "Use Technology"],
)
def test_a_12_plus_clause_comes_on_top_of_the_10_plus(move):
    hero = pc()
    assert [[one.key for one in roll(hero, move, total).outcomes] for total in (11, 12)] == [
        ["strong"],
        ["strong", "great"],
    ]


def test_a_12_plus_on_manifest_asks_the_gm_for_a_niche_move():
    hero = pc()
    assert (roll(hero, "Manifest Power", GREAT).outcomes[0].pick, owed(hero)) == (1, ["niche-move"])


def test_grace_and_voice_of_experience_add_a_12_plus():
    hero = vampire("Grace", "Voice of Experience")
    assert "heads turn" in said(roll(hero, "Volley", GREAT))
    assert "heads turn" not in said(roll(hero, "Volley", 11))
    assert "rebounds" in said(roll(hero, DEFY, GREAT))


def test_a_prophet_asks_from_three_questions_and_discern_realities_four():
    assert len(options(roll(pc("Prophecy"), "Prophecy", STRONG))) == 7


def test_other_moves_add_questions_and_one_is_answered_on_a_miss():
    hero = Party().make("What Evil Lurks", "Hard to Pin Down")
    assert len(options(roll(hero, "Discern Realities", WEAK))) == 4 + 2 + 1
    assert "way out" in said(roll(hero, "Discern Realities", MISS))


@pytest.mark.parametrize(("total", "birds", "juryrig"), [(MISS, 3, 6), (WEAK, 3, 6), (STRONG, 3, 0)])
def test_riders_and_the_results_that_they_ride_on(total, birds, juryrig):
    hero = pc("The Birds out of the Trees", "Juryrig")
    assert len(options(roll(hero, DEFY, total, on=["Fast-talking"]))) == birds
    assert len(options(roll(hero, DEFY, total, on=["no tools"]))) == juryrig


def test_no_move_offers_its_own_options_twice_by_borrowing_them():
    def borrowed(part):
        if isinstance(part, dict):
            yield from part.get("borrow", ())
        for inner in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
            yield from borrowed(inner)

    lenders = {move.id: set(borrowed(move.model_dump())) for move in book().moves.values()}
    assert lenders[move_id("Juryrig")] == {move_id("Manifest Power")}
    assert [move for move, named in lenders.items() if move in named] == []
