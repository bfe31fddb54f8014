"""The demo's switch, which has to undo the mark that keeps a TV's tab a spectator's."""

from playwright.sync_api import expect

from tests.support import cast
from tests.support.factories import SeatFactory


def test_one_tap_changes_sides_and_another_tab_keeps_its_own(desktop):
    gm = SeatFactory(name="GM", role="gm", campaign__kind="demo")
    cast.hero_north(cast.owner(gm.campaign))
    page = desktop(gm, gm.campaign.url)
    table = page.context.new_page()
    table.goto(gm.campaign.url)
    for side, shown in (("TV", ".tv"), ("GM", ".desk"), ("TV", ".tv"), ("Player", ".five-tabs")):
        page.get_by_role("navigation", name="Demo").get_by_role("button", name=side).click()
        expect(page.locator(shown)).to_be_visible()
        expect(page.locator(".demo-bar [aria-current]")).to_have_text(side)
    table.get_by_label("Say something").fill("The lights go out.")
    table.keyboard.press("Enter")
    expect(table.locator("#log > li").first).to_contain_text("GM")
    expect(page.locator("#log")).to_contain_text("The lights go out.")
