"""Hold: gaining it, its caps, what it buys, and what it does for other characters."""

import pytest

from rules.common.refusal import Refusal
from tests.rules.book.verbs import MISS, STRONG, WEAK, marked, pair, pc, roll, toggles, vampire, warnings
from tests.support.playtest import move_id

DEFY = "Defy Danger"


# What the player and the GM hold after a 10+, a 7-9 and a miss, from empty.
@pytest.mark.parametrize(
    ("move", "pool", "mine", "gms"),
    [
        ("Defend", "defend", (3, 1, 0), (0, 0, 0)),
        ("Inspire", "inspiration", (3, 1, 0), (0, 0, 0)),
        ("A Friend to All", "friendship", (3, 1, 1), (0, 0, 1)),
        ("Like a Bad Penny", "sneak", (2, 1, 0), (0, 0, 0)),
        ("Honed", "hone", (3, 1, 0), (0, 0, 0)),
        ("Take a Beating", "take-a-beating", (3, 1, 0), (0, 0, 0)),
        ("Elemental Battery", "charge", (4, 2, 0), (0, 0, 0)),
        ("Light Court", "elan", (3, 3, 0), (0, 1, 0)),
        ("Essence Siphon", "essence", (3, 1, 0), (0, 0, 0)),
        ("Poltergeist", "poltergeist", (3, 1, 0), (0, 0, 0)),
        ("Medium", "numen", (3, 1, 0), (0, 0, 0)),
        ("Thief of Fate", "fate", (1, 1, 0), (0, 1, 0)),
        ("Trouble Magnet", "trouble", (1, 1, 1), (0, 1, 3)),
        ("Where I'm Needed", "where-im-needed", (3, 2, 0), (0, 0, 1)),
        ("Identify", "identify", (3, 1, 0), (0, 0, 0)),
        ("Vampiric Thirst", "blood", (5, 3, 0), (0, 0, 0)),
    ],
)
def test_hold_by_result(move, pool, mine, gms):
    counters = []
    for total in (STRONG, WEAK, MISS):
        roll(hero := pc(), move, total)
        counters.append(hero.sheet.counter(pool))
    assert (tuple(one.value for one in counters), tuple(one.gm_value for one in counters)) == (mine, gms)


@pytest.mark.parametrize(
    ("move", "pool", "after"),
    [
        ("Defend", "defend", 3),
        ("Poltergeist", "poltergeist", 3),
        ("Light Court", "elan", 3),
        ("Medium", "numen", 3),
        ("Elemental Battery", "charge", 5),
        ("Essence Siphon", "essence", 5),
        ("Thief of Fate", "fate", 3),
        ("Vampiric Thirst", "blood", 7),
    ],
)
def test_a_10_plus_while_holding_2_replaces_or_adds(move, pool, after):
    hero = pc(level=5, hold={pool: 2})
    roll(hero, move, STRONG)
    assert hero.sheet.counter(pool).value == after


@pytest.mark.parametrize(
    ("move", "pool", "level", "wisdom", "cap"),
    [
        ("Elemental Battery", "charge", 1, 16, 4),
        ("Elemental Battery", "charge", 3, 8, 6),
        ("Essence Siphon", "essence", 2, 16, 4),
        ("Essence Siphon", "essence", 1, 8, 1),
        ("Thief of Fate", "fate", 1, 16, 3),
        ("Thief of Fate", "fate", 1, 8, 1),
    ],
)
def test_hold_stops_at_its_cap_which_a_debility_leaves_alone(move, pool, level, wisdom, cap):
    hero = pc(move, level=level, scores={"wis": wisdom})
    hero.act("debility", name="dazed", marked=True)
    for _ in range(4):
        roll(hero, move, STRONG)
    assert hero.sheet.counter(pool).value == cap


def test_5_blood_is_a_safe_limit_and_not_a_cap():
    assert "over_safe" not in warnings(vampire(blood=5))
    assert "over_safe" in warnings(vampire(blood=6))


