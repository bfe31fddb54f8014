from playwright.sync_api import expect

from campaigns.models import Subject
from tests.browser.idle import idle
from tests.support import cast


def test_a_kept_result_shows_as_kept_until_that_is_undone(desktop, gm, campaign):
    page = desktop(gm, f"{campaign.url}generators")
    keep, kept = page.get_by_role("button", name="Keep as NPC"), page.get_by_text("Kept as an NPC")
    keep.click()
    expect(kept).to_be_visible()
    expect(keep).to_be_hidden()
    page.get_by_label("Name", exact=True).press("End")
    page.keyboard.type(" II\n")
    idle(page)
    assert Subject.objects.count() == 1

    page.locator("#undo-bar").get_by_role("button", name="Undo").click()
    keep.click()
    kept.click()
    page.get_by_role("button", name="Keep it a second time").click()
    idle(page)
    assert Subject.objects.count() == 2
    page.get_by_role("button", name="Roll again", exact=True).click()
    expect(keep).to_be_visible()


def test_a_dealt_blow_shows_on_a_second_gms_screen_until_that_is_undone(desktop, gm, owner, campaign):
    cast.do(gm, "add_person", name="Vex", hp={"max": 30})
    cast.act(owner, cast.make(owner), "roll", move="Hack and Slash", faces=[6, 6])
    mine, theirs = (desktop(seat, f"{campaign.url}log") for seat in (gm, cast.co_gm(campaign)))
    mine.get_by_role("button", name="to…").click()
    mine.locator("#drawer").get_by_role("button", name="Vex").click()
    expect(theirs.get_by_role("button", name="Dealt. Again…")).to_be_visible()
    mine.locator("#undo-bar").get_by_role("button", name="Undo").click()
    expect(theirs.get_by_role("button", name="to…")).to_be_visible()
