"""A seat is the only identity; credentials are the ways into it."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models.campaign import Row
from rules.common.refusal import Refusal


class Seat(Row):
    class Role(models.TextChoices):
        GM = "gm", "GM"
        PLAYER = "player"
        SPECTATOR = "spectator"

    name = models.CharField(max_length=120)
    role = models.CharField(max_length=12, choices=Role, default=Role.PLAYER)
    removed = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    # Not stored: the GM who is looking through this seat's eyes, and may change nothing meanwhile.
    previewer: "Seat | None" = None

    @classmethod
    def seen_by(cls, seat: "Seat") -> Q:
        return Q(removed=False)

    @classmethod
    def onlooker(cls, campaign_id: str) -> "Seat":
        """Never stored: a player who owns nothing, and so sees just what everybody does."""
        return cls(campaign_id=campaign_id, role=cls.Role.PLAYER)

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def is_spectator(self) -> bool:
        return self.role == "spectator"

    def check_writes(self) -> None:
        if self.is_spectator:
            raise Refusal("Spectators can watch, but not change anything.", 403)

    @property
    def topics(self) -> tuple[str, ...]:
        return ("seats",)


class Credential(Row):
    """Only a token's digest is kept. One device has one token, and a row here for each of its seats."""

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
    def topics(self) -> tuple[str, ...]:
        return ("seats",)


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
    def topics(self) -> tuple[str, ...]:
        return ("claims",)
