"""Damage coming in, HP, debilities and dying."""

import pytest

from tests.rules.book.verbs import (
    MISS,
    STRONG,
    WEAK,
    cards,
    gear,
    marked,
    modifier,
    options,
    owed,
    pair,
    pc,
    roll,
    vampire,
)
from tests.support.playtest import move_id

ALL_THREE = {"weakened", "dazed", "miserable"}


def lost(hero, amount, **how):
    before = hero.sheet.hp
    hero.hit(amount, **how)
    return before - hero.sheet.hp


def hurt(hero, amount=16):
    hero.act("heal", amount=-amount)
    return hero


def test_armor_is_the_best_worn_plus_each_plus_1():
    hero = pc("Evasive", gear=["trenchcoat", "umf/gear/leather-jacket", "umf/gear/aegis"])
    assert (lost(hero, 5), lost(hero, 5, on=["saw it coming"]), lost(hero, 5, piercing=1)) == (3, 2, 4)
    hero.act("state", id="aegis-shield", on=True)
    assert hero.sheet.armor == 3


def test_prophecys_armor_survives_piercing_and_ignoring_armor():
    hero = pc("Prophecy", gear=["trenchcoat"])
    assert (lost(hero, 5), lost(hero, 5, piercing=3), lost(hero, 5, ignores_armor=True)) == (3, 4, 4)


def test_stowed_gear_has_no_weight():
    hero = pc(gear=["field-kit"])
    assert hero.sheet.load == 3
    hero.act("carry_gear", key=next(key for key, one in hero.sheet.gear if one.weight == 2), carried=False)
    assert hero.sheet.load == 1


def test_the_made_have_each_forms_own_protection():
    made = {"mortal-form": "armor", "true-form": ["reduction", "reduction"], "bypass": "fire"}
    hero = pc("Made", choices={"Made": made})
    assert (lost(hero, 4), lost(hero, 4, ignores_armor=True)) == (3, 4)
    hero.use("Take your true form")
    assert (lost(hero, 4, ignores_armor=True), lost(hero, 4, on=["fire"])) == (2, 4)


@pytest.mark.parametrize(
    ("moves", "pool", "words", "takes"),
    [
        (["Unbreakable"], "grit", "Grit", 4),
        ([], "defend", "halve", 4),
        (["Seasoned Gunfighter"], "defend", "cancel", 0),
        (["Vampiric Thirst", "Already Dead"], "blood", "Already Dead", 0),
    ],
)
def test_1_hold_softens_a_hit_of_7(moves, pool, words, takes):
    hero = pc(*moves, hold={pool: 2})
    assert (lost(hero, 7, on=[words]), hero.sheet.counter(pool).value, lost(hero, 7)) == (takes, 1, 7)


def test_weather_the_storm_trades_the_hit_for_a_debility():
    hero = pc("Weather the Storm", playbook="tough")
    assert (lost(hero, 9, on=["debility"], answer={"mark": "dazed"}), marked(hero)) == (0, {"dazed"})
    assert list(hero.sheet.warnings()) == []


def test_grit_comes_back_with_unsoftened_hits_up_to_3_and_with_full_hp():
    hero = pc("Unbreakable", "I Get Back Up Again", hold={"grit": 2})
    seen = []
    for on in (["Grit"], [], [], [], ["Grit"], ["Grit"]):
        hero.hit(2, on=on)
        seen.append(hero.held("Grit"))
    assert seen == [1, 2, 3, 3, 2, 1]
    hero.act("heal", amount=8)
    assert hero.held("Grit") == 1
    hero.act("heal", amount=1)
    assert hero.held("Grit") == 3


def test_fated_saves_you_once_a_session_at_the_cost_of_gear_or_an_ally():
    hero, ally = pair("Fated", gear=["pistol"])
    assert lost(hero, 6, on=["ally takes it"], answer={"who": "ally"}) == 0
    assert (ally.sheet.hp, hero.game.actions["damage"](amount=6).pad(hero.edit())) == (15 - 6, [])
    hero.act("hold", id="fated", amount=1)
    assert lost(hero, 6, on=["gear takes it"], answer={"discard": gear(hero, "Pistol")[0]}) == 0
    assert hero.sheet.weapons("ranged") == {}


def test_regeneration_takes_the_odd_point_overflows_to_hp_and_fails_against_a_bane():
    hero = pc("Regenerate")
    assert (lost(hero, 5), hero.held("Regeneration")) == (2, 6)
    assert (lost(hero, 3, on=["bane"]), hero.held("Regeneration")) == (3, 6)
    assert (lost(hero, 16), hero.held("Regeneration")) == (10, 0)
    hero.use("Rest a few minutes")
    hero.use("heal only some", answer={"number": 4})
    assert (hero.sheet.hp, hero.held("Regeneration")) == (6, 5)


