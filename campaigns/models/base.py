"""The base of every row in a campaign, and the seat that rows are shown to. Each needs the other."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self, TypeVar

from django.apps import apps
from django.db import models
from django.db.models import Q
from django.db.models.functions import Cast
from django.db.models.lookups import Exact
from django.utils import timezone

from campaigns import topics
from campaigns.models.campaign import Campaign
from campaigns.topics import Topic
from rules.common.refusal import Refusal, missing
from rules.models import new_id

R = TypeVar("R", bound="Row")

# The `most_rows` of what an import of notes makes. It may bring 20,000 notes, and each may have several of these.
MOST_IMPORTED = 50_000


class Rows(models.Manager[R]):
    def visible_to(self, seat: "Seat") -> models.QuerySet[R]:
        rows = self.filter(campaign_id=seat.campaign_id)
        return rows if seat.is_gm else rows.filter(self.model.seen_by(seat))

    def looked_up_by(self, seat: "Seat") -> models.QuerySet[R]:
        """The same rows as `visible_to`, for a query that goes on to pick some by a list of ids.

        SQLite takes a campaign to have ten rows, and would read them all. The cast has it use the ids' index.
        """
        rows = self.filter(Exact(Cast("campaign_id", models.TextField()), seat.campaign_id))
        return rows if seat.is_gm else rows.filter(self.model.seen_by(seat))

    def find(self, seat: "Seat", pk: str) -> R:
        """The row that an id from outside names, or a 404."""
        row = self.visible_to(seat).filter(pk=pk).first()
        if row is None:
            raise missing()
        return row


class Row(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")

    objects: ClassVar[Rows[Self]] = Rows()
    # How many of these one campaign may hold.
    most_rows: ClassVar[int] = 10_000
    # Whole-number fields that undo reverses as a difference, keeping later changes.
    counters: ClassVar[tuple[str, ...]] = ()
    # Fields that decide what players read of this row in the log and the recaps.
    read_by_log: ClassVar[tuple[str, ...]] = ()
    # JSON fields that are only ever given a new value of plain JSON, so that recording a change needn't copy them.
    replaced_whole: ClassVar[tuple[str, ...]] = ()
    # Texts that its readers read whole, and that therefore refuse a [!secret] passage.
    open_texts: ClassVar[tuple[str, ...]] = ()

    class Meta:
        abstract = True

    @classmethod
    def seen_by(cls, seat: "Seat") -> Q:
        """Which rows a player or a spectator may see. A model that doesn't say is the GM's alone."""
        return Q(pk__in=[])

    @property
    def topics(self) -> tuple[Topic, ...]:
        """Names for the parts of pages that show this row."""
        return ()

    @property
    def known_only_to(self) -> frozenset[str]:
        """The characters who see this row though not everyone does. Their pages hear of each change to it."""
        return frozenset()

    def adjust_dependents(self) -> Sequence["Row"]:
        """Before this row is deleted, change the rows that outlive it, and return them for the caller to save."""
        return ()

    def outlive(self, gone: models.Model) -> None:
        """Prepare this row for the going of one that it mentions."""

    def is_replaced(self, undone: Collection[str]) -> bool:
        """Whether a row that the undo doesn't touch has taken this deleted one's place. Then it stays behind."""
        return False

    def check_restored(self) -> None:
        """Refuse an undo that has left this row in a state that no action could."""

    def after_undo(self, change: Any, entry: Any) -> None:
        """Take back what an entry did besides its records, for a row that stands for too many others to list."""


class Seat(Row):
    """A person's place in a campaign, and the only identity that there is."""

    class Role(models.TextChoices):
        GM = "gm", "GM"
        PLAYER = "player"
        SPECTATOR = "spectator"

    class Answer(models.TextChoices):
        IN = "in"
        MAYBE = "maybe"
        OUT = "out"

    name = models.CharField(max_length=120)
    # False while the name is only a stand-in: see campaigns/seats/stand_ins.py.
    named = models.BooleanField(default=True)
    role = models.CharField(max_length=12, choices=Role, default=Role.PLAYER)
    removed = models.BooleanField(default=False)
    # Whether they are coming, and the key of the date that they said it of.
    answer = models.CharField(max_length=8, choices=Answer, default="")
    answer_to = models.CharField(max_length=40, default="")
    # When they last looked at what is new, and the places in the log where that visit's news ended and began.
    looked_at = models.DateTimeField(null=True)
    looked_to = models.BigIntegerField(default=0)
    looked_from = models.BigIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)

    # Not stored: the GM who is looking through this seat's eyes, and may change nothing meanwhile.
    previewer: "Seat | None" = None
    # Not stored: the digest of the cookie or key that this request came with.
    opened_by = ""

    @classmethod
    def seen_by(cls, seat: "Seat") -> Q:
        return Q(removed=False)

    @classmethod
    def onlooker(cls, campaign_id: str) -> "Seat":
        """A player's seat that is never stored. It owns nothing, and so sees just what everybody does."""
        return cls(campaign_id=campaign_id, role=cls.Role.PLAYER)

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def is_spectator(self) -> bool:
        return self.role == "spectator"

    @cached_property
    def party(self) -> dict[str, Any]:
        """The subject of each of the campaign's characters, by id, oldest first. It is one query, on first use."""
        subjects = apps.get_model("campaigns", "Subject").objects.filter(campaign_id=self.campaign_id, kind="character")
        return {subject.id: subject for subject in subjects.order_by("created", "id")}

    @property
    def character_ids(self) -> list[str]:
        """The characters whose knowledge this seat has."""
        return [pk for pk, subject in self.party.items() if subject.is_owned_by(self)]

    def check_writes(self) -> None:
        if self.is_spectator:
            raise Refusal("Spectators can watch, but not change anything.", 403)

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.SEATS,)
