"""A reply that comes late must not take away what was typed meanwhile, or hide what it brings."""

from playwright.sync_api import expect

from campaigns.models import Entry, Note, Secret
from tests.browser.idle import caught_up, idle, settled
from tests.browser.net import lines
from tests.campaigns.people.verbs import add
from tests.support.cast import do, make


def hold(page, address):
    held = []
    page.route(address, lambda route: held.append(route))
    return held


def stop_the_clock(page):
    """So that the pause before a save never ends, as for somebody who types steadily."""
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))


def test_an_editor_that_was_asked_for_twice_keeps_what_is_typed_between_the_replies(phone, owner):
    note = Note.objects.get(pk=do(owner, "add_note", title="Clues", text="The door", shared=True).data["note"])
    page = caught_up(phone(owner, note.url))
    held = hold(page, "**/edit")
    for _ in range(2):
        page.get_by_role("button", name="Edit").click()
        lines.until(page, lambda: held)
    held[0].continue_()
    page.get_by_label("Text", exact=True).fill("The door is red")
    lines.until(page, lambda: held[1:])
    page.unroute("**/edit")
    idle(page).keyboard.type(" and shut")
    expect(idle(page).get_by_label("Text", exact=True)).to_have_value("The door is red and shut")
    assert Note.objects.get().text == "The door is red and shut"


def test_typing_is_kept_when_a_reply_to_its_own_writer_takes_the_row_away(desktop, elsewhere, gm):
    anna = add(gm, "Anna", secrets=["She lied"])
    page = caught_up(desktop(gm, f"/people/{anna.id}?edit=all"))
    held = hold(page, "**/do")
    page.get_by_label("Role", exact=True).fill("Spy")
    lines.until(page, lambda: held)
    stop_the_clock(page)
    page.locator("#secrets [name=text]").fill("She lied about the van")
    elsewhere(gm, "delete_secret", secret=Secret.objects.get().id)
    held[0].continue_()
    expect(page.locator("#unsent")).to_contain_text("She lied about the van")


def test_a_change_made_while_a_reply_was_being_drawn_reaches_the_drawer(phone, gm, owner):
    hero = make(owner)
    page = caught_up(phone(owner, f"/ch/{hero}/"))
    page.locator("[hx-get$='/open/xp']:visible").first.click()
    expect(page.locator("#drawer output")).to_have_text("0")

    def overtaken(route):
        # The server draws the drawer and then lists the news, and the GM's change falls between the two.
        reply = route.fetch()
        gms.get_by_role("button", name="XP: one more").click()
        idle(gms)
        news = f"{reply.headers['umf-entries']} {Entry.objects.latest('seq').id}"
        route.fulfill(response=reply, headers={**reply.headers, "umf-entries": news})

    gms = caught_up(phone(gm, f"/ch/{hero}/"))
    gms.locator("[hx-get$='/open/xp']:visible").first.click()
    page.route("**/open/xp", overtaken, times=1)
    page.get_by_role("button", name="XP: one more").click()
    expect(page.locator("#drawer output")).to_have_text("2")


def test_words_that_come_while_a_lost_save_is_shown_again_are_not_taken_for_typing(phone, elsewhere, owner, teammate):
    note = Note.objects.get(pk=do(owner, "add_note", title="Clues", text="The door", shared=True).data["note"])
    page = caught_up(phone(owner, note.url))
    box, lost = page.get_by_label("Text", exact=True), lines.lose_replies(page)
    page.get_by_role("button", name="Edit").click()
    box.fill("The red door")
    lines.until(page, lambda: lost)
    page.reload()
    page.get_by_role("button", name="Edit").click()
    expect(box).to_have_value("The red door")
    elsewhere(teammate, "edit_note", note=note.id, text="The red door\nA van")
    expect(box).to_have_js_property("defaultValue", "The red door\nA van")
    page.keyboard.press("Control+Home")
    page.keyboard.type("See: ")
    settled(page)
    elsewhere(teammate, "edit_note", note=note.id, text="The red door\nA blue van")
    lines.mend(page)
    idle(page)
    assert Note.objects.get().text == "See: The red door\nA blue van"
