"""Roll modifiers and the choice of stat."""

import pytest

from rules.common.refusal import Refusal
from rules.engine import formula
from tests.rules.book.verbs import GREAT, MISS, STRONG, WEAK, modifier, owed, pc, roll, said, toggles, vampire
from tests.support.playtest import HERO_SCORES, book, move_id

DEFY = "Defy Danger"
LAB = {"features": ["library", "search-engine"], "fields": ["Bees", "Wasps"]}


@pytest.mark.parametrize(
    ("move", "choices", "rolled", "words", "bonus"),
    [
        ("Air of Authority", {}, DEFY, "doubter", 1),
        ("Facade", {}, "Facade", "Two of", 1),
        ("Tactician", {}, "Volley", "Terrain", 1),
        ("Tactician", {}, "Hack and Slash", "Terrain", 1),
        ("Tactician", {}, "Defend", "Terrain", 1),
        ("Stoic", {}, DEFY, "Keeping control", 1),
        ("For a Cause", {}, "Find Someone", "your cause", 1),
        ("From the Neighborhood", {}, "Shop", "Locals", 1),
        ("Evasive", {}, DEFY, "blast", 1),
        ("Escape Artist", {}, DEFY, "Escaping", 1),
        ("Tricked Out Lab", LAB, "Spout Lore", "Bees or Wasps", 1),
        ("Tricked Out Lab", LAB, "Google It", "internet", 1),
        ("Temporary Polymath", {"topics": ["Kites"]}, "Spout Lore", "Kites", 1),
        ("Reputation", {"reputation": "ruthless"}, DEFY, "ruthless", 1),
        ("Sport", {}, DEFY, "sport", 1),
        ("The Wall", {}, DEFY, "defending", 1),
        ("School of Hard Knocks", {"source": "trickery"}, DEFY, "tricks", 1),
        ("The Best at What I Do", {"best": "umf/basic/volley", "benefits": "edge"}, "Volley", "+1 In combat", 1),
        ("Forked Tongue", {}, DEFY, "Deceiving", 1),
        ("Elemental Immunity", {}, DEFY, "your element", 1),
        ("Empathic", {}, "Discern Realities", "motives", 1),
        ("Light Court", {"nature": "cruelty"}, DEFY, "Cruelty", 1),
        ("Dark Court", {"nature": "pain"}, DEFY, "Pain", 1),
        ("Courted", {}, DEFY, "injustice", 1),
        ("Made", {"mortal-form": "activity", "knack": "Boxing"}, "Hack and Slash", "Boxing", 1),
        ("Made", {"drawback": "off-putting"}, "Find Someone", "unsettle", -1),
        ("Scar Collector", {}, DEFY, "scarred you", 1),
        ("Faerie Magic", {}, "Weave Enchantment", "flawed", -1),
        ("Vampire Survivor", {}, DEFY, "Old service", 1),
        ("Vampire Survivor", {}, DEFY, "old master", 2),
        ("Stoic", {}, DEFY, "leverage", 1),
    ],
)
def test_a_bonus_that_depends_on_the_story_counts_only_when_switched_on(move, choices, rolled, words, bonus):
    hero = pc(move, choices={move: choices}, hold={"elan": 2})
    assert hero.roll(rolled, 3, 4, stat="dex").total == 7
    assert hero.roll(rolled, 3, 4, stat="dex", on=[words]).total == 7 + bonus


@pytest.mark.parametrize("move", ["Tactician", "Evasive", "Sport", "The Wall", "Facade", "Scar Collector"])
def test_a_bonus_stays_off_the_rolls_that_it_cannot_touch(move):
    assert move not in toggles(pc(move).preview("Spout Lore"))


def test_the_old_master_is_worth_2_and_never_3():
    hero = pc("Vampire Survivor")
    assert hero.roll(DEFY, 3, 4, stat="dex", on=["Old service", "old master"]).total == 9


def test_every_toggle_that_a_formula_asks_about_exists():
    def values(part):
        if isinstance(part, dict):
            yield from ((key, value) for key, value in part.items() if isinstance(value, str))
        for inner in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
            yield from values(inner)

    written = list(values([move.model_dump() for move in book().moves.values()]))
    used = (use for key, text in written if key in ("if", "pick", "amount") for use in formula.mentions(text))
    asked = {use[1] for use in used if use[0] == "toggled"}
    assert asked
    assert asked <= {text for key, text in written if key == "when"}


def test_upgrades_make_a_bonus_2():
    icon = pc("From the Neighborhood", "Community Icon", choices={"Community Icon": {"benefits": ["group", "goal"]}})
    assert icon.roll(DEFY, 3, 4, stat="dex", on=["Locals"]).total == 9
    voice = pc("School of Hard Knocks", "Voice of Experience")
    assert voice.roll(DEFY, 3, 4, stat="dex", on=["Danger from"]).total == 9