@pytest.mark.parametrize(
    ("move", "pool", "start"),
    [
        ("Unbreakable", "Grit", 3),
        ("Fire-Breathing Lizard", "Dragon hold", 3),
        ("Made", "Essence", 1),
        ("Vampiric Advantages", "Blood", 3),
        ("Regenerate", "Regeneration", 9),
        ("Elemental Affinity", "Charge", 0),
    ],
)
def test_hold_at_the_start(move, pool, start):
    hero = pc(move)
    assert (hero.held(pool), marked(hero)) == (start, set())


@pytest.mark.parametrize(
    ("move", "button", "pool", "held"),
    [
        ("Cool Ride", "Get in", "Cool", 3),
        ("Forked Tongue", "Size up", "Temptation", 1),
        ("Open to Possession", "Let a spirit in", "Spirit", 3),
    ],
)
def test_hold_with_no_roll(move, button, pool, held):
    hero = pc(move)
    hero.use(button)
    assert hero.held(pool) == held


@pytest.mark.parametrize("total", [STRONG, WEAK])
def test_the_gm_names_the_mana_and_a_7_to_9_gives_as_much(total):
    hero = pc("Sourced Magic")
    roll(hero, "Sourced Magic", total, answer={"number": 4})
    hero.use("how the power helps")
    assert (hero.held("Mana"), hero.roll("Manifest Power", 3, 4, stat="dex", use_forward=True).total) == (3, 8)


@pytest.mark.parametrize(
    ("held", "total", "after"), [(0, STRONG, 3), (1, STRONG, 3), (2, STRONG, 4), (0, WEAK, 1), (2, WEAK, 3)]
)
def test_fuel_gives_a_dark_fae_elan(held, total, after):
    hero = pc("Dark Court", "Weave Enchantment", "Fuel", hold={"elan": held})
    roll(hero, "Fuel", total, answer={"pool": "elan"})
    assert hero.held("Elan") == after


def test_absorption_gives_both_on_a_10_plus_and_one_on_a_7_to_9():
    hero = pc("Poltergeist", "Absorption", hold={"poltergeist": 1})
    roll(hero, "Absorption", STRONG)
    hero.hit(6, on=["absorbed"])
    assert (hero.held("Poltergeist"), hero.sheet.hp) == (2, 14)
    roll(hero, "Absorption", WEAK, pick=["half"])
    hero.hit(6, on=["absorbed"])
    assert (hero.held("Poltergeist"), hero.sheet.hp) == (2, 11)


def test_either_teleport_costs_1_and_suppressing_another_costs_all():
    hero = pc("Poltergeist", "Teleport", "Suppress", hold={"poltergeist": 5})
    hero.use("Blink")
    roll(hero, "Teleport", MISS)
    assert hero.held("Poltergeist") == 3
    hero.use("Still someone")
    assert hero.held("Poltergeist") == 0


@pytest.mark.parametrize(("total", "held"), [(STRONG, 4), (WEAK, 2), (MISS, 1)])
def test_a_magnificent_orator_holds_4_2_or_1(total, held):
    hero = pc("Inspire", "Magnificent Orator")
    roll(hero, "Inspire", total)
    assert hero.held("Inspiration") == held


@pytest.mark.parametrize(("moves", "bonus"), [(["Inspire"], 1), (["Inspire", "Magnificent Orator"], 2)])
def test_an_ally_spends_one_inspiration_to_a_roll(moves, bonus):
    hero, ally = pair(*moves)
    roll(hero, "Inspire", STRONG)
    for _ in range(2):
        hero.use("Give 1", answer={"who": "ally"})
    assert ally.roll("Volley", 3, 4, on=["Inspiration", "Inspiration"]).total == 7 + bonus
    assert sum(ally.sheet.state.pools.values()) == 1


@pytest.mark.parametrize(("total", "held"), [(STRONG, 5), (WEAK, 3), (MISS, 2)])
def test_the_wall_and_seasoned_gunfighter_stack_even_on_a_miss(total, held):
    hero = pc("The Wall", "Seasoned Gunfighter")
    roll(hero, "Defend", total, on=["firefight"])
    assert hero.held("Defend") == held


