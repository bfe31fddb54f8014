"""The city's board asks by itself for its cards to stay where they were first drawn."""

from playwright.sync_api import expect

from campaigns.models import Spot
from tests.browser.idle import idle
from tests.campaigns.people.verbs import add


def test_a_failure_to_keep_the_cards_is_not_the_readers_to_deal_with(desktop, gm):
    add(gm, "Anna")
    page = desktop(gm, gm.campaign.url)
    page.route("**/do", lambda route: route.fulfill(status=204))
    with page.expect_response("**/do"):
        page.goto(f"{gm.campaign.url}board")
    page.unroute("**/do")
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.includes('/write/'))") == []
    page.reload()
    expect(idle(page).locator("#keep-cards")).to_have_count(0)
    assert Spot.objects.count() == 1
