"""Cover, and how the made, the dead and the undead mend. The numbers are the book's."""

import pytest

from rules.engine.operations import steps
from tests.rules.book.verbs import STRONG, WEAK, comes, marked, owed, pc, roll, vampire


@pytest.mark.parametrize(
    ("worn", "how", "taken"),
    [
        (0, {"cover": 1}, 5),
        (0, {"cover": 2}, 4),
        (1, {"cover": 2}, 4),
        (3, {"cover": 2}, 3),
        (0, {"cover": 2, "piercing": 1}, 5),
        (0, {"cover": 2, "ignores_armor": True}, 6),
    ],
)
def test_cover_is_1_or_2_armor_as_if_worn(worn, how, taken):
    hero = pc()
    hero.act("write_gear", name="Vest", armor=worn)
    hero.hit(6, **how)
    assert hero.sheet.hp == 17 - taken


def made(**choices):
    hero = pc("Made", choices={"Made": choices}, hold={"essence": 3})
    hero.act("heal", amount=-5)
    hero.act("debility", name="dazed", marked=True)
    return hero


@pytest.mark.parametrize(("on", "taken"), [([], 4), (["Hit by fire"], 5)])
def test_what_bypasses_a_galateas_armor_still_meets_what_she_wears(on, taken):
    hero = made(**{"mortal-form": "armor", "bypass": "fire"})
    hero.act("write_gear", name="Vest", armor=1)
    hero.hit(6, on=on)
    assert hero.sheet.hp == 12 - taken


def test_no_rest_mends_a_galatea():
    hero = made()
    hero.use("Rest for a few days")
    assert (hero.sheet.hp, marked(hero), hero.held("Essence")) == (12, {"dazed"}, 3)
    hero.use("Eat and sleep", pick=["Clear a debility"], answer={"use": "npc"})
    assert (marked(hero), owed(hero)) == ({"dazed"}, ["ruling"])


@pytest.mark.parametrize("mending", ["regain all", "mend an injury", "shed a debility"])
def test_essence_mends_as_the_form_switches(mending):
    hero = made()
    for true_form in (True, False):
        hero.use(mending)
        assert ("made-true-form" in hero.sheet.state.states) is true_form
    assert hero.held("Essence") == 1


def test_the_last_essence_leaves_a_galatea_in_true_form():
    hero = pc("Made")
    hero.use("true form")
    hero.use("regain all")
    assert (hero.held("Essence"), "made-true-form" in hero.sheet.state.states) == (0, True)


@pytest.mark.parametrize(
    ("drawback", "reminded"), [("healing", [True, True]), ("switching", [False, True]), ("off-putting", [False, False])]
)
def test_a_drawback_that_takes_a_material_is_recalled(drawback, reminded):
    hero = made(drawback=drawback)
    for expected in reminded:
        assert ("your material" in steps.menu(hero.sheet, "essence")[0].shown(hero.sheet).hint) is expected
        assert ("your material" in " ".join(hero.use("regain all").said)) is expected


def test_a_vampire_felled_by_the_sun_rises_with_1_hp():
    hero = vampire()
    hero.hit(17, on=["Sun or fire"])
    roll(hero, "Vampiric Advantages", STRONG)
    comes(hero, "sunset")
    hero.use("Rise with 1 Blood")
    assert (hero.sheet.hp, hero.held("Sun damage"), hero.held("Blood"), hero.sheet.dying) == (1, 16, 1, [])


def test_sun_damage_offers_the_blood_that_heals_it():
    hero = vampire()
    hero.hit(3), hero.hit(6, on=["Sun or fire"])
    hero.act("use", step=steps.menu(hero.sheet, "sun")[0].key)
    assert (hero.sheet.hp, hero.held("Blood")) == (14, 2)


def test_regeneration_is_not_spent_on_burns_that_it_cannot_heal():
    hero = vampire("Celerity", "Regenerate", level=6)
    hero.act("heal", amount=-2)
    hero.act("hold", id="sun", amount=5)
    hero.use("heal all you can")
    assert (hero.sheet.hp, hero.held("Regeneration")) == (12, 9 - 2)


def test_minor_regeneration_comes_back_with_natural_healing():
    hero = pc("Shapeshift", "Minor Regeneration")
    roll(hero, "Minor Regeneration", WEAK, pick=["This move is gone"])
    assert hero.preview("Minor Regeneration").warnings
    hero.use("Rest for a few days")
    assert hero.preview("Minor Regeneration").warnings == []


def test_a_ghost_re_forms():
    hero = pc("Ghost")
    hero.hit(30)
    hero.use("Scatter")
    hero.use("Re-form")
    assert (hero.sheet.hp, hero.sheet.dying) == (17, [])


def test_grit_returns_on_reaching_full_hp_as_its_card_says():
    hero = pc("Unbreakable", hold={"grit": 0})
    hero.use("Rest for a few days")
    assert hero.held("Grit") == 0
    hero.hit(1), hero.use("Rest for a few days")
    assert hero.held("Grit") == 3
    assert "When you heal back to full HP" in hero.sheet.rules.moves["umf/tough/unbreakable"].summary
