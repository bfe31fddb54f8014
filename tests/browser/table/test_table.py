"""The GM's table: what stays in view, and what a spectator and a phone get."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign
from characters.queries import active
from table.demo.script import start_demo
from tests.browser.idle import idle
from tests.browser.reveals.verbs import reveal_to_all
from tests.campaigns.pictures.verbs import add_handout
from tests.support import cast, sheets
from tests.support.cast import do

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PAGE_SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll(".tv *")].filter((one) => one.textContent.trim())
  .map((one) => parseFloat(getComputedStyle(one).fontSize)))"""


def mid_session():
    """The demo's evening as a real campaign, whose table doesn't share the window with the demo's switch."""
    gm = start_demo("umf")
    Campaign.objects.filter(pk=gm.campaign_id).update(kind="table")
    return gm


@pytest.fixture
def hero(owner):
    return sheets.hero_north(owner)


def press(place, name, role="button"):
    place.get_by_role(role, name=name).first.click()


def test_an_unplanned_npc_is_kept_and_revealed_without_leaving_the_table(desktop, phone, campaign, gm, spectator):
    table, tv = desktop(gm, campaign.url), phone(spectator, campaign.url)
    press(table, "Generator")
    table.locator("#generator-quick").get_by_label("Name").fill("Elliot")
    press(table, "Keep as NPC")
    expect(table.locator("#foes")).to_contain_text("Elliot")
    assert "Elliot" not in tv.content()
    reveal_to_all(table, "Elliot")
    expect(tv.locator("#tv-moment")).to_contain_text("Elliot")
    assert table.taps == 4 and table.url.endswith(campaign.url)


def test_the_table_shows_who_comes_and_goes(desktop, phone, campaign, gm, owner, hero):
    table = desktop(gm, campaign.url)
    expect(table.locator("#connected")).to_have_text("Nobody else is connected")
    player = phone(owner, campaign.url)
    expect(table.locator("#connected")).to_have_text(f"Connected: {owner.name}")
    expect(table.locator(f"#here-{hero}")).to_have_attribute("title", "Connected")
    player.close()
    expect(table.locator(f"#here-{hero}")).to_have_attribute("title", "Not connected")


def test_an_empty_spectator_screen_says_what_is_coming(desktop, campaign, spectator):
    expect(desktop(spectator, campaign.url).get_by_text("The party is still gathering.")).to_be_visible()


def test_an_evening_fits_a_laptop_and_each_device_remembers_what_it_folded(desktop):
    gm = mid_session()
    table = desktop(gm, gm.campaign.url, **LAPTOP)
    for name in ("Spend one", "Stage", "Reveal: ", "Advance", "Use: A brass key", "GM moves", "Roll in secret"):
        expect(table.get_by_role("button", name=name).first).to_be_in_viewport(ratio=1)
    for row in (*table.locator(".foe-row, .party-row").all(), table.locator("#banner h2")):
        expect(row).to_be_in_viewport(ratio=0.99)
    expect(table.get_by_label("Scratchpad")).to_be_in_viewport(ratio=0.5)
    press(table, "Spend one")
    expect(table.get_by_role("button", name="Spend one")).to_contain_text("2")
    press(table, "Answered aloud")
    press(table, "Done: Wise die kept")
    expect(table.locator("#waiting-count")).to_be_hidden()
    expect(table.locator("#log > li").nth(4)).to_be_in_viewport(ratio=0.9)
    press(table.locator("#undo-bar"), "Undo")

    table.get_by_label("Scratchpad").fill("Lou has the key.")
    table.get_by_role("heading", name="Clues and handouts").click()
    press(table, "The log")
    idle(table)
    table.reload()
    expect(table.get_by_label("Scratchpad")).to_have_value("Lou has the key.")
    expect(table.locator("#tonight-finds ul")).to_be_hidden()
    expect(table.locator("#waiting-count b")).to_have_text("1")
    assert table.locator("#log-pane").bounding_box()["width"] == 44

    table.set_viewport_size({"width": 820, "height": 1100})
    expect(table.get_by_role("button", name="Advance")).to_be_hidden()
    press(table, "Tonight’s prep")
    expect(table.get_by_role("button", name="Advance")).to_be_visible()
    press(table, "The log")
    expect(table.get_by_role("button", name="Advance")).to_be_hidden()
    expect(table.locator("#log")).to_be_visible()


