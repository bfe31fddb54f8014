"""A GM and a player write one page."""

import base64
import re

from playwright.sync_api import expect

from campaigns.models import Subject
from tests.browser.idle import caught_up, idle
from tests.campaigns.people.verbs import add, picture
from tests.support import cast
from tests.table.journal.verbs import read, write

PASTE_PICTURE = """(box, bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([Uint8Array.from(atob(bytes), (one) => one.charCodeAt(0))], "Scan.png"));
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def test_a_page_is_written_shared_and_edited_around_its_passage(gm, owner, desktop, phone):
    cast.make(owner)
    add(gm, "Marta Quill", revealed=True)
    note = write(gm, "The third body")
    laptop = caught_up(desktop(gm, f"{note.url}?edit"))
    box, keys = laptop.get_by_label("Text", exact=True), laptop.keyboard
    box.press_sequentially("Ask [[quil")
    expect(laptop.get_by_role("option").first).to_contain_text("Marta Quill")
    keys.press("Enter")
    expect(box).to_have_value("Ask [[Marta Quill]]")
    keys.type(" at [[Hotel Lazarus")
    laptop.get_by_role("option", name="Create “Hotel Lazarus”…").click()
    laptop.get_by_role("option", name="Place").click()
    keys.type(".\n\n")
    laptop.get_by_role("button", name="GM only").click()
    keys.type("Sato did it.\nAlone.")
    box.evaluate(PASTE_PICTURE, base64.b64encode(picture()).decode())
    expect(box).to_have_value(re.compile(r"> Sato did it\.\n> Alone\.\n> !\[\[Scan \w+\.webp\]\]$"))
    keys.type("\n\n")
    laptop.get_by_role("button", name="Tick box").click()
    keys.type("Who paid?")
    laptop.get_by_role("checkbox", name="Hero North may edit").click()
    expect(laptop.get_by_role("checkbox", name="Hero North may read")).to_be_checked()
    expect(idle(laptop).locator(".passage img")).to_be_visible()
    assert Subject.objects.get(name="Hotel Lazarus").kind == "place"

    mine = caught_up(phone(owner, note.url))
    mine.locator("#reveal").get_by_role("button", name="Close").tap()
    mine.get_by_role("checkbox", name="Who paid?").tap()
    expect(box).to_have_value(re.compile(r"- \[x\] Who paid\?$"))
    mine.get_by_role("button", name="Edit").tap()
    theirs = mine.get_by_label("Text", exact=True)
    expect(theirs).to_have_value("Ask [[Marta Quill]] at [[Hotel Lazarus]].\n\n- [x] Who paid?")
    mine.keyboard.press("Control+Home")
    mine.keyboard.type("[[hot")
    expect(mine.get_by_role("option")).to_have_text([re.compile("Create")])
    mine.keyboard.press("Escape")
    mine.keyboard.type("]] ")
    mine.get_by_role("button", name="Preview").tap()
    expect(mine.locator(".editor-preview a")).to_have_text(["Marta Quill"])
    expect(box).to_have_value(re.compile(r"^\[\[hot\]\] Ask.*Sato did it", re.S))
    assert "Sato" not in idle(mine).content() + read(owner, note)

    laptop.get_by_role("button", name="Reveal to").click()
    laptop.locator("#drawer").get_by_role("button", name="All").click()
    expect(theirs).to_have_value(re.compile("Sato did it"))
