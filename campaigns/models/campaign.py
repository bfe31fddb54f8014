"""The campaign, and the base of every row that belongs to one."""

import secrets
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from rules.common.refusal import missing
from rules.models import Pack, new_id

if TYPE_CHECKING:
    from campaigns.models.seats import Seat

R = TypeVar("R", bound="Row")


def new_join_code() -> str:
    return secrets.token_hex(10)


class Campaigns(models.Manager["Campaign"]):
    def visible_to(self, seat: "Seat") -> models.QuerySet["Campaign"]:
        return self.filter(pk=seat.campaign_id, deleted_at=None)


class Campaign(models.Model):
    class Kind(models.TextChoices):
        TABLE = "table"
        SOLO = "solo"
        DEMO = "demo"

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    name = models.CharField(max_length=120)
    game = models.CharField(max_length=16)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.TABLE)
    # Readable, unlike a seat's keys, so that the GM can copy the link again.
    join_code = models.CharField(max_length=32, unique=True, default=new_join_code)
    settings = models.JSONField(default=dict)
    pack = models.ForeignKey(Pack, models.SET_NULL, null=True, related_name="+")
    # The session being played, or the last one; 0 before the first.
    session = models.IntegerField(default=0)
    # Null between sessions.
    session_started = models.DateTimeField(null=True)
    # By the X-card. Kept here so that no page needs a query to know.
    paused = models.BooleanField(default=False)
    # Kept here so that a write needs no query to know.
    posts_to_discord = models.BooleanField(default=False)
    # The place in the log of the newest entry.
    seq = models.BigIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)

    objects: ClassVar[Campaigns] = Campaigns()

    @property
    def topics(self) -> tuple[str, ...]:
        return ("campaign",)

    @property
    def url(self) -> str:
        """The table. Every other page of the campaign lies under it."""
        return f"/c/{self.id}/"


class Rows(models.Manager[R]):
    def visible_to(self, seat: "Seat") -> models.QuerySet[R]:
        rows = self.filter(campaign_id=seat.campaign_id)
        return rows if seat.is_gm else rows.filter(self.model.seen_by(seat))

    def find(self, seat: "Seat", pk: str) -> R:
        """The row that an id from outside names, or a 404."""
        for row in self.visible_to(seat).filter(pk=pk).order_by():
            return row
        raise missing()


class Row(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")

    objects: ClassVar[Rows[Self]] = Rows()
    # Whole-number fields that undo reverses as a difference, keeping later changes.
    counters: ClassVar[tuple[str, ...]] = ()

    class Meta:
        abstract = True

    @classmethod
    def seen_by(cls, seat: "Seat") -> Q:
        """Which rows a player or a spectator may see. A model that doesn't say is the GM's alone."""
        return Q(pk__in=[])

    @property
    def topics(self) -> tuple[str, ...]:
        """Names for the parts of pages that show this row."""
        return ()
