"""A player changes tabs while a change is on its way."""

from playwright.sync_api import expect

from characters.models import SheetNote
from tests.browser.idle import caught_up, idle, settled
from tests.browser.net import lines


def show(page, tab):
    page.get_by_role("navigation", name="Main").get_by_role("link", name=tab).click()


def test_a_note_that_was_saved_out_of_sight_is_not_doubled_by_the_next_words(sheet):
    show(sheet, "Table")
    show(caught_up(sheet), "Me")
    lines.cut(caught_up(sheet))
    sheet.locator("#shared-notes").fill("One")
    show(sheet, "Table")
    lines.mend(sheet)
    # The words are typed before the tab has caught up.
    caught_up(sheet).route("**/refresh", lambda route: route.abort())
    show(sheet, "Me")
    sheet.locator("#shared-notes").fill("One two")
    idle(sheet)
    assert SheetNote.objects.get(private=False).text == "One two"


def test_a_tab_catches_up_though_the_stream_names_an_entry_that_another_tab_has_shown(sheet):
    sheet.add_init_script(
        "window.EventSource = class extends EventSource { constructor(url) { window.stream = super(url); } }"
    )
    sheet.reload()
    show(caught_up(sheet), "Table")
    show(caught_up(sheet), "Play")
    caught_up(sheet).get_by_role("button", name="Lose 1 HP").click()
    entry = caught_up(sheet).locator("body").get_attribute("data-cursor")
    sheet.get_by_role("link", name="Table").evaluate(
        "(link, lastEventId) => { link.click(); stream.onmessage({ lastEventId }); }", entry
    )
    expect(settled(sheet).locator("#log")).to_contain_text("lost 1 HP")
