"""What every live page does, whatever is on it. Forms that the log page lacks are added to it here."""

import pytest
from playwright.sync_api import expect

from campaigns.changes.perform import perform
from campaigns.models import Entry, Seat, Thread
from campaigns.threads.actions import AddThread, EditThread
from tests.browser.accessibility.keys import LISTEN
from tests.browser.idle import idle, settled
from tests.support.servers import wait_for

# PostgreSQL carries changes to the streams by another way than SQLite does.
pytestmark = pytest.mark.both_databases

ADD = "<input type=hidden name=type value=add_thread>"
TYPED = f"{ADD}<input name=text aria-label=Thread><button>Add</button>"
FIXED = f"{ADD}<input type=hidden name=text value=Tick><button>Add</button>"


def live(page):
    expect(page.locator("[data-live]").first).to_have_text("Live")
    return page


def add_form(page, campaign, marks, inside):
    html = f"<form hx-post='{campaign.url}do' {marks}>{inside}</form>"
    script = "(main, html) => { main.insertAdjacentHTML('afterbegin', html); htmx.process(main) }"
    page.locator("main").evaluate(script, html)


def add_note(page, campaign):
    thread = Thread.objects.get()
    fields = {"type": "edit_thread", "thread": thread.id}
    hidden = "".join(f"<input type=hidden name={name} value={value}>" for name, value in fields.items())
    add_form(page, campaign, "data-autosave", f"{hidden}<textarea name=text aria-label=Note>{thread.text}</textarea>")
    return page.get_by_label("Note")


@pytest.fixture
def page(phone, owner, campaign):
    return live(phone(owner, f"{campaign.url}log"))


def test_a_change_and_its_undo_reach_another_screen(page, desktop, gm, campaign):
    screen = live(desktop(gm, f"{campaign.url}log"))
    screen.evaluate(LISTEN)
    add_form(page, campaign, "data-reset", TYPED)
    page.get_by_role("button", name="Add").click()
    expect(page.locator("form .field-error")).to_have_text("This needs filling in.")
    page.get_by_label("Thread", exact=True).fill("A debt")
    page.get_by_role("button", name="Add").click()
    expect(screen.locator("#log > li")).to_contain_text(["A debt"])
    screen.wait_for_function("() => heard.some((words) => words.includes('A debt'))")
    expect(page.get_by_label("Thread", exact=True)).to_have_value("")
    page.locator("#undo-bar button").click()
    expect(screen.locator("#log > li.is-undone")).to_have_count(1)
    expect(screen.locator("#announcer")).to_be_empty()
    expect(page.locator("#undo-bar")).to_contain_text("Undone")
    assert (page.taps, page.locator("#log > li").count(), Thread.objects.count()) == (3, 1, 0)


@pytest.mark.parametrize(("marks", "count"), [("data-once", 1), ("", 2)])
def test_a_double_tap_counts_once_only_where_marked(page, campaign, marks, count):
    add_form(page, campaign, marks, FIXED)
    page.get_by_role("button", name="Add").dblclick()
    settled(page)
    assert Thread.objects.count() == count


def test_queued_taps_outlive_their_button(page, campaign):
    add_form(page, campaign, "", FIXED)
    page.locator("main > form").evaluate("form => { for (let n = 0; n < 4; n++) form.requestSubmit(); form.remove() }")
    expect(page.locator("#log > li")).to_have_count(4)


def test_a_live_update_leaves_typing_focus_and_open_details_alone(phone, elsewhere, gm, owner, teammate, campaign):
    page = live(phone(owner, f"{campaign.url}seats"))
    page.get_by_text("Rename").click()
    name = page.get_by_label("Name", exact=True)
    name.fill("Olivia Moon ")
    name.press("ArrowLeft")
    wait_for(lambda: Seat.objects.get(pk=owner.id).name == "Olivia Moon")
    elsewhere(gm, "rename_seat", seat=teammate.id, name="Theodora")
    expect(page.get_by_role("heading", name="Theodora")).to_be_visible()
    expect(name).to_be_focused()
    assert name.evaluate("field => [field.value, field.selectionStart]") == ["Olivia Moon ", 11]


