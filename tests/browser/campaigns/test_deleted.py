from playwright.sync_api import expect

from tests.campaigns.people.verbs import add


def test_a_deletion_shows_live_leaves_the_players_log_and_is_brought_back(gm, owner, campaign, phone, elsewhere):
    vex = add(gm, "Vex", revealed=True)
    page, player = phone(gm, f"{campaign.url}log"), phone(owner, f"{campaign.url}log")
    page.locator(".topbar .menu summary").click()
    page.get_by_role("link", name="Recently deleted").click()
    expect(page.locator("#deleted")).to_contain_text("waits here for 30 days")
    expect(player.locator("#log")).to_contain_text("Revealed: Vex")
    elsewhere(gm, "delete_person", subject=vex.id)
    expect(player.locator("#log .log-entry")).to_have_count(1)
    expect(player.locator("#log")).to_contain_text("was deleted or merged")
    page.get_by_role("button", name="Bring back: Vex").click()
    expect(page.locator("#deleted")).to_contain_text("waits here for 30 days")
    expect(player.locator("#log")).to_contain_text("Revealed: Vex")
