import argparse
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import django
from django.db import connection

from bench import against, report
from tests.support import postgres, programs
from tests.support.servers import Server

CASES = (
    "requests",
    "files",
    "wire",
    "restart",
    "neighbours",
    "crowd",
    "soak",
    "pictures",
    "backups",
    "archive",
    "board",
    "taps",
    "journal",
    "city",
    "pages",
    "notes",
)
QUICK = CASES[:4]


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench", description="Prints a Markdown table of speed and memory.")
    parser.add_argument("cases", nargs="*", help=f"any of {', '.join(CASES)}, or quick for the first four; default all")
    parser.add_argument("--against", metavar="COMMIT", help="instead, time single requests here and at that commit")
    parser.add_argument("--database", choices=("sqlite", "postgresql"), help="default SQLite, and the crowd on both")
    parser.add_argument("--samples", type=int, default=200, help="of each request (default 200)")
    parser.add_argument("--crowd-seconds", type=float, default=30, metavar="S", help="at each size (default 30)")
    parser.add_argument("--soak-minutes", type=float, default=3, metavar="M", help="default 3")
    parser.add_argument("--tables", type=int, default=200, help="in the soak and each step of the crowd (default 200)")
    parser.add_argument("--most-tables", type=int, default=1000, help="where the crowd stops growing (default 1000)")
    parser.add_argument("--size", type=float, default=1, help="of the large jobs and files, as a share (default 1)")
    options = parser.parse_args()
    if unknown := set(options.cases) - {*CASES, "quick"}:
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    if options.against is not None and options.cases:
        parser.error("--against has cases of its own, so name none")
    if options.samples < 1:
        parser.error("--samples must be 1 or more")
    asked = {*options.cases, *(QUICK if "quick" in options.cases else ())} or set(CASES)
    # Leaving by an exception stops the servers, which have sessions of their own.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    if options.against is not None:
        try:
            sys.exit(0 if run_against(options) else 1)
        except against.CannotCompare as reason:
            parser.exit(2, f"{reason}\n")
    run([case for case in CASES if case in asked], options)
    if "crowd" in asked and not options.database:
        # A process has one database, so the other gets a process of its own.
        again = ["--database=postgresql", f"--crowd-seconds={options.crowd_seconds}"]
        again += [f"--tables={options.tables}", f"--most-tables={options.most_tables}"]
        sys.exit(subprocess.call([sys.executable, "-m", "bench", "crowd", *again]))


def run(cases: list[str], options: argparse.Namespace) -> None:
    with ExitStack() as stack:
        new_database = _databases(stack, options)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="umf-bench-")))
        server = stack.enter_context(Server(folder, **new_database()).start())
        # This process writes the data straight into the server's database.
        os.environ.clear()
        os.environ.update(server.environment, DJANGO_SETTINGS_MODULE="umfsite.settings", UMF_LOG_LEVEL="error")
        django.setup()
        version = ".".join(map(str, connection.get_database_version()))
        with report.table(f"{connection.display_name} {version}"):
            for case in cases:
                # `--against` looks for bench/requests.py in both commits, so that case can't join the others.
                module = "bench.requests" if case == "requests" else f"bench.cases.{case}"
                for row in import_module(module).measure(server, options):
                    print(row, flush=True)


def run_against(options: argparse.Namespace) -> bool:
    """Whether every limit holds."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="umf-bench-")))
        tree = against.unpack(options.against, folder)
        new_database = _databases(stack, options)
        with report.table("PostgreSQL" if options.database == "postgresql" else "SQLite"):
            ours = stack.enter_context(against.side("this checkout", against.ROOT, folder / "ours", new_database()))
            theirs = stack.enter_context(against.side(options.against, tree, folder / "theirs", new_database()))
            rows = against.measure(ours, theirs, options.samples)
            print(*rows, sep="\n")
    return all(row.holds is not False for row in rows)


def _databases(stack: ExitStack, options: argparse.Namespace) -> Callable[[], dict[str, str]]:
    """A function that gives a server's variables for a new, empty database."""
    if options.database != "postgresql":
        return dict
    if advice := programs.advice("PostgreSQL"):
        sys.exit(advice)
    cluster = stack.enter_context(postgres.Cluster(durable=True))
    return lambda: {"DATABASE_URL": cluster.new_database()}


if __name__ == "__main__":
    main()
