"""What the table has asked to keep out of the story."""

from django.db import models
from django.db.models import Q

from campaigns import topics
from campaigns.models.base import Row, Seat
from campaigns.topics import Topic


class Limit(Row):
    """A line or a veil. It has no author and no date, since either would say who asked."""

    class Kind(models.TextChoices):
        LINE = "line"
        VEIL = "veil"

    kind = models.CharField(max_length=8, choices=Kind)
    text = models.CharField(max_length=500)

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        # A spectator's screen may be a public stream.
        return Q(pk__in=[]) if seat.is_spectator else Q()

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.LIMITS,)
