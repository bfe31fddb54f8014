"""The party at a glance, and the way to one's own sheet."""

from functools import cached_property

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns import topics
from campaigns.live.pages import Page, Part
from campaigns.models import Seat
from campaigns.prepared import prepared
from campaigns.seats.access import seat_in
from campaigns.topics import Topic
from characters.queries import Member, active, party


class PartyPage(Page):
    template = "sheet/party/page.html"
    has_log = True
    parts = {"party": Part("sheet/party/list.html", (topics.PARTY, topics.SEATS, topics.RULES))}

    def changed_parts(self, changed: set[Topic]) -> dict[str, str]:
        """The parts to send. A change to tallies alone redraws just its character's card."""
        tapped = topics.characters_in(changed)
        if not tapped or changed != {topics.PARTY, *map(topics.character, tapped)}:
            return super().changed_parts(changed)
        members = (one for one in party(self.seat) if one.id in tapped)
        return {f"member-{one.id}": self.render("sheet/party/card.html", member=one) for one in members}

    @cached_property
    def groups(self) -> dict[str, list[Member]]:
        groups: dict[str, list[Member]] = {"Yours": [], "The party": [], "Retired": []}
        for one in party(self.seat):
            groups["Retired" if one.state.retired else "Yours" if one.in_hand else "The party"].append(one)
        return {title: members for title, members in groups.items() if members}

    @cached_property
    def players(self) -> dict[str | None, str]:
        return {seat.id: seat.name for seat in _seats(self.campaign.id)}


@prepared()
def _seats(campaign_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign_id=campaign_id, removed=False)


@require_safe
def my_sheet(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Redirect to the seat's sheet. A seat with several, or none, chooses on the party's page."""
    mine = [one for one in active(seat_in(request, campaign_id)) if one.in_hand]
    return redirect("sheet", mine[0].id) if len(mine) == 1 else redirect("party", campaign_id)
