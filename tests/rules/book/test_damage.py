"""Damage going out, and the weapons and magic items that deal it. `roll` leaves 3 as the lower die."""

import pytest

from tests.rules.book.verbs import MISS, STRONG, WEAK, gear, marked, modifier, options, pc, roll, toggles, vampire
from tests.support.playtest import Party, book, move_id

HACK, POINT_BLANK = "Hack and Slash", "Fire Point-Blank"


def fighter(*moves, **build):
    """STR +2, so "your damage" is 5."""
    return pc(*moves, scores={"str": 16, "dex": 12, "con": 9}, **build)


def carrying(*items, hero=None):
    hero = hero or fighter()
    for item in items:
        hero.act("take_gear", item=f"umf/gear/{item}")
    return hero


def test_your_damage_is_the_lower_kept_die_plus_the_stat_after_debilities():
    hero = fighter(talents=["Brawl"])
    hero.act("forward", amount=2)
    assert hero.roll(HACK, 1, 4, 5, signature=True, on=["Brawl", "forward"]).damage.amount == 4 + 2
    hero.act("debility", name="weakened", marked=True)
    assert hero.roll(HACK, 4, 5).damage.amount == 4 + 1
    assert hero.roll(HACK, 1, 2).damage is None


def test_damage_never_falls_below_0():
    assert roll(pc(), "Volley", WEAK, pick=["poor shot"], dice=[6]).damage.amount == 0


def test_the_damage_pick_stacks_at_level_6():
    hero = fighter(edge="damage", level=6)
    assert roll(hero, HACK, WEAK).damage.amount == 6
    hero.act("edge", level=6, edge="damage")
    assert roll(hero, HACK, WEAK).damage.amount == 7


# Every thrown die shows 1, so that the flat chart gives another number.
@pytest.mark.parametrize(
    ("move", "level", "how", "rolled", "flat"),
    [
        ("Stoic", 1, {"pick": ["Hit harder"]}, 1, 3),
        ("Sledgehammer", 5, {"on": ["Strength matters"]}, 1, 2),
        ("Sledgehammer", 6, {"on": ["Strength matters"]}, 2, 4),
        ("Hits Like a Mack Truck", 1, {"on": ["forceful"]}, 1, 3),
        ("Honed", 6, {"on": ["hit harder"]}, 1, 3),
        ("Dish It Out", 6, {"on": ["horde"]}, 1, 3),
        ("Scent of Fear", 6, {"on": ["just hacked"]}, 2, 4),
    ],
)
def test_bonus_dice_are_rolled_or_flat_by_the_campaigns_setting(move, level, how, rolled, flat):
    for setting, bonus in ((False, rolled), (True, flat)):
        hero = fighter(move, level=level, party=Party(flat_damage=setting), hold={"hone": 1, "scent": 1})
        assert roll(hero, HACK, STRONG, dice=[1, 1], **how).damage.amount == 5 + bonus


def test_flat_damage_covers_a_penalty_but_not_healing_or_costs():
    hero = pc("To My Hand", party=Party(flat_damage=True), hold={"take-a-beating": 1, "hone": 1})
    assert hero.roll("Volley", 4, 5, pick=["poor shot"], dice=[1]).damage.amount == 4 - 3
    assert hero.use("Deal +1d6", dice=[1]).data["damage"]["amount"] == 3
    roll(hero, "To My Hand", WEAK, pick=["hurts"], dice=[4])
    hero.use("looked worse", dice=[1, 1])
    assert hero.sheet.hp == 17 - 4 + 2


def test_a_mack_truck_gets_hack_and_slashs_d6_once_and_only_on_a_10_plus():
    hero = fighter("Hits Like a Mack Truck")
    forceful = next(one.key for one in hero.preview(HACK).toggles if "forceful" in one.reason)
    both = hero.act("roll", move=HACK, faces=[4, 4], toggles=[forceful], chosen=["strong:1"], dice=[6, 6])
    assert both.data["damage"]["amount"] == 4 + 2 + 6
    assert options(roll(hero, HACK, STRONG, on=["forceful"])) == []
    partial = roll(hero, HACK, WEAK, on=["forceful"]).damage
    assert (partial.amount, partial.tags) == (5, ["forceful"])


def test_the_best_defense_adds_a_d4_and_costs_1_until_the_fight_ends():
    hero = fighter("The Best Defense")
    hero.act("state", id="wading-in", on=True)
    assert (roll(hero, HACK, WEAK, dice=[4]).damage.amount, modifier(hero, "Defy Danger", stat="dex")) == (9, -1)
    hero.act("time", event="fight_end")
    assert (roll(hero, HACK, WEAK).damage.amount, modifier(hero, "Defy Danger", stat="dex")) == (5, 0)


def test_relentless_builds_up_and_hone_doubles_it():
    hero = fighter("Relentless", "Honed", hold={"hone": 2})
    hero.use("damaged your foe")
    assert roll(hero, HACK, WEAK).damage.amount == 6
    tray = roll(hero, HACK, WEAK, on=["double Relentless", "ignore armor"])
    assert (tray.damage.amount, tray.damage.ignores_armor, hero.held("Hone")) == (9, True, 0)
    hero.act("time", event="fight_end")
    assert hero.held("Relentless") == 0


