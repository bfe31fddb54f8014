"""The server process's memory and CPU time, as Linux reports them."""

import os
from pathlib import Path

from tests.servers import Server


def _facts(server: Server, name: str) -> list[str]:
    return Path(f"/proc/{server.process.pid}/{name}").read_text().rpartition(")")[2].split()


def megabytes(server: Server) -> float:
    return int(_facts(server, "statm")[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def cpu_seconds(server: Server) -> float:
    user, system = _facts(server, "stat")[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
