"""The city's facts: other names, where things are, who belongs to whom, and what factions want."""

from collections.abc import Collection
from dataclasses import replace

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns import topics
from campaigns.models.audience import Card, Revealable
from campaigns.models.base import MOST_IMPORTED, Seat
from campaigns.models.story import Subject
from campaigns.topics import Topic
from rules.common.refusal import Refusal


class Fact(Revealable):
    """One thing about a subject, with an audience of its own. Its `label` says it in a sentence."""

    created = models.DateTimeField(default=timezone.now)

    # What the log calls one, where it may quote nothing.
    noun = ""

    class Meta:
        abstract = True

    @property
    def about(self) -> Subject:
        subject: Subject = getattr(self, self.joins[0])
        return subject

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.CITY,)

    @property
    def card(self) -> Card:
        return replace(self.about.card, words=self.label, home=f"the city, under {self.about.title}")


class Alias(Fact):
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=120)

    noun = "Alias"
    joins = ("subject",)
    read_by_log = (*Revealable.read_by_log, "name")
    most_rows = MOST_IMPORTED

    class Meta:
        verbose_name_plural = "aliases"

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.CITY, topics.SUBJECTS)

    @property
    def label(self) -> str:
        return f"{self.subject.title} is also known as {self.name}"


class SharedDetail(Fact):
    """A role, a status or tags, as the GM shared them. It is a copy, so the GM's later changes stay secret."""

    subject = models.ForeignKey(Subject, models.CASCADE, related_name="+")
    field = models.CharField(max_length=16)
    text = models.CharField(max_length=500)

    open_texts = ("text",)
    noun = "Detail"
    joins = ("subject",)
    read_by_log = (*Revealable.read_by_log, "text")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["subject", "field"], name="one_shared_detail")]

    @property
    def label(self) -> str:
        return f"{self.subject.title}’s {self.field}: {self.text}"


class Whereabouts(Fact):
    """The place that a person is at, or that a place lies inside."""

    subject = models.OneToOneField(Subject, models.CASCADE, related_name="+")
    place = models.ForeignKey(Subject, models.CASCADE, related_name="+")

    noun = "Whereabouts"
    joins = ("subject", "place")
    most_rows = MOST_IMPORTED

    class Meta:
        verbose_name_plural = "whereabouts"

    @property
    def label(self) -> str:
        return f"{self.subject.title} is {'in' if self.subject.kind == 'place' else 'at'} {self.place.title}"

    @classmethod
    def around(cls, subject_id: str) -> list[str]:
        """The ids of the places around a subject, the nearest first. A loop ends the list."""
        found: list[str] = []
        while outer := cls.objects.filter(subject_id=subject_id).values_list("place_id", flat=True).first():
            if outer in found:
                break
            found.append(subject_id := outer)
        return found

    def is_replaced(self, undone: Collection[str]) -> bool:
        return any(row.id not in undone for row in Whereabouts.objects.filter(subject_id=self.subject_id))

    def check_restored(self) -> None:
        if self.subject_id in self.around(self.subject_id):
            raise Refusal(
                f"That would put {self.subject.title} inside itself. Move {self.place.title} out of it first."
            )


class Membership(Fact):
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="+")
    faction = models.ForeignKey(Subject, models.CASCADE, related_name="+")
    role = models.CharField(max_length=120, default="")

    noun = "Membership"
    joins = ("subject", "faction")
    read_by_log = (*Revealable.read_by_log, "role")
    most_rows = MOST_IMPORTED

    class Meta:
        constraints = [models.UniqueConstraint(fields=["subject", "faction"], name="one_membership")]

    @property
    def label(self) -> str:
        return f"{self.subject.title} is with {self.faction.title}" + (f" ({self.role})" if self.role else "")


class Turf(Fact):
    faction = models.ForeignKey(Subject, models.CASCADE, related_name="+")
    place = models.ForeignKey(Subject, models.CASCADE, related_name="+")

    noun = "Turf"
    joins = ("faction", "place")
    most_rows = MOST_IMPORTED

    class Meta:
        verbose_name_plural = "pieces of turf"
        constraints = [models.UniqueConstraint(fields=["faction", "place"], name="one_turf")]

    @property
    def label(self) -> str:
        return f"{self.place.title} is held by {self.faction.title}"


class Goal(Fact):
    faction = models.OneToOneField(Subject, models.CASCADE, related_name="+")
    text = models.CharField(max_length=500)

    open_texts = ("text",)
    noun = "Goal"
    joins = ("faction",)
    read_by_log = (*Revealable.read_by_log, "text")

    @property
    def label(self) -> str:
        return f"The goal of {self.faction.title}: {self.text}"


class Clock(Fact):
    """How near a faction is to its goal."""

    faction = models.OneToOneField(Subject, models.CASCADE, related_name="+")
    filled = models.IntegerField(default=0)
    size = models.IntegerField(default=6)
    # What happens next.
    text = models.CharField(max_length=500, default="")
    # The session after which the GM last took up the offer to advance it.
    advanced_after = models.IntegerField(null=True)

    open_texts = ("text",)
    noun = "Clock"
    joins = ("faction",)
    counters = ("filled",)
    read_by_log = (*Revealable.read_by_log, "filled", "size", "text")

    @property
    def label(self) -> str:
        return f"The clock of {self.faction.title} stands at {self.filled} of {self.size}. {self.text}".strip()

    def settle(self) -> None:
        self.filled = max(0, min(self.filled, self.size))


class Remark(Fact):
    """A note that somebody has added to a dossier. Its author reads it for as long as they know its subject."""

    subject = models.ForeignKey(Subject, models.CASCADE, related_name="+")
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()

    open_texts = ("text",)
    noun = "Note"
    joins = ("subject",)
    read_by_log = (*Revealable.read_by_log, "text")

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        return (cls.known_by(seat) | Q(author_id=seat.id)) & Subject.known_by(seat, "subject__")

    @property
    def label(self) -> str:
        return f"A note on {self.subject.title}: {self.text}"

    def kept_by(self, seat: Seat) -> bool:
        return seat.is_gm or self.author_id == seat.id
