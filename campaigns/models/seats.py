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

    class Origin(models.TextChoices):
        UNKNOWN = "", "From before UMF kept a record"
        START = "start", "Since the campaign began"
        JOIN = "join", "Came in by the player link"
        LINK = "link", "Came in by a link"
        CLAIM = "claim", "Claimed a character"
        SEAT = "seat", "Made at the table"
        HOST = "host", "Made by the server's host"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="credentials")
    kind = models.CharField(max_length=8, choices=Kind)
    digest = models.CharField(max_length=64)
    label = models.CharField(max_length=120, default="")
    created = models.DateTimeField(default=timezone.now)
    # Of a device's seats in one campaign, pages open as the one chosen last.
    chosen = models.DateTimeField(default=timezone.now)
    origin = models.CharField(max_length=8, choices=Origin, default=Origin.UNKNOWN)
    # Who made a link or a key, or approved a device's claim.
    made_by = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    # The link that a device came in by, or the device or key on which a link or a key was made.
    source = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "seat"], name="credential_once_a_seat")]

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        return Q(seat_id=seat.id)

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.SEATS,)

    @property
    def is_device(self) -> bool:
        return self.kind == self.Kind.DEVICE

    @property
    def noun(self) -> str:
        """What it is, in the words of the buttons that make one."""
        if self.kind != self.Kind.LINK:
            return self.get_kind_display().lower()
        return {"gm": "recovery link", "spectator": "spectator link"}.get(self.seat.role, "private link")

    @property
    def title(self) -> str:
        """Such as "Olive's device (Safari on iPhone)"."""
        label = f" ({self.label})" if self.label.lower() not in ("", self.noun) else ""
        return f"a {self.noun}{label}" if self.seat.is_spectator else f"{self.seat.name}'s {self.noun}{label}"


class Claim(Row):
    """A device that said "That one is mine" and waits for the GM."""

    class State(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        REFUSED = "refused"
        # Its device was signed out, or its seat removed, before the GM answered.
        LAPSED = "lapsed"

    subject = models.ForeignKey("campaigns.Subject", models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)
    label = models.CharField(max_length=120, default="")
    name = models.CharField(max_length=120, default="")
    # The seat that the device already had at this table.
    asker = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    # Whether the player link that it came by has been replaced since.
    by_old_link = models.BooleanField(default=False)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    created = models.DateTimeField(default=timezone.now)

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.CLAIMS,)
