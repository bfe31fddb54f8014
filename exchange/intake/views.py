"""Sending a file, correcting its preview, and handing it to the importer that it is for."""

from typing import Annotated, Literal

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST
from django_htmx.http import retarget
from pydantic import Field

from campaigns.changes.perform import perform
from campaigns.jobs import schedule
from campaigns.live.pages import go_to
from campaigns.models import Seat
from campaigns.seats import seating
from campaigns.seats.access import gm_in
from campaigns.seats.home_views import NewCampaign, started
from campaigns.web.address import url
from campaigns.web.forms import parse
from exchange.archive.actions import Arrival, ImportCharacter
from exchange.delivery.standing import Existing
from exchange.importers import views as list_views
from exchange.importers.found import MAX_BYTES, Wanted
from exchange.intake import files, preview, uploads, workers
from exchange.intake.access import job_for, jobs_for, mark_owner
from exchange.intake.models import ImportJob
from exchange.intake.pages import part_of
from exchange.notebooks.notebook import Kind
from rules.common.inputs import Input, Key, Line, Prose
from rules.common.refusal import Refusal, invalid, missing
from rules.packs import loading
from table.homebrew.views import store_pack

State = ImportJob.State
# Of the uploads that one campaign, or one browser, may have waiting.
MAX_WAITING = 5


class Upload(Input):
    filename: Line = ""
    size: Annotated[int, Field(ge=0)]
    # How many files a picked folder has.
    files: Annotated[int, Field(ge=0)] | None = None
    create_key: Key = ""


class Choice(Input):
    """A kind for one note or for a folder, or what to do with the notes that are here already."""

    kind: Kind | Literal["as read"] | None = None
    ref: Key = ""
    folder: Prose = ""
    existing: Existing | None = None


class Listed(Input):
    wanted: Wanted


@require_POST
def begin(request: HttpRequest, campaign_id: str = "") -> HttpResponse:
    seat, upload = gm_in(request, campaign_id) if campaign_id else None, parse(Upload, request.POST)
    if seat is None:
        seating.check_create_key(upload.create_key)
    if not upload.size or upload.files == 0:
        raise invalid("That is empty.")
    files.check_count(upload.files or 0)
    files.check_body(upload.size, is_archive=not (seat or upload.files))
    _make_way(request, seat)
    job = ImportJob(filename=upload.filename[:200] or "Untitled", size=upload.size, is_folder=bool(upload.files))
    response = JsonResponse({"url": job.url, "piece": uploads.SENT_AT_ONCE}, status=201)
    if seat:
        job.campaign_id, job.seat_id = seat.campaign_id, seat.id
    else:
        job.owner = mark_owner(request, response)
    job.save(force_insert=True)
    return response


def _make_way(request: HttpRequest, seat: Seat | None) -> None:
    """Drop the oldest uploads that nobody has gone on with."""
    jobs = jobs_for(request, seat)
    if jobs.filter(state__in=ImportJob.WORKING).count() >= MAX_WAITING:
        raise Refusal(f"{MAX_WAITING} imports are under way here. Wait for one to finish.", 429)
    idle = jobs.filter(state__in=(State.SENDING, State.READY))
    if old := list(idle.values_list("pk", flat=True)[MAX_WAITING - 1 :]):
        idle.filter(pk__in=old).update(state=State.DROPPED)
        schedule.wake(uploads.SWEEPING)


@require_POST
def receive(request: HttpRequest, job_id: str, offset: int) -> HttpResponse:
    job, _ = job_for(request, job_id)
    uploads.receive(job, offset, request.read(uploads.SENT_AT_ONCE + 1))
    transaction.on_commit(workers.start)
    return HttpResponse(status=204)


@require_POST
def choose(request: HttpRequest, job_id: str) -> HttpResponse:
    (job, _), choice = job_for(request, job_id), parse(Choice, request.POST)
    if job.state == State.READY and choice.kind:
        preview.choose(job, "" if choice.kind == "as read" else choice.kind, note=choice.ref, folder=choice.folder)
    if choice.existing:
        _while_ready(job, existing=choice.existing)
    return part_of(request, job_id)


def _while_ready(job: ImportJob, **values: object) -> bool:
    return bool(ImportJob.objects.filter(pk=job.id, state=State.READY, campaign=job.campaign_id).update(**values))


@require_POST
def go(request: HttpRequest, job_id: str) -> HttpResponse:
    """Store what the preview shows. A second press finds that it has begun, and shows how far it has got."""
    job, seat = job_for(request, job_id)
    if job.state != State.READY:
        return go_to(request, job.summary.get("onward") or job.url)
    if seat is None and job.holds != "campaign":
        return _start_campaign(request, job)
    if seat and job.holds in ("pack", "character"):
        return _store_small_file(request, job, seat)
    if seat and job.holds == "campaign":
        seating.check_create_key(request.POST.get("create_key", ""))
    if job.holds != "list":
        _while_ready(job, state=State.STORING, seat=seat)
        transaction.on_commit(workers.start)
    return go_to(request, job.url)


def _start_campaign(request: HttpRequest, job: ImportJob) -> HttpResponse:
    """Start a campaign for the file. The host's key was asked for before the upload."""
    form = parse(NewCampaign, request.POST)
    with transaction.atomic():
        seat = seating.start_campaign(form.name, form.game)
        state = State.STORING if job.holds == "notes" else State.READY
        if not _while_ready(job, campaign=seat.campaign, seat=seat, owner="", state=state):
            raise Refusal("A campaign has just been started for this file.")
        transaction.on_commit(workers.start)
    return retarget(started(request, seat, onward=job.url), "#drawer")


def _store_small_file(request: HttpRequest, job: ImportJob, seat: Seat) -> HttpResponse:
    raw, key = uploads.read_whole(job), f"import {job.id}"
    if job.holds == "pack":
        store_pack(seat, lambda: loading.read(raw), key)
        onward = url("homebrew", seat.campaign_id)
    else:
        arrival = Arrival(seat, raw)
        arrival.stage_long_log()
        onward = url("sheet", perform(seat, ImportCharacter(arrival=arrival), key).subject_id)
    _while_ready(job, state=State.DONE, summary={"onward": onward})
    return go_to(request, onward)


@require_POST
def preview_list(request: HttpRequest, job_id: str) -> HttpResponse:
    job, seat = job_for(request, job_id)
    if seat is None or job.state != State.READY or job.size > MAX_BYTES:
        raise missing()
    return list_views.preview(request, seat, uploads.read_whole(job), parse(Listed, request.POST).wanted)


@require_POST
def open_campaign(request: HttpRequest, job_id: str) -> HttpResponse:
    """Seat the device in the campaign that an archive has made. It works once, so the job is no lasting way in."""
    job, seat = job_for(request, job_id)
    with transaction.atomic():
        gm = Seat.objects.filter(pk=job.new_seat).first()
        if gm is None or (seat and seat.id != job.seat_id):
            raise missing()
        if not ImportJob.objects.filter(pk=job.id, state=State.DONE).update(state=State.DROPPED):
            raise missing()
        return retarget(started(request, gm, onward=gm.campaign.url), "#drawer")


@require_POST
def drop(request: HttpRequest, job_id: str) -> HttpResponse:
    job, seat = job_for(request, job_id)
    # An import that has just arrived keeps its report, which has its Undo.
    if not ImportJob.objects.filter(pk=job.id).exclude(state=State.DONE).update(state=State.DROPPED, worker=""):
        return go_to(request, job.url)
    schedule.wake(uploads.SWEEPING)
    return go_to(request, url("upload", seat.campaign_id) if seat else url("new_upload"))