def test_a_hybrids_bonuses_need_the_hybrid_form():
    hero = pc("Hybrid Form", choices={"Hybrid Form": {"traits": ["terrifying", "strong"]}})
    assert "Hybrid" not in toggles(hero.preview(DEFY))
    hero.act("state", id="hybrid", on=True)
    assert hero.roll(DEFY, 3, 4, stat="dex", on=["horror", "strength"]).total == 9


@pytest.mark.parametrize(
    ("move", "button", "pick"),
    [
        ("Blatant Liar", "Tell the lie", []),
        ("Mostly Harmless", "underestimated", []),
        ("Field Work", "Think back", ["dangerous"]),
        ("Around the Block", "Remember", ["mentor"]),
        ("Diagnosis", "Diagnose", []),
        ("Amplify", "Gather", []),
        ("Stoic", "Eat and sleep", ["+1 forward"]),
    ],
)
def test_forward_is_worth_1_once(move, button, pick):
    hero = pc(move)
    hero.use(button, pick=pick)
    assert [hero.roll(DEFY, 3, 4, stat="dex", use_forward=True).total for _ in range(2)] == [8, 7]


def test_discern_realities_gives_1_forward_on_a_hit_alone():
    hero = pc()
    roll(hero, "Discern Realities", MISS)
    assert hero.sheet.forward == 0
    roll(hero, "Discern Realities", WEAK)
    assert hero.sheet.forward == 1


def test_blatant_liars_10_plus_rides_on_defy_danger_with_cha():
    hero = pc("Blatant Liar")
    assert "won't question" in said(roll(hero, DEFY, STRONG, stat="cha", on=["Blatant Liar"]))
    assert "won't question" not in said(roll(hero, DEFY, WEAK, stat="cha", on=["Blatant Liar"]))
    assert "Blatant Liar" not in toggles(hero.preview(DEFY, stat="str"))


def test_ongoing_is_not_used_up():
    hero = pc("Good Sport")
    roll(hero, "Good Sport", STRONG)
    assert [hero.roll(DEFY, 3, 4, stat="dex", on=["your win"]).total for _ in range(2)] == [8, 8]


def test_lay_to_rest_follows_one_spirit_at_a_time():
    hero = pc("Medium", "Lay to Rest", hold={"numen": 2})
    hero.use("give a spirit peace")
    hero.use("give a spirit peace")
    assert [(boon.kind, boon.amount) for _, boon in hero.sheet.boons] == [("ongoing", 1)]


def test_pushs_penalty_touches_push_alone_and_ends_with_sleep():
    hero = pc("Push")
    roll(hero, "Push", STRONG, pick=["−1"])
    assert (modifier(hero, "Push"), modifier(hero, "Shop")) == (0, 1)
    hero.act("time", event="waking")
    assert modifier(hero, "Push") == 1


def test_weavings_penalty_ends_with_fresh_elan():
    hero = pc("Light Court", "Weave Enchantment", hold={"elan": 1})
    roll(hero, "Weave Enchantment", WEAK, pick=["−1"])
    assert (hero.held("Elan"), modifier(hero, "Weave Enchantment")) == (0, 0)
    roll(hero, "Light Court", STRONG)
    assert modifier(hero, "Weave Enchantment") == 1


def test_healing_shift_piles_up_two_penalties_until_a_long_rest():
    hero = pc("Shapeshift", "Healing Shift", choices={"Shapeshift": {"shift": "con"}})
    hero.hit(9)
    for total in (STRONG, STRONG, WEAK):
        roll(hero, "Healing Shift", total)
    assert (hero.sheet.hp, modifier(hero, "Healing Shift"), modifier(hero, "Shapeshift")) == (17, -3, -1)
    hero.use("Rest for a few days")
    assert modifier(hero, "Healing Shift") == 0


def test_a_focus_gives_1_and_its_loss_costs_1():
    hero = pc("Shape Magic", "Magical Focus", choices={"Magical Focus": {"benefits": ["ritual", "negate"]}})
    assert modifier(hero, "Shape Magic") == 1
    hero.act("numbers", level=6)
    assert modifier(hero, "Shape Magic") == 2
    hero.act("state", id="focus-lost", on=True)
    assert modifier(hero, "Shape Magic") == 0


@pytest.mark.parametrize(("constitution", "last_breath"), [(8, 0), (9, 1), (16, 3)])
def test_unstoppable_needs_empty_grit_and_counts_for_last_breath(constitution, last_breath):
    hero = pc("Unbreakable", "Unstoppable", scores={**HERO_SCORES, "con": constitution})
    assert modifier(hero, "Last Breath") == 0
    hero.act("hold", id="grit", amount=-3)
    assert (modifier(hero, "Last Breath"), modifier(hero, "Defend")) == (last_breath, last_breath)
    assert (modifier(hero, "Volley"), hero.sheet.max_hp) == (0, 8 + constitution)


