"""A case's pages, the list of cases, and the drawers that edit a case and a lead."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from markupsafe import Markup

from campaigns import topics
from campaigns.cases.queries import CASE_TOPICS, cases_for, current_among, filed_elsewhere, leads_for, unfound_clues
from campaigns.cases.questions import heard_answers
from campaigns.clues.queries import Find, clues_for
from campaigns.clues.views import CLUE_LIST
from campaigns.handouts.queries import handouts_for
from campaigns.handouts.views import HANDOUT_SHELF
from campaigns.links.drawing import draw_with
from campaigns.links.mentions import LINK_TOPICS
from campaigns.links.reader import LinkReader
from campaigns.live.pages import Page, Part
from campaigns.models import Case, Clue, Handout, Lead, Map, Question, Subject
from campaigns.seats.access import seat_in
from rules.common.refusal import missing, not_the_author
from table.board.parts import Board
from table.board.queries import case_board
from table.board.views import BOARD, BoardPage


class CasesPage(Page):
    template = "case/all.html"
    parts = {"cases": Part("case/list.html", CASE_TOPICS)}

    @cached_property
    def cases(self) -> list[Case]:
        return cases_for(self.seat)


class CasePage(BoardPage):
    """The case that the address names, or else the current one: a player's Case tab."""

    template = "case/page.html"
    parts = {
        "case-head": Part("case/head.html", (*CASE_TOPICS, topics.MAPS, topics.MISSIONS)),
        "heard": Part("case/heard.html", (topics.QUESTIONS, topics.KNOWN)),
        "leads": Part("case/leads.html", (*CASE_TOPICS, *LINK_TOPICS, topics.SEATS)),
        "unfound": Part("case/unfound.html", (*CASE_TOPICS, topics.CLUES, topics.SCENE, topics.SCENES)),
        **{
            name: part._replace(topics=(*part.topics, *CASE_TOPICS))
            for name, part in (CLUE_LIST | HANDOUT_SHELF).items()
        },
        **BOARD,
    }

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        super().open(request, **ids)
        if "case_id" in ids and self.case is None:
            raise missing()

    @cached_property
    def cases(self) -> list[Case]:
        return cases_for(self.seat)

    @cached_property
    def current(self) -> Case | None:
        return current_among(self.cases)

    @cached_property
    def case(self) -> Case | None:
        if "case_id" not in self.ids:
            return self.current
        return next((case for case in self.cases if case.id == self.ids["case_id"]), None)

    @cached_property
    def leads(self) -> list[Lead]:
        return list(leads_for(self.seat).filter(case=self.case)) if self.case else []

    @cached_property
    def linked_leads(self) -> dict[str, Markup]:
        """The leads that hold [[links]], as HTML, by id."""
        texts = {lead.id: lead.text for lead in self.leads if "[[" in lead.text}
        reader = LinkReader(self.seat, texts)
        return {pk: draw_with(self.seat, reader, pk, text) for pk, text in texts.items()}

    @cached_property
    def own_character(self) -> Subject | None:
        """The character who takes a lead for this seat: its newest, since an older one has most likely retired."""
        return next((self.seat.party[pk] for pk in reversed(self.seat.character_ids)), None)

    @cached_property
    def heard(self) -> list[Question]:
        return [] if self.seat.is_gm and not self.tab else heard_answers(self.seat)

    @cached_property
    def _elsewhere(self) -> set[str]:
        """What belongs to no case is listed under each, so that nothing that was found is out of sight."""
        return filed_elsewhere(self.seat, self.case) if self.case else set()

    @cached_property
    def finds(self) -> list[Find]:
        finds = (find for find in clues_for(self.seat) if find.clue.id not in self._elsewhere)
        return [find for find in finds if find.clue.chosen or not self.case]

    @cached_property
    def unfound(self) -> list[Clue]:
        clues = unfound_clues(self.seat, self.case) if self.seat.is_gm and self.case else []
        return [clue for clue in clues if clue.id not in self._elsewhere]

    @cached_property
    def handouts(self) -> list[Handout]:
        return [handout for handout in handouts_for(self.seat) if handout.id not in self._elsewhere]

    @cached_property
    def first_map(self) -> Map | None:
        return Map.objects.visible_to(self.seat).order_by("created", "id").first()

    @cached_property
    def board(self) -> Board | None:
        return case_board(self.seat, self.case) if self.case else None


class CaseBoardPage(CasePage):
    """The board by itself, for a narrow screen."""

    template = "case/board.html"
    parts = BOARD


def _edit(request: HttpRequest, campaign_id: str, model: type[Case] | type[Lead], pk: str) -> HttpResponse:
    seat, name = seat_in(request, campaign_id), str(model._meta.model_name)
    row = model.objects.find(seat, pk)
    if not row.kept_by(seat):
        raise not_the_author()
    return render(request, f"case/edit_{name}.html", {"seat": seat, "campaign": seat.campaign, name: row})


@require_safe
def edit_case(request: HttpRequest, campaign_id: str, case_id: str) -> HttpResponse:
    return _edit(request, campaign_id, Case, case_id)


@require_safe
def edit_lead(request: HttpRequest, campaign_id: str, lead_id: str) -> HttpResponse:
    return _edit(request, campaign_id, Lead, lead_id)
