"""Costs that can't be paid, that wait for an answer, or that last only so long. The numbers are the book's."""

import pytest

from tests.rules.book.verbs import MISS, STRONG, WEAK, cards, gear, marked, owed, pair, pc, roll


def mark(hero, *names):
    for name in names or ("weakened", "dazed", "miserable"):
        hero.act("debility", name=name, marked=True)


def told(hero):
    """What the last change put on the GM's list, if the log says so too."""
    assert ("the GM is told" in " ".join(hero.report.said)) == bool(hero.report.owed)
    return " | ".join(one.text for one in hero.report.owed)


def test_weathering_a_storm_with_no_debility_left_works_warns_and_tells_the_gm():
    hero = pc("Unbreakable", "Weather the Storm")
    mark(hero, "weakened", "dazed")
    hero.hit(12, on=["ignore it"])
    assert (hero.sheet.hp, len(marked(hero)), told(hero)) == (17, 3, "")
    pad = hero.game.hit(12).pad(hero.edit())
    assert "Every debility is marked already" in next(one.reason for one in pad if "ignore it" in one.label)
    for _ in range(2):
        hero.hit(12, on=["ignore it"])
        assert hero.sheet.hp == 17
        assert told(hero).startswith("Weather the Storm went ahead")


@pytest.mark.parametrize(
    ("move", "play"),
    [
        ("Weather the Storm", lambda hero: hero.use("Shrug off")),
        ("Lucky", lambda hero: roll(hero, "Spout Lore", MISS, on=["Luck saves"])),
        ("On the Chin", lambda hero: roll(hero, "Defy Danger", MISS, stat="dex", on=["mark a debility"])),
        ("Push", lambda hero: roll(hero, "Push", STRONG, pick=["debility"])),
        ("Scar Collector", lambda hero: roll(hero, "Scar Collector", WEAK, answer={"record": "A bite"})),
        ("Elemental Affinity", lambda hero: hero.use("Meet the element")),
        ("Cold Iron Allergy", lambda hero: hero.use("Maximum damage")),
    ],
)
def test_any_fourth_debility_is_the_gms_call(move, play):
    hero = pc(move, level=6)
    mark(hero)
    play(hero)
    assert "Every debility is marked already" in told(hero)


def test_a_debility_that_an_ally_has_already_is_the_gms_call():
    hero, ally = pair("Inflict")
    mark(hero, "dazed"), mark(ally, "dazed")
    roll(hero, "Inflict", STRONG, on=["is a debility"], answer={"who": "ally"})
    assert (marked(hero), marked(ally)) == (set(), {"dazed"})
    assert "Dazed is marked already" in told(hero)


def test_hp_that_is_not_there_to_pay_tells_the_gm():
    hero = pc("Nomen")
    hero.act("heal", amount=-15)
    hero.use("Use your gift")
    assert (hero.sheet.hp, told(hero)) == (0, "")
    hero.use("Use your gift")
    assert "too little HP" in told(hero)


def test_a_spell_dearer_than_your_hp_warns_before_the_roll():
    hero = pc("Channel Divinity")
    assert hero.preview("Channel Divinity", answers={"cast": "umf/cleric/revelation"}).warnings == []
    warnings = hero.preview("Channel Divinity", answers={"cast": "umf/cleric/heal"}).warnings
    assert warnings == ["There is too little HP left to pay."]


def test_an_empty_gun_warns_and_tells_the_gm_once():
    hero = pc(gear=["pistol"])
    for left in (2, 1, 0):
        assert hero.preview("Volley").warnings == []
        roll(hero, "Volley", WEAK, pick=["shot after shot"])
        assert (gear(hero, "Pistol")[1].ammo, told(hero)) == (left, "")
    assert hero.preview("Volley").warnings == ["Pistol is out of ammo."]
    tray = roll(hero, "Volley", WEAK, pick=["shot after shot"])
    assert (tray.damage.amount, owed(hero), gear(hero, "Pistol")[1].ammo) == (3, ["ruling"], 0)
    assert "Pistol is out of ammo" in told(hero)


def test_shot_after_shot_is_not_free_with_nothing_to_shoot():
    hero = pc()
    roll(hero, "Volley", WEAK, pick=["shot after shot"])
    assert "no ammo to spend" in told(hero)


