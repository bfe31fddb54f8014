"""The sheet on a phone: its drawers and editors, and the faults known from other sheets."""

import re

import pytest
from playwright.sync_api import expect

from characters.models import Character, SheetNote
from tests.support import sheets
from tests.support.cast import act, make, sheet_of


@pytest.fixture
def hero(owner):
    return sheets.hero_north(owner)


@pytest.fixture
def page(hero, owner, phone):
    return phone(owner, f"/ch/{hero}/")


def press(page, name, within="body", exact=False):
    page.locator(within).get_by_role("button", name=name, exact=exact).click()


def settled(page):
    expect(page.locator("body[data-busy]")).to_have_count(0)


def shut(page):
    settled(page)
    press(page, "Close", "#drawer")


def hp(page):
    return expect(page.locator("#hp .vital-value"))


def test_the_pad_pierces_ignores_armor_and_heals(hero, owner, phone):
    act(owner, hero, "write_gear", name="Vest", armor=2)
    page = phone(owner, f"/ch/{hero}/")
    for switch, left in (("[name=piercing][value='1']", 13), ("[name=ignores_armor][type=checkbox]", 8)):
        page.click("#hp")
        page.locator(f"label:has({switch})").click()
        press(page, "Take 5 damage")
        hp(page).to_have_text(f"{left} / 17")
    page.click("#hp")
    press(page, "Heal it", "#drawer")
    expect(page.locator("#drawer .field-error")).to_be_visible()
    page.get_by_label("Any number").fill("6")
    press(page, "Heal it", "#drawer")
    hp(page).to_have_text("14 / 17")
    page.click("#hp")
    page.get_by_label("Any number").fill("19")
    page.keyboard.press("Enter")
    expect(page.locator("#waiting")).to_contain_text("Last Breath")
    assert sheet_of(owner, hero).hp == 0


def test_a_guard_asks_its_question_once_it_is_switched_on(owner, phone):
    tough = make(owner, "Weather the Storm", playbook="tough")
    page = phone(owner, f"/ch/{tough}/")
    page.click("#hp")
    question = page.get_by_label("Which debility?")
    expect(page.locator("#damage-pad")).to_be_visible()
    expect(question).to_be_hidden()
    page.locator("#drawer").get_by_text("Mark a debility to ignore it").click()
    question.select_option("miserable")
    press(page, "Take 9 damage")
    expect(page.locator("#debility-miserable input[type=checkbox]")).to_be_checked()
    assert sheet_of(owner, tough).unhurt


def test_typing_survives_a_live_update_and_an_hp_tap(page, hero, gm):
    page.click("[data-show-tab=story]")
    note = page.locator("#private-notes")
    note.press_sequentially("Ask Anna")
    page.keyboard.press("ArrowLeft")
    act(gm, hero, "damage", amount=3)
    hp(page).to_have_text("14 / 17")
    expect(note).to_be_focused()
    assert note.evaluate("note => [note.value, note.selectionStart]") == ["Ask Anna", 7]
    page.keyboard.type("ik")
    page.click("#hp-down")
    page.reload()
    hp(page).to_have_text("13 / 17")
    expect(note).to_have_value("Ask Annika")


def test_two_people_editing_one_note_lose_nothing(page, hero, gm, desktop):
    page.click("[data-show-tab=story]")
    theirs = desktop(gm, f"/ch/{hero}/")
    page.context.set_offline(True)
    theirs.locator("#shared-notes").fill("The GM's words")
    theirs.locator("#shared-notes").blur()
    settled(theirs)
    page.locator("#shared-notes").fill("The player's words")
    page.context.set_offline(False)
    press(page, "Keep both")
    expect(page.locator("#shared-notes")).to_have_value(re.compile("GM's words.*player's words", re.S))


