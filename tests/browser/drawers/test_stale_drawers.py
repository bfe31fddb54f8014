"""Drawers that once stopped following the table."""

from playwright.sync_api import expect

from campaigns.models import Entry
from tests.browser.idle import caught_up
from tests.support.cast import act, make
from tests.table.homebrew.verbs import write

WARD = "Waiting for this hit"


def test_the_damage_pad_follows_what_is_lent_even_while_it_shows_a_refusal(phone, gm, owner, teammate):
    hero, guard = make(owner), make(teammate, name="Wren")
    act(teammate, guard, "hold", id="defend", amount=1)
    mine, defender, gms = phone(owner, f"/ch/{hero}/"), phone(teammate, f"/ch/{guard}/"), phone(gm, f"/ch/{hero}/")
    caught_up(mine).locator("[hx-get$='/open/damage']:visible").first.click()
    pad = mine.locator("#drawer")
    pad.locator(".chip", has_text="Major").click()
    defender.locator("[hx-get$='key=defend']:visible").first.click()
    defender.get_by_role("button", name="effect in half").click()
    defender.get_by_label("Who?").select_option(hero)
    defender.get_by_role("button", name="Do it").click()
    expect(pad).to_contain_text(WARD)
    pad.get_by_role("button", name="Take it").click()
    refusal = pad.locator("[data-refusal]").element_handle()
    gms.locator("[hx-get$='/open/damage']:visible").first.click()
    gms.get_by_role("button", name="Take 8 damage").click()
    expect(pad).not_to_contain_text(WARD)
    assert refusal.is_visible()
    expect(pad.get_by_label("Any number")).to_have_attribute("aria-invalid", "true")
    expect(pad.get_by_role("radio", name="Major")).to_be_checked()


def test_the_drawers_of_a_deleted_move_say_so_and_come_back(phone, elsewhere, gm, gm_client, owner):
    hero = make(owner)
    move = write(gm_client, gm.campaign, "moves/new?starter=pattern-a", {"name": "Sidestep"})
    act(gm, hero, "take_move", move=move.id, free=True)
    rolled = act(owner, hero, "roll", move=move.id, faces=[4, 4])
    text, tray, result = (caught_up(phone(owner, f"/ch/{hero}/")) for _ in range(3))
    for page, drawer in {
        text: f"open/move?key={move.id}",
        tray: f"roll?move={move.id}",
        result: f"roll?entry={rolled.id}",
    }.items():
        page.evaluate("address => void htmx.ajax('GET', address)", f"/ch/{hero}/{drawer}")
        expect(page.locator("#drawer-title")).to_contain_text("Sidestep")
    elsewhere(gm, "delete_rule", section="moves", id=move.id)
    for page in (text, tray):
        expect(page.locator("#drawer")).to_contain_text("Someone has deleted or hidden this.")
    expect(result.locator("#drawer")).to_contain_text("This move has been deleted")
    expect(result.locator("#drawer input:enabled:visible")).to_have_count(0)
    elsewhere(gm, "undo", entry=Entry.objects.latest("seq").id)
    for page in (text, tray):
        expect(page.locator("#drawer-title")).to_contain_text("Sidestep")
    expect(result.locator("#drawer").get_by_role("button", name="Done")).to_be_visible()
