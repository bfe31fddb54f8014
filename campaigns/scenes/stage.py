"""The staged scene, as one seat may see it."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from campaigns import topics
from campaigns.models import Scene, Seat, Subject
from campaigns.people.queries import by_name
from campaigns.prepared import prepared

STAGE_TOPICS = (topics.SCENE, topics.SUBJECTS)


@dataclass
class Stage:
    seat: Seat
    # Its name and notes are the GM's, so a player's page reads only the properties below.
    scene: Scene

    @cached_property
    def _known(self) -> list[Subject]:
        return by_name(_on_stage(self.seat, self.scene.place_id or ""))

    @property
    def place(self) -> Subject | None:
        return next((one for one in self._known if one.id == self.scene.place_id), None)

    @property
    def title(self) -> str:
        """The place's name. For those who don't know the place, the caption moves up."""
        return self.place.title if self.place else self.scene.caption

    @property
    def caption(self) -> str:
        return self.scene.caption if self.place else ""

    @property
    def faces(self) -> list[Subject]:
        return [one for one in self._known if one.id != self.scene.place_id]


def staged_scene(seat: Seat) -> Stage | None:
    found = _scene(seat, seat.campaign.scene_id) if seat.campaign.scene_id else ()
    return next((Stage(seat, scene) for scene in found), None)


@prepared()
def _scene(seat: Seat, scene_id: str) -> QuerySet[Scene]:
    return Scene.objects.visible_to(seat).filter(pk=scene_id)


@prepared()
def _on_stage(seat: Seat, place_id: str) -> QuerySet[Subject]:
    known = Subject.objects.visible_to(seat).exclude(kind=Subject.Kind.CHARACTER)
    return known.filter(profile__in_scene=True) | known.filter(pk=place_id)
