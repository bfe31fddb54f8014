"""Every tap shows before the server has answered, and stops showing however it ends."""

from playwright.sync_api import expect

from tests.browser.idle import idle, settled
from tests.browser.net import lines

DIM, PLAIN = "0.7", "1"
LOOKS = "document.getAnimations().filter((one) => one.effect.getKeyframes()[0].boxShadow).length"


def is_plain(page):
    lines.until(page, lambda: page.evaluate(LOOKS) == 0)


def test_a_control_is_dim_from_the_touch_until_its_request_has_ended(sheet):
    device, stat = sheet.context.new_cdp_session(sheet), sheet.locator("#stat-str")
    box = stat.bounding_box()
    before = sheet.screenshot(clip=box)
    device.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": box["x"] + 9, "y": box["y"] + 9}]}
    )
    assert sheet.screenshot(clip=box) != before
    # As when the finger goes on to scroll.
    device.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    is_plain(sheet)

    refusal = {"status": 409, "headers": {"UMF-Reply": "1"}, "json": {"error": {"message": "Not now."}}}
    held = []
    sheet.route(lambda url: "/do" in url or "/roll?" in url or "/search" in url, lambda route: held.append(route))
    for selector, ending in (
        ("#hp-down", lambda route: route.continue_()),
        ("#stat-str", lambda route: route.fulfill(**refusal)),
        (".stat-pair .check", lambda route: route.fulfill(**refusal)),
        ("[data-search]", lambda route: route.abort()),
        ("#hp-down", lambda route: route.abort()),
    ):
        control = sheet.locator(selector).first
        control.tap()
        lines.until(sheet, lambda: held)
        # Whatever ends a look that waits for nothing has had its turn by now.
        sheet.evaluate("new Promise((done) => setTimeout(done, 110))")
        assert control.evaluate("(one) => getComputedStyle(one).opacity") == DIM, selector
        ending(held.pop())
        expect(control).to_have_css("opacity", PLAIN)
    sheet.unroute_all(behavior="ignoreErrors")
    lines.mend(sheet)
    is_plain(idle(sheet))

    # An empty reply leaves the page where it is, as a slow one does. Back shows it as `pagehide` left it.
    sheet.locator("[data-show-tab=rules]").tap()
    link = settled(sheet).locator("main a[href^='/rules/umf/']:visible").first
    expect(sheet.get_by_label("Search the rules")).to_be_visible()
    sheet.route("**/rules/umf/**", lambda route: route.fulfill(status=204))
    sheet.clock.install()
    sheet.clock.pause_at("2100-01-01")
    link.tap()
    sheet.clock.run_for(1000)
    assert link.evaluate("(one) => getComputedStyle(one).opacity") == DIM
    sheet.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    assert sheet.evaluate(LOOKS) == 0
