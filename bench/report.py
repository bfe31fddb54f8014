"""The results, as Markdown."""

import os
import platform
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Row:
    case: str
    measured: str
    target: str = ""
    holds: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "holds", False: "**misses**", None: ""}[self.holds]
        return f"| {self.case} | {self.measured} | {self.target} | {verdict} |"


def against_floor(seconds: float, floor: float) -> str:
    return f"{seconds / floor:.1f}× ({seconds * 1000:.2f} ms)"


@contextmanager
def table(database: str) -> Iterator[None]:
    before = os.getloadavg()[0]
    print("| Case | Measured | Target | |\n|---|---|---|---|", flush=True)
    yield
    print(
        f"\n`{' '.join(['python -m bench', *sys.argv[1:]])}` on {os.cpu_count()} cores ({_processor()}), "
        f"Python {platform.python_version()}, {database}. "
        f"Load average {before:.1f} before and {os.getloadavg()[0]:.1f} after.\n",
        flush=True,
    )
    if before > (os.cpu_count() or 1):
        print("The machine was busy. That blurs every figure, and flatters a ratio to the floor.\n", flush=True)


def _processor() -> str:
    facts = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", facts.read_text()) if facts.exists() else None
    return named[1] if named else platform.machine()
