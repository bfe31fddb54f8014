"""The roll tray on a phone, within the taps that a table will put up with."""

import pytest
from playwright.sync_api import expect

from tests.support.cast import act, hero_north, make, sheet_of


@pytest.fixture
def hero(owner):
    return hero_north(owner)


def face(page, die, number):
    page.get_by_role("group", name=die, exact=True).locator(".face").nth(number - 1).click()


def test_real_dice_late_toggles_and_a_choice(phone, owner, teammate, hero):
    act(owner, hero, "forward", amount=1)
    make(teammate, name="Wren", playbook="fast")
    page = phone(owner, f"/ch/{hero}/")
    total = page.locator("#tray-result .total b")
    page.get_by_role("button", name="Volley").first.click()
    page.get_by_role("button", name="My own dice").click()
    face(page, "First die", 4)
    face(page, "Second die", 1)
    expect(total).to_have_text("5")
    expect(page.locator("#tray-done")).to_contain_text("Marked XP")

    page.locator(".toggle", has_text="Wise die").click()
    face(page, "Wise die", 3)
    expect(total).to_have_text("7")
    page.locator(".toggle", has_text="Risky Parkour").click()
    page.locator(".toggle", has_text="+1 forward").click()
    expect(total).to_have_text("9")
    page.locator(".choice", has_text="−1 ammo").click()
    expect(page.locator("#tray-done")).to_have_text("Spent 1 ammo.")
    expect(page.locator("#drawer")).to_contain_text("Wise die kept.")
    expect(page.get_by_role("button", name="Deal 3 damage")).to_be_visible()
    sheet = sheet_of(owner, hero)
    assert (sheet.state.xp, sheet.forward, [gear.ammo for _, gear in sheet.gear if gear.max_ammo]) == (0, 0, [1])

    taps = page.taps
    page.get_by_role("button", name="Assist").click()
    page.locator(".toggle", has_text="Wren").click()
    assert page.taps - taps == 2
    face(page, "Wren's Fast die", 6)
    expect(total).to_have_text("12")

    page.get_by_role("button", name="Undo roll").click()
    expect(page.locator("#undo-bar")).to_contain_text("Undone")
    assert sheet_of(owner, hero).forward == 1
    page.get_by_role("button", name="Volley").first.click()
    expect(page.get_by_role("group", name="First die")).to_be_visible()


def test_a_tray_closed_before_its_reply_stays_closed(phone, owner, hero):
    page = phone(owner, f"/ch/{hero}/")
    page.get_by_role("button", name="Volley").first.click()
    page.get_by_role("button", name="My own dice").click()
    face(page, "First die", 4)
    face(page, "Second die", 3)
    expect(page.locator("#tray-result")).to_be_visible()
    held = []
    page.route("**/roll", lambda route: held.append(route))
    with page.expect_request("**/roll"):
        page.locator(".choice", has_text="−1 ammo").click()
    page.get_by_role("button", name="Deal 3 damage").click()
    held[0].continue_()
    expect(page.locator("#undo-bar")).to_contain_text("Spent 1 ammo")
    expect(page.locator("#drawer")).to_be_hidden()
