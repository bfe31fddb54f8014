"""The GM's scenes and scratchpad, and the stage. Scenes are staged through the campaign's actions."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from campaigns import models
from campaigns.changes.perform import perform
from campaigns.models import Seat
from campaigns.pictures.actions import RemovePicture, SetPicture
from campaigns.pictures.intake import take_picture
from campaigns.scenes.actions import AddScene, DeleteScene, EditScene, SceneDetails, WriteScratchpad
from campaigns.scenes.queries import Contents, links_of, scratchpad_text
from campaigns.scenes.stage import faces_on_stage, staged_scene
from campaigns.seats.access import gm_in, seat_in
from campaigns.web.address import base_url
from exchange.api.bodies import FILE_BODY, read, takes
from exchange.api.calls import Json, caller, idempotent, listing, oldest_first
from exchange.api.replies import Listing, Named, Reply
from rules.common.inputs import Filled, Input, Name, Prose
from rules.common.refusal import missing

router = Router(tags=["Scenes"])


class SceneChanges(SceneDetails):
    """What is left out stays as it was. A `mission` or a `place` of null takes it away, and a list replaces the old."""


class NewScene(SceneDetails):
    name: Annotated[Name, Filled] = Field(description="For the GM alone.")


class Scene(Named):
    notes: str
    caption: str
    mission: str | None
    place: str | None
    reveals_place: bool
    picture: str | None = Field(description="The address of its own picture.")
    cast: list[str]
    clues: list[str]
    handouts: list[str]
    staged: bool
    played: int | None = Field(description="The session in which it was last staged.")


class StageFace(Reply):
    id: str | None = Field(description="An NPC's id, or null for a group of foes.")
    name: str
    standing: int


class Stage(Reply):
    staged: bool
    title: str
    caption: str
    place: str | None = Field(description="Null for a seat that doesn't know the place.")
    picture: str | None
    faces: list[StageFace]


class ScratchpadText(Input):
    text: Prose


class Scratchpad(Reply):
    text: str


def _address(request: HttpRequest, path: str) -> str | None:
    return base_url(request) + path if path else None


def _json(request: HttpRequest, gm: Seat, scenes: Sequence[models.Scene]) -> list[Json]:
    contents: dict[str, Contents] = defaultdict(lambda: Contents([]))
    for link in links_of(list(scenes)):
        contents[link.scene_id].links.append(link)
    return [
        {
            **{name: getattr(scene, name) for name in ("id", "name", "notes", "caption", "reveals_place", "played")},
            "mission": scene.mission_id,
            "place": scene.place_id,
            "picture": _address(request, scene.picture_url),
            "cast": [one.id for one in contents[scene.id].cast],
            "clues": [one.id for one in contents[scene.id].clues],
            "handouts": [one.id for one in contents[scene.id].handouts],
            "staged": gm.campaign.scene_id == scene.id,
        }
        for scene in scenes
    ]


def _one(request: HttpRequest, gm: Seat, scene_id: str) -> Json:
    # A player sees the stage, and no scene.
    if not gm.is_gm:
        raise missing()
    return _json(request, gm, [models.Scene.objects.find(gm, scene_id)])[0]


def _given(details: SceneDetails) -> Json:
    given = details.model_dump(exclude_unset=True)
    return given | {name: "" for name in ("mission", "place") if given.get(name, "") is None}


@router.get("/campaigns/{campaign_id}/scenes", response=Listing[Scene])
def list_scenes(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """Oldest first. GM only."""
    gm = gm_in(request, campaign_id)
    scenes, onward = oldest_first(models.Scene.objects.visible_to(gm), cursor)
    return listing(request, _json(request, gm, scenes), onward)


@router.post("/campaigns/{campaign_id}/scenes", response={201: Scene})
@idempotent
@takes(NewScene)
def add_scene(request: HttpRequest, campaign_id: str) -> Json:
    gm = gm_in(request, campaign_id)
    entry = perform(gm, AddScene(**_given(read(request, NewScene))))
    return _one(request, gm, entry.data["scene"])


@router.get("/scenes/{scene_id}", response=Scene)
def read_scene(request: HttpRequest, scene_id: str) -> Json:
    return _one(request, caller(request), scene_id)


@router.patch("/scenes/{scene_id}", response=Scene)
@takes(SceneChanges)
def change_scene(request: HttpRequest, scene_id: str) -> Json:
    gm = caller(request)
    _one(request, gm, scene_id)
    if changes := _given(read(request, SceneChanges)):
        perform(gm, EditScene(scene=scene_id, **changes))
    return _one(request, gm, scene_id)


@router.delete("/scenes/{scene_id}", response={204: None})
def delete_scene(request: HttpRequest, scene_id: str) -> HttpResponse:
    gm = caller(request)
    _one(request, gm, scene_id)
    perform(gm, DeleteScene(scene=scene_id))
    return HttpResponse(status=204)


@router.put("/scenes/{scene_id}/picture", response=Scene, openapi_extra=FILE_BODY)
def set_scene_picture(request: HttpRequest, scene_id: str) -> Json:
    """The body is a JPEG, PNG, WebP or GIF."""
    gm = caller(request)
    _one(request, gm, scene_id)
    perform(gm, SetPicture(holder="scene", row=scene_id, picture=take_picture(request.body, gm.campaign).id))
    return _one(request, gm, scene_id)


@router.delete("/scenes/{scene_id}/picture", response={204: None})
def remove_scene_picture(request: HttpRequest, scene_id: str) -> HttpResponse:
    gm = caller(request)
    _one(request, gm, scene_id)
    perform(gm, RemovePicture(holder="scene", row=scene_id))
    return HttpResponse(status=204)


@router.get("/campaigns/{campaign_id}/stage", response=Stage)
def read_stage(request: HttpRequest, campaign_id: str) -> Json:
    """What this seat's screen shows of the staged scene."""
    seat = seat_in(request, campaign_id)
    stage = staged_scene(seat)
    faces = [
        {"id": one.subject.id if one.subject else None, "name": one.name, "standing": one.standing}
        for one in faces_on_stage(seat)
    ]
    return {
        "staged": stage is not None,
        "title": stage.title if stage else "",
        "caption": stage.caption if stage else "",
        "place": stage.place.id if stage and stage.place else None,
        "picture": _address(request, (stage.backdrop if stage else seat.campaign).picture_url),
        "faces": faces,
    }


@router.get("/campaigns/{campaign_id}/scratchpad", response=Scratchpad)
def read_scratchpad(request: HttpRequest, campaign_id: str) -> Json:
    return {"text": scratchpad_text(gm_in(request, campaign_id))}


@router.patch("/campaigns/{campaign_id}/scratchpad", response=Scratchpad)
@takes(ScratchpadText)
def write_scratchpad(request: HttpRequest, campaign_id: str) -> Json:
    gm = gm_in(request, campaign_id)
    perform(gm, WriteScratchpad(text=read(request, ScratchpadText).text))
    return {"text": scratchpad_text(gm)}
