"""The drawers of an NPC's stat block, and a game's own aids for the GM. Each is drawn by templates/games/GAME/gm/."""

from django.http import HttpRequest, HttpResponse
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.changes.perform import perform
from campaigns.homebrew import rules_of
from campaigns.live.pages import idempotency_key, update_response
from campaigns.models import Seat, Subject
from campaigns.people.queries import PersonCard, cards_for, scene_for
from campaigns.seats.access import gm_in, gm_of
from campaigns.web.forms import parse
from characters.queries import active
from rules.common.refusal import missing
from table.gm_screen.foe_actions import MakeFoeMove, PickFoeMove, RateFoe


def _drawn(gm: Seat, name: str, **context: object) -> str:
    try:
        template = get_template(f"games/{gm.campaign.game}/gm/{name}.html")
    except TemplateDoesNotExist:
        raise missing() from None
    return template.render({"seat": gm, "campaign": gm.campaign, **context})


def _card(gm: Seat, subject_id: str) -> PersonCard:
    return cards_for(gm, [Subject.objects.find(gm, subject_id)])[0]


@require_safe
def aid(request: HttpRequest, campaign_id: str, name: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    return HttpResponse(_drawn(gm, f"aids/{name}", rules=rules_of(gm.campaign)))


@require_http_methods(["GET", "POST"])
def block(request: HttpRequest, subject_id: str) -> HttpResponse:
    """The stat block's drawer. A POST sets a rating or picks a move, and the drawer stays open on the result."""
    gm = gm_of(request, Subject, subject_id)
    if request.method == "POST":
        kind = RateFoe if "area" in request.POST else PickFoeMove
        perform(gm, parse(kind, request.POST, subject=subject_id), idempotency_key(request))
    html = _drawn(gm, "block", card=_card(gm, subject_id), here=request.path)
    if request.method == "GET":
        return HttpResponse(html)
    return update_response(request, gm, drawer=html, drawer_url=request.path)


@require_safe
def aim(request: HttpRequest, subject_id: str) -> HttpResponse:
    gm = gm_of(request, Subject, subject_id)
    asked, card = parse(MakeFoeMove, request.GET, subject=subject_id), _card(gm, subject_id)
    move = card.foe.move(asked.move)
    targets = sorted(active(gm), key=lambda one: one.state.away)
    button = move.button(asked.button)
    others = [one for one in scene_for(gm).cards if one.subject != card.subject] if button.protects else []
    return HttpResponse(
        _drawn(gm, "aim", card=card, asked=asked, move=move, button=button, party=targets, others=others)
    )
