"""The drawers of a foe's stat block, and a game's own aids for the GM. Each is drawn by templates/games/GAME/gm/."""

from django.http import HttpRequest, HttpResponse
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.changes.perform import perform
from campaigns.homebrew import rules_of
from campaigns.live.pages import idempotency_key, update_response
from campaigns.models import Seat
from campaigns.seats.access import gm_in
from campaigns.web.forms import parse
from rules.common.refusal import missing
from rules.games import GAMES
from table.fights.block_actions import MakeFoeMove, PickFoeMove, RateFoe
from table.fights.queries import fight_for, find_foe
from table.fights.views import targets_for


def _drawn(gm: Seat, name: str, **context: object) -> str:
    try:
        template = get_template(f"{GAMES[gm.campaign.game].templates}/gm/{name}.html")
    except TemplateDoesNotExist:
        raise missing() from None
    return template.render({"seat": gm, "campaign": gm.campaign, **context})


@require_safe
def aid(request: HttpRequest, campaign_id: str, name: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    return HttpResponse(_drawn(gm, f"aids/{name}", rules=rules_of(gm.campaign)))


@require_http_methods(["GET", "POST"])
def block(request: HttpRequest, campaign_id: str, foe_id: str) -> HttpResponse:
    """The stat block's drawer. A POST sets a rating or picks a move, and the drawer stays open on the result."""
    gm = gm_in(request, campaign_id)
    if request.method == "POST":
        kind = RateFoe if "area" in request.POST else PickFoeMove
        perform(gm, parse(kind, request.POST, subject=foe_id), idempotency_key(request))
    html = _drawn(gm, "block", combatant=find_foe(gm, foe_id), here=request.path)
    if request.method == "GET":
        return HttpResponse(html)
    return update_response(request, gm, drawer=html, drawer_url=request.path)


@require_safe
def aim(request: HttpRequest, campaign_id: str, foe_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    asked, foe = parse(MakeFoeMove, request.GET, subject=foe_id), find_foe(gm, foe_id)
    move = foe.block.move(asked.move)
    button = move.button(asked.button)
    others = [one for one in fight_for(gm) if one.id != foe.id] if button.protects else []
    return HttpResponse(
        _drawn(gm, "aim", foe=foe, asked=asked, move=move, button=button, party=targets_for(gm), others=others)
    )
