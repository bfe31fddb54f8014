"""Lists in from other tools, by way of a preview, and out as CSV."""

import base64
from typing import get_args

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import retarget

from campaigns.changes.perform import perform
from campaigns.live.pages import idempotency_key, update_response
from campaigns.models import Seat
from campaigns.seats.access import gm_in, player_in, seat_in
from campaigns.web.address import url
from campaigns.web.downloads import download
from campaigns.web.forms import uploaded
from exchange.exporters.spreadsheets import npcs_csv, threads_csv
from exchange.importers.actions import Import, Plan
from exchange.importers.decoding import ENCODING_LABELS
from exchange.importers.detect import read
from exchange.importers.found import MAX_BYTES, Wanted
from rules.common.refusal import Refusal, invalid

_CSV = "text/csv; charset=utf-8"


def _asked(request: HttpRequest, campaign_id: str) -> tuple[Seat, Wanted]:
    seat = player_in(request, campaign_id)
    wanted: Wanted | None = next((one for one in get_args(Wanted) if one == request.POST.get("wanted")), None)
    if wanted is None:
        raise invalid("Choose what the file holds.", "wanted")
    return seat if wanted == "characters" else gm_in(request, campaign_id), wanted


def _carried(request: HttpRequest) -> bytes:
    """The file that a preview sends back."""
    try:
        return base64.urlsafe_b64decode(request.POST.get("content", ""))
    except ValueError:
        raise invalid("The file didn't arrive whole. Choose it again.") from None


@require_POST
def look_over(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat, wanted = _asked(request, campaign_id)
    if "content" in request.POST:
        return preview(request, seat, _carried(request), wanted, request.POST.get("encoding", ""))
    upload, pasted = request.FILES.get("list"), request.POST.get("pasted", "")
    if upload and pasted.strip():
        raise invalid("There is a file and a pasted list. Press Clear, and give just one.", "pasted")
    if not upload and not pasted.strip():
        raise invalid("Choose a file, or paste a list.", "pasted")
    try:
        if upload:
            return preview(request, seat, uploaded(request, "list", MAX_BYTES), wanted)
        return preview(request, seat, pasted.encode(), wanted, "utf_8")
    except Refusal as refusal:
        raise Refusal(refusal.message, refusal.status, field="list" if upload else "pasted") from None


def preview(request: HttpRequest, seat: Seat, raw: bytes, wanted: Wanted, encoding: str = "") -> HttpResponse:
    """The preview's drawer. It carries the file, so that the server keeps nothing for an import that never comes."""
    context = {
        "plan": Plan(seat, read(raw, wanted, encoding)),
        "encodings": ENCODING_LABELS,
        "wanted": wanted,
        "content": base64.urlsafe_b64encode(raw).decode(),
    }
    response = render(request, "files/list_preview.html", {"campaign": seat.campaign, **context})
    return retarget(response, "#drawer")


@require_POST
def bring_in(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat, wanted = _asked(request, campaign_id)
    found = read(_carried(request), wanted, request.POST.get("encoding", ""))
    entry = perform(seat, Import(found=found), idempotency_key(request))
    return update_response(
        request, seat, close=True, redirect=url("sheet", entry.subject_id) if entry.subject_id else ""
    )


@require_safe
def export_npcs(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    return download(npcs_csv(seat), seat.campaign.name, ".npcs.csv", _CSV)


@require_safe
def export_threads(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    return download(threads_csv(seat), seat.campaign.name, ".threads.csv", _CSV)
