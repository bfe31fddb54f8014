"""An upload arrives in pieces, so that no request is large and a lost one is simply sent again."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.db.models import Q, Sum
from django.utils import timezone

from campaigns.jobs.batches import delete_all, in_batches
from campaigns.jobs.purges import erase
from campaigns.models import Credential, Seat
from campaigns.quota import check_disk
from exchange.archive.importing import largest_archive
from exchange.delivery.progress import Progress
from exchange.intake.models import ConvertedFile, ImportJob, PreviewLine, UploadPiece
from rules.common.refusal import Refusal, invalid
from rules.common.sizes import MB

SWEEPING = "clear imports"
# The bytes in one request, and in one row.
SENT_AT_ONCE, _ROW = 4 * MB, MB // 2
# Only the page that began an upload can go on with it, so one that has fallen silent is of no use.
SILENT_UPLOAD_LIFE = timedelta(hours=1)
UNFINISHED_LIFE = timedelta(days=1)
FINISHED_LIFE = timedelta(days=7)

State = ImportJob.State


def receive(job: ImportJob, offset: int, data: bytes) -> None:
    """Keep the piece that starts at this offset. One that comes twice counts once."""
    if offset % SENT_AT_ONCE or not 0 <= offset <= job.received or len(data) != min(SENT_AT_ONCE, job.size - offset):
        raise invalid("The file didn't arrive whole. It may have changed meanwhile, so choose it again.")
    if offset < job.received or job.state != State.SENDING:
        return
    check_disk(len(data))
    if job.campaign_id is None:
        _check_shared_room(len(data))
    rows = (UploadPiece(job=job, offset=offset + at, data=data[at : at + _ROW]) for at in range(0, len(data), _ROW))
    in_batches(rows, lambda batch: UploadPiece.objects.bulk_create(batch, ignore_conflicts=True), heavy=True)
    received = offset + len(data)
    state, heard_at = (State.READING, None) if received == job.size else (State.SENDING, timezone.now())
    own = ImportJob.objects.filter(pk=job.id, received=offset, state=State.SENDING)
    own.update(received=received, state=state, heard_at=heard_at)


def _check_shared_room(more: int) -> None:
    """An upload for a campaign not yet made is in no quota, so all of those share the room of two archives."""
    waiting = ImportJob.objects.filter(campaign=None, state__in=(State.SENDING, State.READY, *ImportJob.WORKING))
    if waiting.aggregate(size=Sum("received", default=0))["size"] + more > 2 * largest_archive():
        raise Refusal("Too many other files are waiting on this server. Try again later, or tell its host.", 429)


@contextmanager
def opened(job: ImportJob, progress: Progress | None = None) -> Iterator[IO[bytes]]:
    """The upload as a file on this server's disk, which leaves nothing behind even after a crash."""
    check_disk(job.size)
    with TemporaryFile(dir=settings.DATA_DIR) as file:
        for offset in (progress or Progress()).through("Opening the file", range(0, job.size, _ROW)):
            data = UploadPiece.objects.filter(job=job, offset=offset).values_list("data", flat=True).first()
            if data is None:
                raise Refusal("The server no longer has the file. Choose it again.")
            file.write(data)
        file.seek(0)
        yield file


def read_whole(job: ImportJob) -> bytes:
    with opened(job) as file:
        return file.read()


def sweep() -> None:
    """Clear the uploads that have been used, and the jobs that were dropped or abandoned."""
    now, jobs = timezone.now(), ImportJob.objects.exclude(state__in=ImportJob.WORKING)
    is_over = Q(state__in=(State.DONE, State.FAILED))
    expired = Q(created__lt=now - FINISHED_LIFE) | (~is_over & Q(created__lt=now - UNFINISHED_LIFE))
    expired |= Q(state=State.SENDING, heard_at__lt=now - SILENT_UPLOAD_LIFE)
    jobs.filter(expired).update(state=State.DROPPED)
    spent = jobs.filter(is_over | Q(state=State.DROPPED))
    pieces = list(UploadPiece.objects.filter(job__in=spent).values_list("pk", flat=True))
    in_batches(pieces, lambda batch: UploadPiece.objects.filter(pk__in=batch).delete(), heavy=True)
    for model in (ConvertedFile, PreviewLine):
        delete_all(model._default_manager.filter(job__in=spent))
    for job in jobs.filter(state=State.DROPPED).defer("summary"):
        unopened = Seat.objects.filter(pk=job.new_seat).first()
        # Nobody has a way into the campaign that it made, and nobody now can get one.
        if unopened and not Credential.objects.filter(campaign=unopened.campaign_id).exists():
            erase(unopened.campaign_id)
        job.delete()