@pytest.mark.parametrize("answer", [None, {"use": "npc"}])
def test_a_contingency_ring_uses_its_own_charge_and_then_warns(answer):
    hero = pc(gear=["field-kit", "umf/gear/contingency-ring"])
    hero.act("choose", move="Contingency Ring", choices={"spell": "umf/wizard/sleep"})
    hero.use("The trigger comes", answer=answer)
    assert (gear(hero, "Contingency Ring")[1].uses, gear(hero, "Field kit")[1].uses, told(hero)) == (0, 5, "")
    hero.use("The trigger comes", answer=answer)
    assert "Contingency Ring is used up" in told(hero)
    assert gear(hero, "Contingency Ring")[1].uses == 0


def test_a_healing_shot_is_drunk_once():
    hero = pc(gear=["field-kit", "umf/gear/healing-shot"])
    hero.use("Down the shot", answer={"who": hero.id, "discard": "npc"})
    names = [one.name for _, one in hero.sheet.gear]
    assert ("Healing Shot" in names, "Field kit" in names) == (False, True)


def test_an_unanswered_debility_stays_on_the_sheet_until_it_is_paid():
    hero = pc("Lucky")
    tray = roll(hero, "Spout Lore", MISS, on=["Luck saves"])
    assert (tray.band, marked(hero), cards(hero)) == ("weak", set(), ["Lucky"])
    hero.use("Settle it", answer={"mark": "dazed"})
    assert (marked(hero), cards(hero)) == ({"dazed"}, [])


def test_an_answered_debility_leaves_nothing_owed():
    hero = pc("Lucky")
    roll(hero, "Spout Lore", MISS, on=["Luck saves"], answer={"mark": "dazed"})
    assert (marked(hero), cards(hero)) == ({"dazed"}, [])


def test_putting_an_unpaid_cost_aside_tells_the_gm():
    hero = pc("Push")
    roll(hero, "Push", STRONG, pick=["debility"])
    hero.act("dismiss_card", key=next(iter(hero.sheet.state.cards)))
    assert (cards(hero), hero.report.quiet) == ([], False)
    assert "left unpaid" in told(hero)


def test_unanswered_gear_and_allies_stay_owed_too():
    hero, ally = pair("Lucky", "Fated", "Burning the Candle")
    roll(hero, "Spout Lore", MISS, on=["an ally takes it"], dice=[7])
    assert (cards(hero), ally.sheet.hp) == (["Burning the Candle"], ally.sheet.max_hp)
    hero.use("Settle it", answer={"who": "ally"})
    assert ally.sheet.hp == ally.sheet.max_hp - 7


LASTING = [("Cold Iron Allergy", "Iron all around", "Clear of the iron"), ("Blocked", "exposed", "exposure ends")]


@pytest.mark.parametrize(("move", "enter", "leave"), LASTING)
def test_leaving_lifts_only_the_debility_that_entering_brought(move, enter, leave):
    hero = pc(move)
    mark(hero, "weakened")
    hero.use(enter, answer={"mark": "dazed"})
    hero.use(leave, answer={"clear": "weakened"})
    assert marked(hero) == {"weakened"}


@pytest.mark.parametrize(("move", "enter", "leave"), LASTING)
def test_walking_in_and_out_cures_nothing(move, enter, leave):
    hero = pc(move)
    mark(hero)
    hero.use(enter)
    hero.use(leave)
    assert len(marked(hero)) == 3


def test_a_debility_that_was_cleared_and_came_back_another_way_outlasts_the_iron():
    hero = pc("Cold Iron Allergy")
    hero.use("Iron all around", answer={"mark": "dazed"})
    hero.act("debility", name="dazed", marked=False)
    mark(hero, "dazed")
    hero.use("Clear of the iron")
    assert marked(hero) == {"dazed"}


def test_a_dragon_that_never_changed_is_warned_and_the_gm_is_told():
    hero = pc("Fire-Breathing Lizard", "Behold My True Form")
    hero.act("state", id="human-form", on=True)
    hero.use("double hold")
    assert (hero.held("Dragon hold"), told(hero)) == (6, "")
    button = hero.game.actions["use"](step="button:umf/dragon/behold-my-true-form:0")
    assert "only with a change of shape" in button.preview(hero.edit()).warning
    hero.use("double hold")
    assert "only with a change of shape" in told(hero)


@pytest.mark.parametrize(
    ("move", "state", "leave"), [("Light Court", "amid-iron", "Clear of the iron"), ("Blocked", "blocked", "ends")]
)
def test_a_debility_that_the_first_release_stored_lifts_with_its_cause(move, state, leave):
    hero = pc(move)
    del hero.stored["lasting"]
    hero.stored |= {"states": {state: True}, "debilities": {"miserable": True, "dazed": True}}
    hero.use(leave)
    assert hero.sheet.state.debilities == {"miserable": True}
