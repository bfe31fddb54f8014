import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign, Seat
from tests.support.factories import SubjectFactory


@pytest.fixture
def hero(campaign, owner):
    return SubjectFactory(campaign=campaign, character=True, seat=owner)


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_gm_starts_a_campaign_a_player_joins_and_the_recovery_link_works(desktop, phone):
    gm = desktop(path="/", permissions=["clipboard-read"])
    gm.get_by_label("Campaign name").fill("Night Shift")
    gm.get_by_role("button", name="Start a campaign").dblclick()
    press(gm, "Copy player link")
    link, recovery = gm.evaluate("navigator.clipboard.readText()"), gm.get_by_label("recovery link").input_value()
    campaign = Campaign.objects.get()
    expect(gm.locator("#held")).to_contain_text("Night Shift")

    player = phone(path=link)
    player.get_by_text("Join without a character").click()
    player.get_by_label("Your name").fill("Nia")
    with player.expect_request(f"**{campaign.url}party"):
        press(player, "Take a seat")
    assert Seat.objects.get(name="Nia").campaign == campaign

    laptop = desktop(path=recovery)
    assert "#" not in laptop.url
    laptop.reload()
    with laptop.expect_navigation():
        press(laptop, "Take my seat")
    laptop.goto(f"{campaign.url}seats")
    expect(laptop.get_by_role("heading", name="GM (you)")).to_be_visible()


def test_a_borrowed_phone_gets_in_by_itself_and_the_lost_one_is_shut_out(desktop, phone, gm, owner, campaign, hero):
    table, lost = desktop(gm, f"{campaign.url}log"), phone(owner, f"{campaign.url}log")
    borrowed = phone(path=f"/join/{campaign.join_code}")
    borrowed.get_by_role("link", name="That one is mine").click()
    press(borrowed, hero.name)
    expect(borrowed.get_by_role("heading", name="Waiting for the GM")).to_be_visible()
    for address, tall in (("city", ".city"), ("board", "#board"), ("journal", ".journal-pages")):
        table.goto(campaign.url + address)
        expect(table.locator("#claims .notice")).to_be_visible()
        expect(table.locator(tall)).to_be_in_viewport(ratio=0.99)
    table.goto(f"{campaign.url}log")
    with borrowed.expect_request(f"**{campaign.url}"):
        press(table, "sign out the old device")
    expect(lost.locator("main")).to_contain_text("No seat at this table")
    expect(table.locator("#claims")).to_be_empty()
    assert (borrowed.taps, table.taps) == (2, 1)


def test_a_drawer_gives_the_focus_back_and_a_new_role_redraws_the_page(desktop, phone, gm, owner, campaign, hero):
    table, player = desktop(gm, f"{campaign.url}seats"), phone(owner, f"{campaign.url}seats")
    press(table, "Invite players")
    press(table, "Replace the link")
    expect(table.locator("#drawer")).to_contain_text("This is the new link")
    assert table.get_by_label("Player link", exact=True).input_value().endswith(Campaign.objects.get().join_code)
    press(table, "Close")
    expect(table.get_by_role("button", name="Invite players")).to_be_focused()
    press(table, "Make a co-GM")
    expect(player.get_by_role("button", name="Make a player")).to_be_visible()
    press(table, "Remove")
    press(table, "Remove this seat")
    expect(table.locator("#drawer")).to_be_hidden()
    expect(table.locator("#seat-list > section")).to_have_count(1)
