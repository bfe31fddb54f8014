"""A player's frame on a phone: the five tabs, their badges, the toast, and what fits a small screen."""

import pytest
from playwright.sync_api import expect

from campaigns.reveals import cards
from characters.models import SheetNote
from characters.queries import party
from table.demo.script import start_demo
from tests.browser.idle import caught_up, idle, settled
from tests.support import sheets
from tests.support.cast import act, do

SMALL = {"width": 360, "height": 640}
# Those of these that aren't whole and on top, by their words.
COVERED = """selector => [...document.querySelectorAll(selector)].filter((one) => {
  const { left, right, top, bottom } = one.getBoundingClientRect();
  return [top + 1, bottom - 1].some((y) => !one.contains(document.elementFromPoint((left + right) / 2, y)));
}).map((one) => one.ariaLabel ?? one.innerText)"""
TOOLS = "[data-search], [data-x-card], .five-tabs > a"


def tab(page, name):
    page.click(f"[data-show-tab={name}]")


def badge(page, name):
    return expect(page.locator(f"[data-show-tab={name}] .badge"))


@pytest.mark.parametrize(("game", "rolls"), [("umf", 8), ("kult", 11)])
def test_a_small_phone_shows_the_vitals_and_every_basic_roll(server, phone, game, rolls):
    gm = start_demo(game)
    hero = party(gm)[0]
    seat = hero.subject.seat
    act(seat, hero.id, "xp", amount=12)
    do(gm, "end_session", answers=[False] * 3)
    do(seat, "rename_character", character=hero.id, name="Wilhelmina Okonkwo-Baptiste")
    cards.close(seat, [entry for dealt in cards.waiting_for(seat) for entry in dealt.entries])
    page = settled(phone(seat, f"/ch/{hero.id}/", viewport=SMALL))
    page.click("#hp-down, #stability-down")
    expect(caught_up(page).locator("#undo-bar button")).to_be_visible()
    expect(page.locator("#scene-strip")).to_be_visible()
    expect(page.locator("#unfold")).to_contain_text("waiting")
    expect(page.locator("#prompts")).to_be_hidden()
    assert page.locator("#unfold").bounding_box()["height"] == 44
    assert page.locator(".basic-move").count() == rolls
    assert page.evaluate("scrollY") == 0
    assert page.evaluate(COVERED, f"{TOOLS}, .vitals button:not(.wide-only), #unfold, .stat, .basic-move") == []

    page.click("#unfold")
    page.click("#hp-down, #stability-down")
    expect(idle(page).locator("#unfold")).to_have_attribute("aria-expanded", "true")
    expect(page.locator("#prompts")).to_be_visible()
    for name in ("play", "story", "table", "case", "rules"):
        tab(page, name)
        settled(page).evaluate("scrollTo(0, 9999)")
        assert page.evaluate(COVERED, TOOLS) == [], name
        assert page.evaluate("document.documentElement.scrollWidth") == 360, name


