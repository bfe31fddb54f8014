"""Playing from the keyboard alone, and what a screen reader is told."""

import pytest
from playwright.sync_api import expect

from characters.queries import party
from table.demo.script import start_demo
from tests.browser.accessibility.keys import LISTEN, button, heard, press, reach
from tests.browser.idle import caught_up
from tests.support.cast import hero_north, sheet_of


def test_a_roll_with_real_dice_is_said_once_to_everyone_and_undone(desktop, owner, gm):
    hero = hero_north(owner)
    page, table = desktop(owner, f"/ch/{hero}/"), desktop(gm, gm.campaign.url)
    expect(table.locator("[data-live]").first).to_have_text("Live")
    for screen in (page, table):
        screen.evaluate(LISTEN)
    wisdom = page.locator(".stat", has_text="WIS")
    press(wisdom)
    press(button(page, "My own dice"))
    press(page.get_by_role("group", name="First die").get_by_role("radio"), "4")
    reach(page.get_by_role("group", name="Second die").get_by_role("radio"))
    # Passing over a face must not roll it.
    for key in ("ArrowRight", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#outcome")).to_be_focused()
    # 4 and 3, and +2 for a Wisdom of 16.
    said = ["Hero North rolled Defy Danger: 9. Partial hit."]
    assert heard(page, 1) == heard(table, 1) == said
    press(page.get_by_role("checkbox", name="Risky Parkour"), "Space")
    expect(page.get_by_role("checkbox", name="Risky Parkour")).to_be_focused()
    said.append("Hero North rolled Defy Danger: 10. Strong hit.")
    assert heard(page, 2) == heard(table, 2) == said
    assert page.locator("[role=status], [aria-live]").filter(has_text="Defy Danger").count() == 1
    page.keyboard.press("Escape")
    expect(wisdom).to_be_focused()
    press(page.locator("#undo-bar button"))
    expect(page.locator("#undo-bar p")).to_be_focused()
    assert heard(page, 3)[2:] == heard(table, 3)[2:] == ["Undone. Hero North rolled Defy Danger: 10."]


def test_the_damage_pad_the_menu_and_the_x_card(desktop, owner):
    hero = hero_north(owner)
    page = desktop(owner, f"/ch/{hero}/")
    more = page.locator(".topbar .menu > summary")
    press(more)
    press(button(page, "Light or dark"))
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    press(more)
    press(button(page, "Light or dark"), "Escape")
    expect(more).to_be_focused()
    press(button(page, "X-card"))
    expect(page.locator("#pause-title")).to_be_focused()
    press(button(page, "Resume for everyone"))
    expect(button(page, "X-card")).to_be_focused()
    full = sheet_of(owner, hero).hp
    press(page.locator("#hp"))
    press(button(page, "Take 5 damage"))
    expect(page.locator("#hp")).to_be_focused()
    assert sheet_of(owner, hero).hp == full - 5


@pytest.mark.slow
@pytest.mark.parametrize("game", ["umf", "kult"])
def test_a_character_is_built_and_rolls(game, desktop, db):
    gm = start_demo(game)
    page = desktop(gm, f"{gm.campaign.url}new/playbooks")
    press(page.locator("button.playbook"))
    page.wait_for_url("**/build/*")
    while not page.url.endswith("/review"):
        if page.get_by_label("Name", exact=True).count():
            reach(page.get_by_label("Name", exact=True))
            page.keyboard.type("Quinn")
        for choice in page.locator("#step").locator("button.choice, [data-swap], .pick button").all()[:1]:
            press(choice)
            assert page.evaluate("audit.focused()") == []
            page.keyboard.press("Escape")
        here = page.url
        press(page.get_by_role("link", name="Next:"))
        page.wait_for_url(lambda url, here=here: url != here)
    press(button(page, "Play now"))
    page.wait_for_url("**/ch/*/")
    assert [one.state.ready for one in party(gm) if one.name == "Quinn"] == [True]
    press(page.locator("button[id^=stat-]"))
    press(page.locator("#go"))
    expect(page.locator("#outcome")).to_be_focused()


@pytest.mark.slow
@pytest.mark.parametrize("game", ["umf", "kult"])
def test_the_gm_runs_the_table_and_walks_the_web(game, desktop, elsewhere):
    gm = start_demo(game)
    page = desktop(gm, gm.campaign.url)
    for name in ("Spend one", "Advance", "Use: "):
        before = page.locator("#undo-bar").inner_text()
        press(button(page, name))
        expect(page.locator("#undo-bar")).not_to_have_text(before, use_inner_text=True)
        assert page.evaluate("audit.focused()") == []
    press(button(page, "GM moves"))
    elsewhere(gm, "add_thread", text="A knock at the door")
    caught_up(page)
    page.keyboard.press("Escape")
    expect(button(page, "GM moves")).to_be_focused()
    press(page.locator("#log").get_by_role("button", name="Undo: "))
    expect(page.locator("#log :focus, #log:focus")).to_have_count(1)
    first, second = party(gm)[:2]
    elsewhere(gm, "add_relation", source=first.id, target=second.id, text="owes")
    page.goto(f"{gm.campaign.url}people/ties")
    press(page.locator("#board-world").get_by_role("link", name=second.name))
    expect(page.locator("#drawer")).to_contain_text(second.name)


def test_a_card_that_is_answered_hands_the_focus_on(desktop, owner, gm, elsewhere):
    hero = hero_north(owner)
    elsewhere(gm, "start_session")
    elsewhere(gm, "end_session", answers=["false"] * 3)
    page = desktop(owner, f"/ch/{hero}/")
    press(button(page, "Not this time"))
    expect(page.locator("#question")).to_have_count(0)
    expect(page.locator(".sheet :focus")).to_have_count(1)


@pytest.mark.slow
def test_a_narrow_screen_keeps_what_its_short_cuts_led_to(desktop, owner):
    hero = hero_north(owner)
    page = desktop(owner, f"/ch/{hero}/", viewport={"width": 320, "height": 640})
    press(page.locator("#xp"))
    expect(button(page, "Add XP")).to_be_visible()
    page.keyboard.press("Escape")
    press(page.locator("[hx-get$='open/moves']:visible"))
    expect(page.locator("#drawer")).to_contain_text("Spout Lore")
    page.keyboard.press("Escape")
    press(page.locator("[hx-get*='open/bonuses']:visible"))
    expect(page.locator("#drawer")).to_contain_text("orward")
