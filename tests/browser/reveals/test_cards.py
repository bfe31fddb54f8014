"""A card on a phone: when it rises, when it waits, and that it is answered once."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Clue
from tests.browser.idle import caught_up, idle, settled
from tests.browser.net import lines
from tests.browser.reveals.verbs import SEVERAL_LOOKS, close_card, stays_down
from tests.campaigns.reveals.verbs import cards, clue
from tests.support.cast import make

# Notes how long after a card was put up it began to take taps.
TIME_DEAFNESS = """() => new MutationObserver((changes) => {
  for (const { type, target, addedNodes } of changes) {
    if (type === "childList" && addedNodes.length) window.raised = addedNodes[0].inert ? performance.now() : NaN;
    else if (type === "attributes" && !target.inert) window.deafFor = performance.now() - window.raised;
  }
}).observe(document.getElementById("reveal"), { childList: true, subtree: true, attributeFilter: ["inert"] })"""


@pytest.mark.both_databases
def test_a_card_waits_its_turn_and_is_answered_once(phone, elsewhere, gm, owner, teammate):
    hero, ally = make(owner), make(teammate, name="Ally West")
    first, second, third = (clue(gm, text) for text in ("Frost in the case.", "Wet boots.", "A ticket stub."))
    log = f"{gm.campaign.url}log"
    mine, theirs = caught_up(phone(owner, log)), caught_up(phone(teammate, log))
    card, talk = mine.locator("#reveal"), mine.get_by_label("Say something")
    mine.evaluate(TIME_DEAFNESS)

    talk.fill("I open the")
    for pk in (first, second):
        elsewhere(gm, "choose_readers", id=pk, to=[hero])
    stays_down(mine)
    mine.keyboard.type(" drawer.")
    mine.keyboard.press("Enter")
    expect(theirs.locator("#log")).to_contain_text("I open the drawer.")

    touch = mine.context.new_cdp_session(mine)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": 200, "y": 600}]})
    talk.blur()
    stays_down(mine)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(card).to_contain_text("Frost in the case.")
    expect(card).to_contain_text("Only you can see this")
    mine.locator("[data-x-card]:visible").click(trial=True)

    card.get_by_role("button", name="Only some…").click()
    assert mine.evaluate("window.deafFor") >= 490
    assert "Frost" not in theirs.content()
    mine.locator("#drawer label", has_text="Ally West").click()
    mine.get_by_role("button", name="Tell them").click()
    expect(theirs.locator("#reveal")).to_contain_text("From Hero North")
    assert Clue.objects.get(pk=first).known_to == sorted([hero, ally])

    # The next is closed with no signal, and a page that the server draws meanwhile doesn't raise it again.
    expect(card).to_contain_text("Wet boots.")
    lines.cut(mine)
    close_card(mine, "A clue")
    second_tab = mine.context.new_page()
    second_tab.goto(log)
    settled(second_tab).evaluate(SEVERAL_LOOKS)
    expect(second_tab.locator("#reveals")).to_contain_text("Wet boots.")
    expect(second_tab.locator("#reveal")).to_be_hidden()
    lines.mend(mine)
    idle(mine)
    second_tab.close()
    assert cards(owner) == []

    mine.context.set_offline(True)
    elsewhere(gm, "reveal", id=third, to="all")
    mine.context.set_offline(False)
    expect(card).to_contain_text("Everyone sees this")
    expect(card.get_by_role("button")).to_have_text(["Close"])
    elsewhere(gm, "reveal", id=third, to="gm")
    expect(card).to_be_hidden()

    close_card(theirs, "A clue")
    theirs.get_by_role("button", name="Whisper").click()
    theirs.locator("#drawer label", has_text="Hero North").click()
    theirs.get_by_label("What you say").fill("Who else knows?")
    theirs.locator("#drawer").get_by_role("button", name="Whisper").click()
    expect(card).to_contain_text("Who else knows?")
    card.get_by_role("button", name="Reply").click()
    expect(mine.locator("#drawer").get_by_label("Ally West")).to_be_checked()
    expect(card).to_be_hidden()
