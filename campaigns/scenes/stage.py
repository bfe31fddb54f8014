"""The staged scene, as one seat may see it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from campaigns import topics
from campaigns.foes.queries import standing
from campaigns.models import Campaign, Pictured, Profile, Scene, Seat, Subject
from campaigns.people.queries import by_name
from campaigns.pictures.queries import backdrop
from campaigns.prepared import prepared

# The campaign's cover stands in for a missing picture.
STAGE_TOPICS = (topics.SCENE, topics.SUBJECTS, topics.FOES, topics.KNOWN, topics.CAMPAIGN)


class Face(NamedTuple):
    """An NPC, or a group with the number of those who are standing."""

    name: str
    subject: Subject | None = None
    standing: int = 1

    @property
    def label(self) -> str:
        return f"{self.name} ×{self.standing}" if self.standing > 1 else self.name


@dataclass
class Stage:
    seat: Seat
    # Its name and notes are the GM's, so a player's page reads only what follows.
    scene: Scene
    # None for a seat that doesn't know it.
    place: Subject | None

    @property
    def title(self) -> str:
        """The place's name. For those who don't know the place, the caption moves up."""
        return self.place.title if self.place else self.scene.caption

    @property
    def caption(self) -> str:
        return self.scene.caption if self.place else ""

    @cached_property
    def backdrop(self) -> Pictured | Campaign:
        return backdrop(self.seat, self.scene, self.place)

    @cached_property
    def faces(self) -> list[Face]:
        return faces_on_stage(self.seat)

    @property
    def is_blank(self) -> bool:
        return not (self.title or self.scene.picture_id or self.faces)


def staged_scene(seat: Seat) -> Stage | None:
    if not (found := _scene(seat, seat.campaign.scene_id) if seat.campaign.scene_id else None):
        return None
    (scene,) = found
    return Stage(seat, scene, scene.place if vars(scene)["knows_place"] else None)


@prepared("place")
def _scene(seat: Seat, scene_id: str) -> QuerySet[Scene]:
    # A merge can turn the place into a person.
    known = Subject.objects.visible_to(seat).filter(pk=OuterRef("place_id"), kind=Subject.Kind.PLACE)
    return Scene.objects.visible_to(seat).filter(pk=scene_id).annotate(knows_place=Exists(known))


def faces_on_stage(seat: Seat) -> list[Face]:
    """Those on stage whom the seat knows. Until a scene is staged, which NPCs are in it is only the GM's note."""
    npcs = by_name(_npcs_here(seat)) if seat.campaign.scene_id else ()
    return [Face(npc.title, npc) for npc in npcs] + [Face(name, None, count) for name, count in standing(seat)]


@prepared()
def _npcs_here(seat: Seat) -> QuerySet[Subject]:
    here = Profile.objects.filter(campaign_id=seat.campaign_id, in_scene=True).values("subject_id")
    return Subject.objects.looked_up_by(seat).filter(kind=Subject.Kind.NPC, pk__in=here)
