"""From a finger to the first frame that shows it, on a slow phone. The frames are Chromium's own, from its trace."""

import base64
import io
import json
from argparse import Namespace
from collections.abc import Iterator
from statistics import median

from PIL import Image, ImageChops
from playwright.sync_api import FloatRect, Locator, expect

from bench import data
from bench.client import Line, Tab, WrongReply
from bench.phone import FRAME, HEIGHT, WIDTH, Phone, phone
from bench.report import Row
from tests.support.servers import Server
from tests.support.shifts import SETTLE

TAPS = 5
# How long a finger rests, and how long a change is looked for, in milliseconds.
REST, WATCHED = 80, 250
# Frames are JPEGs, so a pixel must change by more than their noise.
NOISE = 12
MARK = """for (const name of ["pointerdown", "pointerup"]) {
  addEventListener(name, (event) => performance.mark(name, { startTime: event.timeStamp }), true);
}"""
TRACED = ["blink.user_timing", "disabled-by-default-devtools.screenshot"]
MAIN: FloatRect = {"x": 0, "y": 80, "width": WIDTH, "height": HEIGHT - 200}
TABS = ("story", "table", "case", "rules", "play")
# So long that no slowness of the processor could be taken for a wait for a reply.
DEAD_SLOW = 3000
ON_SHEET = {
    "HP": "#hp-down",
    "A stat's roll": "#stat-str",
    "A move": ".basic-move",
    "Opening a drawer": "[data-search]",
    "A tick box": ".stat-pair .check",
}
ON_GM_TABLE = {"A link to a dossier": "main a[hx-get$='/dossier']", "The GM's attack": ".foe-act"}


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    table = data.usual.__wrapped__(1)
    data.stage_fight(table.gm)
    clue = data.do(table.gm, "add_clue", text="A wet footprint").data["thing"]
    data.do(table.gm, "reveal", id=clue, to="all")
    home = f"/ch/{table.characters[0]}/"
    gm = Tab(Line(server.port), table.gm, home)
    gm.load()
    with phone(server) as slow:
        page = slow.page
        page.add_init_script(MARK)
        slow.open(table.players[0], home)
        slow.slow_processor()
        slow.slow_line()
        for name, selector in ON_SHEET.items():
            yield _tap_row(name, [_tap(slow, page.locator(selector).first) for _ in range(TAPS)])
        yield _tap_row("A tab, the first time", [_tap(slow, _tab(slow, name)) for name in TABS])

        yield _tabs_row(slow, "Changing between opened tabs")
        gm.post(f"{home}do", type="heal", amount=-1)
        gm.post(f"{table.gm.campaign.url}do", type="reveal", id=clue, to="gm")
        # The phone has this long to hear of it, and to fetch the other tabs again.
        page.wait_for_timeout(2500)
        yield _tabs_row(slow, "The same, after a hit and a clue hidden again")

        _tab(slow, "table").tap()
        said = []
        for number in range(TAPS):
            page.get_by_label("Say something").fill(f"Line {number}")
            said.append(_tap(slow, page.locator("#talk button")))
        yield _tap_row("A submit button", said)

        page.context.clear_cookies()
        slow.open(table.gm, table.gm.campaign.url)
        for name, selector in ON_GM_TABLE.items():
            yield _tap_row(name, [_tap(slow, page.locator(selector).first) for _ in range(TAPS)])


def _tab(slow: Phone, name: str) -> Locator:
    return slow.page.locator(f".five-tabs [data-show-tab={name}]")


def _tap_row(name: str, times: list[float]) -> Row:
    measured = f"{median(times) / FRAME:.1f} frames ({median(times):.0f} ms, at worst {max(times):.0f})"
    return Row(f"From a touch to a visible change: {name}", measured, "≤ 2 frames", median(times) <= 2 * FRAME)


def _tap(slow: Phone, control: Locator) -> float:
    taken = _until_changed(slow, control, "pointerdown")
    slow.settle()
    if slow.page.locator("#drawer[open]").count():
        slow.page.keyboard.press("Escape")
    return taken


def _tabs_row(slow: Phone, name: str) -> Row:
    slow.settle()
    slow.slow_line(DEAD_SLOW)
    times = [_until_changed(slow, _tab(slow, tab), "pointerup", MAIN) for tab in TABS]
    slow.slow_line()
    slow.settle()
    measured = f"{median(times):.0f} ms from the lift, at worst {max(times):.0f}, with replies {DEAD_SLOW} ms late"
    return Row(name, measured, "no wait for the network", max(times) < DEAD_SLOW)


def _until_changed(slow: Phone, control: Locator, since: str, area: FloatRect | None = None) -> float:
    """Taps, and gives the milliseconds from that event until the control, or else the area, looks different."""
    page, browser = slow.page, slow.page.context.browser
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    assert box and browser
    browser.start_tracing(page=page, categories=TRACED)
    page.evaluate(SETTLE)
    slow.touch("touchStart", (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
    page.wait_for_timeout(REST)
    slow.touch("touchEnd")
    if area:
        expect(control).to_have_attribute("aria-current", "page", timeout=30_000)
    page.evaluate(SETTLE)
    page.wait_for_timeout(WATCHED)
    events = sorted(json.loads(browser.stop_tracing())["traceEvents"], key=lambda event: event["ts"])
    start = next(event["ts"] for event in events if event["name"] == since)
    frames = [(event["ts"], event["args"]["snapshot"]) for event in events if event["name"] == "Screenshot"]
    before = _cut([frame for at, frame in frames if at < start][-1], area or box)
    for at, frame in frames:
        if (
            at >= start
            and ImageChops.difference(before, _cut(frame, area or box)).point(lambda by: by > NOISE).getbbox()
        ):
            return float(at - start) / 1000
    raise WrongReply(f"A tap on {control} changed nothing.")


def _cut(frame: str, box: FloatRect) -> Image.Image:
    whole = Image.open(io.BytesIO(base64.b64decode(frame))).convert("L").resize((WIDTH, HEIGHT))
    return whole.crop((box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]))
