"""A job's two long steps: reading the upload for its preview, and storing it. Either can start again from the top."""

from dataclasses import asdict
from functools import partial
from typing import IO, Any, cast

from django.utils import timezone

from campaigns.jobs.batches import delete_all, in_batches, query_sized
from campaigns.jobs.purges import erase
from campaigns.models import Campaign, Picture, Seat
from exchange.archive import importing
from exchange.delivery.linking import name_of
from exchange.delivery.plan import Plan, Report
from exchange.delivery.progress import Progress, Stopped
from exchange.delivery.standing import Existing, Placed
from exchange.delivery.storing import deliver
from exchange.importers.found import MAX_BYTES
from exchange.intake import uploads
from exchange.intake.detect import files_in, list_in, what_is
from exchange.intake.files import start_of
from exchange.intake.models import ConvertedFile, ImportJob, PreviewLine
from exchange.intake.reading import read_notes
from exchange.notebooks.notebook import Notebook
from rules.games import DEFAULT_GAME

State = ImportJob.State


def move_on(job: ImportJob, state: str, **more: Any) -> None:
    """End the step, unless the job has been dropped or given to another worker meanwhile."""
    own = ImportJob.objects.filter(pk=job.id, worker=job.worker, state=job.state)
    if not own.update(state=state, worker="", heard_at=None, attempts=0, step="", done=0, total=0, **more):
        raise Stopped


def read(job: ImportJob, progress: Progress) -> None:
    with uploads.opened(job, progress) as file:
        holds = "notes" if job.is_folder else what_is(file, job.filename)
        summary: dict[str, Any] = {}
        if holds == "notes":
            summary = _preview_notes(job, file, progress)
        elif holds == "campaign":
            progress.begin("Reading the archive")
            summary = asdict(importing.preview(file, progress.reach))
        elif holds == "list":
            summary["wanted"], summary["format"] = list_in(start_of(file, MAX_BYTES + 1))
    move_on(job, State.READY, holds=holds, summary=summary)


def store(job: ImportJob, progress: Progress) -> None:
    with uploads.opened(job, progress) as file:
        if job.holds == "campaign":
            _store_campaign(job, file, progress)
        else:
            _store_notes(job, file, progress)


def _notes(job: ImportJob, file: IO[bytes], progress: Progress) -> tuple[Notebook, dict[str, list[str]]]:
    converted = dict(ConvertedFile.objects.filter(job=job).values_list("ref", "pages"))
    kept: set[str] = set()
    for batch in query_sized({pk for pages in converted.values() for pk in pages}):
        # No row holds them yet, so the purge must be kept from them, and may have taken some.
        Picture.objects.filter(pk__in=batch).update(needed_at=timezone.now())
        kept.update(Picture.objects.filter(pk__in=batch).values_list("id", flat=True))
    converted = {ref: pages for ref, pages in converted.items() if kept.issuperset(pages)}

    def remember(ref: str, pages: list[str]) -> None:
        ConvertedFile.objects.create(job=job, ref=ref, pages=pages)

    with files_in(file, job.filename, progress, is_folder=job.is_folder) as files:
        return read_notes(files, job.campaign, progress, converted, remember)


def _preview_notes(job: ImportJob, file: IO[bytes], progress: Progress) -> dict[str, Any]:
    notebook, pictures = _notes(job, file, progress)
    seat = job.seat or Seat(campaign=Campaign(game=DEFAULT_GAME), role=Seat.Role.GM)
    plan = Plan(seat, notebook, pictures, chosen={}, existing="update", progress=progress)
    delete_all(PreviewLine.objects.filter(job=job))
    lines = (_line(job, plan, placed) for placed in progress.through("Drawing up the preview", plan.notes))
    in_batches(lines, PreviewLine.objects.bulk_create)
    may_be_list = len(notebook.items) == 1 and job.filename.lower().endswith(".txt")
    return {"format": notebook.format, "name": notebook.name, "skipped": notebook.skipped, "may_be_list": may_be_list}


def _line(job: ImportJob, plan: Plan, placed: Placed) -> PreviewLine:
    item, remarks = placed.item, list(placed.remarks)
    if item.private:
        remarks.append("It was private, and a reveal won't share its words.")
    if placed.standing == "new" and plan.linker.has_namesake_here(placed):
        remarks.append("Something here has this name already, so this is a second.")
    return PreviewLine(
        job=job,
        ref=placed.ref,
        folder=item.folder,
        title=name_of(placed),
        kind=placed.kind,
        standing=placed.standing,
        reason=item.reason,
        remark=" ".join(remarks),
        kept=placed.kept,
        pictures=" ".join(plan.pictures_of(item)),
    )


def _store_notes(job: ImportJob, file: IO[bytes], progress: Progress) -> None:
    chosen: dict[str, Any] = dict(PreviewLine.objects.filter(job=job).exclude(chosen="").values_list("ref", "chosen"))
    notes, existing = _notes(job, file, progress), cast(Existing, job.existing)

    def finish(report: Report, entry: str) -> None:
        move_on(job, State.DONE, summary=report, entry=entry)

    plan = partial(Plan, cast(Seat, job.seat), *notes, chosen=chosen, existing=existing, progress=progress)
    deliver(plan, progress, finish)


def _store_campaign(job: ImportJob, file: IO[bytes], progress: Progress) -> None:
    progress.begin("Storing the campaign")
    gm, skipped = importing.import_campaign(file, progress.reach)
    try:
        move_on(job, State.DONE, summary={**job.summary, "skipped": skipped}, new_seat=gm.id)
    except Stopped:
        erase(gm.campaign_id)
        raise
