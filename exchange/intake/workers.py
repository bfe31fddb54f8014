"""The threads that work on imports. A job goes to whichever server claims it, and to another if that falls silent."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaigns.jobs import schedule
from exchange.delivery.progress import Progress, Stopped
from exchange.intake import steps
from exchange.intake.models import ImportJob
from exchange.intake.uploads import SWEEPING
from rules.common.refusal import Refusal
from rules.models import new_id

log = logging.getLogger("umf")

SILENCE = timedelta(seconds=20)
REPORT_SECONDS = 0.5
# A file that has stopped the server this often would do it again.
MAX_ATTEMPTS = 3
_FAULT = "Something went wrong on the server, and nothing was stored. Try again, and if it fails too, tell the host."
_threads = threading.Semaphore(2)


def _waiting() -> QuerySet[ImportJob]:
    unattended = Q(heard_at=None) | Q(heard_at__lt=timezone.now() - SILENCE)
    return ImportJob.objects.filter(unattended, state__in=ImportJob.WORKING)


def start() -> None:
    """Set a thread to the jobs that are waiting, if this server has one to spare."""
    if _waiting().exists() and _threads.acquire(blocking=False):
        threading.Thread(target=_work_in_thread, name="import", daemon=True).start()


def claim() -> ImportJob | None:
    for pk in _waiting().order_by("created").values_list("pk", flat=True):
        worker = new_id()
        if _waiting().filter(pk=pk).update(worker=worker, heard_at=timezone.now(), attempts=F("attempts") + 1):
            return ImportJob.objects.filter(pk=pk, worker=worker).first()
    return None


def work_on(job: ImportJob, progress: Progress) -> None:
    """Take a claimed job through its step."""
    with suppress(Stopped):
        try:
            if job.attempts > MAX_ATTEMPTS:
                raise Refusal("This was cut off each time that it was tried. Nothing was stored. Try a smaller file.")
            (steps.read if job.state == ImportJob.State.READING else steps.store)(job, progress)
        except Refusal as refusal:
            steps.move_on(job, ImportJob.State.FAILED, summary={"message": refusal.message})
        except (Stopped, OperationalError, InterfaceError):
            raise
        except Exception:
            log.exception("An import failed")
            steps.move_on(job, ImportJob.State.FAILED, summary={"message": _FAULT})
    schedule.wake(SWEEPING)


def _work_in_thread() -> None:
    try:
        while job := claim():
            with _reporting(job) as progress:
                work_on(job, progress)
    except (OperationalError, InterfaceError) as error:
        log.error("An import is waiting for the database: %s", str(error).partition("\n")[0])
    finally:
        connection.close()
        _threads.release()


@contextmanager
def _reporting(job: ImportJob) -> Iterator[Progress]:
    """Progress that another thread stores, so that the job is heard from even while one picture takes minutes."""
    progress, is_over = Progress(), threading.Event()
    own = ImportJob.objects.filter(pk=job.id, worker=job.worker)

    def report() -> None:
        while not is_over.wait(REPORT_SECONDS):
            try:
                told = {"step": progress.step, "done": progress.done, "total": progress.total}
                progress.is_wanted = bool(own.update(heard_at=timezone.now(), **told))
            except (DatabaseError, InterfaceError):
                connection.close()
        connection.close()

    threading.Thread(target=report, name="import progress", daemon=True).start()
    try:
        yield progress
    finally:
        is_over.set()
