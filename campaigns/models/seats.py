"""The ways into a seat: credentials, and claims that wait for the GM."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns import topics
from campaigns.models.base import Row, Seat
from campaigns.topics import Topic


class Credential(Row):
    """The digest of a token that opens a seat. A device has one token, and a row here for each of its seats."""

    class Kind(models.TextChoices):
        DEVICE = "device"
        LINK = "link", "Private link"
        KEY = "key", "Program key"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="credentials")
    kind = models.CharField(max_length=8, choices=Kind)
    digest = models.CharField(max_length=64)
    label = models.CharField(max_length=120, default="")
    created = models.DateTimeField(default=timezone.now)
    # Of a device's seats in one campaign, pages open as the one chosen last.
    chosen = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "seat"], name="credential_once_a_seat")]

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        return Q(seat_id=seat.id)

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.SEATS,)


class Claim(Row):
    """A device that said "That one is mine" and waits for the GM."""

    class State(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        REFUSED = "refused"

    subject = models.ForeignKey("campaigns.Subject", models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)
    label = models.CharField(max_length=120, default="")
    name = models.CharField(max_length=120, default="")
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    created = models.DateTimeField(default=timezone.now)

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.CLAIMS,)
