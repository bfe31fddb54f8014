import re

from playwright.sync_api import expect

from campaigns.seats import seating
from tests.browser.idle import caught_up
from tests.support import cast


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_revoking_a_link_blanks_the_phone_that_came_in_by_it(desktop, phone, gm, owner, campaign):
    table = desktop(gm, f"{campaign.url}seats")
    card = table.get_by_role("region", name="Olive")
    press(card, "New private link")
    thief = phone(path=table.locator("#private-link").input_value())
    press(table, "Close")
    with thief.expect_navigation():
        press(thief, "Take my seat")
    thief.goto(f"{campaign.url}log")
    arrival = thief.locator("#log > li", has_text="came in by Olive's private link.")
    expect(arrival).to_contain_text("GM made it.")
    expect(card).to_contain_text(re.compile(r"Came in by the link of .*, which GM made"))

    press(card, "Revoke Olive's private link")
    expect(table.get_by_role("list", name="Revoked with it")).to_contain_text("Olive's device (Chrome on Linux)")
    press(table, "Revoke it")
    expect(thief.get_by_role("heading", name="No seat at this table")).to_be_visible()
    expect(thief.locator("body")).not_to_contain_text("Olive")
    expect(card.get_by_role("listitem")).to_have_count(0)


def test_a_tv_in_the_gms_own_browser_never_shows_the_gms_table(desktop, gm, campaign):
    cast.do(gm, "add_person", name="The mole")
    cast.do(gm, "add_person", name="Anna Forth", revealed=True)
    table = desktop(gm, f"{campaign.url}people")
    table.locator(".menu > summary").first.click()
    press(table, "Spectator link")
    press(table, "Make the link")
    tv = table.context.new_page()
    tv.goto(table.locator("#spectator-link").input_value())
    press(tv, "Take my seat")
    tv.wait_for_url("**/watch?as=spectator")

    table.reload()
    expect(table.locator("main")).to_contain_text("The mole")
    tv.reload()
    tv.get_by_role("link", name="City").click()
    with tv.expect_response(re.compile("q=a")):
        tv.get_by_role("searchbox").fill("a")
    tv.wait_for_url(re.compile("q=a"))
    tv.reload()
    tv.get_by_role("link", name="Rules").click()
    tv.get_by_role("link", name="Back to your game").first.click()
    tv.reload()
    expect(tv.locator("main")).to_contain_text("Anna Forth")
    expect(tv.locator("body")).not_to_contain_text("The mole")

    caught_up(tv)
    table.locator(".menu > summary").first.click()
    press(table, "Spectator link")
    press(table, "Switch it off")
    expect(tv.get_by_role("heading", name="No seat at this table")).to_be_visible()
    assert tv.reload().status == 401
    table.reload()
    expect(table.locator("main")).to_contain_text("The mole")


def test_a_recovery_link_brings_back_a_deleted_campaign_on_a_new_device(phone, server, gm, campaign):
    token = seating.issue(gm, "link")
    cast.do(gm, "delete_campaign")
    page = phone(path=f"/key#{token}")
    press(page, "Take my seat")
    press(page, "Bring it back")
    page.wait_for_url(f"**{campaign.url}")