@pytest.mark.parametrize(
    ("on", "damage"),
    [(["split"], 10), (["split", "horde"], 8), (["extra damage"], 7), (["extra damage", "double damage"], 10)],
)
def test_where_the_book_says_or_only_one_counts(on, damage):
    best = {"The Best at What I Do": {"best": move_id(HACK), "benefits": "edge"}}
    hero = fighter("Dish It Out", "The Best at What I Do", choices=best)
    keys = {one.reason: one.key for one in roll(hero, HACK, WEAK).toggles}
    sent = [key for reason, key in keys.items() if any(words in reason for words in on)]
    assert len(sent) == len(on)
    assert hero.act("roll", move=HACK, faces=[3, 4], toggles=sent).data["damage"]["amount"] == damage


def test_a_dragon_adds_its_damage_again_and_leaves_bonus_dice_single():
    hero = fighter("Fire-Breathing Lizard")
    tray = roll(hero, HACK, STRONG, on=["add your damage"], pick=["Hit harder"], dice=[6])
    assert (tray.damage.amount, hero.held("Dragon hold")) == (5 + 5 + 6, 2)
    assert tray.damage.tags == ["hand", "precise", "messy"]


@pytest.mark.parametrize("level", [1, 7])
def test_breath_and_defend_scale_with_level(level):
    hero = pc("Fire-Breathing Lizard", level=level, hold={"defend": 1}, party=Party(flat_damage=True))
    breath = hero.use("Breathe fire", dice=[6, 5]).data["damage"]
    assert (breath["amount"], breath["ignores_armor"], hero.held("Dragon hold")) == (11 + level, True, 2)
    assert hero.use("Hit the attacker back").data["damage"]["amount"] == level


def test_damage_given_up_for_something_else():
    assert roll(fighter("Grab"), HACK, WEAK, on=["Snatch"]).damage.amount == 0
    hero = vampire("Calculating")
    assert (roll(hero, HACK, WEAK, on=["Take something"]).damage.amount, hero.held("Blood")) == (0, 2)


def test_damage_that_is_an_option_comes_from_that_roll():
    hero = pc("Sudden Strike", "Exploit Weakness")
    assert roll(hero, "Sudden Strike", WEAK).damage is None
    strike = roll(hero, "Sudden Strike", WEAK, pick=["Deal your", "armor"]).damage
    assert (strike.amount, strike.ignores_armor) == (3, True)
    assert roll(hero, "Exploit Weakness", STRONG, stat="wis").damage.amount == 5


def test_gun_kata_shoots_with_the_gun_and_can_hit_one_target_twice():
    hero = carrying("sword", "rifle", hero=fighter("Gun Kata"))
    tray = roll(hero, "Defy Danger", STRONG, stat="dex", on=["Gun in hand"], pick=["as many", "single"])
    assert (tray.damage.amount, tray.damage.piercing, tray.damage.hits, tray.warnings) == (3, 2, 2, [])
    partial = roll(hero, "Defy Danger", WEAK, stat="dex", on=["Gun in hand"]).outcomes[1]
    assert (tray.outcomes[1].pick, partial.pick, len(partial.options)) == (2, 1, 3)
    assert hero.preview("Defy Danger", stat="dex").weapon == ""
    assert "Gun Kata" not in toggles(hero.preview("Defy Danger", stat="str"))
    assert "needs a gun" in roll(pc("Gun Kata"), "Defy Danger", WEAK, stat="dex", on=["Gun in hand"]).warnings[0]


@pytest.mark.parametrize(
    ("item", "tags", "ammo", "piercing", "weight"),
    [
        ("pistol", {"near", "point-blank"}, 3, 1, 1),
        ("rifle", {"far"}, 3, 2, 2),
        ("shotgun", {"near", "scatter-shot", "point-blank"}, 2, 0, 2),
    ],
)
def test_the_firearms_in_the_gear_list_and_in_every_playbook(item, tags, ammo, piercing, weight):
    issued = [one for playbook in book().playbooks.values() for one in playbook.gear if one.id == item]
    assert len(issued) >= 2
    for gun in (book().gear[f"umf/gear/{item}"], *issued):
        assert (set(gun.tags), gun.ammo, gun.piercing, gun.weight) == (tags, ammo, piercing, weight)


@pytest.mark.parametrize(("gun", "suits"), [("pistol", True), ("shotgun", True), ("rifle", False)])
def test_only_a_point_blank_weapon_suits_firing_point_blank_and_is_messy(gun, suits):
    hero = carrying(gun)
    tray = roll(hero, POINT_BLANK, WEAK)
    assert ("messy" in tray.damage.tags, tray.warnings == []) == (suits, suits)
    assert "messy" not in roll(hero, "Volley", WEAK).damage.tags
    assert hero.sheet.notes(book().move(move_id(POINT_BLANK))) == []


