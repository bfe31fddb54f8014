"""The GM's table, whose address sends everyone else on to their own page."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns import topics
from campaigns.cases.queries import cases_for, current_among, unfound_clues, unrevealed_case
from campaigns.cases.questions import QUESTION_TOPICS, waiting_questions
from campaigns.dates.queries import DATE_TOPICS, NextSession, next_session
from campaigns.links.mentions import LINK_TOPICS
from campaigns.live.broadcast import connected
from campaigns.live.pages import Page, Part
from campaigns.models import Campaign, Case, Claim, Clue, Question, Seat, Todo
from campaigns.people.queries import character_subjects
from campaigns.prepared import prepared
from campaigns.scenes.queries import SCENE_LIST_TOPICS
from campaigns.scenes.stage import STAGE_TOPICS
from campaigns.seats.access import gm_in
from campaigns.topics import Topic
from campaigns.web.address import url
from characters.queries import Member, party, party_among
from table.fights.queries import FIGHT_TOPICS, Combatant, fight_for
from table.gm_screen.first_steps import FIRST_STEP_TOPICS, Step, first_steps, is_new
from table.gm_screen.tonight import Tonight

_WHOLE_PARTY = {"party": "table/party/list.html", "asks": "sessions/asks.html"}


class TablePage(Page):
    template = "table/page.html"
    has_log = True
    # As many entries as the pane shows on a laptop.
    log_size = 8
    log_is_brief = True
    parts = {
        "session": Part("table/tonight/session.html", (topics.CAMPAIGN,)),
        "first-steps": Part("table/first_steps.html", FIRST_STEP_TOPICS),
        "tonight-date": Part("table/tonight/date.html", DATE_TOPICS),
        "tonight-scenes": Part("table/tonight/scenes.html", SCENE_LIST_TOPICS),
        "tonight-finds": Part("table/tonight/finds.html", (topics.SCENE, topics.SCENES, topics.CLUES, topics.HANDOUTS)),
        "tonight-danger": Part("table/tonight/danger.html", (topics.MISSIONS,)),
        "tonight-threads": Part("table/tonight/threads.html", (topics.THREADS,)),
        "tonight-scratchpad": Part("table/tonight/scratchpad.html", (topics.SCRATCHPAD,)),
        "banner": Part("table/banner.html", (*STAGE_TOPICS, topics.SCENES)),
        "foes": Part("fights/rows.html", FIGHT_TOPICS),
        "scene-notes": Part("table/scene_notes.html", (topics.SCENE, topics.SCENES, *LINK_TOPICS)),
        "questions": Part("table/questions.html", QUESTION_TOPICS),
        "todos": Part("table/todos.html", (topics.TODOS,)),
    }

    def respond(self) -> HttpResponse:
        if self.seat.is_gm and self.campaign.kind != Campaign.Kind.SOLO:
            return super().respond()
        return redirect(_own_page(self.seat))

    def changed_parts(self, changed: set[Topic]) -> dict[str, str]:
        if not self.seat.is_gm:
            return {}
        return super().changed_parts(changed) | self._changed_rows(changed)

    def _changed_rows(self, changed: set[Topic]) -> dict[str, str]:
        """The party's rows to send. A tap redraws one; only a change to a subject can add or remove one."""
        touched = topics.characters_in(changed)
        if changed & {topics.EVERYTHING, topics.CAMPAIGN, *map(topics.subject, touched)}:
            return {name: self.render(template) for name, template in _WHOLE_PARTY.items()}
        rows = {}
        for one in party_among(self.seat, touched):
            rows[f"party-{one.id}"] = self.render("table/party/one.html", member=one)
            if topics.build(one.id) in changed:
                rows[f"asks-{one.id}"] = self.render("table/party/one_asks.html", member=one)
        return rows

    @cached_property
    def party(self) -> list[Member]:
        return party(self.seat)

    @cached_property
    def connected(self) -> set[str]:
        return connected(self.campaign.id)

    @cached_property
    def tonight(self) -> Tonight:
        return Tonight(self.seat)

    @cached_property
    def next_session(self) -> NextSession | None:
        return next_session(self.campaign)

    @cached_property
    def first_steps(self) -> list[Step]:
        return first_steps(self.seat, self.tonight, self.party) if is_new(self.campaign) else []

    @cached_property
    def fight(self) -> list[Combatant]:
        return fight_for(self.seat)

    @cached_property
    def claims(self) -> list[Claim]:
        return super().claims if self.tonight.desk.has_claims else []

    @cached_property
    def questions(self) -> list[Question]:
        return waiting_questions(self.seat) if self.tonight.desk.has_questions else []

    @cached_property
    def _cases(self) -> list[Case]:
        return cases_for(self.seat)

    @cached_property
    def prepared_clues(self) -> list[Clue]:
        return unfound_clues(self.seat, current_among(self._cases))

    @cached_property
    def unrevealed_case(self) -> Case | None:
        """A later mission's clues are offered too, and are no reason to speak of its case."""
        return unrevealed_case(self._cases, [clue for clue in self.prepared_clues if vars(clue)["staged"]])

    @cached_property
    def todos(self) -> list[Todo]:
        return _owed(self.seat)


@prepared("subject")
def _owed(seat: Seat) -> QuerySet[Todo]:
    return Todo.objects.visible_to(seat).filter(done=False).order_by("-created", "id")


def _own_page(seat: Seat) -> str:
    if seat.is_spectator:
        return url("watch", seat.campaign_id)
    if not seat.campaign.is_playing and next_session(seat.campaign):
        # A date wants an answer from those who have yet to finish a character, too.
        return url("party", seat.campaign_id)
    mine = [one for one in party(seat) if one.in_hand]
    playing = [one for one in mine if not one.state.retired]
    if len(playing) != 1:
        return url("party" if mine or seat.previewer else "new_character", seat.campaign_id)
    (own,) = playing
    if not own.state.ready:
        return url("builder", own.id, own.next_step.id)
    if seat.campaign.is_playing or seat.campaign.kind == Campaign.Kind.SOLO:
        return url("sheet", own.id)
    return url("party", seat.campaign_id)


@prepared()
def _seats(seat: Seat) -> QuerySet[Seat]:
    return Seat.objects.visible_to(seat).order_by("created")


@require_safe
def presence(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Who is connected. That isn't logged, so the GM's screen asks when its stream says that it has changed."""
    gm = gm_in(request, campaign_id)
    here = connected(campaign_id)
    context: dict[str, Any] = {
        "connected": here,
        "characters": character_subjects(gm),
        "others": [seat for seat in _seats(gm) if seat.id in here - {gm.id}],
    }
    return render(request, "table/party/presence.html", context)
