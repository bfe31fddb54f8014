"""The GM's side of an evening, each moment within its taps."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaigns.missions import board_for
from campaigns.models import Campaign, Profile, Subject
from table.demo import start_demo
from tests import cast, sheets
from tests.table.verbs import do


@pytest.fixture
def hero(owner):
    return sheets.hero_north(owner)


def press(place, name, role="button"):
    place.get_by_role(role, name=name).first.click()


def test_from_the_home_page_to_something_runnable(desktop):
    page = desktop(None, "/")
    page.get_by_label("Campaign name").fill("Chicago After Dark")
    press(page, "Start a campaign")
    press(page, "Go to the table", "link")
    expect(page.get_by_role("button", name="Get a recovery link")).to_be_visible()
    assert page.taps == 2
    press(page.locator("#mission-column"), "Add")
    expect(page.get_by_role("button", name="Advance")).to_be_visible()
    assert page.taps == 3


def test_a_session_starts_with_one_player_away(desktop, phone, campaign, gm, owner, teammate, hero):
    joe = cast.make(teammate, name="Joe Kessler")
    table, sheet = desktop(gm, campaign.url), phone(owner, campaign.url)
    press(table, "Start session", "link")
    table.get_by_label("Joe Kessler").uncheck()
    press(table, "Start after downtime")
    expect(table.locator(f"#opening-{hero}")).to_contain_text("Deciding")
    assert table.taps == 2 + 1
    assert not cast.sheet_of(gm, joe).state.cards

    press(sheet, "Your mortal life")
    sheet.get_by_text("It blew up").last.click()
    sheet.locator("#drawer .btn-primary").click()
    expect(table.locator(f"#opening-{hero}")).to_contain_text("It blew up")
    expect(table.locator(f"#opening-{hero}")).to_contain_text("Make rent")
    assert sheet.taps == 3 and cast.sheet_of(gm, hero).state.xp == 1

    table.goto(campaign.url)
    expect(table.locator(f"#party-{joe}")).to_contain_text("Away tonight")
    expect(table.locator("#presence")).to_have_text("Connected: Olive")
    table.taps = 0
    press(table, "Away, lend or view: Joe Kessler")
    press(table, "Lend to Olive")
    expect(table.locator(f"#party-{joe}")).to_contain_text("Lent")
    assert table.taps == 2 and Subject.objects.get(pk=joe).lent_to_id == owner.id


def test_an_unplanned_npc_is_kept_and_revealed_without_leaving_the_table(desktop, phone, campaign, gm, spectator):
    table, tv = desktop(gm, campaign.url), phone(spectator, campaign.url)
    table.locator("#generator-quick").get_by_label("Name").fill("Elliot")
    press(table, "Keep as NPC")
    expect(table.locator("#scene")).to_contain_text("Elliot")
    assert "Elliot" not in tv.content()
    press(table, "Reveal Elliot")
    expect(tv.locator("#faces")).to_contain_text("Elliot")
    assert table.taps == 2 and table.url.endswith(campaign.url)


def test_blows_go_both_ways_in_two_taps(desktop, campaign, gm, owner, hero):
    npc = do(gm, "add_person", name="Elliot", in_scene=True, hp={"max": 12}, armor=1, damage="d4+20").subject_id
    cast.act(owner, hero, "roll", move="Volley", faces=[4, 1, 3], signature=True, bonus=2)
    table = desktop(gm, campaign.url)
    expect(table.locator("#todos")).to_contain_text("Wise die kept")
    press(table, "Deal 3 to")
    press(table.locator("#drawer"), "Elliot")
    expect(table.locator("#log")).to_contain_text("Dealt 3 to Elliot, 2 after armor")
    assert table.taps == 2 and Profile.objects.get(subject=npc).hp == 10

    row = table.locator(f"#party-{hero}")
    standing = row.evaluate("row => getComputedStyle(row).backgroundColor")
    press(table, "Attack d4+20")
    press(table.locator("#drawer"), "Hero North")
    expect(row).not_to_have_css("background-color", standing)
    assert table.taps == 4 and cast.sheet_of(gm, hero).hp == 0

    press(table, "Confirm Tough-Minded")
    press(table, "Done: Wise die kept")
    expect(table.get_by_role("heading", name="You owe the table")).to_be_hidden()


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
    assert [found["id"] for found in Axe().run(table).response["violations"]] == []
    table.taps = 0
    press(table, "Spend one")
    expect(table.get_by_role("button", name="Spend one")).to_contain_text("2")
    press(table, "Use as a thread: Make rent")
    expect(table.get_by_role("button", name="Use as a thread: Make rent")).to_contain_text("used this session")
    assert table.taps == 2


def test_a_long_name_and_a_late_danger_leave_the_table_on_one_screen(desktop):
    gm = start_demo("umf")
    do(gm, "rename_campaign", name="The Very Long Night of the Lake Shore Drive Irregulars")
    for _ in range(3):
        do(gm, "tick_beat", beat=board_for(gm).current.next.id, done=True)
    table = desktop(gm, gm.campaign.url)
    expect(table.get_by_role("button", name="Advance")).to_be_in_viewport(ratio=1)
    assert table.evaluate(
        "(({scrollWidth, scrollHeight}) => [scrollWidth, scrollHeight])(document.documentElement)"
    ) == [1440, 900]


def test_a_session_ends_with_coats_on(desktop, phone, campaign, gm, owner, hero):
    do(gm, "start_session")
    cast.act(owner, hero, "hold", name="Poltergeist", amount=2)
    table = desktop(gm, campaign.url)
    press(table, "End session", "link")
    expect(table.locator("#closing")).to_contain_text("2 Poltergeist")
    for number in range(3):
        table.get_by_role("checkbox").nth(number).check()
    table.get_by_role("button", name="End the session").click()
    expect(table.get_by_role("heading", name="Session 1 has ended")).to_be_visible()
    assert table.taps == 5

    tomorrow = phone(owner, campaign.url)
    press(tomorrow, "Desires and entanglements", "link")
    expect(tomorrow.get_by_label("Desire", exact=True)).to_be_editable()
    press(tomorrow, "Yes, mark XP")
    expect(table.locator("#closing")).to_contain_text("Hero North, 4 XP")
    expect(table.locator("#closing")).to_contain_text("2 Poltergeist")
    assert tomorrow.taps == 2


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
