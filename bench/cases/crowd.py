"""From a tap to the updated parts on the table's other screens, with more and more tables until that is too slow."""

import statistics
from argparse import Namespace
from collections.abc import Generator, Iterator

from django.db import connection

from bench.client import Line
from bench.report import Row, against_floor
from bench.tables import Crowd
from bench.watching import cpu_seconds
from tests.support.servers import Server, wait_for

SCREENS = 6
WARM_UP = 3
# The 95th percentile may take this many times the floor, with this many tables to a process.
LIMIT = 50
TABLES = 400


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    with Crowd(server.port, SCREENS) as crowd:
        sizes = range(options.tables, max(options.tables, options.most_tables) + 1, options.tables)
        carried = yield from _climb(server, crowd, sizes, "one process", options.crowd_seconds)
        case = f"Tables that one process carries on {connection.display_name}"
        yield Row(case, _reach(carried, sizes), f"≥ {TABLES}", carried >= TABLES if sizes[-1] >= TABLES else None)
        if connection.vendor == "postgresql":
            crowd.hang_up()
            server.stop()
            server.start("--workers", "2")
            # The first worker to start would take every stream.
            wait_for(lambda: _listeners() == 2, seconds=60)
            crowd.reconnect()
            sizes = sizes[sizes.index(len(crowd.tables)) :]
            carried = yield from _climb(server, crowd, sizes, "two workers", options.crowd_seconds)
            yield Row("Tables that two workers carry on PostgreSQL", _reach(carried, sizes))


def _climb(server: Server, crowd: Crowd, sizes: range, name: str, seconds: float) -> Generator[Row, None, int]:
    """A row for each size until one misses, and at least up to the target. Returns the last before the first miss."""
    carried, has_missed = 0, False
    for tables in sizes:
        crowd.grow(tables)
        # The first of each request compiles its templates.
        crowd.play(WARM_UP)
        crowd.finish()
        holds, measured = _play(server, crowd, seconds)
        case = f"Tap to the other screens, {tables:,} tables on {connection.display_name}, {name}"
        yield Row(case, measured, f"p95 ≤ {LIMIT}×, none missed", holds) if tables <= TABLES else Row(case, measured)
        has_missed |= not holds
        if not has_missed:
            carried = tables
        elif tables >= TABLES:
            break
    return carried


def _play(server: Server, crowd: Crowd, seconds: float) -> tuple[bool, str]:
    line = Line(server.port)
    floor, before = line.median_floor(), cpu_seconds(server)
    for screen in crowd.screens:
        screen.refreshes = 0
    crowd.play(seconds)
    shares = [f"{name} {(spent - before[name]) / seconds:.0%}" for name, spent in cpu_seconds(server).items()]
    delays, missed = crowd.finish()
    floor = (floor + line.median_floor()) / 2
    slow, median = statistics.quantiles(delays, n=20)[-1], statistics.median(delays)
    asked = sum(screen.refreshes for screen in crowd.screens)
    times = f"p95 {against_floor(slow, floor)}, median {against_floor(median, floor)}"
    counts = f"Of {len(delays) + missed:,} updates, {missed} missed and {asked} asked for"
    return slow <= LIMIT * floor and not missed, f"{times}. {counts}. Of a core: {', '.join(shares)}"


def _reach(carried: int, sizes: range) -> str:
    if not carried:
        return f"Fewer than {sizes[0]:,}"
    return f"{carried:,}, the most tried" if carried == sizes[-1] else f"{carried:,}, and not {carried + sizes.step:,}"


def _listeners() -> int:
    """Each running server holds the lock that a restore asks for."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ShareLock'")
        return int(cursor.fetchone()[0])
