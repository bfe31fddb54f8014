"""Putting a scene on every screen, and taking it down."""

from typing import Literal

from pydantic import Field

from campaigns.changes.perform import Change
from campaigns.scenes.actions import SceneAction
from campaigns.scenes.staging import put_on_stage, take_down
from rules.common.inputs import Key
from rules.common.refusal import Refusal


class StageScene(SceneAction):
    """Puts a scene on every screen in place of the last. Its cast and foes come on, and hidden ones stay hidden."""

    type: Literal["stage_scene"] = "stage_scene"
    in_api = True
    # It names the place, so that a tap which arrives late can't reveal one that the GM wasn't told of.
    reveal: Key = Field("", description="The id of the scene's place, to reveal it to everyone as well.")

    def apply(self, change: Change) -> None:
        scene = self.load(change)
        if scene.is_staged:
            raise Refusal(f"{scene.name} is on every screen already.")
        put_on_stage(change, scene, reveal=scene.reveals_place and self.reveal == scene.place_id)


class UnstageScene(SceneAction):
    """Takes the staged scene off every screen. Its cast and foes leave."""

    type: Literal["unstage_scene"] = "unstage_scene"
    in_api = True

    def apply(self, change: Change) -> None:
        scene = self.load(change)
        if not scene.is_staged:
            raise Refusal(f"{scene.name} isn't on stage any more.")
        take_down(change)
