"""The server's memory and CPU time."""

import time
from contextlib import suppress

import psutil
from django.db import connection

from tests.support.servers import Server


def megabytes(server: Server) -> float:
    return float(_process(server).memory_info().rss / 2**20)


def cpu_seconds(server: Server) -> dict[str, float]:
    """That of the server with its workers, of PostgreSQL's processes if it is in use, and of the benchmark itself."""
    main = _process(server)
    spent = {"server": _cpu([one.pid for one in (main, *main.children())])}
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pid FROM pg_stat_activity WHERE backend_type <> 'autovacuum worker'")
            spent["PostgreSQL"] = _cpu([pid for (pid,) in cursor.fetchall()])
    return {**spent, "client": time.process_time()}


def _process(server: Server) -> psutil.Process:
    assert server.process
    return psutil.Process(server.process.pid)


def _cpu(pids: list[int]) -> float:
    seconds = 0.0
    for pid in pids:
        with suppress(psutil.NoSuchProcess):
            times = psutil.Process(pid).cpu_times()
            seconds += times.user + times.system
    return seconds
