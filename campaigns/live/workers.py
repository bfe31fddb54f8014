"""The threads that draw for open pages. A campaign has at most one at a time, so it can't keep the others waiting."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

log = logging.getLogger("umf")

THREADS = 3

Job = Callable[[], None]


class Workers:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(THREADS, thread_name_prefix="pages")
        self._lock = threading.Lock()
        # A campaign is here from its first job until its last has ended. Its jobs are an ordered set.
        self._waiting: dict[str, dict[Job, None]] = {}

    def add(self, campaign: str, jobs: list[Job]) -> None:
        """Run these after the campaign's earlier jobs. One that is already waiting runs once."""
        with self._lock:
            if campaign not in self._waiting:
                self._pool.submit(self._run, campaign)
            self._waiting.setdefault(campaign, {}).update(dict.fromkeys(jobs))

    def _run(self, campaign: str) -> None:
        with self._lock:
            jobs, self._waiting[campaign] = self._waiting[campaign], {}
        for job in jobs:
            try:
                job()
            except Exception:
                log.exception("Drawing a change for an open page failed")
        with self._lock:
            if self._waiting[campaign]:
                # A busy campaign goes to the back of the line.
                self._pool.submit(self._run, campaign)
            else:
                del self._waiting[campaign]
