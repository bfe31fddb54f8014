"""The GM's plans. No model here says who else may see it, so all of it is the GM's alone."""

from django.db import models
from django.utils import timezone

from campaigns import topics
from campaigns.models.base import Row
from campaigns.models.story import Subject
from campaigns.topics import Topic

_SECTIONS = {
    "mission": ("danger", "hook", "location_move", "scene", "question", "motif"),
    "countdown": ("danger",),
    "frame": ("question", "opener"),
}


class Mission(Row):
    """A plan of the GM's. A countdown is one with only a track, and a frame one with only questions and openers."""

    class Kind(models.TextChoices):
        MISSION = "mission"
        COUNTDOWN = "countdown"
        FRAME = "frame"

    kind = models.CharField(max_length=12, choices=Kind, default=Kind.MISSION)
    name = models.CharField(max_length=120)
    summary = models.CharField(max_length=500, default="")
    text = models.TextField(default="")
    # The id of the ready-made mission or frame that it began as.
    source = models.CharField(max_length=200, default="")
    # The unfinished mission picked last is the current one. A flag could end up on two rows after an undo.
    picked = models.DateTimeField(null=True)
    finished = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.MISSIONS,)

    @property
    def url(self) -> str:
        return f"/c/{self.campaign_id}/missions/{self.id}"

    @property
    def sections(self) -> tuple[str, ...]:
        """The kinds of line that it holds."""
        return _SECTIONS[self.kind]


class Beat(Row):
    """One line of a mission."""

    class Kind(models.TextChoices):
        DANGER = "danger", "Danger move"
        HOOK = "hook"
        LOCATION_MOVE = "location_move", "Location move"
        SCENE = "scene"
        QUESTION = "question"
        MOTIF = "motif"
        OPENER = "opener"

    mission = models.ForeignKey(Mission, models.CASCADE, related_name="beats")
    kind = models.CharField(max_length=16, choices=Kind)
    text = models.TextField(default="")
    position = models.IntegerField(default=0)
    # The session in which it was ticked off.
    done = models.IntegerField(null=True)
    # Of a motif: the thread that it was copied to.
    thread = models.ForeignKey("campaigns.Thread", models.SET_NULL, null=True, related_name="+")

    ORDER = ("position", "id")

    @property
    def label(self) -> str:
        return "Step" if self.mission.kind == Mission.Kind.COUNTDOWN else self.get_kind_display()

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.MISSIONS,)


class Role(Row):
    """Somebody's part in a mission."""

    mission = models.ForeignKey(Mission, models.CASCADE, related_name="roles")
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="roles")
    major = models.BooleanField(default=False)

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.MISSIONS,)
