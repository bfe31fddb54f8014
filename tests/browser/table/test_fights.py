"""Moment 29, four deckhands, and a threat built in the middle of play."""

import pytest
from playwright.sync_api import expect

from campaigns.homebrew import rules_of
from campaigns.models import Subject
from tests.browser.evenings.screens import Screen
from tests.browser.idle import idle
from tests.support import cast

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
GAMES = {
    "umf": ("Deckhand", "Deckhands", {}, "Deckhands hit for"),
    "kult": ("Night orderly", "Night orderlies", {"archetype": "detective"}, "Night orderlies hit for 1"),
}
OTHERS = {"umf": ("Bouncer", "Werewolf", "The Undertow"), "kult": ("Understudy", "Abattoir saint", "Sleep researcher")}


@pytest.mark.parametrize("game", GAMES)
def test_four_deckhands(db, desktop, game):
    name, plural, build, blow = GAMES[game]
    seat, taps = cast.gm(game), []
    campaign, owner = seat.campaign, cast.owner(seat.campaign)
    for character in ("Hero North", "Dallas Voss", "Wren Okafor", "Joe Kessler"):
        hero = cast.make(owner, name=character, **build)
        cast.act(owner, hero, "dice", dice="2d6")
    gm, tv = Screen(desktop(seat, campaign.url, **LAPTOP), "GM", taps), desktop(cast.spectator(campaign), campaign.url)

    with gm.within(4, "add them"):
        gm.press("Add someone")
        gm.choose("4")
        gm.press(f"Add {name}")
    expect(gm("#foes .foe-member")).to_have_count(4)
    expect(tv.locator("main")).to_contain_text(f"{plural} ×4")
    assert len({member.bounding_box()["y"] for member in gm("#foes .foe-member").all()}) == 1
    with gm.within(2, "hurt one"):
        gm.press(f"{name} 4: 3 of 3")
        gm.press("3")
    gm.sees("#undo-bar", f"{name} 4 is down")
    expect(gm("#foes .foe-member.is-down")).to_have_count(1)
    expect(tv.locator("main")).to_contain_text(f"{plural} ×3")
    with gm.within(2, "attack"):
        gm.press("Attack")
        gm.press("Wren Okafor")
    gm.sees("#log > li:first-child", "Wren Okafor", blow)
    assert all(taken <= budget for _, taken, budget in taps), taps

    for other in OTHERS[game]:
        gm.press("Add someone")
        gm.press(f"Add {other}")
    expect(gm("#foes .foe-row")).to_have_count(4)
    for place in ("#foes .foe-row:last-child", "#party :text('Joe Kessler')", "#log > li:nth-child(5)"):
        expect(gm(place).first).to_be_in_viewport(ratio=1)
    assert not Subject.objects.filter(campaign=campaign).exclude(kind="character").exists()


def test_a_threat_is_built_on_a_phone_while_the_table_plays_on(phone, gm, owner, campaign, elsewhere):
    screen = Screen(phone(gm, campaign.url), "GM", [])
    screen.press("Add someone")
    screen.press("Build a threat")
    screen.write("Name of one", "Meter maid", within="#drawer")
    screen.choose("A car's")
    screen.choose("It knows how to hurt people")
    screen.sees("#threat-sum", "10 HP · b[2d8]+1 damage")
    with screen.page.expect_response("**/threats/build*"):
        elsewhere(owner, "add_thread", text="The gold box")
    screen.settle()
    screen.sees("#threat-sum", "10 HP · b[2d8]+1 damage")
    screen("#threat-bring").select_option("2")
    screen.press("Keep it")
    screen.sees("#foes", "Meter maid", "×2", "Attack b[2d8]+1")
    screen.fits()


def test_answers_that_were_previewed_are_saved_beside_another_gms_edit(desktop, gm, campaign, elsewhere):
    threat = cast.do(gm, "save_threat", name="Imp", picked={"q1": "horde"}).data["threat"]
    screen = Screen(desktop(gm, f"{campaign.url}homebrew"), "GM", [])
    screen.press("Edit Imp")
    screen.choose("It rips it like foil")
    screen.choose("It keeps getting up")
    screen.sees("#threat-sum", "7 HP", "3 piercing")
    elsewhere(gm, "save_threat", threat=threat, impulse="To tempt", changed="impulse")
    expect(screen("#threat-impulse")).to_have_value("To tempt")
    screen.press("Keep it")
    idle(screen.page)
    campaign.refresh_from_db()
    kept = rules_of(campaign).threats[threat]
    assert (kept.hp, kept.piercing, kept.impulse) == (7, 3, "To tempt")