def test_a_tab_comes_back_at_once_as_it_was_and_then_catches_up(phone, elsewhere, gm, owner):
    hero = sheets.hero_north(owner)
    page = caught_up(phone(owner, f"/ch/{hero}/", viewport=SMALL))
    sheet = page.url
    page.evaluate("scrollTo(0, 200)")
    tab(page, "table")
    page.get_by_label("Say something").fill("Half a thou")
    tab(page, "rules")
    page.get_by_label("Search the rules").fill("volley")
    expect(page.locator("#hits")).to_contain_text("Volley")
    assert page.url.endswith("/rules/umf/")

    page.context.set_offline(True)
    act(gm, hero, "damage", amount=3)
    tab(page, "case")
    expect(page.locator("#notice")).to_contain_text("That didn't load.")
    tab(page, "story")
    page.fill("#private-notes", "Ask Anna")
    tab(page, "table")
    expect(page.get_by_label("Say something")).to_have_value("Half a thou")
    tab(page, "play")
    assert (page.url, page.evaluate("scrollY")) == (sheet, 200)
    expect(page.locator("#hp .vital-value")).to_have_text("17 / 17")
    page.context.set_offline(False)
    expect(page.locator("#hp .vital-value")).to_have_text("14 / 17")
    idle(page)
    assert SheetNote.objects.get(character_id=hero, private=True).text == "Ask Anna"

    page.go_back()
    expect(page.locator("#log > li", has_text="took 3 damage")).to_have_count(1)
    page.go_back()
    expect(page.locator("#private-notes")).to_have_value("Ask Anna")
    expect(page.locator("#private-notes")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Search the rules")).to_have_value("volley")

    # A link within a tab loads a page, and the other tabs outlive that too.
    with page.expect_navigation():
        page.locator("#hits a").first.click()
    caught_up(page).context.set_offline(True)
    tab(page, "table")
    expect(page.get_by_label("Say something")).to_have_value("Half a thou")
    tab(page, "play")
    page.click("#hp-down")
    page.context.set_offline(False)
    expect(caught_up(page).locator("#hp .vital-value")).to_have_text("13 / 17")

    # The reply to a tap comes after its tab has been left.
    held = []
    page.route("**/ch/*/do", lambda route: held.append(route))
    with page.expect_request("**/ch/*/do"):
        page.click("#hp-down")
    tab(page, "table")
    held[0].continue_()
    expect(caught_up(page).locator("#log > li", has_text="lost 1 HP")).to_have_count(2)
    tab(page, "play")
    expect(caught_up(page).locator("#hp .vital-value")).to_have_text("12 / 17")
    page.click("[data-x-card]")
    page.get_by_role("button", name="Resume for everyone").click()

    # A sheet that is deleted while another tab is open is shown no more.
    tab(page, "table")
    elsewhere(gm, "delete_character", character=hero)
    expect(page.locator("#party")).to_contain_text("Nobody is here yet")
    tab(page, "play")
    expect(page.locator("#mine")).to_contain_text("You have no character here yet")


def test_badges_count_what_is_new_until_it_is_looked_at(phone, elsewhere, gm, owner, teammate):
    hero, other = sheets.hero_north(owner), sheets.hero_north(teammate)
    mine, theirs = (do(gm, "add_clue", text=text).data["thing"] for text in ("Frost", "Ash"))
    page = caught_up(phone(owner, f"/ch/{hero}/"))
    page.click("#hp-down")
    do(gm, "reveal", id=theirs, to=[other])
    elsewhere(gm, "add_thread", text="A brass key")
    badge(page, "table").to_have_text(", 1 new")
    badge(page, "case").to_be_hidden()
    do(gm, "reveal", id=mine, to=[hero])
    page.reload()
    page.locator("#reveal").get_by_role("button", name="Close").click()
    idle(page).reload()
    badge(page, "table").to_have_text(", 2 new")
    badge(page, "case").to_have_text(", 1 new")
    tab(page, "case")
    expect(page.locator("#clues")).to_contain_text("Frost")
    badge(page, "case").to_be_hidden()
    badge(page, "table").to_have_text(", 2 new")
    tab(page, "table")
    caught_up(page)
    tab(page, "play")
    elsewhere(gm, "add_thread", text="An iron key")
    badge(page, "table").to_have_text(", 1 new")
    badge(page, "case").to_be_hidden()


def test_the_toast_fades_after_eight_seconds_unless_it_is_held(desktop, owner):
    hero = sheets.hero_north(owner)
    page = desktop(owner)
    page.clock.install()
    page.goto(f"/ch/{hero}/")
    undo = page.locator("#undo-bar button")

    def lose_hp():
        page.click("#hp-down")
        expect(caught_up(page).locator("#undo-bar")).to_contain_text("lost 1 HP")

    lose_hp()
    page.clock.run_for(2000)
    expect(undo).to_be_visible()
    page.clock.run_for(6100)
    assert not undo.is_visible()
    page.reload()
    assert not settled(page).locator("#undo-bar").is_visible()

    lose_hp()
    undo.hover()
    page.clock.run_for(9000)
    expect(undo).to_be_visible()
    page.mouse.move(0, 0)
    page.keyboard.press("Tab")
    undo.focus()
    page.clock.run_for(9000)
    expect(undo).to_be_visible()
    undo.blur()
    page.clock.run_for(8100)
    assert not undo.is_visible()


def test_the_log_beside_a_sheet_folds_to_a_rail_and_then_has_a_badge(desktop, elsewhere, gm, owner):
    page = caught_up(desktop(owner, f"/ch/{sheets.hero_north(owner)}/"))
    page.get_by_role("button", name="Show the log").click()
    page.reload()
    assert caught_up(page).locator(".side").bounding_box()["width"] == 45
    elsewhere(gm, "add_thread", text="A brass key")
    badge(page, "table").to_have_text(", 1 new")
    page.get_by_role("button", name="Show the log").click()
    expect(page.get_by_role("list", name="Table log")).to_contain_text("A brass key")
    badge(page, "table").to_be_hidden()
