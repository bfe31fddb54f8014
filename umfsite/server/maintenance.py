"""Runs the jobs in campaigns.jobs. Every worker has this thread; the one with the database's lock does the work."""

import logging
import threading
import time

from django.db import InterfaceError, OperationalError, connection

from campaigns.jobs import schedule
from umfsite.database import Lock, advisory, describe_fault, is_postgresql

log = logging.getLogger("umf")

# Leaves the first moments after a restart to the browsers that are reconnecting.
FIRST_RUN_SECONDS = 3.0
TICK_SECONDS = 1.0
RETRY_SECONDS = 60.0


class Maintenance(threading.Thread):
    def __init__(self, stopping: threading.Event) -> None:
        super().__init__(name="maintenance", daemon=True)
        self.stopping = stopping
        self.first_run = time.monotonic() + FIRST_RUN_SECONDS
        self.due: dict[str, float] = {}

    def run(self) -> None:
        while not self.stopping.is_set():
            schedule.alarm.wait(TICK_SECONDS)
            schedule.alarm.clear()
            self.run_due_jobs()
        connection.close()

    def run_due_jobs(self) -> None:
        for job in list(schedule.jobs.values()):
            if job.name in schedule.woken or time.monotonic() >= self.due.get(job.name, self.first_run):
                if not self._leads():
                    return
                schedule.woken.discard(job.name)
                self.due[job.name] = time.monotonic() + self._attempt(job)

    def _leads(self) -> bool:
        """Whether this server runs the jobs. Its lock goes with this thread's connection, so another can take over."""
        try:
            return not is_postgresql() or advisory("try_advisory_lock", Lock.MAINTENANCE)
        except (OperationalError, InterfaceError):
            connection.close()
            return False

    def _attempt(self, job: schedule.Job) -> float:
        """Runs a job, and returns the seconds until it is next due."""
        try:
            job.run()
        except (OperationalError, InterfaceError) as error:
            log.error("The job %r failed. %s", job.name, describe_fault(error))
            connection.close()
        except OSError as error:
            log.error("The job %r failed: %s", job.name, error)
        except Exception:
            log.exception("The job %r failed", job.name)
        else:
            return job.every.total_seconds()
        return min(RETRY_SECONDS, job.every.total_seconds())
