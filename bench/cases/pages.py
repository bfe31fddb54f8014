"""The pages that are opened most in play, each against the sheet, in the usual campaign and in a large one."""

import statistics
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db import transaction

from bench import data
from bench.cases.board import pinned_case
from bench.cases.city import shaped
from bench.client import Line, Reply, Tab
from bench.large import Large, large
from bench.report import Row
from campaigns.web.address import url
from tests.support.servers import Server

SHEET, TABLE, CARDS = "The sheet", "The GM's table", 30
# The usual campaign has 30 people, which is this share of the large one's.
USUAL = 0.01
MOST = 1.5


class Visit(NamedTuple):
    name: str
    tab: Tab
    shown: str

    def load(self) -> Reply:
        return self.tab.load().showing(self.shown)


@transaction.atomic
def visits(line: Line, built: Large) -> list[Visit]:
    """Each page during a staged fight, with words that it must show."""
    table, place = built.table, shaped(built).place
    gm, player, campaign = table.gm, table.players[0], table.gm.campaign_id
    case, _ = pinned_case(player, CARDS)
    data.do(gm, "start_session")
    data.stage_fight(gm)
    data.fill_log(table, 2000)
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


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    line, times = Line(server.port), defaultdict(list)
    # These campaigns are changed, so they aren't the ones that other cases share.
    sizes = [visits(line, large.__wrapped__(share)) for share in (USUAL, options.size)]
    for _ in range(options.samples + 1):
        for size, pages in enumerate(sizes):
            for visit in pages:
                times[visit.name, size].append(visit.load().seconds)
    taken = {case: statistics.median(found[1:]) for case, found in times.items()}
    for name, _, _ in sizes[0]:
        usual, big, sheet = taken[name, 0], taken[name, 1], taken[SHEET, 0]
        if name not in (SHEET, TABLE):
            yield Row(name, f"{usual / sheet:.2f}× the sheet ({usual * 1000:.1f} ms)", "≤ 1×", usual <= sheet)
        measured = f"{big / usual:.2f}× the usual ({big * 1000:.1f} ms)"
        yield Row(f"{name}, in the large campaign", measured, f"≤ {MOST}×", big <= MOST * usual)