@pytest.mark.parametrize(("left", "on", "offered"), [(3, [], False), (2, [], True), (2, ["bane"], False)])
def test_minor_regeneration_wakes_at_2_hp_unless_a_bane_did_it(left, on, offered):
    hero = pc("Minor Regeneration")
    hero.hit(17 - left, on=on)
    assert cards(hero) == ["Minor Regeneration"] * offered


@pytest.mark.parametrize(("playbook", "sides"), [("fast", 6), ("dedicated", 8), ("tough", 10)])
def test_minor_regeneration_heals_the_base_hp_die_plus_con(playbook, sides):
    hero = hurt(pc("Minor Regeneration", playbook=playbook, scores={"con": 16}), sides + 15)
    roll(hero, "Minor Regeneration", STRONG, dice=[5])
    assert hero.sheet.hp == 1 + 5 + 2
    assert any(key.endswith(f"d{sides}") for key in hero.report.data["memory"]["fallen"] if key.startswith("strong"))


@pytest.mark.parametrize(("total", "burn"), [(STRONG, 4), (WEAK, 8), (MISS, 0)])
def test_the_sun_burns_for_a_d6_or_twice_that(total, burn):
    hero = vampire()
    roll(hero, "Vampiric Weaknesses", total, dice=[4, 1])
    assert (hero.held("Sun damage"), hero.sheet.hp) == (burn, 17 - burn)


def test_only_blood_heals_burns_and_one_blood_heals_all_of_a_kind():
    hero = vampire()
    hero.hit(6, on=["Sun or fire"])
    hero.use("Rest for a few days")
    assert hero.sheet.hp == 11
    hero.hit(7)
    hero.use("Heal all damage but")
    assert hero.sheet.hp == 11
    hero.use("Heal all damage from sun")
    assert (hero.sheet.hp, hero.held("Blood")) == (17, 1)


@pytest.mark.parametrize(
    ("moves", "pool", "words", "level", "healed"),
    [
        ([], "take-a-beating", "looked worse", 1, 6),
        (["The Wall"], "defend", "wind back", 1, 3),
        (["Not as Bad as It Looked"], "grit", "scratch", 1, 3),
        (["Not as Bad as It Looked"], "grit", "scratch", 2, 3),
        (["Not as Bad as It Looked"], "grit", "scratch", 3, 6),
        (["Not as Bad as It Looked"], "grit", "scratch", 10, 15),
        ([], "spirit", "Mend yourself", 1, 6),
        ([], "essence", "all your HP", 1, 16),
    ],
)
def test_1_hold_heals(moves, pool, words, level, healed):
    hero = hurt(pc(*moves, level=level, hold={pool: 2}))
    hero.use(words, answer={"who": hero.id})
    assert (hero.sheet.hp, hero.sheet.counter(pool).value) == (1 + healed, 1)


def test_rest_heals_half_or_clears_one_debility_and_recovering_does_it_all():
    hero = hurt(pc())
    for name in ALL_THREE:
        hero.act("debility", name=name, marked=True)
    bag = hero.sheet.gear[0][0]
    hero.use("especially well", pick=["half", "Clear a debility"], answer={"use": bag, "clear": "dazed"})
    assert (hero.sheet.hp, marked(hero), hero.sheet.gear[0][1].uses) == (10, {"weakened", "miserable"}, 4)
    hero.use("Rest for a few days")
    assert (hero.sheet.hp, marked(hero)) == (17, set())


def test_rest_never_heals_the_made():
    hero = hurt(pc("Made"))
    hero.use("Rest for a few days")
    assert hero.sheet.hp == 1
    with pytest.raises(AssertionError, match="not offered"):
        hero.use("Eat and sleep", pick=["half"])


@pytest.mark.parametrize(
    ("move", "pick", "sides"),
    [
        ("Saw It Coming", ["on the spot", "Take the damage"], 6),
        ("To My Hand", ["hurts"], 4),
        ("Possession", ["coordination"], 4),
        ("Out of Body Experience", ["It hurts"], 6),
        ("Shape Magic", ["as damage"], 4),
        ("Counterspell", ["lashes back"], 4),
    ],
)
def test_a_cost_in_hp_is_one_die(move, pick, sides):
    hero = pc(move)
    roll(hero, move, WEAK, pick=pick, dice=[2], answer={"who": "npc"})
    thrown = [key[-3:] for key in hero.report.data["memory"]["fallen"] if key.startswith("weak")]
    assert (hero.sheet.hp, thrown) == (15, [f"0d{sides}"])


def test_nomen_costs_2_hp():
    hero = pc("Nomen", gear=["trenchcoat"])
    hero.use("Use your gift")
    assert hero.sheet.hp == 15


def test_a_debility_is_minus_1_to_two_stats_and_leaves_hp_and_load_alone():
    hero = pc()
    for name, stats in {"weakened": ("str", "dex"), "dazed": ("int", "wis"), "miserable": ("con", "cha")}.items():
        before = [modifier(hero, "Defy Danger", stat=stat) for stat in stats]
        hero.act("debility", name=name, marked=True)
        assert [modifier(hero, "Defy Danger", stat=stat) + 1 for stat in stats] == before
    assert (hero.sheet.max_hp, hero.sheet.max_load) == (17, 9)


