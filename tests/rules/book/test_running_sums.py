"""Hold that adds up, bonuses that don't, and what reaches damage. The numbers are the book's."""

import pytest

from tests.rules.book.verbs import MISS, STRONG, WEAK, modifier, pc, roll, said, toggles, vampire
from tests.support.playtest import Party, move_id

HACK = "Hack and Slash"


def fighter(*moves, **build):
    """Of level 6, and with STR +2, so that a 3 and a 4 deal 5."""
    return pc(*moves, level=6, scores={"str": 16, "dex": 12, "int": 13}, **build)


def dealt(hero, move=HACK, total=WEAK, **fields):
    return roll(hero, move, total, **fields).damage.amount


@pytest.mark.parametrize(
    ("move", "play", "pool"),
    [
        ("Fast Scan", lambda hero: roll(hero, "Discern Realities", WEAK, on=["glance"]), "Fast Scan"),
        ("A Friend to All", lambda hero: roll(hero, "A Friend to All", MISS), "Friendship"),
        ("Light Court", lambda hero: roll(hero, "Light Court", WEAK), "Elan"),
        ("Where I'm Needed", lambda hero: roll(hero, "Where I'm Needed", MISS), "Where I'm Needed"),
    ],
)
def test_the_gms_hold_adds_up(move, play, pool):
    hero = pc(move, level=6)
    for _ in range(3):
        play(hero)
    assert hero.held(pool, gm=True) == 3


def test_each_sizing_up_gives_1_temptation():
    hero = pc("Demon-Tainted", "Forked Tongue")
    for _ in range(3):
        hero.use("Size up")
    assert hero.held("Temptation") == 3


@pytest.mark.parametrize(
    ("move", "play", "words"),
    [
        ("Cool Ride", lambda hero: hero.use("Gain School"), "at risk"),
        ("Good Sport", lambda hero: roll(hero, "Good Sport", STRONG), "your win"),
        ("Saw It Coming", lambda hero: roll(hero, "Saw It Coming", STRONG, answer={"who": hero.id}), "blindsided"),
        ("Renowned Expert", lambda hero: hero.use("They accept"), "expertise"),
        ("Blatant Liar", lambda hero: hero.use("Tell the lie"), "your lie"),
        ("Mostly Harmless", lambda hero: hero.use("underestimated"), "underestimated"),
        ("Diagnosis", lambda hero: hero.use("Diagnose"), "diagnosis"),
        ("Amplify", lambda hero: hero.use("Gather"), "amplified"),
    ],
)
def test_the_same_bonus_three_times_is_still_one(move, play, words):
    hero = pc(move, level=6, hold={"cool": 3})
    for _ in range(3):
        play(hero)
    assert toggles(hero.preview("Defy Danger", stat="cha")).count(words) == 1


def test_a_blatant_lies_bonus_brings_its_clause():
    hero = pc("Blatant Liar")
    hero.use("Tell the lie")
    tray = hero.roll("Defy Danger", 4, 4, stat="cha", on=["+1 forward"])
    assert (tray.total, "won't question the lie" in said(tray), hero.sheet.forward) == (10, True, 0)


def test_the_gm_may_set_one_or_more_conditions_on_a_ritual():
    hero = pc("Ritual")
    step = hero.game.actions["use"](step="button:umf/mage/ritual:0").preview(hero.edit())
    assert (step.pick, step.or_more) == (1, True)
    assert len(hero.use("GM's conditions", pick=["days", "do first", "threat"]).data["picked"]) == 1 + 3


def test_each_of_a_coteries_complications_costs_1_blood_to_quash():
    hero = vampire("Celerity", "Coterie", level=6)
    chosen = [f"weak:{number}{quash}" for number in range(3) for quash in ("", ":0")]
    outcome = hero.act("roll", move="Coterie", faces=[2, 2], chosen=chosen).data["tray"]["outcomes"][0]
    assert (outcome["pick"], outcome["or_more"], hero.held("Blood")) == (1, True, 0)


@pytest.mark.parametrize(("flat", "bonus"), [(False, 4), (True, 2)])
def test_the_best_defense_reaches_set_amounts(flat, bonus):
    hero = fighter("The Best Defense", "Fire-Breathing Lizard", party=Party(flat_damage=flat), hold={"defend": 1})
    hero.act("state", id="wading-in", on=True)
    assert hero.use("Hit the attacker back", dice=[4]).data["damage"]["amount"] == 6 + bonus
    assert hero.use("Breathe fire", dice=[4, 4, 4]).data["damage"]["amount"] == 8 + 6 + bonus


def test_the_best_defense_reaches_a_spell_in_a_roll():
    hero = fighter("The Best Defense", gear=["umf/gear/magic-wand"])
    hero.act("choose", move="Magic Wand", choices={"spell": "umf/wizard/magic-missile"})
    hero.act("state", id="wading-in", on=True)
    assert dealt(hero, "Magic Wand", STRONG, answer={"mark": "dazed"}, dice=[1, 1, 1]) == 2 + 1


def test_damage_added_to_a_blow_takes_no_second_bonus_and_is_no_second_hit():
    hero = fighter("The Best Defense", "Relentless", "Honed", hold={"hone": 1})
    hero.act("state", id="wading-in", on=True)
    assert (hero.use("Deal +1d6", dice=[2]).data["damage"]["amount"], hero.held("Relentless")) == (2, 0)


def test_sledgehammer_is_a_toggle_on_hitting_back():
    hero = fighter("Sledgehammer", hold={"defend": 2})
    (toggle,) = hero.game.actions["use"](step="pool:defend:3").preview(hero.edit()).toggles
    assert hero.act("use", step="pool:defend:3").data["damage"]["amount"] == 6
    assert hero.act("use", step="pool:defend:3", toggles=[toggle.key], dice=[1, 4]).data["damage"]["amount"] == 6 + 5


