"""What Chromium downloads for a sheet on a phone, and how far the page moves when a change arrives."""

import re
from argparse import Namespace
from collections.abc import Iterator

from playwright.sync_api import Page, expect

from bench import data
from bench.client import Line, Tab
from bench.phone import LATENCY, phone
from bench.report import Row
from tests.support.servers import Server
from tests.support.shifts import SETTLE, WATCH

FILES = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .map((one) => [one.name, one.transferSize])"""
STARTED = """performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd"""
MAP_OR_BOARD = re.compile(r"/static/.*(board|leaflet|/map\.|/crowds\.)")


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    table = data.usual(1)
    home = f"/ch/{table.characters[0]}/"
    gm = Tab(Line(server.port), table.gm, home)
    hp = int(gm.load().find(r'\.hp" data-value="(\d+)"'))
    with phone(server) as device:
        page = device.page
        device.slow_line()
        device.open(table.players[0], home)
        first, started = _files(page), page.evaluate(STARTED)
        page.goto("about:blank")
        device.open(table.players[0], home)
        again, restarted = _files(page), page.evaluate(STARTED)
        page.evaluate(WATCH)
        gm.post(f"{home}do", type="heal", amount=-1)
        expect(page.locator("#hp")).to_contain_text(f"{hp - 1} /")
        page.evaluate(SETTLE)
        moved = len(page.evaluate("moved"))
    for name, files, most in (("the first time", first, 300), ("after that", again, 25)):
        size, count = sum(size for _, size in files) / 1000, sum(size > 0 for _, size in files)
        yield Row(f"Sheet over the wire, {name}", f"{size:.0f} KB in {count} requests", f"≤ {most} KB", size <= most)
    strays = sum(bool(MAP_OR_BOARD.search(name)) for name, _ in first)
    yield Row("Files of the map or the board among those", str(strays), "none", not strays)
    waited = f"{started / 1000:.1f} s the first time, then {restarted / 1000:.1f} s"
    yield Row(f"Until the sheet takes a tap, with {LATENCY} ms of latency", waited)
    yield Row("Things that shift when a change of HP arrives", str(moved), "none", not moved)


def _files(page: Page) -> list[tuple[str, int]]:
    """Each address, and its bytes on the wire. A second's wait takes in what the page fetches ahead."""
    page.evaluate("document.fonts.ready")
    page.wait_for_timeout(1000)
    return [(name, size) for name, size in page.evaluate(FILES)]
