"""The GM's table: what stays in view, and what a spectator and a phone get."""

import pytest
from playwright.sync_api import expect

from campaigns.missions.queries import board_for
from campaigns.models import Campaign
from table.demo.script import start_demo
from tests.browser.reveals.verbs import reveal_to_all
from tests.support import cast, sheets
from tests.support.cast import do


@pytest.fixture
def hero(owner):
    return sheets.hero_north(owner)


def press(place, name, role="button"):
    place.get_by_role(role, name=name).first.click()


def test_an_unplanned_npc_is_kept_and_revealed_without_leaving_the_table(desktop, phone, campaign, gm, spectator):
    table, tv = desktop(gm, campaign.url), phone(spectator, campaign.url)
    table.locator("#generator-quick").get_by_label("Name").fill("Elliot")
    press(table, "Keep as NPC")
    expect(table.locator("#scene")).to_contain_text("Elliot")
    assert "Elliot" not in tv.content()
    reveal_to_all(table, "Elliot")
    expect(tv.locator("#faces")).to_contain_text("Elliot")
    assert table.taps == 3 and table.url.endswith(campaign.url)


def test_the_table_shows_who_comes_and_goes(desktop, phone, campaign, gm, owner, hero):
    table = desktop(gm, campaign.url)
    expect(table.locator("#presence")).to_have_text("Nobody else is connected")
    player = phone(owner, campaign.url)
    expect(table.locator("#presence")).to_have_text(f"Connected: {owner.name}")
    expect(table.locator(f"#here-{hero}")).to_have_attribute("title", "Connected")
    player.close()
    expect(table.locator(f"#here-{hero}")).to_have_attribute("title", "Not connected")


def test_an_empty_spectator_screen_says_what_is_coming(desktop, campaign, spectator):
    expect(desktop(spectator, campaign.url).get_by_text("The party is still gathering.")).to_be_visible()


def test_the_gm_sees_everything_without_scrolling_and_acts_in_one_tap(desktop):
    table = desktop(None, "/")
    press(table, "Open the demo")
    for name in (
        "Spend one",
        "Advance",
        "Use: A brass key",
        "Use as a thread: Make rent",
        "GM moves",
        "Roll in secret",
    ):
        expect(table.get_by_role("button", name=name).first).to_be_in_viewport(ratio=1)
    assert table.evaluate("document.documentElement.scrollHeight <= innerHeight")
    table.taps = 0
    press(table, "Spend one")
    expect(table.get_by_role("button", name="Spend one")).to_contain_text("2")
    press(table, "Use as a thread: Make rent")
    expect(table.get_by_role("button", name="Use as a thread: Make rent")).to_contain_text("used this session")
    assert table.taps == 2


def test_a_long_name_a_big_party_and_a_late_danger_leave_the_table_on_one_screen(desktop):
    gm = start_demo("umf")
    do(gm, "rename_campaign", name="The Very Long Night of the Lake Shore Drive Irregulars")
    for number in range(4):
        cast.make(gm, name=f"Persephone de la Croix-Montgomery {number}")
    for _ in range(3):
        do(gm, "tick_beat", beat=board_for(gm).current.next.id, done=True)
    table = desktop(gm, gm.campaign.url)
    expect(table.get_by_role("button", name="Advance")).to_be_in_viewport(ratio=1)
    assert table.evaluate(
        "(({scrollWidth, scrollHeight}) => [scrollWidth, scrollHeight])(document.documentElement)"
    ) == [1440, 900]


def test_the_table_its_settings_and_a_players_view_work_on_a_small_phone(phone):
    gm = start_demo("umf")
    page = phone(gm, gm.campaign.url, viewport={"width": 360, "height": 640})
    for tab, button in (("Threads", "Use up"), ("Scene", "Keep as NPC"), ("Log", "Deal"), ("Table", "Advance")):
        expect(page.get_by_role("button", name=button).first).to_be_hidden()
        press(page.locator(".tabbar"), tab)
        expect(page.get_by_role("button", name=button).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.goto(f"{gm.campaign.url}settings")
    page.locator(".chip", has_text="Dragon").click()
    expect(page.locator("#undo-bar")).to_contain_text("Closed paths: Dragon")
    assert Campaign.objects.get(pk=gm.campaign_id).settings == {"closed_paths": ["umf/dragon"]}

    page.goto(gm.campaign.url)
    press(page, "Away, lend or view: Hero North")
    press(page, "View as Hero's player")
    press(page, "Lose 1 HP")
    expect(page.locator("#notice")).to_contain_text("You are only looking")
    press(page, "Back to the GM’s view", "link")
    expect(page.get_by_role("button", name="Advance")).to_be_visible()
