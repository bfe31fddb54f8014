"""What Chromium downloads for a sheet on a phone, and how far the page moves when a change arrives."""

import shutil
from argparse import Namespace
from collections.abc import Iterator

from playwright.sync_api import Page, expect, sync_playwright

from bench import data
from bench.client import Line, Tab
from bench.report import Row
from campaigns.seats.access import DEVICE_COOKIE
from tests.support.servers import Server
from tests.support.shifts import SETTLE, WATCH

# Not "localhost", which Chromium trusts with Brotli: a phone on the Wi-Fi gets only gzip.
HOST = "table.test"
BYTES = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .reduce((sum, one) => sum + one.transferSize, 0)"""


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    program = next(filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "google-chrome"))), None)
    if not program:
        yield Row("Sheet over the wire", "not measured: Chromium is missing")
        return
    table = data.usual(1)
    home, origin = f"/ch/{table.characters[0]}/", f"http://{HOST}:{server.port}"
    own, gm = (Tab(Line(server.port), seat, home) for seat in (table.players[0], table.gm))
    hp = int(gm.load().find(r'\.hp" data-value="(\d+)"'))
    with sync_playwright() as playwright:
        flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        context = browser.new_context(viewport={"width": 390, "height": 844}, is_mobile=True)
        context.add_cookies([{"name": DEVICE_COOKIE, "value": own.cookies[DEVICE_COOKIE].value, "url": origin}])
        first = _kilobytes(context.new_page(), origin + home)
        again = _kilobytes(page := context.new_page(), origin + home)
        page.evaluate(WATCH)
        gm.post(f"{home}do", type="heal", amount=-1)
        expect(page.locator("#hp")).to_contain_text(f"{hp - 1} /")
        page.evaluate(SETTLE)
        moved = len(page.evaluate("moved"))
        browser.close()
    yield Row("Sheet over the wire, the first time", f"{first:.0f} KB", "≤ 300 KB", first <= 300)
    yield Row("Sheet over the wire, after that", f"{again:.0f} KB", "≤ 25 KB", again <= 25)
    yield Row("Things that shift when a change of HP arrives", str(moved), "none", not moved)


def _kilobytes(page: Page, url: str) -> float:
    page.goto(url)
    expect(page.locator("[data-live]").first).to_have_text("Live")
    page.evaluate("document.fonts.ready")
    page.evaluate(SETTLE)
    return float(page.evaluate(BYTES)) / 1000
