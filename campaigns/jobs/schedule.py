"""Work done outside requests. An app registers a job in its `ready()`; one thread among all the servers runs them."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.db import connection, transaction

from campaigns.live.broadcast import CHANNEL, pieces


@dataclass(frozen=True)
class Job:
    name: str
    run: Callable[[], object]
    every: timedelta


jobs: dict[str, Job] = {}
alarm = threading.Event()
woken: set[str] = set()


def register(name: str, run: Callable[[], object], every: timedelta) -> None:
    """Schedule a job for soon after start-up, then at this interval and on `wake`. It must be safe to repeat."""
    jobs[name] = Job(name, run, every)


def wake(name: str) -> None:
    """Run a job as soon as the present transaction commits, whichever server holds the maintenance lock."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, *pieces({"wake": name})])
    else:
        transaction.on_commit(lambda: ring(name))


def ring(name: str) -> None:
    woken.add(name)
    alarm.set()
