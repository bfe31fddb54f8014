"""The server's resident memory: idle, then with ten streams a table while play goes on."""

import statistics
from argparse import Namespace
from collections.abc import Iterator

from bench import data
from bench.client import Line
from bench.report import Row
from bench.requests import Evening
from bench.screens import Crowd
from bench.watching import megabytes
from tests.support.servers import Server

STREAMS_A_TABLE = 10


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    server.stop()
    server.start()
    # A round expects a campaign that nobody has played in.
    data.usual.cache_clear()
    list(Evening(Line(server.port), data.usual(1)).round(0))
    idle = megabytes(server)
    yield Row("Memory, idle after one of every request", f"{idle:.0f} MB", "≤ 120 MB", idle <= 120)
    sizes: list[float] = []
    with Crowd(server.port, options.tables, STREAMS_A_TABLE) as crowd:
        crowd.play(options.soak_minutes * 60, lambda: sizes.append(megabytes(server)))
        delays, missed = crowd.finish()
    streams = options.tables * STREAMS_A_TABLE
    yield Row(f"Memory with {streams:,} streams, at its highest", f"{max(sizes):.0f} MB", "≤ 200 MB", max(sizes) <= 200)
    step = len(sizes) // 5
    fifths = [statistics.median(sizes[start : start + step]) for start in range(0, step * 5, step)]
    case = f"Memory in each fifth of a {options.soak_minutes:g}-minute soak"
    yield Row(
        case, f"{', '.join(f'{size:.1f}' for size in fifths)} MB", "flat, within 3%", fifths[4] <= fifths[0] * 1.03
    )
    yield Row("Updates missed in the soak", f"{missed} of {len(delays) + missed:,}", "none", not missed)
