"""A game's file is sent once for its preview and again to be stored, so none is kept meanwhile."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import retarget

from campaigns.changes.perform import perform
from campaigns.live.pages import idempotency_key, update_response
from campaigns.models import Seat
from campaigns.quota import check_room
from campaigns.seats import seating
from campaigns.seats.access import gm_in, seats_on_device
from campaigns.seats.home_views import NewCampaign, started
from campaigns.web.address import url
from campaigns.web.downloads import download
from campaigns.web.forms import parse, uploaded
from rules import own_games
from rules.common.refusal import Refusal, missing
from rules.games import GAMES
from rules.games.own import OwnGame, reading
from table.homebrew.shelf import Shelf
from table.own_game.actions import ReplaceGame
from table.own_game.versions import NewVersion


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "own_game/start.html", {"needs_key": bool(settings.CREATE_KEY)})
    form = parse(NewCampaign, request.POST)
    seating.check_create_key(form.create_key)
    return retarget(started(request, seating.start_own_game(form.name, _sent(request))), "#drawer")


@require_POST
def preview_start(request: HttpRequest) -> HttpResponse:
    try:
        # Reading a file is work, which a closed server does for nobody without its key.
        seating.check_create_key(request.POST.get("create_key", ""))
        game = _sent(request)
    except Refusal as refusal:
        return _refused(request, refusal)
    return render(request, "own_game/preview_start.html", {"game": game})


@require_POST
def preview_version(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm, _ = _own_game_in(request, campaign_id)
    try:
        version = NewVersion(Shelf(gm), _sent(request))
    except Refusal as refusal:
        return _refused(request, refusal)
    return render(request, "own_game/preview_version.html", {"campaign": gm.campaign, "version": version})


@require_POST
def replace(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm, _ = _own_game_in(request, campaign_id)
    action = ReplaceGame(game=_sent(request), replaces=request.POST.get("replaces", ""))
    check_room(gm.campaign, len(action.game.text))
    perform(gm, action, idempotency_key(request))
    return update_response(request, gm, redirect=url("settings", campaign_id))


@require_safe
def download_game(request: HttpRequest, campaign_id: str) -> HttpResponse:
    _, game = _own_game_in(request, campaign_id)
    return download(game.text.encode(), game.manifest.id, ".yaml", "application/yaml; charset=utf-8")


def _own_game_in(request: HttpRequest, campaign_id: str) -> tuple[Seat, OwnGame]:
    """The GM's seat and their game. In any other campaign these addresses are there for nobody."""
    held = (GAMES[seat.campaign.game] for seat in seats_on_device(request) if seat.campaign_id == campaign_id)
    if not isinstance(game := next(held, None), OwnGame):
        raise missing()
    return gm_in(request, campaign_id), game


def _sent(request: HttpRequest) -> OwnGame:
    written = uploaded(request, "file", reading.MAX_BYTES)
    return own_games.draft(written, request.FILES.getlist("file")[0].name or "The file")


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """Shows the faults in the preview's place, so that an earlier file's preview and its button go."""
    return render(request, "own_game/refused.html", {"faults": refusal.message.splitlines()})
