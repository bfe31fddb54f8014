"""A note, completion and search in a large campaign, taking turns with one of a tenth of its size."""

import statistics
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator

from bench.against import WARM_UP
from bench.client import Line, Reply, Tab
from bench.large import Large, large
from bench.memory import status_megabytes
from bench.report import Row
from tests.support.servers import Server

MOST_GROWTH, MOST_MEGABYTES = 1.5, 5


class Writing:
    """The GM and a player, each with the journal open."""

    def __init__(self, line: Line, campaign: Large) -> None:
        self.url, self.notes = campaign.table.gm.campaign.url, campaign.notes[::2]
        self.names = [one.name for one in campaign.people[::2]]
        seats = {"GM": campaign.table.gm, "player": campaign.table.players[0]}
        self.tabs = {who: Tab(line, seat, self.notes[0].url) for who, seat in seats.items()}

    def round(self, number: int) -> Iterator[tuple[str, Reply]]:
        note, name = self.notes[number % len(self.notes)], self.names[number % len(self.names)]
        typed = name[: 1 + number % len(name)].strip()
        hit = name if typed == name else ""
        for who, tab in self.tabs.items():
            tab.path = note.url
            yield f"A note, for the {who}", tab.load().showing(note.title, 'href="/people/')
        word = f"edit{number}x"
        save = self.tabs["GM"].post(f"{self.url}do", type="edit_note", note=note.id, text=f"{note.text}\n\n{word}")
        yield "Saving a note", save.showing(word)
        for who, tab in self.tabs.items():
            search = f"{self.url}search/hits"
            yield f"Search after an edit, for the {who}", tab.get(search, q=word).showing(note.title)
            yield f"Search, a keystroke, for the {who}", tab.get(search, q=typed).showing("Search results", hit)
            choices = tab.get(f"{self.url}editor/complete", q=typed)
            yield f"Completion, a keystroke, for the {who}", choices.showing('role="option"', hit)


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    assert server.process
    line = Line(server.port)
    tables = [Writing(line, large(options.size * share)) for share in (0.1, 1)]
    times: list[dict[str, list[float]]] = [defaultdict(list) for _ in tables]
    sizes = []
    for number in range(WARM_UP + options.samples):
        for table, taken in zip(tables, times, strict=True):
            for case, reply in table.round(number):
                taken[case].append(reply.seconds)
        sizes.append(status_megabytes(server.process.pid, "VmRSS"))
    small, full = ({case: statistics.median(found[WARM_UP:]) for case, found in taken.items()} for taken in times)
    for case, seconds in full.items():
        growth = seconds / small[case]
        measured = f"{growth:.2f}× a tenth of it ({seconds * 1000:.2f} ms)"
        yield Row(f"Large journal. {case}", measured, f"≤ {MOST_GROWTH}×", growth <= MOST_GROWTH)
    half, last = sizes[len(sizes) // 2], sizes[-1]
    case = f"Large journal. Memory halfway through {len(sizes)} edits and searches, and after"
    yield Row(case, f"{half} MB; {last} MB", f"grows ≤ {MOST_MEGABYTES} MB", last - half <= MOST_MEGABYTES)
