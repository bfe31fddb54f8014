"""The drawers that open over the GM's table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.changes import log
from campaigns.changes.perform import perform
from campaigns.live.pages import idempotency_key, update_response
from campaigns.missions.generator_views import first_roll
from campaigns.missions.queries import board_for
from campaigns.models import Seat, Thread
from campaigns.scenes.queries import tonights_finds
from campaigns.seats.access import gm_in
from campaigns.seats.seating import players
from campaigns.threads.queries import thread_column, wishes_of
from campaigns.web.forms import parse
from characters.queries import Member, member
from characters.sheet.ties import Ties
from rules.packs.schema.moves import Path
from table.gm_screen.actions import RollInSecret

FINDS_IN_DRAWER = 60


def _draw(request: HttpRequest, gm: Seat, name: str, **context: object) -> HttpResponse:
    return render(request, f"table/drawers/{name}.html", {"seat": gm, "campaign": gm.campaign, **context})


@require_http_methods(["GET", "POST"])
def secret_dice(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    if request.method == "GET":
        return _draw(request, gm, "dice", entry=log.result(gm, request.GET.get("entry", "")))
    entry = perform(gm, parse(RollInSecret, request.POST), idempotency_key(request))
    context = {"seat": gm, "campaign": gm.campaign, "entry": entry}
    html = render_to_string("table/drawers/dice.html", context)
    return update_response(request, gm, drawer=html, drawer_url=f"{request.path}?entry={entry.id}")


@require_safe
def character(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    found = member(gm, character_id)
    wishes = list(wishes_of(gm, found.id))
    return _draw(request, gm, "character", member=found, players=players(gm), wishes=wishes)


@require_safe
def finds(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    return _draw(request, gm, "finds", finds=tonights_finds(gm, FINDS_IN_DRAWER))


@require_safe
def generator(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    return _draw(request, gm, "generator", rolled=first_roll(gm))


@require_safe
def mission(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    return _draw(request, gm, "mission", board=board_for(gm))


@require_safe
def threads(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    return _draw(request, gm, "threads", threads=thread_column(gm))


@require_safe
def miss(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    found = member(gm, character_id)
    threads: list[Thread] = [thread for thread in Ties(found).threads if thread.used_up is None]
    return _draw(request, gm, "miss", member=found, paths=_advised(found), threads=threads, plan=board_for(gm).current)


def _advised(found: Member) -> list[Path]:
    paths = {held.path.id: held.path for held in found.sheet.moves.values()}
    return [path for path in paths.values() if path.on_a_miss or path.advice]
