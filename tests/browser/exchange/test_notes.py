"""Moment 27: the GM brings two years of notes."""

import random

from playwright.sync_api import expect

from campaigns.models import Note, Subject
from exchange.intake.uploads import SENT_AT_ONCE
from tests.browser.accessibility.audit import faults
from tests.browser.idle import caught_up, idle
from tests.exchange.intake.verbs import VAULT, as_bytes, named, zipped
from tests.support.cast import do


def test_the_gm_brings_two_years_of_notes(gm, owner, desktop, phone):
    do(gm, "add_thread", text="Who paid?")
    screen = caught_up(desktop(gm, f"{gm.campaign.url}files"))
    screen.locator("#main").get_by_role("link", name="Bring in your notes").click()
    assert faults(idle(screen)) == []
    # It takes two requests, and the second is lost once.
    vault = zipped({**VAULT, "Tidewater/Music/tide.mp3": random.Random(1).randbytes(SENT_AT_ONCE)})
    screen.route(f"**/pieces/{SENT_AT_ONCE}", lambda route: route.abort(), times=1)
    with screen.expect_file_chooser() as chooser:
        screen.get_by_text("Choose a file").click()
    chooser.value.set_files({"name": "Tidewater.zip", "mimeType": "application/zip", "buffer": vault})
    counts = screen.locator("#import-counts .card")
    expect(counts).to_have_text(["2 People", "1 Place", "1 Faction", "2 Pages", "1 Left out", "2 Pictures"])
    expect(screen.locator("#import-skipped")).to_contain_text("tide.mp3")
    assert faults(idle(screen)) == [] and not Subject.objects.exists()
    assert screen.locator("#undo-bar").evaluate("bar => getComputedStyle(bar).display") == "none"
    screen.get_by_label("Kind of all in Factions").select_option("place")
    expect(counts.nth(1)).to_have_text("2 Places")
    screen.get_by_role("button", name="Bring in 6 notes").click()
    expect(screen.get_by_text("Your notes are in.")).to_be_visible()
    # Correcting a kind is the fourth.
    assert screen.taps == 3 and named(gm, "The Ferrymen").kind == "place"
    assert not Subject.objects.visible_to(owner) and not Note.objects.visible_to(owner)

    reader = phone(gm, Note.objects.get(title="The Flood").url)
    expect(reader.locator(".figure img")).to_have_js_property("naturalWidth", 120)
    reader.locator("#main").get_by_role("link", name="Hesper Crane").tap()
    expect(reader.get_by_alt_text("Portrait of Hesper Crane")).to_have_js_property("naturalWidth", 60)
    reader.close()
    screen.get_by_role("button", name="Take it all back").click()
    expect(screen.locator("#import")).to_contain_text("The campaign is as it was before.")
    assert not Subject.objects.visible_to(gm)


def test_a_picked_folder_starts_a_campaign_after_its_tab_was_closed(server, phone, tmp_path):
    for path, content in {**VAULT, "Tidewater/.git/Hidden.md": "No."}.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(as_bytes(content))
    first = phone(None, "/")
    first.get_by_role("link", name="Bring in your notes").tap()
    idle(first).get_by_label("Pick a folder").set_input_files(tmp_path / "Tidewater")
    first.wait_for_url("**/imports/*")
    page = first.context.new_page()
    first.close()
    page.goto("/imports")
    page.get_by_role("link", name="Tidewater").tap()
    expect(page.get_by_label("Campaign name")).to_have_value("Tidewater")
    page.get_by_label("Campaign name").fill("High Water")
    page.locator("#import-campaign").get_by_text("KULT").tap()
    page.get_by_role("link", name="Lore").tap()
    page.get_by_label("Kind of Mother Eel").select_option("person")
    expect(page.locator("#only-person")).to_have_text("3 People")
    assert faults(idle(page)) == []
    page.get_by_role("button", name="Bring in 6 notes").tap()
    page.get_by_role("link", name="Go on").tap()
    page.get_by_role("link", name="Go to the city").tap()
    campaign = Subject.objects.get(name="Mother Eel").campaign
    assert (campaign.name, campaign.game) == ("High Water", "kult")
