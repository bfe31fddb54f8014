"""Everything here lies under /safety/, where the server logs nothing."""

from functools import cached_property

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import held_seat
from campaigns.forms import parse
from campaigns.homebrew import rules_of
from campaigns.models import Limit
from campaigns.pages import Page, Part, updated
from campaigns.writing import ACTIONS, perform
from rules.engine.schema.prep import GmList
from rules.matching import words_in


class SafetyPage(Page):
    template = "safety/page.html"
    parts = {"limits": Part("safety/limits.html", ("limits",))}

    @cached_property
    def limits(self) -> list[Limit]:
        """By alphabet: the order in which they came would hint at who asked."""
        return sorted(Limit.objects.visible_to(self.seat), key=lambda limit: (words_in(limit.text), limit.text))

    @property
    def contracts(self) -> list[GmList]:
        return [one for one in rules_of(self.campaign).gm_lists.values() if one.safety]


@require_POST
def act(request: HttpRequest, campaign_id: str, action: str) -> HttpResponse:
    # Safety comes before "view as a player" being read-only.
    seat = held_seat(request, campaign_id)
    perform(seat, parse(ACTIONS[action], request.POST, type=action))
    # A page drawn for another seat learns of it from its stream.
    return updated(request, seat) if request.headers.get("UMF-Seat", seat.id) == seat.id else HttpResponse()
