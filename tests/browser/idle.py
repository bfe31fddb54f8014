"""Waiting until a page has nothing left to do."""

from playwright.sync_api import expect

from campaigns.changes import log
from campaigns.models import Seat


def settled(page):
    """Its scripts have started, and no request, pause before a save or redirect is under way. Writes may be waiting."""
    expect(page.locator("body:not([data-busy])")).to_be_attached()
    return page


def idle(page):
    """Settled, and the server has answered every write."""
    expect(page.locator("body:not([data-busy], [data-unsent])")).to_be_attached()
    return page


def caught_up(page):
    """Idle and live, and showing everything that its seat may see."""
    seat = Seat.objects.get(pk=idle(page).locator("body").get_attribute("data-seat"))
    expect(page.locator("body")).to_have_attribute("data-cursor", log.bookmarks(seat)[0])
    expect(page.locator("[data-live]").first).to_have_text("Live")
    expect(page.locator("body:not([data-fetching])")).to_be_attached()
    return idle(page)
