"""Two people writing in one text."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaigns.models import Mission, Note, Secret
from characters.models import SheetNote
from tests.browser.drawers.test_live_drawers import go_deaf
from tests.browser.idle import caught_up, idle, settled
from tests.browser.net import lines
from tests.campaigns.people.verbs import add
from tests.support.cast import do, make
from tests.table.homebrew.verbs import named, write

START = "The door is red.\nAnna has the key."


@pytest.fixture
def note(owner):
    return Note.objects.get(pk=do(owner, "add_note", title="Clues", text=START, shared=True).data["note"])


@pytest.fixture
def editor(phone, note):
    def open_editor(seat, device=phone):
        page = caught_up(device(seat, note.url))
        page.get_by_role("button", name="Edit").click()
        expect(page.locator("#field-text")).to_have_value(START)
        return page

    return open_editor


def stored():
    return Note.objects.get().text


def rewrite(page, old, new):
    box = page.locator("#field-text")
    box.fill(box.input_value().replace(old, new))


def test_done_at_once_keeps_both_peoples_words_once(editor, owner, teammate):
    a, b = editor(owner), editor(teammate)
    go_deaf(a)
    rewrite(b, "key.", "key.\nB saw a van.")
    idle(b)
    rewrite(a, "key.", "key.\nA found a map.")
    a.get_by_role("button", name="Done").click()
    both = f"{START}\nB saw a van.\nA found a map."
    expect(b.locator("#field-text")).to_have_value(both)
    assert stored() == both


def test_the_others_words_arrive_around_the_cursor(editor, desktop, owner, teammate):
    a, b = editor(owner, desktop), editor(teammate)
    a.locator("#field-text").evaluate("box => box.setSelectionRange(15, 15)")
    a.keyboard.type(" and")
    expect(b.locator("#field-text")).to_have_value("The door is red and.\nAnna has the key.")
    b.get_by_label("Title").focus()
    rewrite(b, START[:4], "Note: the ")
    rewrite(b, "key.", "key, she says.")
    expect(a.locator("#field-text")).to_have_value("Note: the door is red and.\nAnna has the key, she says.")
    b.get_by_label("Title").focus()
    a.keyboard.type(" rusty")
    expect(b.locator("#field-text")).to_have_value("Note: the door is red and rusty.\nAnna has the key, she says.")
    expect(b.get_by_label("Title")).to_be_focused()


def test_typing_at_the_same_time_loses_and_doubles_nothing(editor, desktop, owner, teammate):
    pages = {"a": editor(owner, desktop), "b": editor(teammate, desktop)}
    for who, page in pages.items():
        page.keyboard.press("Control+End")
        page.keyboard.type(f"\n{who}:")
    for number in range(6):
        for who, page in pages.items():
            page.keyboard.type(f" {who}{number}")
            page.wait_for_timeout(450)
    for page in (*pages.values(), *pages.values()):
        caught_up(page)
    assert sorted(stored().split("\n")[2:]) == ["a: a0 a1 a2 a3 a4 a5", "b: b0 b1 b2 b3 b4 b5"]
    for page in pages.values():
        expect(page.locator("#field-text")).to_have_value(stored())


@pytest.mark.parametrize(("button", "door"), [("yours", "blue"), ("theirs", "green"), ("both", "green / blue")])
def test_an_overlap_is_shown_side_by_side_in_the_editor(editor, elsewhere, owner, teammate, note, button, door):
    a = editor(owner)
    lines.cut(a)
    rewrite(a, "red", "blue")
    elsewhere(teammate, "edit_note", note=note.id, text=START.replace("red", "green").replace("Anna", "Bob"))
    lines.mend(a)
    yours, theirs = (a.get_by_role("group", name=name).locator("mark") for name in ("Yours", "Theirs"))
    expect(yours).to_have_text("blue")
    expect(theirs).to_have_text("green")
    assert yours.bounding_box()["y"] == theirs.bounding_box()["y"]
    expect(a.locator("#field-text")).to_have_value(START.replace("red", "blue"))
    a.get_by_role("button", name=f"Keep {button}").click()
    expect(a.locator("#field-text")).to_have_value(f"The door is {door}.\nBob has the key.")
    expect(a.locator(".comparison, #unsent:visible")).to_have_count(0)
    assert stored() == f"The door is {door}.\nBob has the key."


def test_the_choice_is_in_view_and_keeps_the_focus_through_a_redraw(editor, elsewhere, owner, teammate, note):
    a = editor(owner)
    lines.cut(a)
    rewrite(a, "red", "blue")
    elsewhere(teammate, "edit_note", note=note.id, text=START.replace("red", "green"))
    lines.mend(a)
    choice, done = (a.get_by_role("button", name=name) for name in ("Keep both", "Done"))
    box = choice.bounding_box()
    assert box["y"] + box["height"] <= done.bounding_box()["y"]
    choice.focus()
    elsewhere(teammate, "edit_note", note=note.id, title="More clues")
    expect(a.get_by_label("Title")).to_have_value("More clues")
    expect(settled(a).get_by_role("button", name="Keep both")).to_be_focused()
    a.keyboard.press("Enter")
    expect(a.locator("#field-text")).to_have_value(START.replace("red", "green / blue"))


def test_an_overlap_outlasts_done_and_a_reload(editor, elsewhere, owner, teammate, note):
    a = editor(owner)
    go_deaf(a)
    elsewhere(teammate, "edit_note", note=note.id, text=START.replace("red", "green"))
    rewrite(a, "red", "blue")
    a.get_by_role("button", name="Done").click()
    expect(a.locator("#drawer-title")).to_have_text("Two versions")
    assert Axe().run(a).violations_count == 0
    expect(a.locator("#drawer").get_by_role("button", name="Pause")).to_be_visible()
    a.reload()
    a.locator("#unsent summary").click()
    a.get_by_role("button", name="Compare").click()
    a.get_by_role("button", name="Keep both").click()
    expect(a.locator("#note")).to_contain_text("The door is green / blue.")
    expect(a.locator("#unsent")).to_be_hidden()


def test_saves_whose_replies_were_lost_are_merged_once(phone, elsewhere, gm, owner):
    hero = make(owner)
    do(owner, "write_sheet_note", character=hero, text=START)
    page = caught_up(phone(owner, f"/ch/{hero}/"))
    page.click("[data-show-tab=story]")
    lost = lines.lose_replies(page)
    page.locator("#shared-notes").fill(f"{START} One")
    lines.until(page, lambda: lost)
    elsewhere(gm, "write_sheet_note", character=hero, text=f"First.\n{START} One")
    page.locator("#shared-notes").fill(f"{START} One, two")
    page.reload()
    lines.mend(page)
    expect(idle(page).locator("#shared-notes")).to_have_value(f"First.\n{START} One, two")
    assert SheetNote.objects.get(private=False).text == f"First.\n{START} One, two"


def test_keeping_theirs_on_a_page_shows_theirs(desktop, elsewhere, gm):
    anna = add(gm, "Anna", role="Clerk")
    page = caught_up(desktop(gm, f"/people/{anna.id}?edit=all"))
    lines.cut(page)
    page.get_by_label("Role", exact=True).fill("Spy")
    elsewhere(gm, "edit_person", subject=anna.id, role="Judge")
    lines.mend(page)
    page.get_by_role("button", name="Keep theirs").click()
    expect(page.get_by_label("Role", exact=True)).to_have_value("Judge")


def test_a_form_with_a_save_button_settles_an_overlap_and_saves_the_rest(desktop, elsewhere, gm):
    do(gm, "add_mission", name="Heist")
    mission = Mission.objects.get()
    page = caught_up(desktop(gm, f"{gm.campaign.url}missions/{mission.id}"))
    page.locator("[hx-get$='/edit']").evaluate("button => button.click()")
    page.get_by_label("Name", exact=True).fill("Robbery")
    page.get_by_label("In one line").fill("At the bank")
    elsewhere(gm, "edit_mission", mission=mission.id, name="Burglary", text="By night")
    expect(page.get_by_label("What is going on")).to_have_value("By night")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Keep theirs").click()
    expect(page.locator("#drawer")).to_be_hidden()
    assert Mission.objects.values_list("name", "summary", "text").get() == ("Burglary", "At the bank", "By night")


def test_a_note_hidden_under_its_writer_says_so_and_keeps_the_typing(editor, elsewhere, owner, teammate, note):
    b = editor(teammate)
    rewrite(b, "key.", "key. Mine.")
    elsewhere(owner, "edit_note", note=note.id, shared=False)
    expect(b.locator("#drawer")).to_contain_text("deleted or hidden the page")
    expect(b.locator("#drawer textarea")).to_have_value(f"{START} Mine.")
    expect(b.locator("main")).not_to_contain_text("Anna has the key")


def test_typing_in_a_row_that_is_deleted_is_kept(desktop, elsewhere, gm):
    anna = add(gm, "Anna", secrets=["She lied"])
    page = caught_up(desktop(gm, f"/people/{anna.id}?edit=all"))
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    page.locator("#secrets [name=text]").fill("She lied about the van")
    elsewhere(gm, "delete_secret", secret=Secret.objects.get().id)
    expect(page.locator("#unsent")).to_contain_text("She lied about the van")


def test_the_homebrew_editor_takes_in_the_gms_change(desktop, gm, owner, owner_client, campaign):
    rope = write(owner_client, campaign, "gear/new", {"name": "Rope", "text": "Ten feet"})
    mine, gms = (caught_up(desktop(seat, f"{campaign.url}homebrew/gear/edit/{rope.id}")) for seat in (owner, gm))
    mine.locator("#field-text").fill("Ten feet of silk")
    gms.locator("#field-text").fill("Fifty feet")
    gms.get_by_label("Name").fill("Long rope")
    gms.get_by_role("button", name="Save").click()
    expect(mine.get_by_label("Name")).to_have_value("Long rope")
    expect(mine.locator("#preview")).to_contain_text("Long rope")
    settled(mine).get_by_role("button", name="Save").click()
    mine.wait_for_url("**/homebrew")
    assert named(campaign, "Long rope", "gear").text == "Fifty feet of silk"
