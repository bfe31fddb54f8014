"""Who and what the story is about, and what is still hanging."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from campaigns import topics
from campaigns.models.base import Row, Seat
from campaigns.models.log import Audience
from campaigns.topics import Topic


class Subject(Row):
    """A character, NPC, place or faction: what threads, ties and links point at."""

    class Kind(models.TextChoices):
        CHARACTER = "character"
        NPC = "npc", "NPC"
        PLACE = "place"
        FACTION = "faction"

    kind = models.CharField(max_length=12, choices=Kind)
    name = models.CharField(max_length=120, default="")
    tagline = models.CharField(max_length=500, default="")
    revealed = models.BooleanField(default=False)
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="subjects")
    lent_to = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="borrowed")
    created = models.DateTimeField(default=timezone.now)

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        return Q(revealed=True) | Q(seat_id=seat.id)

    @property
    def topics(self) -> tuple[Topic, ...]:
        # A name shows in threads and to-dos, and a reveal changes which threads players see.
        own = (topics.PARTY, topics.character(self.id)) if self.kind == "character" else (topics.SUBJECTS,)
        return (*own, topics.subject(self.id), topics.THREADS, topics.TODOS)

    @property
    def title(self) -> str:
        return self.name or ("New character" if self.kind == "character" else "Someone unnamed")

    def played_by(self, seat: Seat) -> bool:
        return seat.is_gm or seat.id in (self.seat_id, self.lent_to_id)

    def adjust_dependents(self) -> list["Thread"]:
        """Hide the threads about a hidden subject, since they outlive it and must stay as hidden as it was."""
        threads = [] if self.revealed else list(Thread.objects.filter(about=self, secret=False))
        for thread in threads:
            thread.secret = True
        return threads


class Thread(Row):
    class Kind(models.TextChoices):
        THREAD = "thread"
        DREAD = "dread"
        DESIRE = "desire"
        ENTANGLEMENT = "entanglement"

    kind = models.CharField(max_length=16, choices=Kind, default=Kind.THREAD)
    text = models.TextField()
    secret = models.BooleanField(default=False)
    owner = models.ForeignKey(Subject, models.CASCADE, null=True, related_name="threads")
    about = models.ForeignKey(Subject, models.SET_NULL, null=True, related_name="mentions")
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    used_session = models.IntegerField(null=True)
    used_at = models.DateTimeField(null=True)
    # The session in which it was used up.
    used_up = models.IntegerField(null=True)
    created = models.DateTimeField(default=timezone.now)

    LONGEST_UNUSED = (F("used_at").asc(nulls_first=True), "created")

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        mine = Q(author_id=seat.id) | (Q(owner__seat_id=seat.id) & ~Q(kind="thread"))
        owner_known = Q(owner=None) | Q(owner__revealed=True) | Q(owner__seat_id=seat.id)
        return (Q(secret=False) | mine) & owner_known & (Q(about=None) | Q(about__revealed=True))

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.THREADS, topics.character(self.owner_id)) if self.owner_id else (topics.THREADS,)

    def written_by(self, seat: Seat) -> bool:
        """The GM, the thread's author, and whoever plays the character that it belongs to may change it."""
        return seat.is_gm or (self.owner.played_by(seat) if self.owner else self.author_id == seat.id)

    def audience(self) -> tuple[Audience, Seat | None]:
        """Who may read a log entry that quotes this thread."""
        if any(subject and not subject.revealed for subject in (self.owner, self.about)):
            return "gm", None
        if not self.secret:
            return "all", None
        keeper = self.owner.seat if self.owner and self.kind != "thread" else self.author
        return ("private", keeper) if keeper and not keeper.is_gm else ("gm", None)


class Todo(Row):
    """Something that the GM owes the table."""

    kind = models.CharField(max_length=32)
    text = models.TextField()
    subject = models.ForeignKey(Subject, models.CASCADE, null=True, related_name="todos")
    done = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.TODOS,)
