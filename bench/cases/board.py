"""Dragging a card by touch across a board of 150, on a phone whose processor is slowed fourfold."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import pairwise
from statistics import quantiles

from django.db import transaction
from playwright.sync_api import Page, expect, sync_playwright

from bench import data
from bench.report import Row
from campaigns.models import Case, CaseCard, Clue, Connection, Seat, Subject
from campaigns.seats import seating
from campaigns.seats.access import DEVICE_COOKIE
from tests.support import programs
from tests.support.servers import Server

CARDS, SLOWER, MOVES = 150, 4, 120
# A frame at 60 a second takes 17 ms, so one that takes longer than this has been dropped.
DROPPED = 25
WATCH = """() => {
  window.frames_at = [];
  const note = (at) => (frames_at.push(at), requestAnimationFrame(note));
  requestAnimationFrame(note);
}"""


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    seat = data.party().players[0]
    player, (case, held) = seating.issue(seat, "device"), pinned_case(seat, CARDS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=programs.chromium(), args=["--no-proxy-server"])
        context = browser.new_context(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True)
        context.add_cookies([{"name": DEVICE_COOKIE, "value": player, "url": server.url}])
        page = context.new_page()
        page.goto(f"{server.url}{case.url}/board")
        expect(page.locator("[data-live]").first).to_have_text("Live")
        expect(page.locator(".board-card")).to_have_count(CARDS)
        gaps = _drag(page, f"#card-{held}")
        browser.close()
    slow = quantiles(gaps, n=20)[-1]
    case_name = f"A frame while dragging one of {CARDS} cards on a slow phone, 95th percentile"
    yield Row(case_name, f"{slow:.0f} ms", f"≤ {DROPPED} ms", slow <= DROPPED)


@transaction.atomic
def pinned_case(player: Seat, size: int) -> tuple[Case, str]:
    """A case whose cards have two lines or more, and the id of the card that has twelve."""
    case = Case.objects.get(pk=data.do(player, "open_case", title="A long winter").data["thing"])
    campaign, cards = case.campaign, []
    for number in range(size):
        if number % 2:
            person = Subject.objects.create(campaign=campaign, kind="npc", name=f"Witness {number}", revealed=True)
            cards.append(CaseCard.objects.create(campaign=campaign, case=case, subject=person))
        else:
            clue = Clue.objects.create(campaign=campaign, text=f"Room {number} was never let.", revealed=True)
            cards.append(CaseCard.objects.create(campaign=campaign, case=case, clue=clue))
    pairs = [*zip(cards, cards[1:] + cards[:1], strict=True), *((cards[0], other) for other in cards[2:12])]
    Connection.objects.bulk_create(
        Connection(campaign=campaign, source=one, target=other, text="saw", kind="theory" if at % 3 else "fact")
        for at, (one, other) in enumerate(pairs)
    )
    return case, cards[0].id


def _drag(page: Page, selector: str) -> list[float]:
    """The milliseconds between frames while the card is dragged about."""
    card, device = page.locator(selector), page.context.new_cdp_session(page)
    page.keyboard.press("Tab")
    card.focus()
    box, before = card.bounding_box(), card.get_attribute("data-at")
    assert box and before
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    device.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
    device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    page.evaluate(WATCH)
    for step in range(MOVES):
        point = {"x": x + step, "y": y + 2 * step}
        device.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
    times: list[float] = page.evaluate("frames_at")
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    # A drag that missed the card would look very smooth.
    expect(card).not_to_have_attribute("data-at", before, timeout=30_000)
    return [later - earlier for earlier, later in pairwise(times)]
