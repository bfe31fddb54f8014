"""The campaign."""

import secrets
from datetime import timedelta

from django.conf import settings as server
from django.db import models
from django.utils import timezone

from campaigns import topics
from campaigns.models.pictures import Picture, picture_url
from campaigns.topics import Topic
from rules.models import Pack, new_id

# A session that has been open for longer is one that nobody ended.
LONGEST_SESSION = timedelta(hours=24)

# The share of its quota at which a campaign's GM is warned.
WARN_AT = 0.8


def new_join_code() -> str:
    return secrets.token_hex(10)


class Campaign(models.Model):
    class Kind(models.TextChoices):
        TABLE = "table"
        SOLO = "solo"
        DEMO = "demo"

    class Stage(models.TextChoices):
        IMPORTING = "importing"
        WHOLE = "whole"
        ERASING = "erasing"

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    name = models.CharField(max_length=120)
    # Anyone with the player link reads it.
    pitch = models.TextField(default="")
    game = models.CharField(max_length=16)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.TABLE)
    # Readable, unlike a seat's keys, so that the GM can copy the link again.
    join_code = models.CharField(max_length=32, unique=True, default=new_join_code)
    settings = models.JSONField(default=dict)
    pack = models.ForeignKey(Pack, models.SET_NULL, null=True, related_name="+")
    cover = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="+")
    # The session being played, or the last one; 0 before the first.
    session = models.IntegerField(default=0)
    # Null between sessions.
    session_started = models.DateTimeField(null=True)
    # Each start, end and late arrival sets this. They build on one another, and so undo takes them back latest first.
    session_changed = models.DateTimeField(null=True)
    # The date that the GM set, in their time zone, and the weeks between its repeats. campaigns/dates/ reads them.
    date_at = models.DateTimeField(null=True)
    date_zone = models.CharField(max_length=64, default="")
    date_weeks = models.IntegerField(default=0)
    # When the date was last moved, and the latest date that a session was played on.
    date_set = models.DateTimeField(null=True)
    date_played = models.DateTimeField(null=True)
    # The scene that is on every screen.
    scene = models.ForeignKey("campaigns.Scene", models.SET_NULL, null=True, related_name="+")
    # Whether the GM's table shows the foes' numbers.
    fighting = models.BooleanField(default=False)
    # By the X-card. Kept here so that no page needs a query to know.
    paused = models.BooleanField(default=False)
    # Kept here so that a write needs no query to know.
    posts_to_discord = models.BooleanField(default=False)
    # The place in the log of the newest entry.
    seq = models.BigIntegerField(default=0)
    # The bytes that count against the quota, as of this place in the log. campaigns/space/ keeps them, between taps.
    size = models.BigIntegerField(default=0)
    size_seq = models.BigIntegerField(default=0)
    # When every row was last added up. Since then, the size has only followed the log.
    measured_at = models.DateTimeField(null=True)
    created = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)
    # Rows come and go in batches. Unless it is whole, a campaign also counts as deleted, so nobody can open it.
    stage = models.CharField(max_length=12, choices=Stage, default=Stage.WHOLE)

    # Anyone with the link reads the pitch whole.
    open_texts = ("pitch",)

    # Play moves these all the time. Cached macros take no notice of them, and so must not show them.
    bookkeeping = ("seq", "active_at", "size", "size_seq", "measured_at")

    picture_holder, picture_name = "campaign", "the cover"

    @property
    def picture_url(self) -> str:
        return picture_url(self, self.cover_id)

    @property
    def is_playing(self) -> bool:
        """Whether a session is under way, for pages that differ between sessions."""
        return self.session_started is not None and timezone.now() - self.session_started < LONGEST_SESSION

    @property
    def share_used(self) -> float:
        """How much of its quota it takes, where 1 is all."""
        return self.size / server.CAMPAIGN_QUOTA

    @property
    def is_nearly_full(self) -> bool:
        return self.share_used >= WARN_AT

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.CAMPAIGN,)

    @property
    def url(self) -> str:
        """The address of the GM's screen. Every other page of the campaign lies under it."""
        return f"/c/{self.id}/"
