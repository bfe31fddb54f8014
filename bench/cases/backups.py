"""The memory that backing up and restoring take, with 1 GB of pictures."""

import argparse
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from django.db import connection

from bench.client import WrongReply
from bench.memory import status_megabytes
from bench.report import Row
from campaigns.models import Handout, PictureFile
from campaigns.pictures.storage import Encoded, store
from campaigns.seats import seating
from tests.support.servers import Server

LIMIT = 300  # MB
TOTAL = 2**30
# The first stands for the largest of maps.
_SIZES = (16 * 2**20, *[2**20] * 30, *[2**16] * 160)


def measure(server: Server, options: argparse.Namespace) -> Iterator[Row]:
    stored = _furnish(int(TOTAL * options.size))
    files, whole = PictureFile.objects.count(), server.data / "whole.zip"
    amount = f"{stored / 2**20:,.0f} MB of pictures"
    yield _row(f"`umf backup` with {amount}", server, "backup", whole)
    server.stop()
    connection.close()
    yield _row("`umf restore --replace` of that, with its automatic backup", server, "restore", whole, "--replace")
    whole.unlink()
    automatic = max(server.data.glob("backups/before-restore-*.zip"))
    yield _row("`umf restore --replace` of the automatic backup", server, "restore", automatic, "--replace")
    if PictureFile.objects.count() != files:
        raise WrongReply("The restores lost some pictures.")
    server.start()


def _furnish(total: int) -> int:
    """Store handouts of random bytes, which no more compress than a WebP does. Returns their size."""
    campaign, stored = seating.start_campaign("Pictures").campaign, 0
    while stored < total:
        for size in (min(size, total) for size in _SIZES if stored < total):
            picture = store(Encoded(4096, {4096: os.urandom(size)}))
            Handout.objects.create(campaign=campaign, title="A map", picture=picture)
            stored += size
    return stored


def _row(name: str, server: Server, *arguments: str | Path) -> Row:
    """The whole resident memory of a command at its highest, which is read from Linux's /proc."""
    began, most = time.monotonic(), 0
    with subprocess.Popen([*server.command, *arguments], env=server.environment, stdout=subprocess.DEVNULL) as command:
        while command.poll() is None:
            with suppress(OSError):
                most = max(most, status_megabytes(command.pid, "VmHWM"))
            time.sleep(0.05)
    if command.returncode:
        raise WrongReply(f"{name} failed.")
    if not most:
        return Row(f"Memory of {name}", "not measured: it needs Linux")
    return Row(f"Memory of {name}", f"{most} MB, in {time.monotonic() - began:.0f} s", f"< {LIMIT} MB", most < LIMIT)
