"""The drawer in which the GM saves a character as a concept."""

from typing import get_args

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.seats.access import gm_in
from characters.queries import member
from rules.engine.building.saving_concepts import draft_of
from rules.packs.schema.concepts import Emblem


@require_safe
def save_as_concept(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    found = member(gm_in(request, campaign_id), character_id)
    left_out = draft_of(found.game, found.sheet).left_out
    context = {"campaign": found.seat.campaign, "member": found, "left_out": left_out, "emblems": get_args(Emblem)}
    return render(request, "concepts/save.html", context)
