"""The threat builder's drawer, and the sum that follows its answers."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.models import Seat
from campaigns.models.prep.foes import MAX_MEMBERS
from campaigns.seats.access import gm_in
from campaigns.web.forms import parse
from rules.common.refusal import Refusal
from rules.engine.gm.threats import build, effect_of
from rules.games import GAMES
from rules.packs.schema.threats import StockThreat
from table.fights.builder import ThreatForm
from table.fights.threats import find_threat, is_own
from table.fights.views import draw, scene_in


def _sum(gm: Seat, form: ThreatForm, base: StockThreat | None) -> dict[str, object]:
    builder = GAMES[gm.campaign.game].manifest.threat_builder
    threat = form.as_threat("homebrew/draft", builder, base)
    return {"fault": "", "threat": threat, "to_write": build(builder, form.chosen).to_write}


def _base(gm: Seat, threat_id: str) -> StockThreat | None:
    return find_threat(gm, threat_id) if threat_id else None


@require_safe
def builder(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    manifest, base = GAMES[gm.campaign.game].manifest, _base(gm, request.GET.get("threat", ""))
    asked = manifest.threat_builder.questions
    if base:
        form = ThreatForm.of(base, manifest.threat_builder)
    else:
        usual = {f"q{place}": one.usual for place, one in enumerate(asked, 1) if one.usual}
        form = parse(ThreatForm, request.GET, picked=usual)
    return draw(
        request,
        gm,
        "build",
        base=base,
        is_own=base is not None and is_own(base),
        form=form,
        counts=[(count, count or "None") for count in range(MAX_MEMBERS + 1)],
        scene=scene_in(request, gm),
        questions=[(one, [(answer, effect_of(answer, manifest.words)) for answer in one.answers]) for one in asked],
        **_sum(gm, form, base),
    )


@require_POST
def preview(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    try:
        shown = _sum(gm, parse(ThreatForm, request.POST), _base(gm, request.POST.get("threat", "")))
    except Refusal as refusal:
        shown = {"fault": refusal.message}
    return render(request, "fights/sum.html", {"campaign": gm.campaign, **shown})
