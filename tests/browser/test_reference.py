from playwright.sync_api import expect


def look_a_move_up(page, start):
    page.goto("/rules/umf/", referer=start)
    page.get_by_label("Search the rules").press_sequentially("poltregeist")
    page.get_by_role("link", name="Poltergeist Ghost").click()
    expect(page.get_by_role("heading", name="Poltergeist")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_looking_a_move_up_from_a_campaign_and_going_back(phone, server, gm, owner):
    home = f"{server.url}{gm.campaign.url}"
    start = f"{home}log"
    page = phone(gm, start)
    look_a_move_up(page, start)
    page.get_by_role("link", name="Back to your game").first.click()
    expect(page).to_have_url(start)

    # A player keeps the five tabs, and goes back by those.
    page = phone(owner, start)
    look_a_move_up(page, start)
    page.get_by_role("navigation", name="Main").get_by_role("link", name="Table").click()
    expect(page).to_have_url(f"{home}party")
