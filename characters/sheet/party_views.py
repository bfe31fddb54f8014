"""A player's Table tab, and the way to their own sheet."""

from functools import cached_property

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns import topics
from campaigns.changes.log import SCREENFUL
from campaigns.live.pages import SCENE_STRIP, Page, Part
from campaigns.models import Seat
from campaigns.prepared import prepared
from campaigns.seats.access import seat_in
from campaigns.topics import Topic
from characters.queries import Member, active, party

_PARTY = (topics.PARTY, topics.SEATS, topics.RULES)


class PartyPage(Page):
    template = "sheet/party/page.html"
    has_log = True
    log_size = SCREENFUL
    parts = {**SCENE_STRIP, "party": Part("sheet/party/list.html", _PARTY)}

    def changed_parts(self, changed: set[Topic]) -> dict[str, str]:
        """The parts to send. A change to tallies alone redraws just its character's card."""
        tapped = topics.characters_in(changed)
        if not tapped or changed != {topics.PARTY, *map(topics.character, tapped)}:
            return super().changed_parts(changed)
        members = (one for one in party(self.seat) if one.id in tapped)
        return {f"member-{one.id}": self.render("sheet/party/card.html", member=one) for one in members}

    @cached_property
    def groups(self) -> dict[str, list[Member]]:
        groups: dict[str, list[Member]] = {"The party": [], "Retired": []}
        for one in sorted(party(self.seat), key=lambda one: not one.in_hand):
            groups["Retired" if one.state.retired else "The party"].append(one)
        return {title: members for title, members in groups.items() if members}

    @cached_property
    def players(self) -> dict[str | None, str]:
        return {seat.id: seat.name for seat in _seats(self.campaign.id)}


class MyCharactersPage(Page):
    """What Play and Me show to a seat with several characters, or none."""

    template = "sheet/party/mine.html"
    parts = {"mine": Part("sheet/party/mine_list.html", _PARTY)}

    @cached_property
    def mine(self) -> list[Member]:
        return _in_hand(self.seat)


def _in_hand(seat: Seat) -> list[Member]:
    return [one for one in active(seat) if one.in_hand]


@prepared()
def _seats(campaign_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign_id=campaign_id, removed=False)


@require_safe
def my_sheet(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Redirect to the seat's sheet. A seat with several, or none, chooses or makes one."""
    seat = seat_in(request, campaign_id)
    mine = _in_hand(seat)
    if len(mine) == 1:
        return redirect("sheet", mine[0].id)
    return redirect("party" if seat.is_spectator else "my_characters", campaign_id)