def test_exploiting_a_weakness_is_an_attack():
    hero = fighter("Exploit Weakness", "Tactician", "Fire-Breathing Lizard")
    hero.act("state", id="human-form", on=True)
    for item in ("sword", "the-book-of-night-without-moon"):
        hero.act("take_gear", item=f"umf/gear/{item}")
    assert "Terrain helps" in toggles(hero.preview("Exploit Weakness"))
    assert dealt(hero, "Exploit Weakness", STRONG, stat="str") == 5 + 1
    assert dealt(hero, "Exploit Weakness", STRONG, stat="str", on=["add your damage"]) == 5 + 1 + 5
    assert dealt(hero, "Exploit Weakness", STRONG, stat="str", on=["Hitting a demon"]) == 3 + 4 + 2 + 1


@pytest.mark.parametrize(("move", "total"), [("Sudden Strike", WEAK), (HACK, STRONG), (HACK, MISS)])
def test_a_forceful_attack_always_exposes_you(move, total):
    hero = fighter("Hits Like a Mack Truck", "Sudden Strike")
    assert "You are open" in said(roll(hero, move, total, on=["forceful"]))


def test_flex_rolls_str_even_when_it_is_the_worse_stat():
    hero = pc("Flex", choices={"Flex": {"flexed": move_id("Spout Lore")}})
    assert (hero.preview("Spout Lore").stat, modifier(hero, "Spout Lore")) == ("str", -1)
    assert modifier(hero, "Spout Lore", stat="int") == 1


def test_a_poltergeist_hurls_objects_and_not_the_pistol():
    hero = pc("Poltergeist", gear=["pistol"], hold={"poltergeist": 1})
    hero.use("Hurl")
    assert [roll(hero, "Volley", STRONG).damage.piercing for _ in range(2)] == [0, 1]


def test_the_first_manifest_roll_fixes_the_stat_even_when_none_is_named():
    hero = pc()
    hero.act("roll", move="Manifest Power", faces=[3, 4])
    hero.act("numbers", scores={"str": 18})
    assert hero.preview("Manifest Power").stat == "wis"


def test_scent_of_fear_comes_after_a_hack_and_slash_and_goes_with_the_next_attack():
    hero = fighter("Scent of Fear", gear=["pistol"])
    assert "just hacked" not in toggles(roll(hero, HACK, WEAK))
    assert dealt(hero, on=["just hacked"], dice=[4, 4]) == 5 + 8
    assert dealt(hero, "Volley", STRONG, on=["just hacked"], dice=[4, 4]) == 3 + 8
    assert "just hacked" not in toggles(roll(hero, "Volley", STRONG))
    roll(hero, HACK, WEAK), roll(hero, "Volley", MISS, on=["just hacked"])
    assert "just hacked" not in toggles(roll(hero, "Volley", STRONG))


def test_relentless_counts_each_damaging_hit():
    hero = fighter("Relentless", "Grab", hold={"defend": 1})
    assert [dealt(hero) for _ in range(2)] == [5, 6]
    roll(hero, HACK, MISS), roll(hero, HACK, WEAK, on=["Snatch"])
    assert hero.held("Relentless") == 2
    assert (hero.use("Hit the attacker back").data["damage"]["amount"], hero.held("Relentless")) == (6 + 2, 3)


def test_relentless_is_kept_for_each_foe():
    hero = fighter("Relentless")
    for _ in range(3):
        dealt(hero)
    assert [dealt(hero, on=["new foe"]), dealt(hero), dealt(hero, on=["new foe"])] == [5, 6, 5]
    hero.use("the foe before that")
    assert dealt(hero) == 5 + 3
    hero.use("the foe before that")
    assert dealt(hero) == 5 + 2


def test_gun_kata_tells_the_gm_of_both_hits():
    hero = fighter("Gun Kata", "Relentless", gear=["pistol"])
    roll(hero, "Defy Danger", STRONG, stat="dex", on=["Gun in hand"], pick=["as many targets", "single target"])
    assert hero.report.data["damage"] == {"amount": 3, "piercing": 1, "ignores_armor": False, "hits": 2}
    assert (hero.report.data["public"]["roll"]["hits"], hero.held("Relentless")) == (2, 2)


def test_each_clumsy_thing_carried_is_1_off_every_roll():
    hero = pc()
    for name in ("Plate", "Pavise"):
        hero.act("write_gear", name=name, tags="worn, Clumsy")
    assert modifier(hero, "Spout Lore") == 1 - 2
    hero.act("carry_gear", key=hero.sheet.gear[-1][0], carried=False)
    assert modifier(hero, "Spout Lore") == 1 - 1


def test_a_hirelings_loyalty_can_be_below_0():
    hero = pc("Ivory Tower", hold={"loyalty": 0, "disloyalty": 1})
    assert modifier(hero, "Order Hirelings") == -1


def test_a_hirelings_skills_do_their_sums():
    hero = pc("Ivory Tower")
    hero.use("use a skill", pick=["stands between"], answer={"number": 2})
    hero.hit(6), hero.hit(6)
    hero.use("use a skill", pick=["first aid"], answer={"number": 3, "who": hero.id})
    assert (hero.sheet.hp, hero.sheet.forward) == (17 - 4 - 6 + 6, -1)
    hero.use("use a skill", pick=["helps you"])
    assert [(tray.total, tray.band) for tray in (hero.roll("Defy Danger", 5, 5, stat="dex") for _ in range(2))] == [
        (11, "weak"),
        (10, "strong"),
    ]
