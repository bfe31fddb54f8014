"""The manual's own game, from its file to a roll on a phone, and a new version while the sheet is open."""

from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.browser.accessibility import audit
from tests.browser.characters.test_kult import onward, press, throw
from tests.table.own_game.verbs import FERRY, ferry


def choose(page, label, text):
    page.get_by_label(label).set_input_files({"name": "ferry.yaml", "mimeType": "text/yaml", "buffer": text.encode()})


def test_a_gm_starts_it_a_player_plays_and_a_new_version_arrives(db, phone, desktop):
    gm = desktop(path="/")
    press(gm, "Run a game of your own")
    choose(gm, "The game's file", ferry(("stats: [nerve]", "stats: [grit]")))
    expect(gm.locator("#game-preview")).to_contain_text("ferry.yaml, line 44")
    with gm.expect_file_chooser():
        gm.get_by_label("The game's file").click()
    expect(gm.get_by_label("The game's file")).to_have_value("")
    choose(gm, "The game's file", FERRY)
    expect(gm.locator("#game-campaign")).to_have_value("Last Ferry")
    press(gm, "Start a campaign", "#drawer")
    expect(gm.locator("#start-own-game")).to_have_count(0)
    campaign = Campaign.objects.get()

    player = phone(path=f"/join/{campaign.join_code}")
    press(player, "Make a character")
    player.click("#playbook-pilot")
    onward(player, "Stats")
    onward(player, "Name and look")
    press(player, "Odile")
    onward(player, "Debt")
    press(player, "A name")
    onward(player, "Moves")
    onward(player, "Review")
    press(player, "Play now", ".step-actions")
    expect(player.locator("#hp .vital-value")).to_have_text("8 / 8")
    press(player, "Fend Off", "#stats")
    throw(player, 8, 3).to_have_text("13")
    expect(player.locator("#drawer")).to_contain_text("Back it goes.")

    gm.goto(f"{campaign.url}settings")
    choose(gm, "Upload a new version", ferry(("base_hp: 6", "base_hp: 9")))
    expect(gm.locator("#on-sheets")).to_contain_text("Odile goes from 8 to 11 maximum HP.")
    assert audit.faults(gm) == []
    press(gm, "Bring in this version")
    expect(player.locator("#hp .vital-value")).to_have_text("11 / 11")
