"""Missions, countdowns and frames. Their lines and their cast are changed through the campaign's actions."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from campaigns import models
from campaigns.changes.perform import perform
from campaigns.homebrew import rules_of
from campaigns.missions.actions import MOST_STEPS, AddMission, DeleteMission, EditMission
from campaigns.missions.queries import current_of
from campaigns.models import Seat
from campaigns.seats.access import gm_in
from campaigns.web.address import base_url
from exchange.api.bodies import read, takes
from exchange.api.calls import Json, caller, idempotent, listing, oldest_first
from exchange.api.replies import Listing, Named, Reply
from rules.common.inputs import Filled, Input, Line, Name, Prose

router = Router(tags=["Missions"])
Kind = Literal["mission", "countdown", "frame"]
_READY = {"id", "name", "summary"}


class MissionChanges(Input):
    """What is left out stays as it was."""

    name: Annotated[Name, Filled] = ""
    summary: Line = ""
    text: Prose = ""


class NewMission(MissionChanges):
    """It becomes the current mission only if there is none."""

    name: Annotated[Name, Filled]
    kind: Kind = "mission"
    steps: int = Field(0, ge=0, le=MOST_STEPS, description="How many blank steps its track starts with.")


class Beat(Reply):
    id: str
    kind: str = Field(description="danger, hook, location_move, scene, question, motif or opener.")
    text: str
    done: bool


class Role(Reply):
    id: str
    subject: str
    major: bool


class Mission(Named):
    kind: Kind
    summary: str
    text: str
    url: str
    current: bool
    finished: bool
    beats: list[Beat] = Field(description="Its lines, each kind in its order. Those of the kind danger are its track.")
    roles: list[Role]


class ReadyMission(Named):
    kind: Literal["mission", "frame"]
    summary: str


def _json(request: HttpRequest, gm: Seat, missions: Sequence[models.Mission]) -> list[Json]:
    beats, roles = defaultdict(list), defaultdict(list)
    for beat in models.Beat.objects.filter(mission__in=missions).order_by("kind", *models.Beat.ORDER):
        beats[beat.mission_id].append(
            {"id": beat.id, "kind": beat.kind, "text": beat.text, "done": beat.done is not None}
        )
    for role in models.Role.objects.filter(mission__in=missions).order_by("subject__created", "id"):
        roles[role.mission_id].append({"id": role.id, "subject": role.subject_id, "major": role.major})
    current = current_of(models.Mission.objects.visible_to(gm).only("picked", "finished"))
    return [
        {name: getattr(one, name) for name in ("id", "name", "kind", "summary", "text", "finished")}
        | {
            "url": base_url(request) + one.url,
            "current": one == current,
            "beats": beats[one.id],
            "roles": roles[one.id],
        }
        for one in missions
    ]


def _one(request: HttpRequest, mission_id: str) -> Json:

    seat = caller(request)
    return _json(request, seat, [models.Mission.objects.find(seat, mission_id)])[0]


@router.get("/campaigns/{campaign_id}/missions", response=Listing[Mission])
def list_missions(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """Oldest first."""
    gm = gm_in(request, campaign_id)
    missions, onward = oldest_first(models.Mission.objects.visible_to(gm), cursor)
    return listing(request, _json(request, gm, missions), onward)


@router.post("/campaigns/{campaign_id}/missions", response={201: Mission})
@idempotent
@takes(NewMission)
def add_mission(request: HttpRequest, campaign_id: str) -> Json:
    gm = gm_in(request, campaign_id)
    return _one(request, perform(gm, AddMission(**read(request, NewMission).model_dump())).data["mission"])


@router.get("/campaigns/{campaign_id}/ready-missions", response=Listing[ReadyMission])
def list_ready_missions(request: HttpRequest, campaign_id: str) -> Json:
    """The game's and the homebrew's, for `drop_in_mission` and `drop_in_frame`."""
    rules = rules_of(gm_in(request, campaign_id).campaign)
    items = [one.model_dump(include=_READY) | {"kind": "mission"} for one in rules.missions.values()]
    items += [one.model_dump(include=_READY) | {"kind": "frame"} for one in rules.frames.values()]
    return listing(request, items)


@router.get("/missions/{mission_id}", response=Mission)
def read_mission(request: HttpRequest, mission_id: str) -> Json:
    return _one(request, mission_id)


@router.patch("/missions/{mission_id}", response=Mission)
@takes(MissionChanges)
def change_mission(request: HttpRequest, mission_id: str) -> Json:
    models.Mission.objects.find(caller(request), mission_id)
    if changes := read(request, MissionChanges).model_dump(exclude_unset=True):
        perform(caller(request), EditMission(mission=mission_id, **changes))
    return _one(request, mission_id)


@router.delete("/missions/{mission_id}", response={204: None})
def delete_mission(request: HttpRequest, mission_id: str) -> HttpResponse:
    """Its people stay."""
    models.Mission.objects.find(caller(request), mission_id)
    perform(caller(request), DeleteMission(mission=mission_id))
    return HttpResponse(status=204)
