"""Search over the rules and all that a seat may see."""

from django.http import HttpRequest
from ninja import Router

from campaigns.seats.access import seat_in
from campaigns.web.address import base_url
from exchange.api.calls import Json, listing
from exchange.api.replies import Listing, Reply
from table.search.queries import find

router = Router(tags=["Search"])


class Hit(Reply):
    kind: str
    title: str
    url: str


@router.get("/campaigns/{campaign_id}/search", response=Listing[Hit])
def search(request: HttpRequest, campaign_id: str, q: str = "") -> Json:
    """The best matches first. It forgives typos and accents."""
    hits, site = find(seat_in(request, campaign_id), q), base_url(request)
    return listing(request, [{"kind": hit.kind, "title": hit.title, "url": site + hit.url} for hit in hits])
