"""A change from elsewhere moves nothing under a finger. Only the log's entries make way for a new one."""

import pytest
from playwright.sync_api import expect

from campaigns.seats import seating
from tests.support import cast, sheets
from tests.support.shifts import SETTLE, WATCH


@pytest.mark.parametrize("screen", ["phone", "desktop"])
@pytest.mark.parametrize("whose", ["player", "gm"])
def test_live_updates_shift_nothing(request, gm, owner, teammate, device, screen, whose):
    hero, ally = sheets.hero_north(owner), cast.make(teammate, name="Dallas")
    seat, path = (owner, f"/ch/{hero}/") if whose == "player" else (gm, gm.campaign.url)
    page = request.getfixturevalue(screen)(seat, path)
    expect(page.locator("[data-live]").first).to_have_text("Live")
    page.wait_for_function("() => !('busy' in document.body.dataset) && document.fonts.status === 'loaded'")
    page.evaluate(SETTLE)
    page.evaluate(WATCH)
    other = device().request
    actor = gm if whose == "player" else owner
    for who, character, fields in (
        (actor, hero, {"type": "heal", "amount": -1}),
        (actor, hero, {"type": "xp", "amount": 1}),
        (teammate, ally, {"type": "roll", "move": "umf/basic/spout-lore"}),
        (actor, hero, {"type": "heal", "amount": 1}),
    ):
        headers = {"Authorization": f"Bearer {seating.issue(who)}", "HX-Request": "true"}
        entries = page.locator("#log > li").count()
        assert other.post(f"/ch/{character}/do", form=fields, headers=headers).ok
        expect(page.locator("#log > li")).to_have_count(entries + 1)
        page.evaluate(SETTLE)
        assert not (moved := page.evaluate("moved")), f"{fields} moved {moved}"
    # The watch itself must be able to see a shift.
    page.evaluate("document.querySelector('main').prepend('A line that pushes the page down')")
    page.wait_for_function("() => moved.length > 0")
