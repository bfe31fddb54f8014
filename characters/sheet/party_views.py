"""A player's Table tab, and the way to their own sheet."""

from functools import cached_property

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns import topics
from campaigns.cases.queries import CASE_TOPICS, open_leads
from campaigns.changes.log import SCREENFUL
from campaigns.dates.queries import ANSWER_TOPICS, Guest, NextSession, guests, next_session
from campaigns.links.mentions import LINK_TOPICS
from campaigns.links.reader import LinkReader
from campaigns.live.pages import SCENE_STRIP, Page, Part
from campaigns.models import Campaign, Lead, Seat
from campaigns.prepared import prepared
from campaigns.recaps.news import MOST, Item, news_for
from campaigns.recaps.previously import Previously, previously
from campaigns.seats.access import seat_in
from campaigns.topics import Topic
from characters.queries import Member, active, party, party_among
from rules.common.link_syntax import unlinked

_PARTY = (topics.PARTY, topics.SEATS, topics.RULES)
# Each of these is empty while a session is played.
_BETWEEN = {
    "next-session": Part("dates/next.html", ANSWER_TOPICS),
    "open-questions": Part("between/question.html", (topics.CAMPAIGN, *_PARTY)),
    "previously": Part("between/previously.html", (topics.CAMPAIGN, topics.JOURNAL, topics.KNOWN, *LINK_TOPICS)),
    "whats-new": Part("between/news.html", (topics.LOG,)),
    "leads-open": Part("between/leads.html", (topics.CAMPAIGN, *CASE_TOPICS, *LINK_TOPICS)),
}


class PartyPage(Page):
    template = "sheet/party/page.html"
    has_log = True
    log_size = SCREENFUL
    news_size = MOST
    parts = {**SCENE_STRIP, **_BETWEEN, "party": Part("sheet/party/list.html", _PARTY)}

    def changed_parts(self, changed: set[Topic]) -> dict[str, str]:
        """The parts to send. A change to tallies alone redraws just its character's card."""
        tapped = topics.characters_in(changed)
        if not tapped or changed != {topics.PARTY, *map(topics.character, tapped)}:
            return super().changed_parts(changed)
        members = party_among(self.seat, tapped)
        return {f"member-{one.id}": self.render("sheet/party/one.html", member=one) for one in members}

    @cached_property
    def _party(self) -> list[Member]:
        return party(self.seat)

    @cached_property
    def groups(self) -> dict[str, list[Member]]:
        groups: dict[str, list[Member]] = {"The party": [], "Retired": []}
        for one in sorted(self._party, key=lambda one: not one.in_hand):
            groups["Retired" if one.state.retired else "The party"].append(one)
        return {title: members for title, members in groups.items() if members}

    @cached_property
    def players(self) -> dict[str | None, str]:
        return {seat.id: seat.name for seat in _seats(self.campaign.id)}

    @cached_property
    def between(self) -> bool:
        """Whether the table is between sessions. Someone who keeps a character alone has none."""
        return not self.campaign.is_playing and self.campaign.kind != Campaign.Kind.SOLO

    @cached_property
    def next_session(self) -> NextSession | None:
        return next_session(self.campaign)

    @cached_property
    def guests(self) -> list[Guest]:
        return guests(self.seat, self.next_session) if self.next_session else []

    @cached_property
    def asked(self) -> list[Member]:
        """The reader's characters that have yet to answer a session's question."""
        own = (one for one in self._party if one.in_hand and not one.state.retired) if self.between else ()
        return [one for one in own if one.state.open_questions]

    @cached_property
    def previously(self) -> Previously | None:
        return previously(self.seat) if self.between else None

    @cached_property
    def news(self) -> list[Item]:
        found = news_for(self.seat) if self.between else []
        write_up = self.previously.recap.write_up if self.previously else None
        return [one for one in found if write_up is None or one.row != write_up]

    @cached_property
    def leads(self) -> list[tuple[Lead, str]]:
        """The open leads, each with its words as this seat reads them."""
        leads = list(open_leads(self.seat)) if self.between else []
        reader = LinkReader(self.seat, {lead.id: lead.text for lead in leads})
        return [(lead, unlinked(reader.shown(lead.id, lead.text))) for lead in leads]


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
