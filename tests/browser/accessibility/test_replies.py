"""The audit, for what no link leads to: results, previews, refusals, menus and the X-card."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign
from characters.queries import party
from table.demo.script import start_demo
from tests.browser.accessibility.audit import faults, resize
from tests.support.cast import hero_north


def test_the_audit_finds_each_kind_of_fault(desktop):
    page = desktop(None, "/key")
    page.evaluate("""() => {
      document.querySelector("main").innerHTML = `<h1>A</h1><button id="a"></button>
        <p id="b">Faint</p><button id="c" aria-pressed="true">On</button><input id="d"><p id="e">Squeezed words</p>`;
      e.style.width = "1em";
      d.style.fontSize = "15px";
      a.style.cssText = "width: 20px; height: 20px; outline: none; transition: color 1s";
      b.style.cssText = "width: 400px; color: #eee";
    }""")
    found = "\n".join(faults(page))
    kinds = ("button-name", "(light)", "20 by 20", "no focus", "moves", "sideways", "colour alone", "zoom “", "letters")
    for words in kinds:
        assert words in found


def test_the_sheet_and_a_roll(desktop, owner):
    page = desktop(owner, f"/ch/{hero_north(owner)}/")
    assert faults(page) == []
    page.locator(".stat", has_text="WIS").click()
    page.click("#go")
    expect(page.locator("#outcome")).to_be_visible()
    assert faults(page) == []


def test_a_refusal_at_its_field(desktop):
    page = desktop(None, "/")
    page.get_by_label("Campaign name").fill(" ")
    page.get_by_role("button", name="Start a campaign").click()
    expect(page.get_by_label("Campaign name")).to_have_accessible_error_message("This needs filling in.")
    assert faults(page) == []


@pytest.mark.slow
@pytest.mark.parametrize("game", ["umf", "kult"])
def test_what_a_press_draws(game, desktop, db):
    gm = start_demo(game)
    home, found = gm.campaign.url, {}
    page = desktop(gm, f"/ch/{party(gm)[0].id}/")

    def press(name):
        page.get_by_role("button", name=name).first.click()

    def audit(name, shown):
        expect(page.locator(shown).first).to_be_visible()
        found[name] = faults(page)
        print(name, *found[name], sep="\n    ", flush=True)
        resize(page, "desktop")

    page.locator("button[id^=stat-]").first.click()
    press("My own dice")
    audit("real dice", ".faces")
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    page.get_by_role("searchbox").fill("harm")
    audit("search", "#search-hits a")
    page.keyboard.press("Escape")
    press("X-card")
    audit("pause", "#pause")
    press("Resume for everyone")
    page.goto(f"{home}files")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Export the campaign").click()
    page.goto(f"{home}imports")
    page.get_by_text("Or paste a list").click()
    page.get_by_label("One a line").fill("Marta: pawnbroker")
    press("Preview")
    audit("a list's preview", "#drawer-title")
    page.goto(f"{home}seats")
    page.locator("[hx-post$='/keys']").first.evaluate("(one) => one.requestSubmit?.() ?? one.click()")
    audit("a new key", "#drawer-title")
    page.goto("/")
    page.locator(".menu > summary").click()
    audit("the menu", ".menu-list")
    page.get_by_label("Campaign name").fill(" ")
    press("Start a campaign")
    audit("a refusal", ".field-error:not(:empty), #notice p")
    page.goto("/imports")
    page.get_by_label("Choose a file").set_input_files(saved.value.path())
    audit("a campaign's preview", "#import-go .btn-primary")
    press("Import this campaign")
    press("Open the campaign")
    audit("a new campaign", "text=Go to the table")
    assert Campaign.objects.count() == 2
    assert not {name: lines for name, lines in found.items() if lines}
