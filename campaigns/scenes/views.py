"""The GM's list of scenes, one scene's page, and the same scene in a drawer over the table."""

from functools import cached_property
from typing import Any

from django.core.paginator import Page as ListPage
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import topics
from campaigns.foes.queries import prepared_for
from campaigns.live.pages import Page, Part
from campaigns.missions.queries import board_for
from campaigns.models import Clue, FoeGroup, Handout, Mission, Profile, Scene, SceneLink, Seat, Subject
from campaigns.people.queries import by_name, cast
from campaigns.scenes.queries import SCENE_LIST_TOPICS, SceneCard, links_of, scenes_for
from campaigns.seats.access import gm_in
from rules.common.refusal import missing

SCENES_A_PAGE = 60
# How many of the newest people, places, clues or handouts a field suggests. Any other can be typed.
SUGGESTIONS = 200


class ScenesPage(Page):
    template = "scenes/page.html"
    gm_only = True
    parts = {"scenes": Part("scenes/list.html", SCENE_LIST_TOPICS)}

    @cached_property
    def found(self) -> ListPage[Scene]:
        scenes = scenes_for(self.seat).select_related("mission")
        in_order = scenes.order_by("mission__finished", "mission__created", "mission_id", *Scene.ORDER)
        return Paginator(in_order, SCENES_A_PAGE).get_page(self.query.get("page"))

    @cached_property
    def by_mission(self) -> dict[Mission | None, list[SceneCard]]:
        groups: dict[Mission | None, list[SceneCard]] = {}
        for scene in self.found:
            groups.setdefault(scene.mission, []).append(SceneCard(self.seat, scene))
        return groups


class ScenePage(Page):
    template = "scenes/scene.html"
    gm_only = True
    parts = {"scene": Part("scenes/body.html", (*SCENE_LIST_TOPICS, topics.CLUES, topics.HANDOUTS, topics.FOES))}

    card: SceneCard

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        super().open(request, **ids)
        if (scene := scenes_for(self.seat).filter(pk=ids["scene_id"]).first()) is None:
            raise missing()
        self.card = SceneCard(self.seat, scene)

    @cached_property
    def scene_links(self) -> list[SceneLink]:
        return list(links_of([self.card.scene]))

    @cached_property
    def foes(self) -> list[FoeGroup]:
        return prepared_for(self.seat, self.card.scene)

    @cached_property
    def missions(self) -> list[tuple[str, str]]:
        missions = Mission.objects.visible_to(self.seat).filter(kind=Mission.Kind.MISSION)
        return list(missions.order_by("finished", "created").values_list("id", "name"))

    def names(self, kind: str) -> list[str]:
        return _names(self.seat, kind)

    @cached_property
    def spare_finds(self) -> list[tuple[str, str]]:
        """The ids and the words of the clues and handouts that could be added."""
        held = {link.clue_id or link.handout_id for link in self.scene_links}
        clues = Clue.objects.visible_to(self.seat).order_by("-created", "id").values_list("id", "text")
        handouts = Handout.objects.visible_to(self.seat).order_by("-created", "id").values_list("id", "title")
        finds = [(pk, f"Handout: {title}") for pk, title in handouts[:SUGGESTIONS]] + list(clues[:SUGGESTIONS])
        return [(pk, words[:80]) for pk, words in finds if pk not in held]


def _names(gm: Seat, kind: str) -> list[str]:
    newest = cast(gm).filter(kind=kind).exclude(name="").order_by("-created")[:SUGGESTIONS]
    return [one.name for one in by_name(newest)]


@require_safe
def edit(request: HttpRequest, campaign_id: str, scene_id: str) -> HttpResponse:
    page = ScenePage(request, request.GET, {"campaign_id": campaign_id, "scene_id": scene_id})
    return HttpResponse(page.render("scenes/drawer.html"))


@require_safe
def new(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The drawer that makes a scene on the spot."""
    gm = gm_in(request, campaign_id)
    context = {
        "seat": gm,
        "campaign": gm.campaign,
        "plan": board_for(gm).current,
        "places": _names(gm, Subject.Kind.PLACE),
        "has_cast": gm.campaign.fighting or Profile.objects.visible_to(gm).filter(in_scene=True).exists(),
    }
    return render(request, "scenes/new.html", context)
