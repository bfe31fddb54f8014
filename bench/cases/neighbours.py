"""One table taps away while another campaign is imported, purged or merged. Then the memory of the worst requests."""

import json
import statistics
import threading
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import cycle, islice
from typing import Any

from django.utils import timezone

from bench import data, memory
from bench.client import Line, Tab, WrongReply
from bench.report import Row
from campaigns.models import Campaign, Entry, Subject
from campaigns.seats import seating
from exchange.archive.export import as_json, campaign_file
from rules.models import new_id
from tests.support.servers import Server, wait_for

IMPORT_BYTES = 29 * 2**20
HISTORY = 10_000
# A merge is over so soon that only taps in quick succession are sure to meet its start.
USUAL_GAP, SHORT_GAP = 0.05, 0.005

# When a job began and ended.
Span = tuple[float, float]


class Neighbour:
    """A player at another table, who changes their HP over and over."""

    def __init__(self, server: Server) -> None:
        table = data.party()
        self.tab = Tab(Line(server.port), table.players[0], f"/ch/{table.characters[0]}/")
        self.tab.load()
        self.amounts = cycle((-1, 1))
        self.idle = statistics.median([self.tap(USUAL_GAP) for _ in range(50)][10:])

    def tap(self, gap: float) -> float:
        time.sleep(gap)
        return self.tab.post(f"{self.tab.path}do", type="heal", amount=next(self.amounts)).seconds

    def during(self, name: str, job: Callable[[], Span], gap: float = USUAL_GAP) -> Row:
        taps: list[Span] = []
        failures: list[Exception] = []
        done = threading.Event()

        def keep_tapping() -> None:
            while not done.is_set():
                try:
                    seconds = self.tap(gap)
                    taps.append((time.perf_counter() - seconds, time.perf_counter()))
                except (WrongReply, OSError) as error:
                    failures.append(error)

        with ThreadPoolExecutor(1) as thread:
            tapping = thread.submit(keep_tapping)
            try:
                began, ended = job()
            finally:
                done.set()
        tapping.result()
        waits = [end - start for start, end in taps if end > began and start < ended]
        slowest, limit = max(waits, default=0), max((ended - began) / 20, 25 * self.idle)
        measured = f"{slowest * 1000:.0f} ms at worst of {len(waits)} in {ended - began:.1f} s; {len(failures)} failed"
        holds = bool(waits) and not failures and slowest <= limit
        return Row(f"Taps beside {name}", measured, f"≤ {limit * 1000:.0f} ms, none failed", holds)


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    neighbour = Neighbour(server)
    yield Row("An idle tap", f"{neighbour.idle * 1000:.1f} ms")
    file, entries = _long_export(int(IMPORT_BYTES * options.size))
    name = f"an import of {len(file) / 2**20:.0f} MB ({entries:,} entries)"
    with memory.Peak(server) as peak:
        yield neighbour.during(name, lambda: _timed(server, "/api/v1/campaigns/import", file))
    yield peak.row(name)
    imported = Campaign.objects.latest("created")
    if Entry.objects.filter(campaign=imported).count() != entries:
        raise WrongReply("The import lost some of the log")
    yield from _merge(server, neighbour, int(HISTORY * options.size))
    # A server purges soon after it starts.
    server.stop()
    Campaign.objects.filter(pk=imported.pk).update(deleted_at=timezone.now() - timedelta(days=31))
    server.start()
    yield neighbour.during("the purge of that campaign", lambda: _purged(imported))
    yield from memory.measure(server, options.size)


def _long_export(size: int) -> tuple[bytes, int]:
    """The usual campaign's export with its log repeated to fill this many bytes, and the number of entries."""
    usual = as_json(campaign_file(data.usual(1).gm))
    file = json.loads(usual)
    each = len(json.dumps(file["log"], ensure_ascii=False).encode()) / len(file["log"])
    file["log"] = list(islice(cycle(file["log"]), max(1, len(file["log"]) + int((size - len(usual)) / each))))
    return json.dumps(file, ensure_ascii=False).encode(), len(file["log"])


def _timed(server: Server, path: str, body: bytes) -> Span:
    line, began = Line(server.port), time.perf_counter()
    line.connection.timeout = 900
    line.ask(path, {"Content-Type": "application/json"}, body)
    return began, time.perf_counter()


def _purged(campaign: Campaign) -> Span:
    rows = Campaign.objects.filter(pk=campaign.pk)
    wait_for(lambda: not rows.filter(stage=Campaign.Stage.WHOLE).exists(), seconds=120)
    began = time.perf_counter()
    wait_for(lambda: not rows.exists(), seconds=600)
    return began, time.perf_counter()


def _merge(server: Server, neighbour: Neighbour, history: int) -> Iterator[Row]:
    gm = seating.start_campaign("Two of a kind")
    for name in ("Anna", "Anne"):
        data.do(gm, "add_person", name=name, hp={"max": 8})
    gone, kept = Subject.objects.visible_to(gm)
    edits = [data.do(gm, "edit_person", subject=one.id, role="Fixer") for one in (gone, kept)]
    fields = [field.attname for field in Entry._meta.concrete_fields]
    copies = (
        Entry(**{name: getattr(edit, name) for name in fields} | {"id": new_id(), "seq": -place})
        for place, edit in enumerate(edits * history, 1)
    )
    Entry.objects.bulk_create(copies, batch_size=1000)
    tab = Tab(Line(server.port), gm, f"{gm.campaign.url}people")
    tab.load()

    def do(**fields: Any) -> Span:
        began = time.perf_counter()
        tab.post(f"{gm.campaign.url}do", **fields)
        return began, time.perf_counter()

    name = f"a merge of two NPCs with {history:,} entries each"
    yield neighbour.during(name, lambda: do(type="merge_people", subject=gone.id, into=kept.id), SHORT_GAP)
    if Entry.objects.filter(subject=kept).count() < 2 * history:
        raise WrongReply("The merge lost some of the log")
    merged = Entry.objects.visible_to(gm).latest("seq")
    yield neighbour.during("the undoing of that merge", lambda: do(type="undo", entry=merged.id), SHORT_GAP)
