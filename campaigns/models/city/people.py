"""What is known of NPCs, places and factions. The name and look, which a reveal shares, are on the Subject."""

from dataclasses import replace

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns import topics
from campaigns.models.audience import Card, Revealable
from campaigns.models.base import MOST_IMPORTED, Row, Seat
from campaigns.models.story import Subject
from campaigns.topics import Topic


class Profile(Row):
    """The GM's side of the card, in a table of its own so that no player's query ever loads it."""

    subject = models.OneToOneField(Subject, models.CASCADE, related_name="profile")
    role = models.CharField(max_length=500, default="")
    impulse = models.CharField(max_length=500, default="")
    # One a line.
    moves = models.TextField(default="")
    status = models.CharField(max_length=120, default="")
    # With commas between.
    tags = models.CharField(max_length=500, default="")
    notes = models.TextField(default="")
    # Both or neither.
    hp = models.IntegerField(null=True)
    hp_max = models.IntegerField(null=True)
    armor = models.IntegerField(default=0)
    damage = models.CharField(max_length=120, default="")
    piercing = models.IntegerField(default=0)
    in_scene = models.BooleanField(default=False)
    # A game's own stat block.
    block = models.JSONField(default=dict)

    counters = ("hp",)
    most_rows = MOST_IMPORTED

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.SUBJECTS, topics.subject(self.subject_id))

    @property
    def tag_list(self) -> list[str]:
        return list(dict.fromkeys(tag.strip() for tag in self.tags.split(",") if tag.strip()))

    def settle(self) -> None:
        self.hp = None if self.hp_max is None else max(0, min(self.hp or 0, self.hp_max))


class Secret(Revealable):
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="secrets")
    text = models.TextField()
    position = models.IntegerField(default=0)

    ORDER = ("position", "id")
    joins = ("subject",)
    read_by_log = (*Revealable.read_by_log, "text")
    most_rows = MOST_IMPORTED

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.SUBJECTS, topics.subject(self.subject_id))

    @property
    def label(self) -> str:
        return self.text

    @property
    def card(self) -> Card:
        return replace(self.subject.card, words=self.text, home=f"the city, under {self.subject.title}")

    def told(self, verb: str) -> tuple[str, str]:
        return f"{verb} about {self.subject.title}: {self.text}", ""


class Relation(Revealable):
    """A tie between two subjects, which reads as a sentence: source, text, target."""

    source = models.ForeignKey(Subject, models.CASCADE, related_name="relations")
    target = models.ForeignKey(Subject, models.CASCADE, related_name="related")
    text = models.CharField(max_length=120)
    secret = models.BooleanField(default=True)
    revealed = None  # type: ignore[assignment]
    created = models.DateTimeField(default=timezone.now)

    PUBLIC = ("secret", False)
    joins = ("source", "target")
    read_by_log = ("text", "secret", "knowers")
    most_rows = MOST_IMPORTED

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.TIES, topics.subject(self.source_id), topics.subject(self.target_id))

    @property
    def label(self) -> str:
        return self.sentence

    @property
    def card(self) -> Card:
        return Card("A tie", self.sentence, url=self.source.url, home=f"the city, under {self.source.title}")

    @property
    def sentence(self) -> str:
        return f"{self.source.title} {self.words} {self.target.title}"

    @property
    def words(self) -> str:
        return self.text or "is tied to"


class Portrait(Row):
    """A WebP of our own making. A new picture is a new row, so its id serves as the version."""

    subject = models.OneToOneField(Subject, models.CASCADE, related_name="portrait")
    image = models.BinaryField()

    most_rows = MOST_IMPORTED

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        return Subject.known_by(seat, "subject__") | Q(subject__seat_id=seat.id)

    @property
    def known_only_to(self) -> frozenset[str]:
        return self.subject.known_only_to

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.SUBJECTS, topics.PARTY, topics.subject(self.subject_id), topics.character(self.subject_id))
