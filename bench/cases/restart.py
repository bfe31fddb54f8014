"""From starting the server again to its first answer."""

import statistics
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Iterator

from bench import data
from bench.client import Line, Tab
from bench.report import Row
from tests.support.servers import ROOT, Server

REPEATS = 5


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    table = data.usual(1)
    tab = Tab(Line(server.port), table.players[0], f"/ch/{table.characters[0]}/")
    environment = {**server.environment, "DJANGO_SETTINGS_MODULE": "umfsite.settings"}
    # It leaves without tidying up, since the server's time includes no exit either.
    setup = [sys.executable, "-c", "import django, os; django.setup(); os._exit(0)"]
    floors, answers, sheets = [], [], []
    for _ in range(REPEATS):
        server.stop()
        start = time.perf_counter()
        subprocess.run(setup, env=environment, cwd=ROOT, check=True)
        floors.append(time.perf_counter() - start)
        start = time.perf_counter()
        server.start()
        answers.append(time.perf_counter() - start)
        tab.load().showing("Hero North")
        sheets.append(time.perf_counter() - start)
    floor, answer, sheet = map(statistics.median, (floors, answers, sheets))
    measured = f"{answer / floor:.1f}× `django.setup()` ({answer:.2f} s against {floor:.2f} s)"
    yield Row("A restart, to the first answer", measured, "≤ 3×", answer <= 3 * floor)
    yield Row("A restart, to the first whole sheet", f"{sheet / floor:.1f}× ({sheet:.2f} s)")
