import pytest
from playwright.sync_api import expect

from campaigns.models import Note
from tests.campaigns.people.verbs import add
from tests.support import cast


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_the_x_card_pauses_every_screen_until_anyone_resumes(campaign, gm, owner, spectator, phone, desktop):
    sheet = phone(owner, f"/ch/{cast.make(owner)}/", viewport={"width": 360, "height": 640})
    laptop = desktop(gm, f"{campaign.url}journal")
    button(laptop, "Write it up").click()
    laptop.get_by_label("Text").press_sequentially("Half a thought")

    button(sheet, "X-card: pause the game").tap()
    assert sheet.taps == 1
    expect(laptop.get_by_text("The game is paused")).to_be_visible()
    # The GM's fingers are still moving.
    for key in ("Space", "Enter", "Escape", "Escape"):
        laptop.keyboard.press(key)
    late = desktop(spectator, f"{campaign.url}log")
    for page in (sheet, laptop, late):
        expect(page.locator("#pause")).to_be_visible()

    button(laptop, "Resume for everyone").click()
    for page in (sheet, laptop, late):
        expect(page.locator("#pause")).to_be_hidden()
    expect(laptop.get_by_label("Text")).to_have_value("Half a thought")


def test_slash_searches_from_any_page(campaign, gm, desktop):
    add(gm, "Zoë Marchetti")
    page = desktop(gm, f"{campaign.url}log")
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("zoe marcheti")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Zoë Marchetti")


@pytest.mark.parametrize("leave", ["Done", "Escape"])
def test_a_new_note_opens_for_writing_and_keeps_the_last_word(campaign, owner, phone, leave):
    page = phone(owner, f"{campaign.url}journal")
    page.get_by_label("New page").fill("Suspects")
    button(page, "Add the page").tap()
    page.get_by_label("Text").fill("The butler")
    button(page, leave).tap() if leave == "Done" else page.keyboard.press(leave)
    expect(page.locator("#undo-bar")).to_contain_text("Page changed")
    assert Note.objects.get(campaign=campaign).text == "The butler"


def test_the_tools_fit_beside_the_title_on_a_small_phone(campaign, gm, phone):
    page = phone(gm, f"{campaign.url}journal", viewport={"width": 360, "height": 640})
    expect(page.locator(".topbar [data-live]")).to_have_text("Live")
    title, tool = page.locator(".topbar-title").bounding_box(), button(page, "Search").bounding_box()
    assert tool["y"] < title["y"] + title["height"]
