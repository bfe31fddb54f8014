"""A player changes tabs while a change is on its way, and with no network."""

from playwright.sync_api import expect

from campaigns.reveals import cards
from characters.models import SheetNote
from tests.browser.idle import caught_up, idle, settled
from tests.browser.net import lines
from tests.support.cast import do


def show(page, tab):
    page.get_by_role("navigation", name="Main").get_by_role("link", name=tab).click()


def at_once(page, tab):
    """Whether the tab is showing as soon as its click has been handled."""
    shown = """(link) => (link.click(), document.querySelector(".five-tabs [aria-current=page]").dataset.showTab)"""
    return page.locator(f"[data-show-tab={tab}]").evaluate(shown) == tab


def test_a_note_that_was_saved_out_of_sight_is_not_doubled_by_the_next_words(sheet):
    show(sheet, "Table")
    show(caught_up(sheet), "Me")
    lines.cut(caught_up(sheet))
    sheet.locator("#shared-notes").fill("One")
    show(sheet, "Table")
    lines.mend(sheet)
    # The words are typed before the tab has caught up.
    lines.only_notices(sheet).route("**/refresh", lambda route: route.abort())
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


def test_opened_tabs_need_no_network_and_never_show_what_has_since_been_hidden(on_lan, gm, owner, hero, elsewhere):
    frost, ash = (do(gm, "add_clue", text=text).data["thing"] for text in ("Frost", "Ash"))
    for clue in (frost, ash):
        do(gm, "reveal", id=clue, to="all")
    cards.close(owner, [entry for dealt in cards.waiting_for(owner) for entry in dealt.entries])
    sheet = on_lan(owner, f"/ch/{hero}/")
    for name in ("Table", "Case", "Rules", "Play"):
        show(caught_up(sheet), name)
    elsewhere(gm, "reveal", id=frost, to="gm")
    caught_up(sheet).context.set_offline(True)
    assert [at_once(sheet, name) for name in ("story", "table", "rules", "case")] == [True] * 4
    expect(sheet.locator("#clues")).to_contain_text("Ash")
    assert "Frost" not in sheet.content()

    # A tab that can't be fetched again stays shut, also for the next page.
    at_once(sheet, "play")
    sheet.route("**/case", lambda route: route.abort())
    sheet.context.set_offline(False)
    elsewhere(gm, "reveal", id=ash, to="gm")
    assert not at_once(caught_up(sheet), "case")
    expect(sheet.locator("#notice")).to_contain_text("That didn't load.")
    sheet.reload()
    assert not at_once(caught_up(sheet), "case")

    # Nor is a stored tab trusted if something happened while no page was listening.
    sheet.unroute("**/case")
    for name in ("Case", "Play"):
        show(caught_up(sheet), name)
    sheet.goto("/healthz")
    do(gm, "add_thread", text="A brass key")
    sheet.route("**/case", lambda route: route.abort())
    sheet.goto(f"/ch/{hero}/")
    assert not at_once(caught_up(sheet), "case")


def test_the_stream_follows_the_tabs_and_a_change_elsewhere_costs_no_request(sheet, desktop, elsewhere, gm, hero):
    def following(tab):
        with sheet.expect_response("**/stream?*"):
            show(sheet, tab)
        return caught_up(sheet)

    asked = []
    following("Table").on("request", lambda request: asked.append(request.url.partition("?")[0].rpartition("/")[2]))
    elsewhere(gm, "add_thread", text="A brass key")
    expect(caught_up(sheet).locator("#log")).to_contain_text("A brass key")
    assert "refresh" not in asked
    following("Play").route("**/badges?*", lambda route: route.abort())
    asked.clear()
    gms = caught_up(desktop(gm, f"/ch/{hero}/"))
    for number in (1, 2):
        gms.click("#hp-down")
        expect(sheet.locator("#vitals")).to_contain_text(f"{17 - number} / 17")
        idle(gms)
        expect(caught_up(sheet).locator("[data-show-tab=table] .badge")).to_have_text(f", {number} new")
    assert "refresh" not in asked
