"""Preparing scenes, and the scratchpad."""

from textwrap import shorten
from typing import Annotated, Literal

from django.db.models import Max
from pydantic import Field

from campaigns import topics
from campaigns.changes.perform import Action, Change
from campaigns.models import Beat, Mission, Profile, Scene, Scratchpad, Seat, Subject
from campaigns.people.creation import Person, add_person
from campaigns.people.queries import cast, meant_by
from campaigns.scenes.links import MAX_LINKS, link, set_links
from campaigns.scenes.notifying import watching_stage
from campaigns.scenes.staging import put_on_stage
from rules.common.inputs import Filled, Input, Key, Name, Prose
from rules.common.refusal import Refusal, invalid
from rules.common.revising import Revising

Ids = Annotated[list[Key], Field(max_length=MAX_LINKS)]


def log_scene(change: Change, text: str, scene: Scene) -> None:
    change.log(text, kind="prep", data={"scene": scene.id}, audience="gm", quiet=True)


class SceneDetails(Input):
    """What may be written of a scene. What is left out stays as it was, and an empty id takes that link away."""

    name: Annotated[Name, Filled] | None = Field(None, description="For the GM alone.")
    notes: Prose | None = Field(None, description="For the GM alone.")
    caption: Name | None = Field(None, description="The line under the place's name, on every screen.")
    mission: Name | None = Field(None, description="A mission's id.")
    place: Name | None = Field(None, description="A place's id.")
    reveals_place: bool | None = Field(None, description="Whether the Stage button offers to reveal a hidden place.")
    cast: Ids | None = None
    clues: Ids | None = None
    handouts: Ids | None = None


class SceneWriting(Action, SceneDetails, Revising):
    gm_only = True
    # In place of `place`. A name that no place has makes a hidden one.
    place_name: Name | None = None

    def write_on(self, change: Change, scene: Scene) -> None:
        scene.name = self.revised("name", scene.name, self.name, Name)
        scene.notes = self.revised("notes", scene.notes, self.notes, Prose)
        scene.caption = self.revised("caption", scene.caption, self.caption, Name)
        if self.reveals_place is not None:
            scene.reveals_place = self.reveals_place
        if self.mission is not None:
            scene.mission = _mission(change.seat, self.mission) if self.mission else None
        if self.place_name:
            places = cast(change.seat).filter(kind=Subject.Kind.PLACE)
            found = meant_by(places, self.place_name)
            scene.place = found or add_person(change, Person(name=self.place_name, kind="place"))
        elif self.place is not None:
            scene.place = _place(change.seat, self.place) if self.place else None

    def write_links(self, change: Change, scene: Scene) -> None:
        for field, ids in (("subject", self.cast), ("clue", self.clues), ("handout", self.handouts)):
            if ids is not None:
                set_links(change, scene, field, ids)


def _mission(gm: Seat, mission_id: str) -> Mission:
    mission = Mission.objects.find(gm, mission_id)
    if mission.kind != Mission.Kind.MISSION:
        raise invalid(f"A {mission.kind} has no place for scenes.", "mission")
    return mission


def _place(gm: Seat, place_id: str) -> Subject:
    place = Subject.objects.find(gm, place_id)
    if place.kind != Subject.Kind.PLACE:
        raise invalid(f"{place.title} isn't a place.", "place")
    return place


def _create(change: Change, scene: Scene) -> Scene:
    scene.position = Scene.objects.visible_to(change.seat).aggregate(last=Max("position", default=-1))["last"] + 1
    return change.create(scene)


class AddScene(SceneWriting):
    type: Literal["add_scene"] = "add_scene"
    # For a scene made on the spot. Its form says that this reveals the place.
    stage: bool = False
    keep_cast: bool = False

    def apply(self, change: Change) -> None:
        scene = Scene()
        self.write_on(change, scene)
        scene.name = scene.name or (scene.place.name if scene.place else "") or scene.caption
        if not scene.name:
            raise invalid("Say where the scene is, or give it a name.", "place_name")
        self.write_links(change, _create(change, scene))
        if self.keep_cast:
            here = Profile.objects.visible_to(change.seat).filter(in_scene=True).select_related("subject")
            for profile in here[:MAX_LINKS]:
                link(change, scene, profile.subject)
        if self.stage:
            put_on_stage(change, scene, reveal=scene.reveals_place, keep_groups=self.keep_cast)
        else:
            log_scene(change, f"Scene added: {scene.name}", scene)


class SceneFromLine(Action):
    """Turns one of a mission's scene lines into a scene that can be staged."""

    type: Literal["scene_from_line"] = "scene_from_line"
    in_api = True
    gm_only = True
    beat: Key

    def apply(self, change: Change) -> None:
        beat = Beat.objects.find(change.seat, self.beat)
        if beat.kind != Beat.Kind.SCENE:
            raise Refusal("Only a line under Scenes can become a scene.")
        name = shorten(beat.text, 60, placeholder="…").removeprefix("…") or beat.text[:60] or "A scene"
        scene = Scene(mission=beat.mission, name=name, notes="" if name == beat.text else beat.text, played=beat.done)
        change.delete(beat)
        log_scene(change, f"A line of {beat.mission.name} is now a scene: {name}", _create(change, scene))


class SceneAction(Action):
    gm_only = True
    scene: Key

    def load(self, change: Change) -> Scene:
        scene = change.watch(Scene.objects.find(change.seat, self.scene))
        scene.campaign = change.campaign
        return scene


class EditScene(SceneAction, SceneWriting):
    type: Literal["edit_scene"] = "edit_scene"

    def apply(self, change: Change) -> None:
        scene = self.load(change)
        with watching_stage(change):
            self.write_on(change, scene)
            change.save(scene, (topics.SCENES,))
        self.write_links(change, scene)
        log_scene(change, f"Scene changed: {scene.name}", scene)


class MoveScene(SceneAction):
    type: Literal["move_scene"] = "move_scene"
    in_api = True
    by: Literal[-1, 1]

    def apply(self, change: Change) -> None:
        scene = self.load(change)
        scenes = list(Scene.objects.visible_to(change.seat).filter(mission=scene.mission_id).order_by(*Scene.ORDER))
        place = scenes.index(scene)
        if not 0 <= place + self.by < len(scenes):
            raise Refusal(f"That is already the {'first' if self.by < 0 else 'last'}.")
        scenes.insert(place + self.by, scenes.pop(place))
        for position, each in enumerate(scenes):
            change.watch(each).position = position
            change.save(each, (topics.SCENES,))
        log_scene(change, f"Scene moved: {scene.name}", scene)


class DeleteScene(SceneAction):
    """Deletes a scene. Its place, cast, clues and handouts stay."""

    type: Literal["delete_scene"] = "delete_scene"

    def apply(self, change: Change) -> None:
        scene = self.load(change)
        if scene.is_staged:
            raise Refusal(f"{scene.name} is on every screen. Take it down or stage another first.")
        log_scene(change, f"Scene deleted: {scene.name}", scene)
        change.delete(scene)


class WriteScratchpad(Action, Revising):
    type: Literal["write_scratchpad"] = "write_scratchpad"
    gm_only = True
    text: Prose = ""

    def apply(self, change: Change) -> None:
        pad = Scratchpad.objects.visible_to(change.seat).first()
        # The row is left out of the record, so that the first words can be undone like any others.
        pad = change.watch(pad or Scratchpad.objects.create(campaign=change.campaign))
        pad.text = self.revised("text", pad.text, self.text, Prose)
        change.save(pad)
        change.log("Scratchpad saved.", kind="prep", audience="gm", quiet=True)