def test_the_best_at_what_i_do_adds_to_the_hold_that_the_roll_gave():
    best = {"best": move_id("Defend"), "benefits": ["hold", "once"]}
    hero = pc("Unbreakable", "The Best at What I Do", choices={"The Best at What I Do": best})
    roll(hero, "Defend", STRONG, on=["extra hold"])
    assert (hero.held("Defend"), hero.held("Grit")) == (4, 3)
    assert roll(hero, "Defend", MISS, on=["Once a fight"]).band == "strong"
    assert "Once a fight" not in toggles(roll(hero, "Defend", MISS))
    hero.act("time", event="fight_end")
    assert "Once a fight" in toggles(roll(hero, "Defend", MISS))


def test_a_glance_gives_the_gm_1():
    hero = pc("Fast Scan")
    roll(hero, "Discern Realities", WEAK)
    assert hero.held("Fast Scan", gm=True) == 0
    roll(hero, "Discern Realities", WEAK, on=["glance"])
    assert hero.held("Fast Scan", gm=True) == 1


@pytest.mark.parametrize(
    ("moves", "pool", "count"),
    [
        (["Stoic"], "defend", 5),
        (["The Wall"], "defend", 6),
        (["A Friend to All"], "friendship", 2),
        (["Take a Beating"], "take-a-beating", 3),
        (["Cool Ride"], "cool", 3),
        (["Medium"], "numen", 3),
        (["Open to Possession"], "spirit", 4),
        (["Poltergeist"], "poltergeist", 3),
        (["Sourced Magic"], "mana", 3),
        (["Identify"], "identify", 3),
        (["Where I'm Needed"], "where-im-needed", 3),
        (["Vampiric Thirst"], "blood", 5),
        (["Vampiric Thirst", "Celerity"], "blood", 6),
    ],
)
def test_what_hold_buys(moves, pool, count):
    assert sum(key.startswith(f"pool:{pool}:") for key in pc(*moves, hold={pool: 1}).steps()) == count


def test_a_great_favor_costs_3_friendship():
    hero = pc("A Friend to All", hold={"friendship": 4})
    hero.use("into danger")
    with pytest.raises(Refusal, match="takes 3 Friendship, and pc1 holds 1"):
        hero.use("into danger")


@pytest.mark.parametrize("move", ["Celerity", "Spider Climb", "Bend Bars", "Read Mind", "Dominate", "Already Dead"])
@pytest.mark.parametrize(("others", "blood", "after"), [([], 5, 4), (["Terrifying"], 4, 3), (["Terrifying"], 5, 5)])
def test_a_bloodline_move_costs_1_blood_unless_you_are_terrifying(move, others, blood, after):
    hero = vampire(move, *others, blood=blood)
    hero.use(f"{move}:")
    assert hero.held("Blood") == after


def test_bonuses_bought_again_and_again_with_blood_or_hp():
    hero = vampire("Burning the Candle")
    assert hero.roll("Manifest Power", 3, 4, stat="dex", on=["Spend Blood"] * 2).total == 9
    assert hero.roll("Volley", 3, 4, on=["Burn HP"] * 2, dice=[8, 2]).total == 9
    assert (hero.held("Blood"), hero.sheet.hp) == (1, 7)


def test_cool_buys_hard_knocks_defend_options_or_other_hold():
    hero = pc("Cool Ride", "Unbreakable")
    hero.use("Get in")
    hero.use("Gain School")
    hero.use("Buy one of Defend")
    hero.use("another move's hold", answer={"pool": "grit"})
    assert [hero.held(name) for name in ("Cool", "Defend", "Grit")] == [0, 1, 4]
    assert hero.roll(DEFY, 3, 4, stat="dex", on=["Your ride"]).total == 8


def test_the_true_form_doubles_dragon_hold_and_sheds_the_human_one():
    hero = pc("Fire-Breathing Lizard", "Behold My True Form")
    hero.act("state", id="human-form", on=True)
    assert hero.sheet.weapons("melee") == {}
    hero.use("double hold")
    assert (hero.held("Dragon hold"), len(hero.sheet.weapons("melee"))) == (6, 1)
    assert [warning for _, warning in hero.sheet.notes(hero.sheet.rules.move(move_id("Human Like You")))] == [True]