def test_one_talent_counts_however_many_fit():
    hero = pc(talents=["Eat Junk", "Don't Faint"])
    assert hero.roll(DEFY, 3, 4, stat="dex", on=["Eat Junk", "Faint"]).total == 8


def test_a_total_of_12_on_defy_danger_earns_a_talent():
    hero = pc()
    hero.roll(DEFY, 5, 5, stat="wis")
    assert owed(hero) == ["talent"]
    hero.roll(DEFY, 6, 6, stat="str")
    assert owed(hero) == []
    roll(hero, "Volley", GREAT)
    assert owed(hero) == []


def test_minor_in_awesome_keeps_only_its_latest_talent():
    hero = pc("Minor in Awesome", talents=["Eat Junk"])
    for talent in ("Latin", "Tides"):
        hero.use("Note the talent", answer={"record": talent})
    assert [line.text for _, line in hero.sheet.talents] == ["Eat Junk", "Tides"]


def test_one_or_two_over_your_load_is_minus_1():
    hero = pc()
    hero.act("write_gear", name="Anvil", weight=8)
    assert modifier(hero, "Volley") == 0
    hero.act("write_gear", name="Tongs", weight=2)
    assert (modifier(hero, "Volley"), hero.preview("Volley").warnings) == (-1, [])
    hero.act("write_gear", name="Coal", weight=1)
    assert "Overloaded" in hero.preview("Volley").warnings[0]


@pytest.mark.parametrize(
    ("move", "stat"),
    [("Name to a Face", "wis"), ("Inspire", "cha"), ("Cure Disease", "wis"), ("Seeming", "wis"), ("Celebrate", "")],
)
def test_a_move_rolls_the_stat_in_its_rule(move, stat):
    assert pc().preview(move).stat == stat


@pytest.mark.parametrize("move", ["Blatant Liar", "Minor Personality", "Empathic", "Diagnosis", "Open to Possession"])
def test_a_stat_in_the_heading_makes_no_roll(move):
    with pytest.raises(Refusal, match="has no roll"):
        pc(move).preview(move)


@pytest.mark.parametrize(
    ("move", "choices", "rolled", "stats"),
    [
        ("Reckless Indifference", {}, "Defend", ["con", "cha"]),
        ("Reckless Indifference", {}, "Volley", ["dex"]),
        ("Renowned Expert", {}, "Find Someone", ["cha", "int"]),
        ("Empathic", {}, "Spout Lore", ["int", "wis"]),
        ("Telepathy", {"telepathy": "int"}, "Discern Realities", ["wis", "int"]),
        ("Telepathy", {"telepathy": "int"}, "Telepathy", ["int"]),
        ("Shapeshift", {"shift": "con"}, "In the Blood", ["con"]),
        ("Fuel", {"fuel": "str"}, "Fuel", ["str"]),
        ("Seeming", {}, "Seeming", ["wis", "cha"]),
        ("Shake It Off", {}, "Shake It Off", ["wis", "con", "int"]),
    ],
)
def test_the_stats_on_offer_with_the_preselected_one_first(move, choices, rolled, stats):
    assert [one.stat for one in pc(move, choices={move: choices}).preview(rolled).stats] == stats


def test_a_swap_that_needs_no_story_is_preselected_when_it_is_better():
    assert pc("Dodge and Parry", scores={"dex": 16, "con": 9}).preview("Defend").stat == "dex"
    assert pc("Dodge and Parry", scores={"dex": 9, "con": 16}).preview("Defend").stat == "con"
    flex = pc("Flex", scores={"str": 16, "cha": 9}, choices={"Flex": {"flexed": move_id("Shop")}})
    assert (flex.preview("Shop").stat, flex.preview("Find Someone").stat) == ("str", "cha")


def test_the_manifest_stat_is_chosen_once_by_any_move_that_rolls_it():
    hero = pc("Identify")
    hero.roll("Identify", 3, 4, stat="cha")
    assert hero.roll("Manifest Power", 3, 4, stat="str").total == 6
    assert [hero.preview(move).stat for move in ("Manifest Power", "Elemental Form")] == ["cha", "cha"]


def test_a_monstrous_move_opens_one_defy_danger_on_cha():
    hero = pc("Dark Court")
    assert hero.use("monstrous move").opens == move_id(DEFY)
    tray = hero.roll(DEFY, 3, 4)
    assert (tray.stat, len(tray.stats), "never meant to harm" in said(tray)) == ("cha", 6, True)
    assert hero.preview(DEFY).stat == "wis"


@pytest.mark.parametrize(("move", "adds"), [("Vampiric Thirst", 3), ("Vampiric Advantages", 5), ("Coterie", 5)])
def test_roll_plus_blood_is_capped_only_where_the_book_says(move, adds):
    assert vampire("Coterie", blood=5).roll(move, 1, 2).total == 3 + adds
