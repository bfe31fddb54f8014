from playwright.sync_api import expect

from tests.browser.net.test_offline import out_of_reach, until_kept
from tests.support import cast
from tests.table.homebrew.verbs import fresh

PACK = b"game: umf\ntables:\n  - {id: homebrew/omens, name: Omens, rows: [Crows, Fog]}\n"


def test_a_niche_move_is_written_with_a_preview_deleted_and_a_pack_brought_in(desktop, phone, gm, owner, campaign):
    hero = cast.make(owner)
    sheet, page = phone(owner, f"/ch/{hero}/"), desktop(gm, f"{campaign.url}homebrew")
    page.get_by_role("link", name="New move").click()
    page.get_by_role("link", name="Start from Pattern A").click()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".field-error")).to_have_text("Give the move a name.")
    page.get_by_label("Name", exact=True).fill("Vamp Out")
    page.get_by_label("When you…").fill("let the hunger drive")
    page.locator(".chip", has_text="CON").click()
    expect(page.locator("#preview")).to_contain_text("When you let the hunger drive, roll+CON.")
    page.get_by_label("On saving, give it to").select_option(label="Hero North")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#homebrew-moves")).to_contain_text("In use by Hero North")
    expect(sheet.locator(".move", has_text="Vamp Out")).to_be_visible()

    page.get_by_role("button", name="Delete Vamp Out").click()
    expect(page.locator("#drawer")).to_contain_text("Hero North loses Vamp Out.")
    page.get_by_role("button", name="Delete it").click()
    expect(page.locator("#undo-bar")).to_contain_text("It was in use by Hero North.")
    expect(sheet.locator(".move", has_text="Vamp Out")).to_have_count(0)
    page.locator("#undo-bar").get_by_role("button").first.click()
    expect(page.locator("#homebrew-moves")).to_contain_text("Vamp Out")

    for text, shown in ((PACK + b"    oops", "Nothing was brought in."), (PACK, "Random tables: Omens")):
        page.get_by_label("Upload a pack").set_input_files({"name": "a.yaml", "mimeType": "text/plain", "buffer": text})
        expect(page.locator("#upload")).to_contain_text(shown)
    page.get_by_role("button", name="Bring it in").click()
    expect(page.locator("#homebrew-tables")).to_contain_text("Omens")


def test_the_editor_asks_before_typing_is_left_behind_but_not_once_it_is_saved(desktop, gm, campaign):
    page, asked = desktop(gm, f"{campaign.url}homebrew/moves/new"), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.get_by_role("link", name="Start from Pattern B").click()
    page.get_by_label("Name", exact=True).fill("Vamp Out")
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Start from Pattern A").click(no_wait_after=True)
    expect(page.get_by_label("Name", exact=True)).to_have_value("Vamp Out")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#homebrew-moves")).to_contain_text("Vamp Out")
    assert asked == ["beforeunload"]


def test_a_fault_in_a_closed_fold_is_shown_at_its_field(phone, gm, campaign):
    page = phone(gm, f"{campaign.url}homebrew/moves/new?starter=pattern-a")
    page.get_by_label("Name", exact=True).fill("Mend")
    page.get_by_text("What the app does on a 10+").click()
    healed = page.locator("[name='strong.heal']")
    healed.fill("1D6 + Wisdom")
    page.get_by_text("What the app does on a 10+").click()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".field-error")).to_contain_text("Did you mean wis?")
    expect(healed).to_be_focused()
    healed.fill("1D6 + WIS")
    expect(page.locator("#preview")).to_contain_text("heal 1d6 + WIS")


def test_a_homebrew_move_is_read_in_full_offline(server, phone, owner, homebrew):
    rule = {"summary": "Short.", "text": "The whole of the rule.", "effects": [{"effect": "armor", "amount": 2}]}
    homebrew(paths=[{"id": "homebrew/own", "name": "Own"}], moves=[{"id": "homebrew/own/hide", "name": "Hide", **rule}])
    hero = cast.make(fresh(owner), {"id": "homebrew/own/hide"})
    page = phone(owner, f"/ch/{hero}/", service_workers="allow")
    expect(page.locator(".move", has_text="Short.")).to_contain_text("+2 armor")
    expect(page.get_by_text("The whole of the rule.")).to_be_hidden()
    until_kept(page, "The whole of the rule.")
    with out_of_reach(server):
        page.reload()
        page.get_by_role("link", name="Hide", exact=True).click()
        expect(page.get_by_text("The whole of the rule.")).to_be_in_viewport()