def test_a_note_and_a_tap_just_before_a_reload_are_both_stored(page, owner, campaign):
    perform(owner, AddThread(text="Old"))
    add_form(page, campaign, "", FIXED)
    add_note(page, campaign).fill("A note")
    page.get_by_role("button", name="Add", exact=True).click()
    page.reload()
    expect(page.locator("#log > li")).to_have_count(3)
    assert sorted(Thread.objects.values_list("text", flat=True)) == ["A note", "Tick"]


def test_the_second_writer_sees_both_texts_and_loses_neither(page, gm, owner, campaign):
    thread = perform(owner, AddThread(text="Old")).data["thread"]
    note = add_note(page, campaign)
    for text in ("Mine", "Mine again"):
        note.fill(text)
        expect(page.locator("#log > li").first).to_contain_text(text)
    perform(gm, EditThread(thread=thread, text="The GM's"))
    note.fill("Mine, later")
    expect(page.get_by_role("group", name="Theirs")).to_contain_text("The GM's")
    expect(note).to_have_value("Mine, later")
    page.get_by_role("button", name="Keep yours").click()
    idle(page)
    assert Thread.objects.get().text == "Mine, later"


def test_offline_a_change_is_flagged_and_sends_itself(page, gm, campaign):
    add_form(page, campaign, "", FIXED)
    page.context.set_offline(True)
    expect(page.locator("[data-live]")).to_have_text("Offline")
    page.get_by_role("button", name="Add").click()
    expect(page.locator("#unsent")).to_contain_text("1 change waiting")
    perform(gm, AddThread(text="Meanwhile"))
    page.context.set_offline(False)
    expect(page.locator("#log")).to_contain_text("Meanwhile")
    expect(page.locator("#log")).to_contain_text("Tick")
    expect(page.locator("#unsent")).to_be_hidden()


def test_retrying_a_change_whose_reply_was_lost_counts_once(page, campaign):
    add_form(page, campaign, "", FIXED)
    page.route("**/do", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_role("button", name="Add").click()
    idle(page)
    assert (Entry.objects.count(), page.locator("#log > li").count()) == (1, 1)
    expect(page.locator("#unsent")).to_be_hidden()


def test_a_hidden_tab_closes_its_stream_and_catches_up(page, gm):
    def hide(hidden):
        page.evaluate("value => Object.defineProperty(document, 'hidden', { value, configurable: true })", hidden)
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    hide(True)
    expect(page.locator("[data-live]")).to_have_text("Offline")
    perform(gm, AddThread(text="While you slept"))
    hide(False)
    expect(page.locator("#log")).to_contain_text("While you slept")


def test_the_tab_the_scroll_position_and_the_theme_survive_a_reload(phone, gm, campaign):
    def with_tabs(route):
        buttons = "<button data-show-tab=play>Play</button><button data-show-tab=gear>Gear</button>"
        tabs = f"<nav class=tabbar>{buttons}</nav>"
        route.fulfill(response=(reply := route.fetch()), body=reply.text().replace("</main>", f"</main>{tabs}"))

    for number in range(20):
        perform(gm, AddThread(text=f"Clue {number}"))
    page = phone(gm)
    page.route("**/log", with_tabs)
    page.goto(f"{campaign.url}log")
    page.locator(".menu summary").click()
    page.get_by_role("button", name="Light or dark").click()
    page.get_by_role("button", name="Gear").click()
    page.evaluate("scrollTo(0, 300)")
    page.reload()
    state = "[document.body.dataset.tab, scrollY, document.documentElement.dataset.theme]"
    assert page.evaluate(state) == ["gear", 300, "light"]


def test_a_refresh_in_line_does_not_overrule_a_redirect(page, campaign):
    held = []
    page.route("**/seats", lambda route: held.append(route))
    page.route("**/refresh", lambda route: route.fulfill(headers={"HX-Redirect": "/", "UMF-Reply": "true"}))
    add_form(page, campaign, "", f"{FIXED}<input type=hidden name=_next value='{campaign.url}seats'>")
    with page.expect_response("**/refresh"):
        page.get_by_role("button", name="Add").click(no_wait_after=True)
    page.wait_for_timeout(200)
    held[0].continue_()
    expect(page.get_by_role("heading", name="Seats and links")).to_be_visible()
