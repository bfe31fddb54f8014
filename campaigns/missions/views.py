"""The GM's missions, countdowns and frames, and the drawer of GM moves."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import topics
from campaigns.cases.queries import CASE_TOPICS, cases_for
from campaigns.homebrew import rules_of
from campaigns.links.mentions import LINK_TOPICS, MENTION_TOPICS, Mentions, mentions_of
from campaigns.live.pages import Page, Part
from campaigns.missions.keep_actions import copied_motifs
from campaigns.missions.queries import Board, Plan, board_for
from campaigns.models import Beat, Case, Mission, Role, Subject
from campaigns.scenes.queries import SCENE_LIST_TOPICS, SceneCard, scenes_for
from campaigns.seats.access import gm_in, seat_in
from rules.common.refusal import missing


class MissionsPage(Page):
    template = "missions/page.html"
    gm_only = True
    parts = {
        "cases": Part("case/list.html", CASE_TOPICS),
        "missions": Part("missions/board.html", (topics.MISSIONS, topics.RULES)),
    }

    @cached_property
    def cases(self) -> list[Case]:
        return cases_for(self.seat)

    @cached_property
    def board(self) -> Board:
        return board_for(self.seat)


class MissionPage(MissionsPage):
    template = "missions/mission.html"
    parts = {
        "mission": Part(
            "missions/mission_body.html", (*SCENE_LIST_TOPICS, *LINK_TOPICS, *CASE_TOPICS, topics.PARTY, topics.THREADS)
        ),
        "mentions": Part("journal/mentions.html", MENTION_TOPICS),
    }

    plan: Plan

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        # A player is told that it isn't here, as for anything else that is secret.
        self.seat = seat_in(request, ids["campaign_id"])
        found = [plan for plan in self.board.plans if plan.mission.id == ids["mission_id"]]
        if not found:
            raise missing()
        self.plan = found[0]

    @property
    def mentions(self) -> Mentions:
        return mentions_of(self.seat, self.plan.mission)

    @property
    def case(self) -> Case | None:
        return next((case for case in self.cases if case.mission_id == self.plan.mission.id), None)

    @cached_property
    def copied(self) -> set[str]:
        return copied_motifs(self.seat, self.plan.beats)

    @cached_property
    def scenes(self) -> list[SceneCard]:
        return [SceneCard(self.seat, scene) for scene in scenes_for(self.seat).filter(mission=self.plan.mission)]

    @cached_property
    def roles(self) -> list[Role]:
        return list(self.plan.mission.roles.select_related("subject__profile").order_by("-major", "subject__created"))

    @cached_property
    def uncast(self) -> list[str]:
        """Names to suggest for a new part."""
        others = Subject.objects.visible_to(self.seat).exclude(roles__mission=self.plan.mission).exclude(name="")
        return list(others.order_by("name").values_list("name", flat=True))


@require_safe
def edit_mission(request: HttpRequest, campaign_id: str, mission_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    mission = Mission.objects.find(seat, mission_id)
    return render(request, "missions/edit.html", {"campaign": seat.campaign, "mission": mission})


@require_safe
def edit_beat(request: HttpRequest, campaign_id: str, beat_id: str) -> HttpResponse:
    seat = seat_in(request, campaign_id)
    beat = Beat.objects.find(seat, beat_id)
    return render(request, "missions/edit_beat.html", {"campaign": seat.campaign, "beat": beat})


@require_safe
def gm_moves(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = gm_in(request, campaign_id)
    lists = rules_of(seat.campaign).gm_lists.values()
    moves_first = sorted(lists, key=lambda group: group.kind != "moves")
    return render(request, "missions/gm_moves.html", {"lists": moves_first, "current": board_for(seat).current})
