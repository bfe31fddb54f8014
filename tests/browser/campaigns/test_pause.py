import pytest
from playwright.sync_api import expect

from campaigns.models import Entry
from tests.support import cast


def test_the_x_card_is_pressed_over_a_drawer_and_reaches_the_rules(phone, desktop, gm, owner, campaign):
    reader = phone(owner, f"/ch/{cast.make(owner)}/")
    reader.goto("/rules/umf/", referer=reader.url)
    laptop, passer_by = desktop(gm, f"{campaign.url}journal"), phone(path="/rules/umf/")
    laptop.get_by_role("button", name="Write it up").click()
    laptop.get_by_label("Text").press_sequentially("Half a thought")

    laptop.locator("#drawer").get_by_role("button", name="Pause").click()
    for page in (laptop, reader):
        expect(page.locator("#pause")).to_be_visible()
    reader.get_by_role("button", name="Resume for everyone").tap()
    expect(laptop.locator("#pause")).to_be_hidden()
    expect(laptop.get_by_label("Text")).to_have_value("Half a thought")

    expect(reader.locator("#pause")).to_be_hidden()
    reader.get_by_role("button", name="X-card: pause the game").tap()
    expect(laptop.locator("#pause")).to_be_visible()
    passer_by.reload()
    expect(passer_by.locator("#pause, [data-x-card]")).to_have_count(0)
    assert list(Entry.objects.filter(kind="safety").values_list("seat", "actor")) == [(None, "")] * 3


def test_the_rules_stay_open_to_a_reader_who_loses_their_seat(phone, gm, owner, elsewhere):
    reader = phone(owner, "/rules/umf/")
    expect(reader.locator("[data-x-card]")).to_be_visible()
    with reader.expect_navigation():
        elsewhere(gm, "remove_seat", seat=owner.id)
    expect(reader.get_by_label("Search the rules")).to_be_visible()
    expect(reader.locator("[data-x-card]")).to_have_count(0)


@pytest.mark.parametrize("who", ["spectator", "nobody"])
def test_a_drawer_has_no_x_card_where_its_page_has_none(phone, campaign, spectator, who):
    page = phone(spectator, f"{campaign.url}seats") if who == "spectator" else phone(path="/")
    page.get_by_role("button", name="Sign out" if who == "spectator" else "Run a game of your own").click()
    expect(page.locator("#drawer-title")).to_be_visible()
    expect(page.locator("#drawer").get_by_role("button", name="Pause")).to_be_hidden()
