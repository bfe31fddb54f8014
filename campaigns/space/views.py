"""What a campaign takes of its quota, on the GM's Files page."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe
from pydantic import AwareDatetime

from campaigns.live.pages import go_to, idempotency_key
from campaigns.seats.access import gm_in
from campaigns.space.clearing import clear_history
from campaigns.space.measuring import usage_of
from campaigns.web.address import url
from campaigns.web.forms import parse
from rules.common.inputs import Input


class Clearing(Input):
    # When the GM was shown the figures, so that a request which comes late or twice takes nothing newer.
    until: AwareDatetime


@require_safe
def usage(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, now = gm_in(request, campaign_id).campaign, timezone.now()
    context = {"campaign": campaign, "usage": usage_of(campaign), "quota": settings.CAMPAIGN_QUOTA, "now": now}
    return render(request, "space/usage.html", context)


@require_POST
def clear(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    until = parse(Clearing, request.POST).until
    clear_history(gm, min(max(until, gm.campaign.created), timezone.now()), idempotency_key(request))
    return go_to(request, url("files", campaign_id))