@pytest.mark.parametrize(("dexterity", "total", "held"), [(16, STRONG, 3), (8, STRONG, 1), (16, WEAK, 1)])
def test_a_trainee_rolls_their_own_dex_and_holds_by_the_teachers(dexterity, total, held):
    hero, ally = pair("On My Crew", scores={"dex": dexterity})
    for _ in range(2):
        tray = hero.roll("On My Crew", total // 2, total // 2, answer={"who": "ally"})
    assert (tray.total, ally.held("Training"), hero.held("Training")) == (total, held, 0)


@pytest.mark.parametrize(("icon", "each"), [([], 1), (["morale", "goal"], 2)])
def test_morale_goes_to_both_and_is_worth_plus_1_or_minus_2(icon, each):
    hero, ally = pair("Role Model", "Community Icon", choices={"Community Icon": {"benefits": icon}})
    hero.use("heart-to-heart", answer={"who": "ally"})
    assert (hero.held("Morale"), ally.held("Morale")) == (each, each)
    assert ally.roll("Volley", 3, 4, on=["to help"]).total == 8
    hero.use("Drag", answer={"who": "ally"})
    assert ally.roll("Volley", 3, 4, use_forward=True).total == 5


def test_bonuses_given_to_allies():
    hero, ally = pair("Field Work", "Saw It Coming", hold={"defend": 1})
    hero.use("Think back", pick=["mortifying", "Tell it"])
    hero.use("attacker exposed", answer={"who": "ally"})
    roll(hero, "Saw It Coming", WEAK, answer={"who": "ally"})
    assert (hero.sheet.boons, ally.sheet.forward) == ([], 2)
    assert ally.roll("Volley", 3, 4, on=["blindsided"]).total == 8


def test_a_bondmate_is_healed_for_2d6_and_lent_the_bloodline_move():
    hero = vampire("Bloodbond")
    ally = pc(party=hero.party, name="ally")
    ally.hit(12)
    hero.use("bondmate's wounds", answer={"who": "ally"}, dice=[6, 2])
    hero.use("Lend a bondmate", answer={"who": "ally"})
    assert (ally.sheet.hp, ally.held("Bloodline gift"), hero.held("Blood")) == (13, 1, 1)


def test_a_servant_pays_2_hp_or_1_of_their_own_hold():
    human, inhuman = pc("Human Servant"), pc("Inhuman Servant", "Poltergeist", hold={"poltergeist": 2})
    for servant in (human, inhuman):
        servant.use("Draw on the bond", pick=["mind to mind"], answer={"pool": "poltergeist"})
    assert (human.sheet.hp, inhuman.sheet.hp, inhuman.held("Poltergeist")) == (15, 17, 1)


def test_essence_and_luck_are_shared():
    hero, ally = pair("Made", "Share Essence", "Share the Luck", "Burning the Candle")
    ally.hit(9)
    hero.use("Share 1 essence", pick=["all their HP"], answer={"who": "ally"})
    hero.use("candle for them", answer={"who": "ally"}, dice=[7])
    assert (ally.sheet.hp, ally.sheet.forward, hero.held("Essence"), hero.sheet.hp) == (15, 1, 0, 10)


def test_a_packmate_gains_two_moves_and_loses_them_with_no_pick_to_show():
    hero, ally = pair("Packmate")
    before = ally.move_names, len(ally.sheet.picks.open_slots)
    hero.use("Take in", answer={"who": "ally", "record": "Wren"})
    assert ally.move_names - before[0] == {"Telepathy", "Exploit Weakness"} <= hero.move_names
    hero.use("moves back", answer={"who": "ally"})
    assert (ally.move_names, len(ally.sheet.picks.open_slots)) == before


def test_leaving_the_pack_costs_no_move_that_was_paid_for():
    hero = pc("Packmate")
    ally = pc("Telepathy", party=hero.party, name="ally")
    hero.use("moves back", answer={"who": "ally"})
    assert "Telepathy" in ally.move_names
