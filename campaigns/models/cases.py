"""Cases: the players' side of a mission, its leads, and the questions that rolls put to the GM."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from campaigns import topics
from campaigns.models.audience import Card, Readers, Revealable, seat_owns
from campaigns.models.base import Row, Seat
from campaigns.models.log import Entry
from campaigns.models.prep.missions import Mission
from campaigns.models.story import Subject
from campaigns.topics import Topic


class Case(Revealable):
    """What the party is trying to find out. It holds none of its mission's words, so sharing it gives none away."""

    mission = models.OneToOneField(Mission, models.SET_NULL, null=True, related_name="case")
    title = models.CharField(max_length=120)
    summary = models.CharField(max_length=500, default="")
    goal = models.CharField(max_length=500, default="")
    # The player who opened it.
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    # Of the open cases that a reader knows, the one picked last is current.
    picked = models.DateTimeField(null=True)
    closed = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    open_texts = ("summary", "goal")
    ORDER = ("closed", F("picked").desc(nulls_last=True), "-created", "id")
    read_by_log = (*Revealable.read_by_log, "title", "goal")

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.CASES,)

    @property
    def url(self) -> str:
        return f"/c/{self.campaign_id}/cases/{self.id}"

    @property
    def card(self) -> Card:
        return Card(self.title, "\n".join(filter(None, (self.summary, self.goal))), url=self.url, home="Case")

    def told(self, verb: str) -> tuple[str, str]:
        return f"{verb}: {self.title}", self.goal

    def kept_by(self, seat: Seat) -> bool:
        return seat.is_gm or self.author_id == seat.id


class Lead(Row):
    """Something to follow up. Whoever knows the case reads it."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="leads")
    text = models.CharField(max_length=500)
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    # The character who is on it.
    taker = models.ForeignKey(Subject, models.SET_NULL, null=True, related_name="+")
    done = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    open_texts = ("text",)

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        return Case.known_by(seat, "case__")

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.CASES,)

    @property
    def readers(self) -> Readers:
        return self.case.chosen

    def kept_by(self, seat: Seat) -> bool:
        return seat.is_gm or self.author_id == seat.id


class Question(Row):
    """A question that was picked in a roll or a move.

    It follows its entry and is in none of that entry's undo records, so an answered roll can still be changed.
    """

    class State(models.TextChoices):
        WAITING = "waiting"
        # The GM has said the answer, and the player may write it down.
        ALOUD = "aloud"
        ANSWERED = "answered"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    text = models.TextField()
    position = models.IntegerField(default=0)
    # False once the player has unticked it. It is kept, so that ticking it again doesn't ask it twice.
    picked = models.BooleanField(default=True)
    state = models.CharField(max_length=12, choices=State, default=State.WAITING)

    class Meta:
        indexes = [models.Index(fields=["campaign", "state"], name="questions_by_state")]

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        return seat_owns(seat, "entry__subject__") | Q(entry__seat_id=seat.id, entry__audience="all")

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.QUESTIONS,)

    @property
    def is_secret(self) -> bool:
        return self.entry.audience != "all"
