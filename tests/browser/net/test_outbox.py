"""Taps and typing on a bad line are shown at once, kept, and counted once."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from campaigns.jobs.purges import purge_receipts
from campaigns.models import Campaign, Entry, Receipt, Thread
from campaigns.web.address import url
from characters.models import SheetNote
from tests.browser.idle import caught_up, idle, settled
from tests.browser.net import lines
from tests.support import cast
from tests.support.factories import SubjectFactory, blank_webp

COVERED = """() => [...document.querySelectorAll("a[href], button, summary, input, textarea")].filter((control) => {
  if (control.closest("#status, .menu-list, .skip") || !control.checkVisibility()) return false;
  if (document.querySelector("dialog[open]") && !control.closest("dialog[open]")) return false;
  control.scrollIntoView({ block: "nearest" });
  const [box, bar] = [control, document.getElementById("status")].map((one) => one.getBoundingClientRect());
  return box.bottom > bar.top + 1 && box.top < bar.bottom - 1;
}).map((control) => control.outerHTML.slice(0, 80))"""


def hp(page):
    return expect(page.locator("#hp .vital-value"))


def write_note(page, text):
    page.click("[data-show-tab=story]")
    page.locator("#shared-notes").fill(text)
    page.locator("#shared-notes").blur()


def add_thread(page, text):
    page.click("[data-show-tab=table]")
    page.get_by_label("Add a thread").first.fill(text)
    page.keyboard.press("Enter")


def review(page, name):
    page.locator("#unsent > summary").click()
    page.locator("#unsent").get_by_role("button", name=name).first.click()


def note():
    return SheetNote.objects.get(private=False).text


def hp_changes():
    return [entry.detail.rstrip(".") for entry in Entry.objects.filter(kind="damage").order_by("seq")]


def another_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


def test_hanging_taps_and_a_note_show_at_once_and_outlive_a_closed_tab(sheet):
    context, address = sheet.context, sheet.url
    lines.hang(sheet)
    for _ in range(3):
        sheet.click("#hp-down")
    assert sheet.locator("#hp [data-pending]").inner_text() == "14"
    expect(sheet.locator("#unsent")).to_contain_text("3 changes waiting", timeout=5000)
    sheet.click("[data-show-tab=story]")
    sheet.locator("#shared-notes").fill("Ask Annika")
    sheet.goto("about:blank")
    sheet.close()
    context.unroute_all(behavior="ignoreErrors")
    page = context.new_page()
    page.goto(address)
    hp(caught_up(page)).to_have_text("14 / 17")
    expect(page.locator("#shared-notes")).to_have_value("Ask Annika")
    assert (hp_changes(), note()) == (["HP 17 to 16", "HP 16 to 15", "HP 15 to 14"], "Ask Annika")
    expect(page.locator("[data-pending]")).to_have_count(0)


@pytest.mark.parametrize("fault", [lines.cut, lines.lose_replies])
def test_a_note_typed_offline_survives_a_reload_and_more_typing(sheet, fault):
    fault(sheet)
    write_note(sheet, "Typed in the basement.")
    expect(sheet.locator("#unsent")).to_contain_text("Offline. 1 change waiting")
    sheet.reload()
    box = settled(sheet).locator("#shared-notes")
    expect(box).to_have_value("Typed in the basement.")
    for words in (" And more.", " And yet more."):
        write_note(sheet, box.input_value() + words)
    expect(sheet.locator("#unsent")).to_contain_text("1 change waiting")
    lines.mend(sheet)
    expect(idle(sheet).locator("#unsent")).to_be_hidden()
    assert note() == box.input_value() == "Typed in the basement. And more. And yet more."
    write_note(sheet, "Afterwards")
    idle(sheet)
    assert note() == "Afterwards"


def test_a_tap_whose_reply_was_lost_shows_once_and_counts_once_days_later(sheet):
    statuses = lines.lose_replies(sheet)
    sheet.click("#hp-down")
    lines.until(sheet, lambda: statuses)
    sheet.reload()
    hp(settled(sheet)).to_have_text("16 / 17")
    Receipt.objects.update(created=timezone.now() - timedelta(days=3))
    purge_receipts()
    sheet.clock.set_system_time(timezone.now() + timedelta(days=3))
    lines.mend(sheet)
    hp(idle(sheet)).to_have_text("16 / 17")
    assert hp_changes() == ["HP 17 to 16"]


def test_a_write_that_has_outlived_its_receipt_asks_first_and_the_next_one_goes(sheet):
    statuses = lines.lose_replies(sheet)
    sheet.click("#hp-down")
    sheet.click("#hp-down")
    lines.until(sheet, lambda: statuses)
    sheet.clock.set_system_time(timezone.now() + timedelta(days=40))
    lines.mend(sheet)
    expect(idle(sheet).locator("#unsent")).to_contain_text("may have arrived")
    assert hp_changes() == ["HP 17 to 16", "HP 16 to 15"]


def test_two_tabs_share_one_outbox_and_keep_its_order(sheet):
    other = caught_up(another_tab(sheet))
    lines.cut(sheet)
    for page, button, value in ((sheet, "down", 16), (other, "down", 15), (sheet, "up", 16), (other, "down", 15)):
        page.click(f"#hp-{button}")
        for one in (sheet, other):
            hp(one).to_have_text(f"{value} / 17")
    write_note(sheet, "From one tab.")
    expect(other.locator("#shared-notes")).to_have_value("From one tab.")
    write_note(other, "From one tab. From the other.")
    lines.mend(sheet)
    for page in (idle(sheet), idle(other)):
        hp(caught_up(page)).to_have_text("15 / 17")
        expect(page.locator("#shared-notes")).to_have_value("From one tab. From the other.")
    assert hp_changes() == ["HP 17 to 16", "HP 16 to 15", "HP 15 to 16", "HP 16 to 15"]
    write_note(sheet, "Afterwards")
    idle(sheet)
    assert note() == "Afterwards"


def test_a_refused_write_is_kept_with_its_text_and_holds_nothing_up(on_lan, owner, gm, campaign, elsewhere):
    cast.do(owner, "add_thread", text="A debt")
    page = on_lan(owner, f"{campaign.url}threads")
    page.get_by_role("button", name="A debt", exact=False).and_(page.locator(".item-text")).click()
    page.locator("#thread-text").fill("A debt of <b>blood</b>")
    lines.cut(page)
    page.locator("#drawer").get_by_role("button", name="Save").click()
    expect(page.locator("#drawer")).to_be_hidden()
    page.locator("#add-thread [name=text]").fill("A key")
    page.keyboard.press("Enter")
    elsewhere(gm, "delete_thread", thread=Thread.objects.get().id)
    lines.mend(page)
    idle(page).reload()
    expect(idle(page).locator("#unsent > summary")).to_contain_text("Not saved: “A debt of <b>blood</b>” · That isn't")
    assert [thread.text for thread in Thread.objects.all()] == ["A key"]
    review(page, "Discard")
    expect(page.locator("#unsent")).to_be_hidden()


def test_a_write_that_breaks_the_server_holds_nothing_up_and_can_be_tried_again(sheet):
    def break_on_threads(route):
        if "add_thread" not in route.request.post_data:
            return route.fallback()
        return route.fulfill(status=500, headers={"UMF-Reply": "true"}, json={"error": {"message": "Something broke."}})

    sheet.remove_listener("console", sheet.heard)
    lines.spoil(sheet, break_on_threads)
    add_thread(sheet, "A key")
    sheet.click("[data-show-tab=play]")
    sheet.click("#hp-down")
    expect(idle(sheet).locator("#unsent")).to_contain_text("Something broke.")
    assert hp_changes() == ["HP 17 to 16"]
    lines.mend(sheet)
    review(sheet, "Try again")
    expect(idle(sheet).locator("#unsent")).to_be_hidden()
    assert Thread.objects.filter(text="A key").count() == 1


def test_a_discarded_note_leaves_its_box(sheet):
    write_note(sheet, "Saved")
    lines.cut(idle(sheet))
    write_note(sheet, "Never mind")
    review(sheet, "Discard")
    expect(sheet.locator("#shared-notes")).to_have_value("Saved")
    lines.mend(sheet)
    write_note(sheet, "Saved again")
    idle(sheet)
    assert note() == "Saved again"


def test_a_wifi_login_page_is_not_taken_for_a_save(sheet):
    lines.spoil(sheet, lambda route: route.fulfill(body="<h1>Welcome to the hotel</h1>", content_type="text/html"))
    sheet.click("#hp-down")
    expect(sheet.locator("#unsent")).to_contain_text("1 change waiting")
    expect(sheet.locator("[data-live]").first).to_have_text("Offline")
    lines.mend(sheet)
    idle(sheet)
    assert hp_changes() == ["HP 17 to 16"]


def test_with_no_room_on_the_device_it_says_to_keep_the_page_open(sheet):
    sheet.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') } }")
    lines.cut(sheet)
    sheet.click("#hp-down")
    expect(sheet.locator("#unsent")).to_contain_text("Keep this page open")
    lines.mend(sheet)
    idle(sheet)
    assert hp_changes() == ["HP 17 to 16"]


def test_an_upload_waits_while_its_page_is_open_and_is_named_if_that_closes(on_lan, gm, campaign):
    page = on_lan(gm, url("person", SubjectFactory(campaign=campaign).id) + "?edit=all")
    context, address = page.context, page.url
    lines.cut(page)
    page.locator("#upload-portrait [type=file]").set_input_files(
        {"name": "anna.webp", "mimeType": "image/webp", "buffer": blank_webp()}
    )
    expect(page.locator("#unsent")).to_contain_text("Keep this page open")
    page.close()
    page = context.new_page()
    page.goto(address)
    expect(page.locator("#unsent")).to_contain_text("Not saved: “anna.webp”")


def test_a_later_tap_on_a_waiting_button_is_asked_about_and_not_dropped(on_lan, owner, hero):
    page = on_lan(owner, f"/ch/{hero}/")
    page.get_by_role("button", name="Free dice").click()
    die = page.locator("#drawer").get_by_role("button", name="d6", exact=True)
    lines.cut(settled(page))
    die.dblclick()
    expect(page.locator("#unsent")).to_contain_text("1 change waiting")
    page.clock.set_system_time(timezone.now() + timedelta(seconds=10))
    before = Entry.objects.count()
    die.click()
    page.get_by_role("button", name="Do it twice").click()
    lines.mend(page)
    idle(page)
    assert Entry.objects.count() == before + 2


def test_stability_shows_at_once_too_and_stops_at_its_top(on_lan):
    player = cast.owner(cast.gm("kult").campaign)
    page = on_lan(player, f"/ch/{cast.make(player, archetype='agent')}/")
    lines.cut(page)
    for button in ("up", "down", "down"):
        page.click(f"#stability-{button}")
    expect(page.locator("#stability [data-pending]")).to_have_text("8")


def test_the_bar_and_the_notice_cover_no_control_on_a_small_phone(sheet):
    place = sheet.locator("#hp-down").bounding_box()
    sheet.click("#hp")
    expect(sheet.locator("#drawer")).to_be_visible()
    sheet.context.set_offline(True)
    expect(sheet.locator("#drawer #offline")).to_be_visible()
    sheet.wait_for_function("() => document.documentElement.style.getPropertyValue('--status') !== '0px'")
    assert sheet.evaluate(COVERED) == []
    sheet.keyboard.press("Escape")
    sheet.click("#hp-down")
    sheet.click("#armor")
    expect(sheet.locator("#notice")).to_contain_text("That didn't load")
    expect(sheet.locator("#unsent")).to_be_visible()
    assert sheet.locator("#hp-down").bounding_box() == place
    assert sheet.evaluate(COVERED) == []


def test_the_x_card_passes_a_hanging_write_and_leaves_no_trace(sheet, campaign):
    held = []
    sheet.route("**/do", lambda route: held.append(route))
    sheet.click("#hp-down")
    lines.until(sheet, lambda: held)
    with sheet.expect_request("**/pause") as pause:
        sheet.get_by_role("button", name="X-card").click()
    expect(sheet.locator("#pause")).to_be_visible(timeout=8000)
    assert Campaign.objects.get().paused and not hp_changes()
    assert Entry.objects.get(kind="safety").seat is None
    stored = sheet.evaluate("JSON.stringify(localStorage)")
    assert pause.value.headers["idempotency-key"] not in stored and "heal" in stored


def test_a_stream_that_dies_silently_stops_saying_live_and_catches_up(sheet, owner, hero):
    sheet.clock.install()
    sheet.reload()
    caught_up(sheet).route("**/stream*", lambda route: None)
    # Done here, it reaches no stream, so to the page the open one is as good as dead.
    cast.act(owner, hero, "heal", amount=-5)
    sheet.clock.fast_forward(21_000)
    expect(sheet.locator("[data-live]").first).to_have_text("Offline")
    sheet.unroute_all(behavior="ignoreErrors")
    sheet.clock.run_for(26_000)
    hp(caught_up(sheet)).to_have_text("12 / 17")


def test_heartbeats_keep_a_quiet_stream_alive(sheet):
    sheet.clock.install()
    with sheet.expect_request("**/stream*") as first:
        sheet.reload()
    reopened = []
    caught_up(sheet).on("request", lambda request: "/stream" in request.url and reopened.append(request))
    # The second stream began later, so by its first heartbeat the page's own has had one.
    sheet.clock.fast_forward(8_000)
    sheet.evaluate(
        "url => new Promise((heard) => new EventSource(url).addEventListener('heartbeat', heard))", first.value.url
    )
    sheet.clock.run_for(10_000)
    assert len(reopened) == 1


def test_a_page_that_cannot_fetch_a_change_stops_saying_live(sheet, gm, elsewhere):
    lines.only_notices(sheet).route("**/refresh", lambda route: None)
    elsewhere(gm, "add_thread", text="A key")
    expect(sheet.locator("[data-live]").first).to_have_text("Offline", timeout=9000)


def test_a_page_with_no_seat_sends_what_is_waiting(sheet):
    lines.cut(sheet)
    sheet.click("#hp-down")
    sheet.goto("/")
    expect(sheet.locator("#unsent")).to_contain_text("1 change waiting.")
    lines.mend(sheet)
    idle(sheet)
    assert hp_changes() == ["HP 17 to 16"]


def test_what_the_last_release_left_waiting_is_offered_again(sheet, owner, campaign):
    old = [{"method": "POST", "url": f"{campaign.url}do", "key": "1-2", "at": 1, "body": "type=add_thread&text=Old"}]
    sheet.evaluate("([key, old]) => localStorage.setItem(key, JSON.stringify(old))", [f"umf-unsent-{owner.id}", old])
    sheet.reload()
    review(sheet, "Try again")
    idle(sheet)
    assert Thread.objects.filter(text="Old").count() == 1
