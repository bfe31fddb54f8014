"""Taking in a map, and the GM's drawers for a map and for a new pin."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.changes.perform import perform
from campaigns.handouts.views import UNTITLED, title_from
from campaigns.live.pages import idempotency_key
from campaigns.maps.actions import AddMap, Fraction
from campaigns.maps.queries import pins_on
from campaigns.models import Map, Subject
from campaigns.people.queries import by_name
from campaigns.pictures.intake import take_picture
from campaigns.pictures.limits import MAX_BYTES
from campaigns.seats.access import gm_in
from campaigns.web.forms import parse, uploaded
from rules.common.inputs import Input, Key


class Spot(Input):
    x: Fraction = 0.5
    y: Fraction = 0.5
    # The dossier that is open beside the map.
    at: Key = ""


@require_POST
def upload(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    picture = take_picture(uploaded(request, "file", MAX_BYTES, "picture"), gm.campaign)
    name = title_from(request.FILES.getlist("file")[0].name or "")
    action = AddMap(name="A map" if name == UNTITLED else name, picture=picture.id)
    return JsonResponse({"map": perform(gm, action, idempotency_key(request)).data["thing"]})


@require_safe
def edit(request: HttpRequest, campaign_id: str, map_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    shown = Map.objects.find(gm, map_id)
    context = {"seat": gm, "campaign": gm.campaign, "map": shown, "pins": pins_on(gm, shown)}
    return render(request, "maps/edit.html", context)


@require_safe
def new_pin(request: HttpRequest, campaign_id: str, map_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    shown, spot = Map.objects.find(gm, map_id), parse(Spot, request.GET)
    context = {
        "campaign": gm.campaign,
        "map": shown,
        "spot": spot,
        "likely": "" if any(pin.subject_id == spot.at for pin in pins_on(gm, shown)) else spot.at,
        "subjects": by_name(Subject.objects.visible_to(gm)),
        "maps": Map.objects.visible_to(gm).exclude(pk=map_id).order_by("created", "id"),
    }
    return render(request, "maps/new_pin.html", context)
