"""Moment 30: only the Psychic sees the morgue card."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Handout
from tests.browser.accessibility.audit import faults
from tests.browser.idle import caught_up, idle
from tests.browser.reveals.verbs import stays_down
from tests.campaigns.people.verbs import picture
from tests.support import cast
from tests.support.games import drawn_apart

A_FILE = """(bytes) => {
  const transfer = new DataTransfer();
  transfer.items.add(new File([new Uint8Array(bytes)], "The morgue card.png", { type: "image/png" }));
  return transfer;
}"""
FIRST_ROLL = "#main button[hx-get*='/roll?']:visible"


@pytest.mark.parametrize("game", drawn_apart(others=pytest.mark.slow))
def test_only_one_character_sees_the_morgue_card(desktop, phone, server, game):
    gm = cast.gm(game)
    owner, teammate = cast.owner(gm.campaign), cast.teammate(gm.campaign)
    build = {"archetype": "detective"} if game == "kult" else {}
    hero, ally = cast.make(owner, **build), cast.make(teammate, name="Ally West", **build)
    table = caught_up(desktop(gm, gm.campaign.url))
    psychic, other = caught_up(phone(owner, f"/ch/{hero}/")), caught_up(phone(teammate, f"/ch/{ally}/"))
    psychic.locator(FIRST_ROLL).first.tap()
    expect(psychic.locator("#drawer")).to_be_visible()
    cursor, asked = other.locator("body").get_attribute("data-cursor"), []
    other.on("request", lambda request: "/refresh" in request.url and asked.append(request.url))

    dropped = table.evaluate_handle(A_FILE, list(picture((800, 600))))
    table.locator("#stage").dispatch_event("drop", {"dataTransfer": dropped})
    table.locator("#drawer label", has_text="Hero North").click()
    table.locator("#drawer").get_by_role("button", name="Show", exact=True).click()
    # The drop is the third.
    assert idle(table).taps == 2 and Handout.objects.get(campaign=gm.campaign).known_to == [hero]

    stays_down(psychic)
    psychic.locator("#drawer").get_by_role("button", name="Close").tap()
    card = psychic.locator("#reveal")
    expect(card).to_contain_text("Only you can see this")
    expect(card.get_by_alt_text("The morgue card")).to_have_js_property("naturalWidth", 800)
    assert asked == [] and other.locator("body").get_attribute("data-cursor") == cursor

    if game == "umf":
        expect(card.locator("[inert]")).to_have_count(0)
        assert faults(psychic) == []
    before = psychic.taps
    card.get_by_role("button", name="Tell the others").tap()
    expect(other.locator("#reveal")).to_contain_text("Everyone sees this")
    expect(other.locator("#reveal img")).to_have_js_property("naturalWidth", 800)
    expect(card).to_be_hidden()
    assert psychic.taps - before == 1 and other.locator("body").get_attribute("data-cursor") != cursor
