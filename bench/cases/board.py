"""Dragging a card by touch across a board of 150, on a phone whose processor is slowed fourfold."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import pairwise
from statistics import quantiles

from django.db import transaction
from playwright.sync_api import expect

from bench import data
from bench.phone import Phone, phone
from bench.report import Row
from campaigns.models import Case, CaseCard, Clue, Connection, Seat, Subject
from tests.support.servers import Server

CARDS, MOVES = 150, 120
# A frame at 60 a second takes 17 ms, so one that takes longer than this has been dropped.
DROPPED = 25
WATCH = """() => {
  window.frames_at = [];
  const note = (at) => (frames_at.push(at), requestAnimationFrame(note));
  requestAnimationFrame(note);
}"""


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    seat = data.party().players[0]
    case, held = pinned_case(seat, CARDS)
    with phone(server) as device:
        device.open(seat, f"{case.url}/board")
        expect(device.page.locator(".board-card")).to_have_count(CARDS)
        gaps = _drag(device, f"#card-{held}")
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


def _drag(device: Phone, selector: str) -> list[float]:
    """The milliseconds between frames while the card is dragged about."""
    page, card = device.page, device.page.locator(selector)
    page.keyboard.press("Tab")
    card.focus()
    box, before = card.bounding_box(), card.get_attribute("data-at")
    assert box and before
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    device.slow_processor()
    device.touch("touchStart", (x, y))
    page.evaluate(WATCH)
    for step in range(MOVES):
        device.touch("touchMove", (x + step, y + 2 * step))
    times: list[float] = page.evaluate("frames_at")
    device.touch("touchEnd")
    # A drag that missed the card would look very smooth.
    expect(card).not_to_have_attribute("data-at", before, timeout=30_000)
    return [later - earlier for earlier, later in pairwise(times)]