def test_a_removed_move_comes_back_with_its_hold_and_note(hero, owner, phone):
    act(owner, hero, "hold", name="Poltergeist", amount=2)
    page = phone(owner, f"/ch/{hero}/")
    press(page, "Poltergeist", "#moves", exact=True)
    page.get_by_label("Your note").fill("Only when angry")
    press(page, "Remove move")
    expect(page.locator("#moves")).not_to_contain_text("Poltergeist")
    press(page, "Undo", "#undo-bar")
    expect(page.locator("#move-umf--ghost--poltergeist")).to_contain_text("Only when angry")
    expect(page.locator(".holds")).to_contain_text("Poltergeist 2")


def test_gear_and_numbers_are_edited_in_place(page):
    page.click("[data-show-tab=story]")
    press(page, "Ammo of Shotgun: 2 of 2")
    expect(page.get_by_role("button", name="Ammo of Shotgun: 1 of 2")).to_be_visible()
    press(page, "Add gear")
    page.get_by_label("Name", exact=True).fill("Anvil")
    page.get_by_label("Weight").fill("6")
    press(page, "Add it")
    expect(page.locator("#load")).to_have_text("Encumbered · Load 11 / 9")
    press(page, "Anvil", "#gear")
    page.get_by_label("Weight").fill("5")
    press(page, "Save")
    expect(page.locator("#load")).to_have_text("Encumbered · Load 10 / 9")
    page.click("#load")
    press(page, "One more")
    expect(page.locator("#drawer")).to_contain_text("By hand")
    expect(page.locator("#load")).to_have_text("Load 10 / 10")
    shut(page)
    press(page, "Anvil", "#gear")
    press(page, "Stow it")
    expect(page.locator("#load")).to_have_text("Load 5 / 10")


def test_the_story_is_edited_in_place_and_a_deletion_undone(page, hero):
    page.click("[data-show-tab=story]")
    page.locator("#wishes").get_by_text("Make rent").click()
    expect(page.locator("#undo-bar")).to_contain_text("resolved")
    for editor, label, text, part in (
        ("Edit desires", "A new desire", "Find the box", "#wishes"),
        ("Edit talents", "Add one", "Lockpicking", "#details"),
        ("Edit getting by", "Ride", "A borrowed bike", "#details"),
        ("Edit sheet", "Name", "Hero South", "#bar-who"),
    ):
        page.get_by_role("button", name=editor).last.click()
        page.locator("#drawer").get_by_label(label, exact=True).fill(text)
        page.keyboard.press("Enter")
        expect(page.locator(part)).to_contain_text(text)
        shut(page)
    press(page, "Edit sheet", ".topbar")
    press(page, "Delete this character")
    expect(page.locator("#party")).to_contain_text("Nobody is here yet")
    assert not Character.objects.filter(pk=hero).exists()
    press(page, "Undo", "#undo-bar")
    expect(page.locator("#party")).to_contain_text("Hero South")


def test_any_move_is_found_and_free_dice_show_their_result(page):
    press(page, "Free dice")
    press(page, "2d6", "#drawer", exact=True)
    expect(page.locator("#drawer .log-dice .die")).to_have_count(2)
    shut(page)
    press(page, "All moves")
    page.get_by_label("Search moves").fill("vamp out")
    press(page, "Vamp Out: Roll")
    expect(page.locator("#drawer-title")).to_have_text("Vamp Out")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_a_small_phone_reaches_everything_without_scrolling_sideways(hero, owner, phone, width, height):
    act(owner, hero, "hold", name="Poltergeist", amount=2)
    page = phone(owner, f"/ch/{hero}/", viewport={"width": width, "height": height})
    page.click("#stat-wis")
    page.click("#go")
    settled(page)
    page.keyboard.press("Escape")
    page.click("#hp")
    press(page, "Take 4 damage")
    hp(page).to_have_text("13 / 17")
    for tab in ("table", "case", "rules", "play", "story"):
        page.click(f"[data-show-tab={tab}]")
        settled(page)
        assert page.evaluate("document.documentElement.scrollWidth") == width
    page.click("#private-notes")
    page.keyboard.type("Reachable")
    page.click("[data-show-tab=play]")
    settled(page)
    assert SheetNote.objects.get(character_id=hero, private=True).text == "Reachable"
