from playwright.sync_api import expect

from tests.support import cast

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
