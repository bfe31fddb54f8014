import pytest
from playwright.sync_api import expect

from campaigns.models import Subject, Thread


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_frame_and_a_mission_take_a_tap_each_and_the_track_advances_and_undoes(gm, campaign, desktop):
    page = desktop(gm, f"{campaign.url}log")
    page.get_by_role("link", name="Cases").click()
    press(page, "Add Major Crimes Unit")
    press(page, "Add The Revelation")
    page.get_by_role("link", name="Open The Revelation").click()
    expect(page.locator(".npc")).to_have_count(6)
    # Of the six taps from nothing to something runnable, two make the campaign.
    assert page.taps <= 4
    press(page, "Advance The Revelation")
    expect(page.locator(".track .is-next")).to_contain_text("The box surfaces")
    page.locator("#undo-bar").get_by_role("button").click()
    expect(page.locator(".track .is-next")).to_contain_text("Someone dies too soon")


def test_a_countdown_is_made_named_reordered_and_deleted_on_a_phone(gm, campaign, phone):
    page = phone(gm, f"{campaign.url}missions")
    page.get_by_label("New countdown").fill("The police close in")
    page.get_by_label("Steps").fill("3")
    press(page, "Add countdown")
    press(page, "Advance The police close in")
    page.get_by_role("link", name="1 of 3").click()
    press(page, "Step 3")
    page.get_by_label("Wording").fill("Sirens")
    press(page, "Earlier")
    press(page, "Save")
    expect(page.locator(".track .item-text")).to_have_text(["Step 1", "Sirens", "Step 3"])
    expect(page.locator("#drawer")).to_be_hidden()
    press(page, "Edit")
    press(page, "Delete")
    expect(page.get_by_role("heading", name="Cases", exact=True)).to_be_visible()
    page.locator("#undo-bar").get_by_role("button").click()
    expect(page.locator("#countdowns")).to_contain_text("Next: Sirens")


@pytest.mark.parametrize("button", ["Hair: the row below", "Hair: roll again"])
def test_changing_one_part_keeps_the_rest_and_a_typed_name(gm, campaign, phone, button):
    page = phone(gm, f"{campaign.url}generators")
    parts = page.locator("#generator-page .item-text")
    before = parts.all_inner_texts()
    page.get_by_label("Name", exact=True).fill("Elliot")
    page.locator("#generator-page").evaluate("panel => panel.dataset.old = ''")
    press(page, button)
    expect(page.locator("#generator-page[data-old]")).to_have_count(0)
    after = parts.all_inner_texts()
    assert before[:3] + before[4:] == after[:3] + after[4:]
    expect(page.get_by_role("button", name=button)).to_be_focused()
    press(page, "Keep as NPC")
    expect(page.locator("#undo-bar")).to_contain_text("Elliot")
    kept = Subject.objects.get(campaign=campaign)
    assert (kept.name, kept.revealed) == ("Elliot", False)
    assert f"{after[3].splitlines()[-1]} hair" in kept.tagline.lower()


def test_a_lone_table_is_rolled_stepped_and_kept_as_a_secret_thread(gm, campaign, desktop):
    page = desktop(gm, f"{campaign.url}generators")
    press(page, "Events d100")
    shown = page.locator("#drawer .title-card")
    first = shown.inner_text()
    press(page, "Events: the row above")
    expect(shown).not_to_have_text(first)
    press(page, "Events: the row below")
    expect(shown).to_have_text(first)
    press(page, "Keep as thread")
    expect(page.locator("#drawer")).to_be_hidden()
    assert list(Thread.objects.filter(campaign=campaign).values_list("text", "secret")) == [(first, True)]
