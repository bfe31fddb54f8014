"""A roll without a signal waits, and is made once at most."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Entry
from tests.browser.accessibility import audit
from tests.browser.idle import caught_up, idle
from tests.browser.net import lines
from tests.support import cast


@pytest.fixture
def sheet(on_lan, owner, hero):
    """WIS 16 is +2, and 1 ongoing makes it +3."""
    cast.act(owner, hero, "ongoing", amount=1)
    page = on_lan(owner, f"/ch/{hero}/")
    page.wait_for_function("() => performance.getEntriesByType('resource').some(({ name }) => name.endsWith('/rolls'))")
    return page


def press(page, name):
    page.locator("#drawer").get_by_role("button", name=name).click()


def give_faces(page, *faces):
    for row, face in enumerate(faces):
        page.locator("#waiting-roll .faces").nth(row).locator(".face").nth(face - 1).click()


def rolls():
    standing = Entry.objects.filter(kind="roll", undone=False).order_by("seq")
    return [[die["face"] for die in entry.data["tray"]["dice"]] for entry in standing]


def roll_on(page, fault):
    page.click("#stat-wis")
    expect(page.locator("#go")).to_be_visible()
    seen = fault(page)
    page.click("#go")
    expect(page.locator("#waiting-roll")).to_contain_text("Waiting for a signal")
    expect(page.locator("#drawer-title")).to_have_text("Defy Danger +3")
    return seen


def test_with_no_signal_a_roll_shows_its_bonus_waits_and_then_falls(sheet, dice):
    dice.load(4, 3)
    sheet.context.set_offline(True)
    sheet.click("#stat-wis")
    expect(sheet.locator("#drawer-title")).to_have_text("Defy Danger +3")
    press(sheet, "Roll when the signal returns")
    expect(sheet.locator("#waiting-roll")).to_contain_text("Waiting for a signal")
    sheet.context.set_offline(False)
    expect(sheet.locator("#tray-result .total b")).to_have_text("10")
    assert rolls() == [[4, 3]]


def test_a_change_of_hp_leaves_the_bonuses_good_and_a_new_bonus_is_fetched(sheet, owner, hero):
    idle(sheet).click("#hp-down")
    idle(sheet).context.set_offline(True)
    sheet.click("#stat-wis")
    expect(sheet.locator("#drawer-title")).to_have_text("Defy Danger +3")
    expect(sheet.locator("#drawer")).not_to_contain_text("may not count your latest changes")
    press(sheet, "Close")
    sheet.context.set_offline(False)
    cast.act(owner, hero, "ongoing", amount=1)
    with sheet.expect_response("**/rolls") as fetched:
        sheet.click("#hp-up")
    assert sum(term["value"] for term in fetched.value.json()["stat=wis"]["terms"]) == 4


def test_a_waiting_roll_outlives_a_reload_and_shows_its_result(sheet, dice):
    dice.load(4, 3)
    roll_on(sheet, lines.cut)
    sheet.reload()
    expect(sheet.locator("#unsent")).to_contain_text("Roll Defy Danger +3")
    lines.mend(sheet)
    expect(sheet.locator("#tray-result .total b")).to_have_text("10")
    assert rolls() == [[4, 3]]


@pytest.mark.parametrize("fault", [lines.cut, lines.lose_replies])
def test_real_faces_take_a_waiting_rolls_place_even_if_it_arrived(sheet, dice, fault):
    dice.load(1, 1)
    roll_on(sheet, fault)
    assert rolls() == ([[1, 1]] if fault is lines.lose_replies else [])
    give_faces(sheet, 5, 6)
    expect(sheet.locator("#waiting-roll .sum")).to_contain_text("14total")
    lines.mend(sheet)
    expect(sheet.locator("#tray-result .total b")).to_have_text("14")
    expect(caught_up(sheet).locator("#xp .vital-value")).to_have_text("0 / 8")
    assert rolls() == [[5, 6]]


def test_a_cancelled_roll_that_arrived_is_undone(sheet, dice, owner, hero):
    dice.load(1, 1)
    roll_on(sheet, lines.lose_replies)
    press(sheet, "Cancel the roll")
    lines.mend(sheet)
    expect(idle(sheet).locator("#drawer")).to_be_hidden()
    state = cast.sheet_of(owner, hero).state
    assert (rolls(), state.xp, Entry.objects.filter(kind="roll").count()) == ([], 0, 1)


def test_a_hanging_roll_says_so_and_once_cancelled_is_not_made(sheet):
    roll_on(sheet, lines.hang)
    press(sheet, "Cancel the roll")
    lines.mend(sheet)
    expect(idle(sheet).locator("#drawer")).to_be_hidden()
    assert rolls() == []


def test_the_waiting_roll_and_the_list_of_changes_are_accessible(sheet):
    roll_on(sheet, lines.cut)
    assert not audit.faults(sheet)
    press(sheet, "Close")
    sheet.locator("#unsent > summary").click()
    assert not audit.faults(sheet)
