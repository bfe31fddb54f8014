"""Importing a character in the browser. The file is sent for its preview and again to be stored, so none is kept."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.changes.perform import perform
from campaigns.live.pages import go_to, idempotency_key, update_response
from campaigns.seats.access import player_in
from campaigns.web.address import url
from campaigns.web.forms import uploaded
from exchange.archive import actions as archive_actions
from exchange.archive.parsing.json_text import MAX_BYTES
from exchange.archive.previews import counts_of
from exchange.importers import views as import_views
from exchange.importers.foundry.files import is_foundry
from rules.common.refusal import Refusal
from rules.games import GAMES


@require_safe
def import_campaign(request: HttpRequest) -> HttpResponse:
    """The released address of what is now Bring in your notes."""
    return go_to(request, url("new_upload"))


@require_http_methods(["GET", "HEAD", "POST"])
def import_character(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = player_in(request, campaign_id)
    if request.method != "POST":
        return render(request, "files/import_character.html", {"campaign": seat.campaign})
    arrival = archive_actions.Arrival(seat, _sent(request))
    arrival.stage_long_log()
    entry = perform(seat, archive_actions.ImportCharacter(arrival=arrival), idempotency_key(request))
    return update_response(request, seat, redirect=url("sheet", entry.subject_id))


@require_POST
def preview_character(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = player_in(request, campaign_id)
    try:
        if is_foundry(sent := _sent(request)):
            return import_views.preview(request, seat, sent, "characters")
        arrival = archive_actions.Arrival(seat, sent)
    except Refusal as refusal:
        return _refused(request, refusal)
    context = {"arrival": arrival, "game": GAMES[arrival.file.game], "counts": counts_of(arrival.file)}
    return render(request, "files/preview.html", context)


def _sent(request: HttpRequest) -> bytes:
    return uploaded(request, "file", MAX_BYTES)


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """Shows a refusal in the preview's place, so that an earlier file's preview and its button go."""
    return render(request, "files/refused.html", {"message": refusal.message})