def test_firing_point_blank_reaches_for_the_pistol_and_an_empty_clip_costs_1_ammo():
    hero = carrying("rifle", "pistol")
    tray = roll(hero, POINT_BLANK, STRONG, pick=["Hit harder", "runs dry", "clip is empty"], dice=[5])
    assert (tray.damage.amount, gear(hero, "Pistol")[1].ammo, gear(hero, "Rifle")[1].ammo) == (8, 2, 3)


@pytest.mark.parametrize("move", ["Volley", "Wings Off a Fly"])
def test_several_shots_cost_1_ammo(move):
    hero = carrying("rifle")
    assert (roll(hero, move, WEAK, pick=["shot after shot"]).damage.amount, gear(hero, "Rifle")[1].ammo) == (3, 2)


@pytest.mark.parametrize(
    ("enhancements", "damage", "piercing", "weight", "tags"),
    [
        (["hooks-and-spikes", "serrated-edges"], 2, 0, 3, ["close"]),
        (["sharp", "well-crafted"], 0, 2, 1, ["close"]),
        (["huge", "perfectly-weighted"], 0, 0, 2, ["close", "messy", "forceful", "precise"]),
    ],
)
def test_a_bound_weapon_is_built_as_the_fighters(enhancements, damage, piercing, weight, tags):
    built = {"base": "axe", "range": "close", "look": "ancient", "enhancements": enhancements}
    hero = fighter("Bound Weapon", choices={"Bound Weapon": built})
    hero.use("Forge it")
    blow = roll(hero, HACK, WEAK, stat="str").damage
    assert (blow.amount, blow.piercing, blow.tags) == (5 + damage, piercing, tags)
    assert gear(hero, "Ancient axe")[1].weight == weight


def test_natural_weapons_come_with_the_shape_and_a_precise_one_may_use_dex():
    wolf = pc("Shapeshift", choices={"Shapeshift": {"form": "wolf", "weapon": "precise"}})
    assert (wolf.preview(HACK).weapons, wolf.preview(HACK).stat) == ([], "str")
    wolf.use("Change shape")
    tray = roll(wolf, HACK, WEAK)
    assert (tray.stat, tray.damage.tags) == ("dex", ["hand", "precise"])
    monster = vampire("Vamp Out")
    roll(monster, "Vamp Out", STRONG)
    assert roll(monster, HACK, WEAK).damage.tags == ["hand", "messy"]


def test_tyrfing_and_the_scabbard():
    hero = carrying("tyrfing", "caliburns-scabbard")
    hero.use("Draw it for the first time")
    blow = roll(hero, HACK, WEAK, on=["scabbard's blade"]).damage
    assert (blow.amount, blow.piercing, hero.held("Tyrfing's curse", gm=True)) == (7, 4, 3)


@pytest.mark.parametrize(("faces", "damage"), [((3, 4), 7 + 2), ((3, 3), 12 + 2)])
def test_the_book_of_night_sums_the_dice_doubles_a_match_and_then_adds_the_stat(faces, damage):
    hero = carrying("the-book-of-night-without-moon")
    assert hero.roll(HACK, *faces, on=["Hitting a demon"]).damage.amount == damage


def test_a_wand_rolls_its_own_modifier_and_is_drained_by_the_third_debility():
    hero = carrying("magic-wand")
    hero.act("choose", move="Magic Wand", choices={"spell": "umf/wizard/magic-missile", "modifier": "plus-3"})
    for debility in ("weakened", "dazed", "miserable"):
        assert hero.preview("Magic Wand").warnings == []
        tray = hero.roll("Magic Wand", 3, 4, answer={"mark": debility}, dice=[4, 2])
        assert (tray.total, tray.damage.amount) == (10, 6)
    assert (len(marked(hero)), hero.preview("Magic Wand").warnings) == (
        3,
        ["This wand is drained for good.", "Every debility is marked already."],
    )


def test_a_healing_shot_and_a_contingency_ring_are_used_up():
    hero = carrying("healing-shot", "contingency-ring")
    hero.hit(10)
    hero.use("Down the shot", answer={"who": hero.id, "discard": gear(hero, "Healing Shot")[0]}, dice=[8])
    assert (hero.sheet.hp, "Healing Shot" in hero.move_names) == (15, False)
    hero.act("choose", move="Contingency Ring", choices={"spell": "umf/wizard/fireball"})
    blow = hero.use("The trigger comes", answer={"use": gear(hero, "Contingency Ring")[0]}, dice=[1, 6]).data["damage"]
    assert (blow["amount"], blow["ignores_armor"], gear(hero, "Contingency Ring")[1].uses) == (7, True, 0)


def test_a_hireling_rolls_loyalty():
    hero = pc("Ivory Tower", hold={"loyalty": 2})
    assert hero.roll("Order Hirelings", 3, 4).total == 9
    hero.act("state", id="hireling-unpaid", on=True)
    assert roll(hero, "Order Hirelings", MISS).terms[1].value == -1
