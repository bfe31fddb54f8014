"""Lists from other tools, and Discord, on the Files page."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.models import Subject, Thread
from tests.browser.idle import idle
from tests.exchange.discord.stand_in import ADDRESS, TOKEN
from tests.exchange.importers.files import as_file, ranger

CAST = """Name;Look;HP;Armor;Damage;Revealed;Secret;Owes
Renée Müller;Pawnbroker, never blinks;12;1;d8;yes;A ghoul;300
Old Tom;Smells of tar;many;;;;;
""".encode("cp1252")


@pytest.fixture(params=["phone", "desktop"])
def page(request, server, gm):
    return request.getfixturevalue(request.param)(gm, f"{gm.campaign.url}files")


def bring(page, name, content):
    page.locator("#main").get_by_role("link", name="Bring in your notes").click()
    page.wait_for_url("**/imports")
    idle(page).get_by_label("Choose a file").set_input_files(upload(name, content))
    page.locator("#import-as .btn-primary", has_text="NPCs").click()


def upload(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_a_spreadsheet_is_previewed_imported_and_undone(page):
    bring(page, "cast.csv", CAST)
    expect(page.locator("#arriving li")).to_have_text([re.compile("Renée Müller.*HP 12", re.S), re.compile("Secret")])
    expect(page.locator("#drawer")).to_contain_text("“many” isn't HP")
    assert not Subject.objects.exists()
    page.get_by_role("button", name="Import 2 NPCs").click()
    expect(page.locator("#undo-bar")).to_contain_text("imported")
    assert Subject.objects.count() == 2
    page.locator("#undo-bar").get_by_role("button", name="Undo").click()
    expect(page.locator("#undo-bar")).to_contain_text("Undone")
    assert not Subject.objects.exists()


def test_a_wrong_guess_at_the_encoding_is_changed_in_the_preview(page):
    cast = "Name,Look\nRenée Müller,A café owner\n".encode("cp850")
    bring(page, "cast.csv", cast)
    page.get_by_label("Encoding").select_option("cp1251")
    expect(page.locator("#arriving")).to_contain_text("Ren‚e MЃller")
    page.get_by_label("Encoding").select_option("cp850")
    expect(page.locator("#arriving")).to_contain_text("Renée Müller")
    page.get_by_role("button", name="Import 1 NPC").click()
    expect(page.locator("#undo-bar")).to_contain_text("Imported")
    assert Subject.objects.get().name == "Renée Müller"


def test_a_pasted_list_survives_a_refusal(phone, gm):
    page = phone(gm, f"{gm.campaign.url}imports")
    page.get_by_text("Or paste a list").click()
    page.get_by_role("radiogroup").get_by_text("Threads").click()
    pasted = page.get_by_label("One a line")
    pasted.fill("Who paid?\tyes")
    page.get_by_role("button", name="Preview", exact=True).click()
    expect(page.locator("#import-list .field-error")).to_contain_text("no column is headed “Thread”")
    expect(pasted).to_have_value("Who paid?\tyes")
    pasted.fill("- Who paid?\n- The key is lost")
    page.get_by_role("button", name="Preview", exact=True).click()
    page.get_by_role("button", name="Import 2 threads").click()
    expect(page.locator("#undo-bar")).to_contain_text("Imported 2 threads.")
    assert list(Thread.objects.values_list("secret", flat=True)) == [True, True]


def test_a_player_brings_a_foundry_character(phone, owner):
    page = phone(owner, f"{owner.campaign.url}files")
    page.get_by_role("button", name="Import a character").click()
    page.locator("#drawer input[type=file]").set_input_files(upload("wren.json", as_file(ranger())))
    expect(page.locator("#arriving")).to_contain_text("New homebrew: The Courier, Short Cut, Good Boots")
    page.get_by_role("button", name="Import Wren Okafor").click()
    expect(page).to_have_url(re.compile("/ch/"))
    expect(page.locator("main")).to_contain_text("Short Cut")


def test_the_server_delivers_to_a_pasted_webhook(page, discord, server):
    discord.channel.clear()
    page.get_by_label("Webhook address").fill("https://example.invalid/hook")
    page.get_by_role("button", name="Connect").click()
    expect(page.locator("#discord .field-error")).to_contain_text("isn't a Discord webhook")
    page.get_by_label("Webhook address").fill(ADDRESS)
    page.get_by_role("button", name="Connect").click()
    discord.script = [(429, {"retry_after": 0.3}, {})]
    page.get_by_role("button", name="Send a test").click()
    expect(page.locator("#discord-state time")).to_be_visible(timeout=15_000)
    assert len(discord.said) == 1 and TOKEN not in page.content() + server.log
    page.get_by_role("button", name="Remove the webhook").click()
    expect(page.get_by_label("Webhook address")).to_have_value("")
