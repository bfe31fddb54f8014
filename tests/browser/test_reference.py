from playwright.sync_api import expect


def test_looking_a_move_up_from_a_campaign_and_going_back(phone, server, owner):
    start = f"{server.url}{owner.campaign.url}log"
    page = phone(owner, start)
    page.goto("/rules/umf/", referer=start)
    page.get_by_label("Search the rules").press_sequentially("poltregeist")
    page.get_by_role("link", name="Poltergeist Ghost").click()
    expect(page.get_by_role("heading", name="Poltergeist")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("link", name="Back to your game").first.click()
    expect(page).to_have_url(start)
