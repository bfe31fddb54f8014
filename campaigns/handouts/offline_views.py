"""What static/offline/worker.js needs in order to keep a seat's handouts for when there is no signal."""

import hashlib

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from campaigns.handouts.queries import find_handout, handouts_for, with_pages
from campaigns.models import Handout
from campaigns.seats.access import seat_in
from campaigns.web.address import url

# A device keeps those shown last, up to this many pictures and written pages.
MOST_KEPT = 300


@require_safe
def to_keep(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The handouts that have been shown. The device forgets any other."""
    seat, kept, room = seat_in(request, campaign_id), [], MOST_KEPT
    if not (seat.is_spectator or seat.previewer):
        ids = [handout.id for handout in handouts_for(seat) if handout.chosen][:MOST_KEPT]
        whole = with_pages(seat).in_bulk(ids)
        for handout in (whole[pk] for pk in ids if pk in whole):
            if (room := room - max(1, len(handout.pages))) < 0:
                break
            kept.append(_listed(handout))
    return JsonResponse({"handouts": kept})


def _listed(handout: Handout) -> dict[str, object]:
    pictures = [page.picture_url for page in handout.pages]
    version = hashlib.sha256(repr((handout.title, handout.text, handout.description, pictures)).encode()).hexdigest()
    copy = url("handout_copy", handout.campaign_id, handout.id)
    return {"path": handout.url, "copy": copy, "version": version[:16], "pictures": pictures}


@require_safe
def copy(request: HttpRequest, campaign_id: str, handout_id: str) -> HttpResponse:
    """A handout's page with nothing else of the campaign on it, since the rest could be hidden again meanwhile."""
    seat = seat_in(request, campaign_id)
    context = {"campaign": seat.campaign, "handout": find_handout(seat, handout_id), "csrf_token": ""}
    return HttpResponse(render_to_string("handouts/copy.html", context))
