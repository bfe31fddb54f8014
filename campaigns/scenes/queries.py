"""The GM's prepared scenes."""

from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from campaigns import topics
from campaigns.models import Campaign, Clue, Handout, Pictured, Scene, SceneLink, Scratchpad, Seat, Subject
from campaigns.pictures.queries import backdrop
from campaigns.prepared import prepared

# A scene's row names its place, and says whether staging would reveal it.
SCENE_LIST_TOPICS = (topics.SCENES, topics.SCENE, topics.SUBJECTS, topics.MISSIONS, topics.CAMPAIGN)


@dataclass(frozen=True)
class SceneCard:
    """A scene in one of the GM's lists. Load it with its place."""

    gm: Seat
    scene: Scene

    @property
    def is_staged(self) -> bool:
        return self.gm.campaign.scene_id == self.scene.id

    @property
    def reveals(self) -> Subject | None:
        """The hidden place that staging would tell everyone of."""
        place = self.scene.place
        return place if place and self.scene.reveals_place and not place.revealed else None

    @property
    def backdrop(self) -> Pictured | Campaign:
        return backdrop(self.gm, self.scene, self.scene.place)


@dataclass(frozen=True)
class Contents:
    """What a scene has ready."""

    links: list[SceneLink]

    @property
    def cast(self) -> list[Subject]:
        # A merge can turn one of the cast into a player's character, who needs no staging.
        return [link.subject for link in self.links if link.subject and link.subject.kind != Subject.Kind.CHARACTER]

    @property
    def clues(self) -> list[Clue]:
        return [link.clue for link in self.links if link.clue]

    @property
    def handouts(self) -> list[Handout]:
        return [link.handout for link in self.links if link.handout]


def links_of(scenes: list[Scene]) -> QuerySet[SceneLink]:
    links = SceneLink.objects.filter(scene__in=scenes).select_related("subject", "clue", "handout")
    return links.order_by("created", "id")


def contents_of(scene: Scene) -> Contents:
    return Contents(list(links_of([scene])))


def scenes_for(gm: Seat) -> QuerySet[Scene]:
    return Scene.objects.visible_to(gm).select_related("place").order_by(*Scene.ORDER)


def tonights_scenes(gm: Seat, mission_id: str, limit: int) -> list[SceneCard]:
    """The scenes of this mission and those of none, without the staged one. Those not yet played come first."""
    found = _tonight(gm, mission_id, gm.campaign.scene_id or "", limit=limit)
    return [SceneCard(gm, scene) for scene in found]


@prepared("place")
def _tonight(gm: Seat, mission_id: str, staged_id: str, *, limit: int) -> QuerySet[Scene]:
    scenes = Scene.objects.visible_to(gm).filter(Q(mission=None) | Q(mission_id=mission_id)).exclude(pk=staged_id)
    return scenes.order_by(F("played").desc(nulls_first=True), *Scene.ORDER)[:limit]


def tonights_finds(gm: Seat, limit: int) -> list[Clue | Handout]:
    """The clues and handouts that not everyone has yet: the staged scene's, and then the newest."""
    staged_id = gm.campaign.scene_id or ""
    found: list[Clue | Handout] = [*_clues(gm, staged_id, limit=limit), *_handouts(gm, staged_id, limit=limit)]
    own = sorted((one for one in found if vars(one)["is_here"]), key=lambda one: one.created)
    others = sorted((one for one in found if not vars(one)["is_here"]), key=lambda one: one.created, reverse=True)
    return (own + others)[:limit]


@prepared()
def _clues(gm: Seat, staged_id: str, *, limit: int) -> QuerySet[Clue]:
    here = Exists(SceneLink.objects.filter(scene_id=staged_id, clue=OuterRef("pk")))
    waiting = Clue.objects.visible_to(gm).filter(revealed=False).annotate(is_here=here)
    return waiting.order_by("-is_here", "-created", "id")[:limit]


@prepared()
def _handouts(gm: Seat, staged_id: str, *, limit: int) -> QuerySet[Handout]:
    here = Exists(SceneLink.objects.filter(scene_id=staged_id, handout=OuterRef("pk")))
    waiting = Handout.objects.visible_to(gm).filter(revealed=False).annotate(is_here=here)
    return waiting.order_by("-is_here", "-created", "id")[:limit]


@prepared()
def _scratchpads(gm: Seat) -> QuerySet[Scratchpad]:
    return Scratchpad.objects.visible_to(gm)


def scratchpad_text(gm: Seat) -> str:
    return next((pad.text for pad in _scratchpads(gm)), "")
