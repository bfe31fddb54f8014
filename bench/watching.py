"""Memory and CPU time, as Linux reports them."""

import os
from pathlib import Path

from django.db import connection

from tests.support.servers import Server


def megabytes(server: Server) -> float:
    return int(_facts(_pid(server), "statm")[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def cpu_seconds(server: Server) -> tuple[float, float]:
    """The server's, and that of PostgreSQL's processes."""
    others = []
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pid FROM pg_stat_activity WHERE backend_type <> 'autovacuum worker'")
            others = [pid for (pid,) in cursor.fetchall()]
    return _cpu(_pid(server)), sum(map(_cpu, others))


def _pid(server: Server) -> int:
    assert server.process
    return int(server.process.pid)


def _cpu(pid: int) -> float:
    user, system = _facts(pid, "stat")[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _facts(pid: int, name: str) -> list[str]:
    return Path(f"/proc/{pid}/{name}").read_text().rpartition(")")[2].split()
