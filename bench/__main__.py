import argparse
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import django

from bench import report
from tests.support import postgres
from tests.support.servers import Server

CASES = ("requests", "files", "wire", "restart", "crowd", "soak")
QUICK = CASES[:4]


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench", description="Prints a Markdown table of speed and memory.")
    parser.add_argument("cases", nargs="*", help=f"any of {', '.join(CASES)}, or quick for the first four; default all")
    parser.add_argument("--database", choices=("sqlite", "postgresql"), help="default SQLite, and the crowd on both")
    parser.add_argument("--samples", type=int, default=200, help="of each request (default 200)")
    parser.add_argument("--crowd-seconds", type=float, default=60, metavar="S", help="default 60")
    parser.add_argument("--soak-minutes", type=float, default=10, metavar="M", help="default 10")
    parser.add_argument("--tables", type=int, default=200, help="in the crowd and the soak (default 200)")
    options = parser.parse_args()
    if unknown := set(options.cases) - {*CASES, "quick"}:
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    asked = {*options.cases, *(QUICK if "quick" in options.cases else ())} or set(CASES)
    # Leaving by an exception stops the servers, which have sessions of their own.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    run([case for case in CASES if case in asked], options)
    if "crowd" in asked and not options.database:
        # A process has one database, so the other gets a process of its own.
        again = ["--database=postgresql", f"--crowd-seconds={options.crowd_seconds}", f"--tables={options.tables}"]
        sys.exit(subprocess.call([sys.executable, "-m", "bench", "crowd", *again]))


def run(cases: list[str], options: argparse.Namespace) -> None:
    with ExitStack() as stack:
        variables = {}
        if options.database == "postgresql":
            if not postgres.programs():
                sys.exit(postgres.MISSING)
            variables["DATABASE_URL"] = stack.enter_context(postgres.Cluster(durable=True)).new_database()
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="umf-bench-")))
        server = stack.enter_context(Server(folder, **variables).start())
        # This process writes the data straight into the server's database.
        os.environ.clear()
        os.environ.update(server.environment, DJANGO_SETTINGS_MODULE="umfsite.settings", UMF_LOG_LEVEL="error")
        django.setup()
        with report.table():
            for case in cases:
                for row in import_module(f"bench.{case}").measure(server, options):
                    print(row, flush=True)


if __name__ == "__main__":
    main()
