"""From a tap to the updated fragments on the table's other screens, on a busy server."""

import statistics
from argparse import Namespace
from collections.abc import Iterator

from django.db import connection

from bench.client import Line
from bench.report import Row, against_floor
from bench.screens import ACTIONS_A_SECOND, Crowd
from bench.watching import cpu_seconds
from tests.support.servers import Server

WARM_UP = 3


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    with Crowd(server.port, options.tables, 6) as crowd:
        # The first of each request compiles its templates.
        crowd.play(WARM_UP)
        crowd.finish()
        crowd.turns.clear()
        line = Line(server.port)
        floor, before = line.median_floor(), cpu_seconds(server)
        crowd.play(options.crowd_seconds)
        delays, missed = crowd.finish()
        spent = [(now - was) / options.crowd_seconds for was, now in zip(before, cpu_seconds(server), strict=True)]
    slow = statistics.quantiles(delays, n=20)[-1]
    case = f"Tap to the other screens, {options.tables} tables × 6 streams, {ACTIONS_A_SECOND} actions a second"
    measured = f"p95 {against_floor(slow, floor)}, median {against_floor(statistics.median(delays), floor)}"
    yield Row(f"{case}, on {connection.display_name}", measured, "p95 ≤ 50×", slow <= 50 * floor)
    yield Row("Updates missed", f"{missed} of {len(delays) + missed:,}", "none", not missed)
    database = f", PostgreSQL {spent[1]:.0%}" if spent[1] else ""
    yield Row("Share of a core meanwhile", f"server {spent[0]:.0%}{database}")
