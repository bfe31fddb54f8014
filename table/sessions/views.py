"""The guided pages that open and close a session."""

from functools import cached_property

from campaigns import topics
from campaigns.city.queries import facts_for
from campaigns.city.views import CLOCKS
from campaigns.dates.queries import NextSession, next_session, said_out
from campaigns.live.pages import Page, Part
from campaigns.models import Clock, Entry, Seat, Thread
from campaigns.seats.seating import players
from characters.queries import Member, active
from characters.sheet.ties import Ties
from rules.engine.game import Game
from rules.games import GAMES
from table.sessions import records

# How many of each character's first moves the opening page follows.
OPENING_MOVES = 4
# A roll or an answer can change no row, and still belongs on these pages.
_TOPICS = (topics.LOG,)


class GuidedPage(Page):
    @property
    def game(self) -> Game:
        return GAMES[self.campaign.game]

    @cached_property
    def _active(self) -> list[Member]:
        return active(self.seat)

    @cached_property
    def party(self) -> list[Member]:
        """Those in play, as the session's actions count them."""
        played = records.have_played(self.campaign, (one.id for one in self._active if not one.state.ready))
        return [one for one in self._active if one.state.ready or one.id in played]

    @property
    def idle_drafts(self) -> list[Member]:
        playing = {one.id for one in self.party}
        return [one for one in self._active if one.id not in playing]

    @cached_property
    def clocks(self) -> list[Clock]:
        """The factions' clocks, which the GM is offered between sessions."""
        is_between = self.seat.is_gm and self.campaign.session and not self.campaign.session_started
        return list(facts_for(self.seat, Clock)) if is_between else []

    @cached_property
    def _threads(self) -> list[Thread]:
        own = Thread.objects.visible_to(self.seat).filter(owner__isnull=False, used_up=None)
        return list(own.select_related("owner", "about").order_by("created", "id"))

    def threads_of(self, member: Member, *kinds: str) -> list[Thread]:
        return [one for kind in kinds for one in self._threads if one.owner_id == member.id and one.kind == kind]


class StartPage(GuidedPage):
    template = "sessions/start.html"
    gm_only = True
    parts = {"opening": Part("sessions/opening.html", _TOPICS), **CLOCKS}

    @property
    def asking(self) -> bool:
        """Whether the roll call shows. `after` names a session that nobody ended, so that the next can start."""
        return not self.campaign.session_started or self.query.get("after") == str(self.campaign.session)

    @cached_property
    def next_session(self) -> NextSession | None:
        return next_session(self.campaign)

    @property
    def expects_answers(self) -> bool:
        asks = self.game.manifest.session_questions.downtime
        return bool(asks) or any(one.state.cards or self.answers(one) for one in self.party)

    @cached_property
    def said_out(self) -> set[str]:
        return said_out(self.seat)

    @cached_property
    def not_dealt_in(self) -> set[str]:
        return records.not_dealt_in(self.campaign, [one.id for one in self._active])

    @cached_property
    def players(self) -> list[Seat]:
        return players(self.seat)

    @cached_property
    def _moves_made(self) -> list[Entry]:
        start = records.last_start(self.campaign)
        entries = Entry.objects.visible_to(self.seat).filter(kind__in=("use", "roll"), undone=False)
        return list(entries.filter(seq__gt=start.seq).order_by("seq")[:100]) if start else []

    def answers(self, member: Member) -> list[Entry]:
        return [entry for entry in self._moves_made if entry.subject_id == member.id][:OPENING_MOVES]


class EndPage(GuidedPage):
    template = "sessions/end.html"
    parts = {
        **CLOCKS,
        "closing": Part("sessions/closing.html", _TOPICS),
        "question": Part("sessions/question.html", _TOPICS),
        "ties": Part("sessions/own_ties.html", (topics.THREADS, topics.PARTY)),
    }

    @cached_property
    def asking(self) -> bool:
        """Whether the group questions show. Rolls soon after an end leave its result up, unless `after` names it."""
        if self.campaign.session_started or self.ending is None:
            return True
        roll = self.roll_since
        is_new_evening = roll is not None and roll.created - self.ending.created > records.EVENING
        return is_new_evening or (roll is not None and self.query.get("after") == str(self.campaign.session))

    @cached_property
    def roll_since(self) -> Entry | None:
        return records.rolls_since_end(self.campaign).last()

    @cached_property
    def left_out(self) -> list[Member]:
        ids = records.left_out(self.campaign, self.ending)
        return [one for one in self._active if one.id in ids]

    @cached_property
    def ending(self) -> Entry | None:
        return records.last_end(self.campaign)

    @cached_property
    def own(self) -> Member | None:
        """The character whose question this page asks: the one named, else the reader's own."""
        asked = [*self.party, *(one for one in self.idle_drafts if one.state.open_questions)]
        named = [one for one in asked if one.id == self.query.get("character") and one.editable]
        return next(iter(named or [one for one in asked if one.subject.seat_id == self.seat.id]), None)

    @cached_property
    def ties(self) -> Ties | None:
        return Ties(self.own) if self.own else None
