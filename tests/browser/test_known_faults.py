"""Faults that people report in other sheets. More are in test_live, test_sheet and test_rolling."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Entry, Thread
from tests.browser.idle import idle
from tests.support import cast


@pytest.fixture
def hero(owner):
    return cast.hero_north(owner)


def press(page, name):
    page.wait_for_load_state()
    page.get_by_role("button", name=name).first.click()


def test_a_phone_that_lost_its_signal_reopens_the_link_to_the_same_sheet(phone, gm, owner, campaign, hero):
    cast.do(gm, "start_session")
    cast.act(owner, hero, "hold", name="Poltergeist", amount=2)
    cast.act(owner, hero, "forward", amount=1)
    page = phone(owner, f"/ch/{hero}/")
    page.context.set_offline(True)
    press(page, "Lose 1 HP")
    expect(page.locator("#unsent")).to_contain_text("1 change waiting")
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto(f"/join/{campaign.join_code}")
    page.get_by_role("link", name="Go to the table").click()
    expect(page.locator(".holds .hold")).to_contain_text(["Poltergeist 2", "Forward +1"])
    expect(idle(page).locator("#hp .vital-value")).to_have_text("16 / 17")


def test_a_double_tapped_miss_is_one_xp_and_damage_dice_are_none(phone, owner, hero, dice):
    page, xp = phone(owner, f"/ch/{hero}/"), "#xp .vital-value"
    dice.load(1, 2, 4)
    page.click("#stat-wis")
    page.dblclick("#go")
    press(page, "Done")
    press(page, "Free dice")
    page.locator("#drawer").get_by_role("button", name="d6", exact=True).click()
    expect(page.locator("#drawer .log-roll > b")).to_have_text("4")
    expect(page.locator(xp)).to_have_text("1 / 8")
    assert Entry.objects.filter(kind="roll").count() == 1
    press(page, "Close")
    page.click("[data-show-tab=table]")
    press(page, "Undo: Hero North rolled Defy Danger")
    page.click("[data-show-tab=play]")
    expect(page.locator(xp)).to_have_text("0 / 8")


def test_what_is_half_typed_is_still_there_on_coming_back_and_is_added_once(phone, owner, hero):
    page = phone(owner, f"/ch/{hero}/build/ties")
    tie = page.get_by_label("What lies between you")
    tie.fill("She must never")
    page.get_by_label("A new desire").fill("Make rent")
    page.get_by_role("link", name="Next:").click()
    page.get_by_role("link", name="Back").click()
    expect(tie).to_have_value("She must never")
    expect(page.get_by_label("A new desire")).to_have_value("")
    page.get_by_label("Someone new").fill("Sam")
    page.get_by_role("link", name="Next:").click()
    page.get_by_role("link", name="Back").click()
    expect(page.locator("#ties-entanglement")).to_contain_text("Sam")
    expect(tie).to_have_value("")
    assert sorted(Thread.objects.values_list("text", flat=True)) == ["Make rent", "She must never"]


def test_a_save_that_leaving_the_page_cut_off_is_not_called_unsaved(phone, owner, hero):
    page = phone(owner, f"/ch/{hero}/build/look")
    # No reply comes, as when the next page arrives first.
    page.route("**/do", lambda route: None, times=1)
    page.get_by_label("Name", exact=True).fill("Hero South")
    page.get_by_role("link", name="Next:").click()
    expect(page.locator("#summary")).to_contain_text("Hero South")
    page.wait_for_load_state()
    expect(page.locator("body[data-busy]")).to_have_count(0)
    assert not page.locator("#notice").text_content()
