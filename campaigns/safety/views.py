"""Everything here lies under /safety/, where the server logs nothing."""

from functools import cached_property

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import topics
from campaigns.changes.perform import ACTIONS, perform
from campaigns.homebrew import rules_of
from campaigns.live.pages import Page, Part, idempotency_key, update_response
from campaigns.models import Limit
from campaigns.seats.access import held_seat
from campaigns.web.forms import parse
from rules.common.matching import words_in
from rules.packs.schema.prep import GmList


class SafetyPage(Page):
    template = "safety/page.html"
    parts = {"limits": Part("safety/limits.html", (topics.LIMITS,))}

    @cached_property
    def limits(self) -> list[Limit]:
        """The lines and veils by alphabet, since the order in which they came would hint at who asked."""
        return sorted(Limit.objects.visible_to(self.seat), key=lambda limit: (words_in(limit.text), limit.text))

    @property
    def contracts(self) -> list[GmList]:
        return [one for one in rules_of(self.campaign).gm_lists.values() if one.safety]


@require_POST
def act(request: HttpRequest, campaign_id: str, action: str) -> HttpResponse:
    # Safety comes before "view as a player" being read-only.
    seat = held_seat(request, campaign_id)
    perform(seat, parse(ACTIONS[action], request.POST, type=action), idempotency_key(request))
    # A page drawn for another seat learns of it from its stream.
    return update_response(request, seat) if request.headers.get("UMF-Seat", seat.id) == seat.id else HttpResponse()
