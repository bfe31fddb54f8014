"""The route that runs any of a sheet's actions, and the drawer for a step that has questions to ask."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.changes.perform import perform
from campaigns.live.pages import idempotency_key, update_response
from campaigns.models import Seat
from campaigns.seats.access import seat_of
from campaigns.web.address import ours
from campaigns.web.forms import parse
from characters.access import keep_for_reply, played_at
from characters.models import Character
from characters.queries import member
from characters.rolls.views import fresh_tray
from characters.sheet.actions import OnSheet
from rules.common.registry import action_named
from rules.engine.actions.counters import Use
from rules.games import GAMES


def posted_action(request: HttpRequest, seat: Seat, character_id: str) -> OnSheet:
    action = action_named(GAMES[seat.campaign.game].actions, request.POST.get("type", ""))
    return OnSheet(character=character_id, action=parse(action, request.POST))


@require_POST
def do(request: HttpRequest, character_id: str) -> HttpResponse:
    seat = seat_of(request, Character, character_id)
    action = posted_action(request, seat, character_id)
    entry = perform(seat, action, idempotency_key(request))
    keep_for_reply(request, entry)
    if opened := entry.data.get("opens"):
        tray = fresh_tray(member(seat, character_id), opened)
        return update_response(request, seat, drawer=tray.html, drawer_url=tray.url)
    return update_response(request, seat, redirect=ours(request.POST.get("_next", "")))


@require_safe
def use(request: HttpRequest, character_id: str) -> HttpResponse:
    found = played_at(request, character_id)
    asked = parse(Use, request.GET)
    step = asked.preview(found.preview_edit())
    return render(request, "rolls/use.html", {"member": found, "step": step, "entry": asked.entry})
