import json

from playwright.sync_api import expect

from campaigns.models import Campaign
from characters.queries import party
from tests.browser.idle import idle
from tests.exchange.archive.tables import brew_luck, export, played


def choose(page, file, label="Exported file"):
    page.get_by_label(label).set_input_files({"name": "a.json", "mimeType": "application/json", "buffer": file})


def test_a_campaign_is_downloaded_previewed_and_imported(desktop, phone):
    gm = played("umf", turns=0).gm
    Campaign.objects.update(paused=False)
    screen = desktop(gm, f"{gm.campaign.url}files")
    with screen.expect_download() as saved:
        screen.get_by_role("link", name="Export the campaign").click()
    file = json.loads(saved.value.path().read_bytes())

    visitor = phone(None, "/")
    visitor.get_by_role("link", name="Bring in your notes").tap()
    choose(idle(visitor), json.dumps({**file, "format_version": 2}).encode(), "Choose a file")
    expect(visitor.locator("#import")).to_contain_text("in format 2")
    visitor.get_by_role("link", name="Choose another file").tap()
    choose(idle(visitor), json.dumps({**file, "weather": []}).encode(), "Choose a file")
    expect(visitor.locator("#import")).to_contain_text("The unknown field weather.")
    expect(visitor.locator("#import")).to_contain_text("Hero North")
    expect(visitor.get_by_text("earlier versions of pages")).to_be_in_viewport()
    assert Campaign.objects.count() == 1
    visitor.get_by_role("button", name="Import this campaign").dblclick()
    visitor.get_by_role("button", name="Open the campaign").tap()
    visitor.get_by_role("link", name="Go to the table").tap()
    expect(visitor.locator("#party .member-name", has_text="Hero North")).to_be_visible()
    assert Campaign.objects.count() == 2


def test_a_player_brings_a_character(gm, owner, phone):
    table = played("umf", turns=0)
    brew_luck(gm, hold=1)
    player = phone(owner, f"{gm.campaign.url}files")
    player.get_by_role("button", name="Import a character").tap()
    choose(player, export(table.owner, table.hero))
    expect(player.locator("#import-preview")).to_contain_text("its own version of Press Your Luck")
    assert party(gm) == []
    player.get_by_role("button", name="Import this character").tap()
    expect(player.get_by_role("heading", level=1)).to_contain_text("Hero North")
    assert [one.subject.seat_id for one in party(gm)] == [owner.id]
