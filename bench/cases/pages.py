"""The pages that are opened most in play, each against the sheet, in the usual campaign and in a large one."""

import statistics
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db import transaction

from bench import data
from bench.against import WARM_UP
from bench.cases.board import pinned_case
from bench.cases.city import shaped
from bench.client import Line, Reply, Tab
from bench.large import ENTRIES, add_portraits, large
from bench.report import Row
from campaigns.web.address import url
from tests.support.servers import Server

SHEET, TABLE, TAP, ROLL = "The sheet", "The GM's table", "An HP tap", "A roll"
CARDS = 30
# The usual campaign has 30 people, which is this share of the large one's.
USUAL, USUAL_ENTRIES = 0.01, 2000
MOST = 1.5


class Visit(NamedTuple):
    name: str
    tab: Tab
    shown: str

    def load(self) -> Reply:
        return self.tab.load().showing(self.shown)


@transaction.atomic
def visits(line: Line, share: float) -> list[Visit]:
    """Each page during a staged fight, with words that it must show. The sheet comes first."""
    # The campaign is changed, so it isn't the one that other cases share.
    built = large.__wrapped__(share)
    add_portraits(built)
    table, place = built.table, shaped(built).place
    gm, player, campaign = table.gm, table.players[0], table.gm.campaign_id
    case, _ = pinned_case(player, CARDS)
    data.do(gm, "start_session")
    data.stage_fight(gm)
    data.fill_log(table, max(USUAL_ENTRIES, int(ENTRIES * share)))
    pages = {
        "A dossier": (place.url, place.name),
        "A note": (url("note", campaign, built.notes[0].id), built.notes[0].title),
        "The city": (url("city", campaign), "data-pin="),
        f"A board of {CARDS} cards": (f"{case.url}/board", f"Witness {CARDS - 1}"),
    }
    return [
        Visit(SHEET, Tab(line, player, url("sheet", table.characters[0])), "Poltergeist"),
        Visit(TABLE, Tab(line, gm, gm.campaign.url), "Pier 9"),
        Visit("The players' Table page", Tab(line, player, url("party", campaign)), "Wren"),
        *(
            Visit(f"{name}, for {who}", Tab(line, seat, path), shown)
            for name, (path, shown) in pages.items()
            for who, seat in (("the GM", gm), ("a player", player))
        ),
    ]


def play(pages: list[Visit], number: int) -> Iterator[tuple[str, Reply]]:
    """A round: every page, and then a tap and a roll on the sheet."""
    for visit in pages:
        yield visit.name, visit.load()
    sheet, move = pages[0].tab, data.ROLLS[number % len(data.ROLLS)]
    yield TAP, sheet.post(f"{sheet.path}do", type="heal", amount=1 if number % 2 else -1).showing('.hp" data-value=')
    tray = sheet.get(f"{sheet.path}roll", move=move).find(r'name="tray" value="(\w+)"')
    roll = sheet.post(f"{sheet.path}roll", move=move, tray=tray, advantage=0, bonus=0, go="true")
    yield ROLL, roll.showing('id="tray-result"')


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    line = Line(server.port)
    sizes = [visits(line, share) for share in (USUAL, options.size)]
    times: list[dict[str, list[float]]] = [defaultdict(list) for _ in sizes]
    for number in range(WARM_UP + options.samples):
        for pages, taken in zip(sizes, times, strict=True):
            for name, reply in play(pages, number):
                taken[name].append(reply.seconds)
    small, full = ({name: statistics.median(found[WARM_UP:]) for name, found in taken.items()} for taken in times)
    for name, usual in small.items():
        big, sheet = full[name], small[SHEET]
        if name not in (SHEET, TABLE, TAP, ROLL):
            yield Row(name, f"{usual / sheet:.2f}× the sheet ({usual * 1000:.1f} ms)", "≤ 1×", usual <= sheet)
        measured = f"{big / usual:.2f}× the usual ({big * 1000:.1f} ms)"
        yield Row(f"{name}, in the large campaign", measured, f"≤ {MOST}×", big <= MOST * usual)
