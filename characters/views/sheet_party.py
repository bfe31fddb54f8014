"""The party at a glance, and the way to one's own sheet."""

from functools import cached_property

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.access import seat_in
from campaigns.models import Seat
from campaigns.pages import Page, Part
from characters.party import Member, active, party


class PartyPage(Page):
    template = "sheet/party.html"
    has_log = True
    parts = {"party": Part("sheet/party_list.html", ("party", "seats", "rules"))}

    @cached_property
    def groups(self) -> dict[str, list[Member]]:
        groups: dict[str, list[Member]] = {"Yours": [], "The party": [], "Retired": []}
        for one in party(self.seat):
            groups["Retired" if one.state.retired else "Yours" if one.in_hand else "The party"].append(one)
        return {title: members for title, members in groups.items() if members}

    @cached_property
    def players(self) -> dict[str | None, str]:
        return dict(Seat.objects.filter(campaign=self.campaign, removed=False).values_list("id", "name"))


@require_safe
def my_sheet(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """A seat with several sheets, or none, chooses on the party's page."""
    mine = [one for one in active(seat_in(request, campaign_id)) if one.in_hand]
    return redirect("sheet", mine[0].id) if len(mine) == 1 else redirect("party", campaign_id)