@pytest.mark.parametrize(
    ("move", "pick"),
    [
        ("To My Hand", ["debility"]),
        ("Demon-Tainted", ["It works"]),
        ("Cure Disease", ["debility"]),
        ("Shape Magic", ["debility"]),
        ("Uncontrollable Visions", ["debility"]),
        ("Push", ["debility"]),
        ("Minor Regeneration", ["debility"]),
        ("Scar Collector", []),
        ("Major Scarring", []),
    ],
)
def test_a_7_to_9_marks_a_debility(move, pick):
    hero = pc(move)
    roll(hero, move, WEAK, pick=pick, answer={"mark": "dazed", "record": "A bite"})
    assert marked(hero) == {"dazed"}


@pytest.mark.parametrize(
    ("move", "start", "end"), [("Light Court", "Iron all", "Clear of"), ("Blocked", "exposed", "ends")]
)
def test_a_debility_that_lasts_as_long_as_its_cause(move, start, end):
    hero = pc(move)
    hero.use(start, answer={"mark": "weakened"})
    assert marked(hero) == {"weakened"}
    hero.use(end)
    assert marked(hero) == set()


def test_the_last_charge_spent_marks_all_three_debilities():
    hero = pc("Elemental Affinity", "Command Element", hold={"charge": 2})
    roll(hero, "Command Element", STRONG)
    assert marked(hero) == set()
    roll(hero, "Command Element", MISS)
    assert marked(hero) == ALL_THREE


def test_debilities_pass_between_characters():
    hero, ally = pair("Transference", "Inflict", "Demon-Tainted", "Entwined Fates")
    answer = {"who": "ally", "mark": "dazed", "clear": "dazed"}
    roll(hero, "Demon-Tainted", WEAK, pick=["taints"], answer=answer)
    assert (marked(hero), marked(ally)) == (set(), {"dazed"})
    roll(hero, "Transference", STRONG, on=["debility"], answer=answer)
    assert (marked(hero), marked(ally)) == ({"dazed"}, set())
    roll(hero, "Inflict", STRONG, on=["debility"], answer=answer)
    assert (marked(hero), marked(ally)) == (set(), {"dazed"})


def test_a_temptation_marks_their_xp_and_heals_you_a_d6():
    hero, ally = pair("Forked Tongue", hold={"temptation": 1})
    hurt(hero).use("Lure them", pick=["regain HP"], answer={"who": "ally"}, dice=[5])
    assert (hero.sheet.hp, ally.sheet.state.xp, hero.held("Temptation")) == (6, 1, 0)


@pytest.mark.parametrize(
    ("move", "offered"),
    [
        ("Stoic", {"Last Breath"}),
        ("Ghost", {"Ghost"}),
        ("Vampiric Advantages", {"Vampiric Advantages"}),
        *(
            (move, {"Last Breath", move})
            for move in (
                "The Gates Are Barred",
                "Look into the Abyss",
                "Scar Collector",
                "Betwixt Heaven and Hell",
                "Primed",
            )
        ),
    ],
)
def test_each_path_has_its_own_way_of_dying(move, offered):
    hero = hurt(pc(move))
    assert hero.sheet.dying == []
    assert {one.move.name for one in hurt(hero, 1).sheet.dying} == offered


def test_barring_the_gates_heals_everything():
    hero = hurt(pc("The Gates Are Barred"), 17)
    hero.use("made whole")
    assert hero.sheet.hp == 17


def test_a_dying_vampire_rises_at_sunset_with_1_blood():
    hero = hurt(vampire(blood=4), 17)
    assert hero.roll("Vampiric Advantages", 2, 4).band == "strong"
    hero.act("time", event="sunset")
    hero.use("Rise with")
    assert (hero.held("Blood"), hero.sheet.dying) == (1, [])


@pytest.mark.parametrize(("total", "scarred"), [(MISS, True), (WEAK, True), (STRONG, False)])
def test_the_primed_return_on_any_result_and_the_scarred_on_9_or_less(total, scarred):
    hero = pc("Scar Collector", "Primed")
    assert ("Return as what scarred you" in options(roll(hero, "Last Breath", total))) == scarred
    roll(hero, "Last Breath", total, pick=["Rise as a vampire"])
    assert {"Vampiric Advantages", "Vampiric Thirst", "Vampiric Weaknesses"} <= hero.move_names


def test_returning_from_the_abyss_gives_up_that_move():
    hero = pc("Look into the Abyss")
    roll(hero, "Last Breath", STRONG, pick=["Return as one"])
    assert (move_id("Look into the Abyss") in hero.sheet.moves, owed(hero)) == (False, ["ruling"])
