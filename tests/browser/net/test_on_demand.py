"""What a phone downloads, and when."""

import re

from playwright.sync_api import expect

from bench.cases.board import pinned_case
from tests.browser.idle import caught_up, settled

FILES = """() => Object.fromEntries(performance.getEntries().filter((one) => "transferSize" in one)
    .map((one) => [one.name, one.transferSize]))"""


def loaded(page):
    return set(re.findall(r"/static/\S*?(board|leaflet|/map\.|zoom|/tv\.)", " ".join(page.evaluate(FILES))))


def test_a_sheet_is_light_and_the_board_comes_with_its_tab(on_lan, owner, hero):
    pinned_case(owner, 12)
    page = on_lan(owner, f"/ch/{hero}/")
    page.evaluate("document.fonts.ready")
    assert 100_000 < sum(page.evaluate(FILES).values()) <= 300_000
    assert loaded(page) == set()
    # Every script that the page starts with is named in its head. The editor's come on demand.
    named = page.locator("link[rel=modulepreload], script[src]").evaluate_all(
        "all => all.map(one => one.href ?? one.src)"
    )
    assert {name for name in page.evaluate(FILES) if name.endswith(".js") and "/editor/" not in name} == set(named)

    page.set_viewport_size({"width": 1200, "height": 800})
    page.click("[data-show-tab=case]")
    card = page.locator(".board-card").first
    expect(card).to_have_css("position", "absolute")
    expect(card).to_be_visible()
    assert loaded(page) == {"board"}

    # The next page has only a stored copy of that tab, and the browser's cache.
    page.click("[data-show-tab=play]")
    caught_up(page).reload()
    assert sum(caught_up(page).evaluate(FILES).values()) <= 25_000
    assert loaded(page) == set()
    page.context.set_offline(True)
    page.click("[data-show-tab=case]")
    expect(card).to_have_css("position", "absolute")
    expect(card).to_be_visible()


def test_a_page_says_so_if_its_script_does_not_come(phone, owner):
    case, _ = pinned_case(owner, 12)
    page = phone(owner)
    page.route("**/board/camera*.js", lambda route: route.abort(), times=1)
    page.goto(f"{case.url}/board")
    expect(settled(page).locator("#notice")).to_contain_text("Part of this page didn't load.")
    page.get_by_role("button", name="Reload").click()
    expect(page.locator(".board-card").first).to_be_visible()
