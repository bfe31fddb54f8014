"""Foes who pass through a scene, alone or by the dozen, and never join the campaign's people."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns import topics
from campaigns.models.base import Row, Seat
from campaigns.models.prep.scenes import Scene
from campaigns.topics import Topic

MAX_MEMBERS = 20


class FoeGroup(Row):
    """One or more of a kind. Its numbers are named as a Profile's are, so that a fight treats the two alike."""

    class State(models.TextChoices):
        # Staging brings in a copy, so the prep is never used up.
        PREPARED = "prepared"
        HERE = "here"
        # The row stays so that the log can still name an attacker, and hide one that was locked again.
        GONE = "gone"

    state = models.CharField(max_length=12, choices=State, default=State.HERE)
    # Where it is prepared. A group on stage has none, and outlives the deleting of its scene.
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="foes")
    name = models.CharField(max_length=120)
    plural = models.CharField(max_length=120, default="")
    look = models.CharField(max_length=500, default="")
    revealed = models.BooleanField(default=False)
    count = models.IntegerField(default=1)
    impulse = models.CharField(max_length=500, default="")
    # One a line.
    moves = models.TextField(default="")
    # With commas between.
    tags = models.CharField(max_length=500, default="")
    notes = models.TextField(default="")
    # Of each member.
    hp_max = models.IntegerField(default=1)
    # The HP that each member has lost, by its number from 1.
    lost = models.JSONField(default=dict)
    armor = models.IntegerField(default=0)
    attack = models.CharField(max_length=120, default="")
    damage = models.CharField(max_length=120, default="")
    piercing = models.IntegerField(default=0)
    # A game's own stat block.
    block = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now)

    read_by_log = ("name", "plural", "revealed")

    class Meta:
        indexes = [models.Index(fields=["campaign", "state"], name="foes_by_state")]

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        return Q(revealed=True, state__in=("here", "gone"))

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.FOES,)

    @property
    def title(self) -> str:
        return (self.count > 1 and self.plural) or self.name

    @property
    def label(self) -> str:
        return f"{self.title} ×{self.count}" if self.count > 1 else self.name

    @property
    def members(self) -> dict[int, int]:
        """Each member's HP, by its number."""
        lost = {number: max(0, self.lost.get(str(number), 0)) for number in range(1, self.count + 1)}
        return {number: max(0, self.hp_max - amount) for number, amount in lost.items()}

    @property
    def standing(self) -> int:
        return sum(1 for hp in self.members.values() if hp)

    @property
    def is_public(self) -> bool:
        """Whether the players' screens show it now."""
        return self.revealed and self.state == self.State.HERE

    def member_name(self, number: int) -> str:
        return f"{self.name} {number}" if self.count > 1 else self.name

    def resize(self, count: int) -> None:
        """Sets how many there are. Whoever joins is unhurt, even under the number of one who left."""
        self.lost = {number: lost for number, lost in self.lost.items() if int(number) <= min(count, self.count)}
        self.count = count
