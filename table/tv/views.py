"""The screen for a TV or a stream. It shows only what every player knows."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import topics
from campaigns.changes.visibility import as_seen_by
from campaigns.live.pages import Page, Part
from campaigns.maps.queries import MAP_TOPICS, Chart, chart_on_tv
from campaigns.models import Entry, Map, Seat
from campaigns.prepared import prepared
from campaigns.reveals.cards import Dealt, latest_public
from campaigns.scenes.stage import STAGE_TOPICS, Face, faces_on_stage
from campaigns.seats.access import seat_in, seats_on_device
from characters.queries import Member, in_play

_THROWS = ("roll", "dice")
# Each of these takes the screen from whatever was shown before.
_MOMENTS = (*_THROWS, "scene", "stage")


class TvPage(Page):
    """The TV's page. Only a spectator is served it, so that nothing of a GM's or a player's own ever lands on one."""

    template = "tv/page.html"
    parts = {
        "tv-scene": Part("tv/scene.html", STAGE_TOPICS),
        "tv-map": Part("tv/map.html", MAP_TOPICS),
        "tv-moment": Part("tv/moment.html", (topics.LOG,)),
        "tv-party": Part("tv/party.html", (topics.PARTY, topics.CAMPAIGN)),
    }

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        here = (seat for seat in seats_on_device(request) if seat.campaign_id == ids["campaign_id"])
        self.seat = seat_in(request, ids["campaign_id"], next((seat.id for seat in here if seat.is_spectator), None))

    def respond(self) -> HttpResponse:
        return super().respond() if self.seat.is_spectator else redirect(self.campaign.url)

    @cached_property
    def party(self) -> list[Member]:
        return [member for member in in_play(self.seat) if not member.state.away]

    @cached_property
    def faces(self) -> list[Face]:
        return faces_on_stage(self.seat)

    @cached_property
    def chart(self) -> Chart:
        return chart_on_tv(self.seat)

    @cached_property
    def throw(self) -> Entry | None:
        """The last roll of this session."""
        last = _last(self.seat, self.campaign.seq, self.campaign.session, kinds=_THROWS)
        return next(iter(as_seen_by(self.seat, last)), None)

    @cached_property
    def shown(self) -> Dealt | None:
        """What was last revealed to everyone, unless play has moved on since."""
        dealt = latest_public(self.campaign.id)
        if dealt is None or dealt.entry.session != self.campaign.session:
            return None
        # A map that fills the screen needs no card on top of it.
        if isinstance(dealt.row, Map) and dealt.row == self.chart.map:
            return None
        since = _last(self.seat, self.campaign.seq, self.campaign.session, kinds=_MOMENTS)
        return None if since and since[0].seq > dealt.entry.seq else dealt


@prepared("subject")
def _last(seat: Seat, newest: int, session: int, *, kinds: tuple[str, ...]) -> QuerySet[Entry]:
    entries = Entry.objects.visible_to(seat).filter(kind__in=kinds, session=session, seq__lte=newest)
    return entries.filter(undone=False, amends=None).order_by("-seq")[:1]
