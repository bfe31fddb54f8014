"""The page that takes a file, and the page of one import. Each is also drawn where there is no campaign yet."""

from functools import cached_property
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.paginator import Page as Paging
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe
from markupsafe import Markup

from campaigns.live.pages import Page, Part
from campaigns.models import Entry, Seat
from campaigns.web.htmx import htmx
from exchange.archive.actions import Arrival
from exchange.archive.previews import counts_of
from exchange.intake import uploads
from exchange.intake.access import job_for, jobs_for
from exchange.intake.models import ImportJob
from exchange.intake.preview import KINDS, OUTCOMES, PAGE_SIZE, Preview
from rules.common.refusal import Refusal, missing
from rules.games import GAMES
from rules.packs import loading
from table.homebrew.views import upload_preview

PART = "imports/job.html"


def _listed(request: HttpRequest, seat: Seat | None) -> list[ImportJob]:
    return list(jobs_for(request, seat).exclude(state=ImportJob.State.SENDING).exclude(holds="list").defer("summary"))


class UploadPage(Page):
    template = "imports/upload.html"
    gm_only = True

    @property
    def context(self) -> dict[str, Any]:
        return {**super().context, "jobs": _listed(self.request, self.seat)}


@require_safe
def upload_page(request: HttpRequest) -> HttpResponse:
    context = {"jobs": _listed(request, None), "needs_key": bool(settings.CREATE_KEY), "games": GAMES}
    return render(request, UploadPage.template, context)


class Shown:
    """An import, as its page shows it."""

    kinds, outcomes = KINDS, OUTCOMES

    def __init__(self, job: ImportJob, seat: Seat | None, query: QueryDict) -> None:
        self.job, self.seat, self.query = job, seat, query
        self.needs_key = bool(settings.CREATE_KEY and seat)

    def address(self, path: str = "", /, **query: object) -> str:
        """The page's address with this query, or if there is a path under it, that path's with the page's query."""
        asked = urlencode({name: value for name, value in (query or self.query.dict()).items() if value})
        return f"{self.job.url}{path and '/'}{path}{asked and '?'}{asked}"

    @cached_property
    def preview(self) -> Preview:
        return Preview(self.job, self.query)

    @property
    def name(self) -> str:
        """A name for the campaign that it would start."""
        return str(self.job.summary.get("name") or PurePosixPath(self.job.filename).stem)[:120]

    @cached_property
    def skipped(self) -> Paging[Any]:
        return Paginator(self.job.summary.get("skipped", []), PAGE_SIZE).get_page(self.query.get("skipped"))

    @cached_property
    def entry(self) -> Entry | None:
        return Entry.objects.filter(pk=self.job.entry).first()

    @cached_property
    def character(self) -> dict[str, Any]:
        """The preview of a character's file, which depends on the campaign as it now is."""
        try:
            arrival = Arrival(self._seated, uploads.read_whole(self.job))
        except Refusal as refusal:
            return {"message": refusal.message}
        twice = [f"This table has its own {name}. Both are kept." for name in arrival.renamed]
        name = arrival.person.name or "Someone unnamed"
        return {"name": name, "counts": counts_of(arrival.file), "skipped": [*twice, *arrival.skipped]}

    @cached_property
    def pack(self) -> Markup:
        context = upload_preview(self._seated, lambda: loading.read(uploads.read_whole(self.job)))
        return Markup(render_to_string("homebrew/upload.html", {**context, "address": self.address("go")}))

    @property
    def _seated(self) -> Seat:
        if self.seat is None:
            raise missing()
        return self.seat


class JobPage(Page):
    template = "imports/page.html"
    # An import and its undo redraw every part.
    parts = {"import": Part(PART, ())}

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        self.job, seat = job_for(request, ids["job_id"])
        if seat is None:
            raise missing()
        self.seat = seat

    @property
    def context(self) -> dict[str, Any]:
        return {**super().context, "shown": Shown(self.job, self.seat, self.query)}


def part_of(request: HttpRequest, job_id: str, template: str = PART) -> HttpResponse:
    job, seat = job_for(request, job_id)
    context = {"shown": Shown(job, seat, request.GET), "games": GAMES}
    return render(request, template, {**context, "campaign": seat.campaign} if seat else context)


@require_safe
def job_page(request: HttpRequest, job_id: str) -> HttpResponse:
    if htmx(request):
        return part_of(request, job_id)
    if job_for(request, job_id)[1]:
        return JobPage.view()(request, job_id=job_id)
    return part_of(request, job_id, JobPage.template)


job_page.page = JobPage  # type: ignore[attr-defined]
