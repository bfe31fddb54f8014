"""Moment 31, a question that becomes a clue, and moment 32, the players stringing the board."""

import time

from playwright.sync_api import expect

from campaigns.models import Clue, Connection, Entry
from tests.browser.accessibility.audit import faults, resize
from tests.browser.idle import caught_up, idle
from tests.support import cast
from tests.table.cases.verbs import NEXT, OTHER_THAN_IT_SEEMS, card, clue, fresh, places, shared_case

USEFUL = "What could I use here, or profit from?"


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag_by_touch(page, start, end):
    touches, began = page.context.new_cdp_session(page), time.time() - 1
    points = [{axis: start[axis] + (end[axis] - start[axis]) * step / 4 for axis in "xy"} for step in range(5)]
    for step, point in enumerate(points):
        event = {"type": "touchMove" if step else "touchStart", "touchPoints": [point], "timestamp": began + step / 10}
        touches.send("Input.dispatchTouchEvent", event)
    # The finger has come to rest. After a fling, Chromium would swallow the next tap.
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": began + 1})


def close_cards(seat):
    cast.do(seat, "close_card", entry=Entry.objects.filter(kind="reveal").latest("seq").id, earlier=True)


def test_a_question_waits_for_the_gm_and_its_answer_is_a_clue(desktop, phone, dice, gm, owner):
    hero, case = cast.make(owner), shared_case(gm)
    close_cards(owner)
    clue(gm, "Crane casts no reflection", case=case)
    table, player = caught_up(desktop(gm, gm.campaign.url)), caught_up(phone(owner, f"/ch/{hero}/"))
    dice.load(6, 6)
    player.locator("#main").get_by_role("button", name="Discern Realities").first.tap()
    player.locator("#drawer").get_by_role("button", name="Roll", exact=False).last.tap()
    for text in (NEXT, USEFUL, OTHER_THAN_IT_SEEMS):
        player.locator("#drawer label", has_text=text).tap()
        idle(player)
    expect(table.locator("#waiting-count")).to_have_text("3 waiting for you")

    picked, typed, aloud = (table.locator(".question", has_text=text) for text in (OTHER_THAN_IT_SEEMS, USEFUL, NEXT))
    picked.locator("summary").click()
    picked.get_by_role("button", name="Crane casts no reflection").click()
    assert idle(table).taps == 2
    typed.get_by_role("textbox").click()
    table.keyboard.type("A boat hook")
    typed.get_by_role("button", name="Answer", exact=True).click()
    assert idle(table).taps == 4
    table.locator("[data-fold=log]").click()
    expect(table.locator("#waiting-count b")).to_have_text("1")
    expect(table.locator("#waiting-count b")).to_be_visible()
    table.locator("[data-fold=log]").click()
    aloud.get_by_role("button", name="Answered aloud").click()
    assert idle(table).taps == 7
    expect(table.locator("#waiting-count")).to_be_hidden()

    close_cards(fresh(owner))
    player.goto(f"{gm.campaign.url}case")
    caught_up(player)
    player.get_by_label("What did the GM say?").fill("The ferry")
    player.get_by_role("button", name="Keep as a clue").tap()
    expect(player.locator("#clues .clue")).to_have_count(3)
    assert faults(player) == []
    answers = {OTHER_THAN_IT_SEEMS: "Crane casts no reflection", USEFUL: "A boat hook", NEXT: "The ferry"}
    assert dict(Clue.objects.values_list("question", "text")) == answers
    assert set(places(owner, case)) == set(answers.values())


def test_the_players_string_the_board(desktop, phone, gm):
    case = shared_case(gm)
    for text in ("Frost", "A token"):
        cast.do(gm, "pin_to_case", case=case.id, id=clue(gm, text, to="all"))
    owner, teammate = cast.owner(gm.campaign), cast.teammate(gm.campaign)
    hero, _ = cast.make(owner), cast.make(teammate, name="Ally West")
    frost, token = (f"#card-{card(owner, case, text)}" for text in ("Frost", "A token"))
    thumb, laptop = caught_up(phone(owner, f"{case.url}/board")), caught_up(desktop(teammate, case.url))

    drag_by_touch(thumb, middle(thumb.locator(f"{frost} .board-plus")), middle(thumb.locator(token)))
    expect(laptop.locator("#board-lines [data-ends].is-theory")).to_have_count(1)
    assert idle(thumb).taps == 1 and Connection.objects.get().character_id == hero
    expect(thumb.locator("#drawer")).to_be_hidden()
    thumb.get_by_role("button", name="Say why").tap()
    thumb.get_by_label("The theory", exact=True).fill("The same hand")
    thumb.get_by_role("button", name="Save").tap()
    expect(laptop.locator(".board-words")).to_have_text("The same hand")

    before, still = places(owner, case), laptop.locator(frost).bounding_box()
    start, was = middle(thumb.locator(token)), middle(laptop.locator(token))
    drag_by_touch(thumb, start, {"x": start["x"], "y": start["y"] + 90})
    idle(thumb)
    x, y = places(owner, case)["A token"]
    assert x == before["A token"][0] and y >= before["A token"][1] + 90
    expect(laptop.locator(token)).to_have_attribute("data-at", f"{x} {y}")
    assert middle(caught_up(laptop).locator(token))["y"] >= was["y"] + 90
    assert laptop.locator(frost).bounding_box() == still

    laptop.mouse.move(**middle(laptop.locator(frost)))
    laptop.mouse.down()
    laptop.mouse.move(middle(laptop.locator(frost))["x"] - 50, middle(laptop.locator(frost))["y"], steps=3)
    laptop.mouse.up()
    idle(laptop).locator(frost).focus()
    for _ in range(2):
        laptop.keyboard.press("ArrowUp")
    expect(thumb.locator(frost)).to_have_attribute("data-at", f"{before['Frost'][0] - 50} {before['Frost'][1] - 20}")

    assert faults(laptop) == []
    resize(laptop, "desktop")
    assert laptop.evaluate("audit.colours()") == []
    thumb.locator("#board-list").tap()
    expect(thumb.locator(".board-list")).to_contain_text("Hero North’s theory: The same hand → A token")
    laptop.locator("#board-list").click()
    assert faults(laptop) == []
    laptop.get_by_role("button", name="Take down: A token").click()
    for page in (laptop, thumb):
        expect(page.locator(".board-list")).to_contain_text("Frost")
        expect(page.locator(".board-list")).not_to_contain_text("A token")
