"""Scenes, and the pad on which the GM scribbles while running them."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from campaigns import topics
from campaigns.models.base import Row, Seat
from campaigns.models.pictures import Pictured
from campaigns.models.prep.missions import Mission
from campaigns.models.story import Subject
from campaigns.topics import Topic


class Scene(Row, Pictured):
    """A prepared scene. Of the staged one, players get its caption and its picture; the rest stays the GM's."""

    mission = models.ForeignKey(Mission, models.SET_NULL, null=True, related_name="scenes")
    # The GM's name for it, which may give the game away.
    name = models.CharField(max_length=120)
    notes = models.TextField(default="")
    place = models.ForeignKey(Subject, models.SET_NULL, null=True, related_name="+")
    # Whether staging tells everyone of a place that is still hidden.
    reveals_place = models.BooleanField(default=True)
    # The line under the place's name.
    caption = models.CharField(max_length=120, default="")
    position = models.IntegerField(default=0)
    # The session in which it was last staged.
    played = models.IntegerField(null=True)
    created = models.DateTimeField(default=timezone.now)

    ORDER = ("position", "created", "id")

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        return Q(campaign__scene=F("pk"))

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.SCENES, topics.SCENE) if self.is_staged else (topics.SCENES,)

    @property
    def is_staged(self) -> bool:
        return self.campaign.scene_id == self.id

    @property
    def url(self) -> str:
        return f"/c/{self.campaign_id}/scenes/{self.id}"


class SceneLink(Row):
    """One thing that a scene has ready: one of its cast, a clue or a handout."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="links")
    subject = models.ForeignKey(Subject, models.CASCADE, null=True, related_name="+")
    clue = models.ForeignKey("campaigns.Clue", models.CASCADE, null=True, related_name="+")
    handout = models.ForeignKey("campaigns.Handout", models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.SCENES,)


class Scratchpad(Row):
    """The GM's jottings. A campaign has one, from when it is first written on."""

    text = models.TextField(default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], name="one_scratchpad")]

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.SCRATCHPAD,)
