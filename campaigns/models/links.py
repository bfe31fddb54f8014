"""The index of [[links]] and of the names that they can mean, and the pictures that texts embed.

The index follows the texts, so it is in no undo record and no export. Its rows name others by plain ids, and
outlive them: whatever comes back finds its links as they were.
"""

from pathlib import PurePosixPath
from typing import Any, NamedTuple

from django.apps import apps
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from campaigns.models.base import MOST_IMPORTED, Row, Seat
from campaigns.models.campaign import Campaign
from campaigns.models.pictures import Pictured
from rules.common.link_syntax import linkable
from rules.models import new_id


class Source(NamedTuple):
    """A model's long text, whose links are stored."""

    field: str
    # The lookup that leads to the row on whose page it is read, if that is another.
    shown_on: str = ""
    # Whether it stays the GM's even where a player may see its row.
    gm_only: bool = False

    def is_read_by(self, seat: Seat) -> bool:
        return seat.is_gm or not self.gm_only


class Target(NamedTuple):
    """A model that links can lead to."""

    # The column that its name is in.
    field: str
    # The key to the row whose page opens, if that is another.
    stands_for: str = ""


SOURCES = {
    "campaigns.note": Source("text"),
    "campaigns.passage": Source("text", "note"),
    "campaigns.profile": Source("notes", "subject", gm_only=True),
    "campaigns.mission": Source("text", gm_only=True),
    "campaigns.scene": Source("notes", gm_only=True),
    "campaigns.handout": Source("text"),
    "campaigns.lead": Source("text", "case"),
    "characters.sheetnote": Source("text", "character__subject"),
}
# Between namesakes that are equally known, the earlier kind here takes the link.
TARGETS = {
    "campaigns.subject": Target("name"),
    "campaigns.alias": Target("name", "subject"),
    "campaigns.mission": Target("name"),
    "campaigns.note": Target("title"),
    "campaigns.handout": Target("title"),
    "campaigns.attachment": Target("name"),
}


def row_model(label: str) -> type[Row]:
    return apps.get_model(label)


def readable_sources(seat: Seat) -> dict[str, models.QuerySet[Any]]:
    """The rows whose long texts this seat may read, by their model's label."""
    labels = (label for label, source in SOURCES.items() if source.is_read_by(seat))
    return {label: row_model(label).objects.visible_to(seat) for label in labels}


class LinkName(models.Model):
    """A name that a link can use for a row, in the form that links are compared in."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=300)
    target_type = models.CharField(max_length=40)
    target = models.CharField(max_length=32, db_index=True)
    # When it took the place of another name, or null for a first one.
    renamed = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "key"], name="link_name_by_key")]


class Link(models.Model):
    """What one name in one text leads to."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    source_type = models.CharField(max_length=40)
    source = models.CharField(max_length=32, db_index=True)
    # All that was typed, and the part of that which is the name: a folder or a heading may stand around it.
    key = models.CharField(max_length=300)
    name = models.CharField(max_length=300)
    # Both are empty until something has the name.
    target_type = models.CharField(max_length=40, default="")
    target = models.CharField(max_length=32, default="", db_index=True)
    # Its writer couldn't see the target, and may have meant a namesake.
    guessed = models.BooleanField(default=False)
    # After a merge, the only characters who may follow it: those who knew the one that it was made to.
    only_for = models.JSONField(null=True)
    # False once it has left the text. It is kept for undo and for earlier versions.
    in_text = models.BooleanField(default=True)
    excerpt = models.CharField(max_length=300, default="")

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "name"], name="link_by_name"),
            models.Index(fields=["campaign", "key"], name="link_by_key"),
        ]


class Attachment(Row, Pictured):
    """A picture for ![[its name]] in a text. Whoever may read a text that holds it may see it."""

    name = models.CharField(max_length=120)
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    picture_can_change = False
    most_rows = MOST_IMPORTED

    @staticmethod
    def name_for(filename: str) -> str:
        stem = linkable(PurePosixPath(filename).stem.replace("#", " "))[:80] or "Picture"
        # The suffix keeps one "image.png" from the next, and the name from being guessed.
        return f"{stem} {new_id()[-8:]}.webp"

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        read = (Q(Exists(rows.filter(pk=OuterRef("source")))) for rows in readable_sources(seat).values())
        embeds = Link.objects.filter(Q(*read, _connector=Q.OR), target=OuterRef("pk"), in_text=True)
        return Q(author_id=seat.id) | Q(Exists(embeds))

    @property
    def url(self) -> str:
        return self.picture_url

    @property
    def picture_name(self) -> str:
        return f"the picture “{self.name}”"
