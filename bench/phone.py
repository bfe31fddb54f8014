"""Chromium as a phone on the Wi-Fi, with a slow processor and a slow line if asked."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from unittest import mock

from playwright.sync_api import Page, expect, sync_playwright

from campaigns.models import Seat
from campaigns.reveals import cards
from campaigns.seats import seating
from campaigns.seats.access import DEVICE_COOKIE
from tests.support import programs
from tests.support.servers import Server

# Not "localhost", which Chromium trusts with Brotli and a service worker: a phone on the Wi-Fi gets neither.
HOST = "table.test"
WIDTH, HEIGHT = 390, 844
SLOWER, LATENCY = 4, 150
FRAME = 1000 / 60


class Phone:
    def __init__(self, page: Page, origin: str) -> None:
        self.page, self.origin = page, origin
        self.device = page.context.new_cdp_session(page)

    def open(self, seat: Seat, path: str) -> None:
        # A reveal's card would cover the page.
        seat.campaign.refresh_from_db()
        cards.close(seat, [entry for dealt in cards.waiting_for(seat) for entry in dealt.entries])
        cookie = {"name": DEVICE_COOKIE, "value": seating.issue(seat, "device"), "url": self.origin}
        self.page.context.add_cookies([cookie])  # type: ignore[list-item]
        self.page.goto(self.origin + path)
        expect(self.page.locator("[data-live]").first).to_have_text("Live", timeout=30_000)
        self.settle()

    def settle(self) -> None:
        expect(self.page.locator("body:not([data-busy], [data-unsent])")).to_be_attached(timeout=30_000)

    def slow_processor(self) -> None:
        self.device.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})

    def slow_line(self, latency: int = LATENCY) -> None:
        self.device.send("Network.enable")
        line = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
        self.device.send("Network.emulateNetworkConditions", line)

    def touch(self, kind: str, *points: tuple[float, float]) -> None:
        self.device.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}
        )


@contextmanager
def phone(server: Server) -> Iterator[Phone]:
    # Playwright's event loop in this thread would make Django refuse to query.
    with mock.patch.dict(os.environ, DJANGO_ALLOW_ASYNC_UNSAFE="true"), sync_playwright() as playwright:
        flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=programs.chromium(), args=flags)
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, is_mobile=True, has_touch=True)
        yield Phone(page, f"http://{HOST}:{server.port}")
        browser.close()
