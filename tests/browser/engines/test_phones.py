"""What an iPhone or an old browser would meet, acted out in Chromium. docs/dev/browsers.md says what can't be."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.seats import seating
from campaigns.web.address import url
from tests.browser.idle import caught_up, idle, settled
from tests.browser.net import lines
from tests.support import cast

NOTCH = 59
UNDER_THE_NOTCH = """(notch) => [...document.querySelectorAll("a, button, summary, input, p")].filter((one) => {
  const { left, right, width } = one.getBoundingClientRect();
  const shows = one.checkVisibility({ visibilityProperty: true }) && width > 1 && left >= 0 && right <= innerWidth;
  return shows && (left < notch || right > innerWidth - notch);
}).map((one) => one.outerHTML.slice(0, 80))"""
NO_FIELD_SIZING = """
CSS.supports = () => false;
document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync("textarea { field-sizing: fixed !important }");
"""
KEYBOARD = """(sizes) => {
  for (const name in sizes) Object.defineProperty(visualViewport, name, { value: sizes[name], configurable: true });
  visualViewport.dispatchEvent(new Event("resize"));
}"""
# The words of our styles that an old browser wouldn't know.
UNKNOWN = {"Firefox 120": "selector(:has(", "Chrome 110": "color: color-mix(", "Safari 16.3": "(width >= 0"}


def test_an_old_browser_is_told_so_without_any_script(phone):
    page = phone(path="/", java_script_enabled=False)
    message = page.locator("p", has_text="This browser is too old")
    expect(message).to_be_hidden()
    for words in (*UNKNOWN.values(), None):

        def spoil(route, _, words=words):
            if words is None:
                return route.abort()
            styles = route.fetch().text()
            return route.fulfill(content_type="text/css", body=styles.replace(words, re.sub(r"\w+", r"\g<0>x", words)))

        page.route("**/*.css", spoil)
        page.reload()
        expect(message).to_be_visible()
        assert message.bounding_box()["y"] < 20
        page.unroute("**/*.css")


@pytest.mark.parametrize("width", [852, 693])
def test_nothing_lies_under_the_notch_of_a_phone_held_sideways(phone, owner, width):
    hero, campaign = cast.make(owner), owner.campaign
    page = phone(owner, viewport={"width": width, "height": 393})
    insets = {"left": NOTCH, "right": NOTCH, "bottom": 21}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    for path in (f"/join/{campaign.join_code}", f"/ch/{hero}/build/playbook", f"/ch/{hero}/"):
        assert page.goto(path).ok
        assert settled(page).evaluate(UNDER_THE_NOTCH, NOTCH) == [], path
    lines.cut(page)
    page.click("#hp-down")
    expect(page.locator("#unsent")).to_be_visible()
    assert page.evaluate(UNDER_THE_NOTCH, NOTCH) == []
    lines.mend(page)
    idle(page).click("#stat-wis")
    expect(page.locator("#go")).to_be_visible()
    assert page.evaluate(UNDER_THE_NOTCH, NOTCH) == []


def test_a_box_grows_and_shrinks_where_css_cannot_do_it(phone, owner):
    page = phone(owner)
    page.add_init_script(NO_FIELD_SIZING)
    page.goto(f"/ch/{cast.make(owner)}/")
    caught_up(page).click("[data-show-tab=story]")
    box = page.locator("#shared-notes")
    box.fill("line\n" * 11 + "last")
    box.blur()
    idle(page)
    expect(box).to_have_attribute("rows", "12")
    page.click("[data-show-tab=play]")
    page.reload()
    settled(page).click("[data-show-tab=story]")
    expect(box).to_have_attribute("rows", "12")
    assert box.evaluate("(box) => box.scrollHeight <= box.clientHeight")
    box.fill("word " * 12)
    expect(box).to_have_attribute("rows", "2")
    idle(page)


def test_a_link_is_pasted_where_there_is_no_address_bar(phone, server, owner):
    page, token = phone(path="/"), seating.issue(owner, "link")
    box = page.get_by_label("A player link or a private link")
    for pasted, answer in (("Friday?", "isn't a link"), (f"https://other.test/key#{token}", "is for other.test")):
        box.fill(pasted)
        box.press("Enter")
        expect(page.locator("#pasted-link .field-error")).to_contain_text(answer)
        assert page.url == f"{server.url}/"
    box.fill(f" <127.0.0.1:{server.port}/key#{token}>, ")
    box.press("Enter")
    page.wait_for_url("**/key")
    settled(page).get_by_role("button", name="Take my seat").tap()
    expect(page.locator("body")).to_have_attribute("data-seat", owner.id)


def test_a_drawers_buttons_stay_above_the_keyboard(phone, gm):
    page = settled(phone(gm, url("city", gm.campaign_id)))
    page.get_by_role("button", name="Add to the city").click()
    buttons = page.locator("#drawer .drawer-actions")
    expect(buttons).to_be_visible()
    for height, top in ((400, 0), (400, 120), (844, 0)):
        page.evaluate(KEYBOARD, {"height": height, "offsetTop": top})
        whole, box = page.locator("#drawer").bounding_box(), buttons.bounding_box()
        assert whole["y"] >= top and box["y"] + box["height"] == pytest.approx(top + height, abs=1)
