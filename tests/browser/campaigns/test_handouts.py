"""Handouts between a GM's laptop and the players' phones."""

import base64

from playwright.sync_api import expect

from campaigns.models import Handout
from tests.browser.accessibility.audit import faults
from tests.browser.idle import caught_up
from tests.browser.net.test_offline import out_of_reach, until_kept
from tests.campaigns.people.verbs import picture
from tests.campaigns.pictures.verbs import pdf
from tests.support import cast

HAND_OVER = """([how, files]) => {
  const transfer = new DataTransfer();
  const decoded = (bytes) => Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt());
  for (const [name, bytes] of files) transfer.items.add(new File([decoded(bytes)], name));
  const given = { bubbles: true, cancelable: true, dataTransfer: transfer, clipboardData: transfer };
  const event = how === "drop" ? new DragEvent("drop", given) : new ClipboardEvent("paste", given);
  document.querySelector("h1").dispatchEvent(event);
}"""
HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"


def hand_over(page, how, files):
    page.evaluate(HAND_OVER, [how, [[name, base64.b64encode(data).decode()] for name, data in files.items()]])


def pinch(page, target, apart):
    box, session = target.bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, gap in (("touchStart", apart[0]), ("touchMove", sum(apart) / 2), ("touchMove", apart[1])):
        points = [{"x": x - gap / 2, "y": y}, {"x": x + gap / 2, "y": y}]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_batch_goes_in_around_its_bad_files_and_a_lost_reply_adds_nothing(gm, desktop):
    laptop = desktop(gm, f"{gm.campaign.url}handouts")
    caught_up(laptop)
    lost = []

    def lose_the_first_reply(route):
        if lost:
            return route.continue_()
        lost.append(route.fetch().status)
        return route.abort()

    laptop.route("**/upload", lose_the_first_reply)
    hand_over(laptop, "drop", {"plan.png": picture(), "<i>.heic": HEIC, "case.pdf": pdf("red", "blue"), "x.txt": b"x"})
    expect(laptop.locator("#uploads li").first).to_contain_text("Not sent yet")
    expect(laptop.locator("#uploads li")).to_contain_text(["<i>.heic wasn’t added. That is a HEIC", "isn't a picture"])
    expect(laptop.locator(".handout-tiles a")).to_have_text(["case", "plan"])
    assert (lost, Handout.objects.count()) == ([200], 2)
    expect(laptop.locator("#drawer")).to_be_hidden()
    assert faults(laptop) == []
    hand_over(laptop, "paste", {"image.png": picture((9, 9))})
    expect(laptop.locator("#drawer")).to_contain_text("A handout")


def test_one_player_is_shown_a_picture_zooms_it_and_keeps_it_offline(gm, owner, server, desktop, phone, elsewhere):
    hero = cast.make(owner)
    laptop = desktop(gm, f"{gm.campaign.url}handouts")
    mine = phone(owner, f"/ch/{hero}/", service_workers="allow")
    caught_up(laptop)
    with laptop.expect_file_chooser() as chooser:
        laptop.get_by_text("Add pictures or PDFs").click()
    chooser.value.set_files({"name": "Morgue card.png", "mimeType": "image/png", "buffer": picture((2600, 1300))})
    laptop.locator("#drawer .chip").click()
    laptop.locator("#drawer").get_by_role("button", name="Show", exact=True).click()
    assert laptop.taps == 3

    mine.locator("#reveal").get_by_role("link", name="Open Morgue card").click()
    card, image = Handout.objects.get(), mine.locator("#viewer img")
    expect(image).to_have_js_property("currentSrc", f"{server.url}{card.picture_url}?w=960")
    caught_up(mine)
    expect(mine.locator("#reveal")).to_be_hidden()
    width = image.bounding_box()["width"]
    pinch(mine, image, (40, 240))
    expect(image).to_have_js_property("currentSrc", f"{server.url}{card.picture_url}")
    elsewhere(gm, "edit_handout", handout=card.id, description="Frozen through")
    expect(image).to_have_attribute("alt", "Frozen through")
    expect(image).to_have_js_property("clientWidth", round(6 * width))
    assert mine.locator(".viewer-frame").evaluate("frame => frame.scrollLeft") > 2 * width
    assert mine.evaluate("visualViewport.scale") == 1

    until_kept(mine, 'alt="Frozen through"')
    until_kept(mine, "WEBPVP8")
    mine.goto("about:blank")
    laptop.close()
    with out_of_reach(server):
        mine.goto("/offline/")
        mine.get_by_role("link", name="Morgue card").click()
        expect(mine.get_by_text("Offline copy")).to_be_visible()
        image.evaluate("image => image.decode()")
        mine.get_by_label("Zoom in").click()
        expect(image).to_have_js_property("clientWidth", round(2 * width))
    mine.goto(f"/ch/{hero}/")
    caught_up(mine)
    elsewhere(gm, "reveal", id=card.id, to="gm")
    until_kept(mine, "Morgue card", kept=False)
    until_kept(mine, "WEBPVP8", kept=False)
