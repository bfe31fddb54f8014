"""Adding one thing to a scene, and taking one out."""

from typing import Annotated, Literal

from campaigns.changes.perform import Action, Change
from campaigns.models import Clue, SceneLink, Subject
from campaigns.people.creation import Person, add_person
from campaigns.people.queries import meant_by
from campaigns.scenes.actions import SceneAction, log_scene
from campaigns.scenes.links import MODELS, link, unlink
from rules.common.inputs import Filled, Key, Line, Name
from rules.common.refusal import missing


class CastInScene(SceneAction):
    """Adds someone to the cast. A name that nobody has makes a hidden NPC."""

    type: Literal["cast_in_scene"] = "cast_in_scene"
    name: Annotated[Name, Filled]

    def apply(self, change: Change) -> None:
        scene = self.load(change)
        known = meant_by(Subject.objects.visible_to(change.seat), self.name)
        subject = known or add_person(change, Person(name=self.name))
        link(change, scene, subject)
        log_scene(change, f"{subject.name} is in {scene.name}.", scene)


class WriteSceneClue(SceneAction):
    type: Literal["write_scene_clue"] = "write_scene_clue"
    text: Annotated[Line, Filled]

    def apply(self, change: Change) -> None:
        scene = self.load(change)
        link(change, scene, change.create(Clue(text=self.text)))
        log_scene(change, f"Clue added to {scene.name}.", scene)


class AddToScene(SceneAction):
    """Adds a person, a clue or a handout that exists."""

    type: Literal["add_to_scene"] = "add_to_scene"
    id: Key

    def apply(self, change: Change) -> None:
        scene = self.load(change)
        found = (model.objects.visible_to(change.seat).filter(pk=self.id).first() for model in MODELS.values())
        if (row := next(filter(None, found), None)) is None:
            raise missing()
        link(change, scene, row)
        log_scene(change, f"Added to {scene.name}.", scene)


class TakeFromScene(Action):
    type: Literal["take_from_scene"] = "take_from_scene"
    gm_only = True
    link: Key

    def apply(self, change: Change) -> None:
        found = SceneLink.objects.find(change.seat, self.link)
        what = found.subject.title if found.subject else "A clue" if found.clue_id else "A handout"
        log_scene(change, f"{what} is taken out of {found.scene.name}.", found.scene)
        unlink(change, found)