def test_eight_players_and_many_foes_leave_the_party_in_view_and_the_tv_legible(desktop):
    gm = mid_session()
    do(gm, "rename_campaign", name="The Very Long Night of the Lake Shore Drive Irregulars")
    while len(active(gm)) < 8:
        cast.make(gm, name=f"Persephone Montgomery {len(active(gm))}")
    for threat in ("bouncer", "werewolf", "redcap", "gargoyle"):
        do(gm, "add_foes", threat=f"umf/threats/{threat}", count=3)
    table = desktop(gm, gm.campaign.url, **LAPTOP)
    for place in (*table.locator(".party-row").all(), table.locator("#banner h2"), table.locator(".foe-row").first):
        expect(place).to_be_in_viewport(ratio=0.99)
    expect(table.get_by_role("button", name="Advance")).to_be_in_viewport(ratio=1)
    assert table.locator("#banner").bounding_box()["height"] == 56 and table.evaluate(PAGE_SIZE) == [1280, 720]

    tv = desktop(cast.spectator(gm.campaign), gm.campaign.url, viewport={"width": 1920, "height": 1080})
    assert len({one.bounding_box()["y"] for one in tv.locator("#tv-party article").all()}) == 2
    for size in ([1920, 1080], [1280, 720]):
        tv.set_viewport_size({"width": size[0], "height": size[1]})
        assert tv.evaluate(PAGE_SIZE) == size and tv.evaluate(SMALLEST_TEXT) >= 28
    assert not tv.locator(".tv :is(a, button)").count()


def test_on_the_tv_a_roll_shrinks_a_reveal_borrows_its_place_and_a_handout_fills_it(
    desktop, campaign, gm, hero, spectator, elsewhere
):
    clue, handout = do(gm, "add_clue", text="The boots are warm").data["thing"], add_handout(gm, "The morgue card").id
    cast.act(gm, hero, "roll", move="Volley", faces=[4, 4])
    tv = desktop(spectator)
    tv.clock.install()
    tv.goto(campaign.url)
    expect(tv.locator(".tv-dice")).to_be_visible()
    tv.clock.run_for(20_000)
    expect(tv.locator(".tv-dice")).to_be_hidden()
    elsewhere(gm, "reveal", id=clue, to="all")
    expect(tv.get_by_text("The boots are warm").first).to_be_visible()
    expect(tv.locator(".tv-roll")).to_be_hidden()
    tv.clock.run_for(30_000)
    expect(tv.locator(".tv-roll")).to_be_visible()
    elsewhere(gm, "reveal", id=handout, to="all")
    expect(tv.locator(".tv-handout")).to_have_css("width", "1440px")


def test_the_table_its_settings_and_a_players_view_work_on_a_small_phone(phone):
    gm = mid_session()
    page = phone(gm, gm.campaign.url, viewport={"width": 360, "height": 640})
    for tab, button in (("Tonight", "Use up"), ("Log", "Deal"), ("Scene", "Generator")):
        expect(page.get_by_role("button", name=button).first).to_be_hidden()
        press(page.locator(".tabbar"), tab)
        expect(page.get_by_role("button", name=button).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    pip, armor = (page.locator(f".party-row {part}").last.bounding_box() for part in (".pips i", ".member-armor"))
    assert pip["x"] + pip["width"] <= armor["x"]

    page.goto(f"{gm.campaign.url}settings")
    page.locator(".chip", has_text="Dragon").click()
    expect(page.locator("#undo-bar")).to_contain_text("Closed paths: Dragon")
    assert Campaign.objects.get(pk=gm.campaign_id).settings == {"closed_paths": ["umf/dragon"]}

    page.goto(gm.campaign.url)
    press(page.locator("#party"), "Hero North")
    press(page, "View as Hero's player")
    press(page, "Lose 1 HP")
    expect(page.locator("#notice")).to_contain_text("You are only looking")
    press(page, "Back to the GM’s view", "link")
    expect(page.get_by_role("button", name="Generator")).to_be_visible()
