"""Who and what the story is about, and what is still hanging."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from campaigns import topics
from campaigns.models.audience import Card, Revealable, revealable_models, seat_owns
from campaigns.models.base import MOST_IMPORTED, Row, Seat
from campaigns.models.colours import COLOURS
from campaigns.models.log import Audience
from campaigns.models.pictures import Pictured
from campaigns.topics import Topic


class Subject(Revealable, Pictured):
    """A character, NPC, place or faction: what threads, ties and links point at."""

    class Kind(models.TextChoices):
        CHARACTER = "character"
        NPC = "npc", "NPC"
        PLACE = "place"
        FACTION = "faction"

    kind = models.CharField(max_length=12, choices=Kind)
    name = models.CharField(max_length=120, default="")
    tagline = models.CharField(max_length=500, default="")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="subjects")
    lent_to = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="borrowed")
    # A ready character, which has no seat and stays out of the party until someone takes it.
    spare = models.BooleanField(default=False)
    # A character's own. Read it through `shade`.
    colour = models.CharField(max_length=12, default="")
    # Changes with the portrait, and is empty without one, so that drawing a face takes no query.
    portrait_version = models.CharField(max_length=32, default="")
    created = models.DateTimeField(default=timezone.now)

    # What a character knows goes with it to its next seat.
    read_by_log = (*Revealable.read_by_log, "name", "tagline", "colour", "portrait_version", "picture_id", "seat_id")
    most_rows = MOST_IMPORTED

    class Meta:
        indexes = [models.Index(fields=["campaign", "kind"], name="subjects_by_kind")]

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        return cls.known_by(seat) | Q(seat_id=seat.id)

    @property
    def topics(self) -> tuple[Topic, ...]:
        # A name shows in threads and to-dos, and a reveal changes which threads players see.
        own = (topics.PARTY, topics.character(self.id)) if self.kind == "character" else (topics.SUBJECTS,)
        return (*own, topics.subject(self.id), topics.NAMES, topics.THREADS, topics.TODOS)

    @property
    def title(self) -> str:
        return self.name or ("New character" if self.kind == "character" else "Someone unnamed")

    @property
    def shade(self) -> str:
        """A character's colour. One that was deleted before there were colours comes back with none stored."""
        return self.colour or COLOURS[sum(self.id.encode()) % len(COLOURS)]

    @property
    def label(self) -> str:
        return self.title

    @property
    def url(self) -> str:
        return f"/people/{self.id}"

    @property
    def card(self) -> Card:
        portrait = self.portrait_version and f"{self.url}/portrait?v={self.portrait_version}"
        picture = f"{self.picture_url}?w=960" if self.picture_id else portrait
        return Card(self.title, self.tagline, picture, f"Picture of {self.title}", url=self.url, home="the city")

    def told(self, verb: str) -> tuple[str, str]:
        return f"{verb}: {self.title}", self.tagline

    def is_owned_by(self, seat: Seat) -> bool:
        """Whether this is the seat's own character, or the one that a GM is viewing the campaign as."""
        return seat.id in (self.seat_id, self.id)

    def is_held_by_any(self, seat_ids: set[str]) -> bool:
        """Whether one of these seats owns it or has borrowed it."""
        return self.seat_id in seat_ids or self.lent_to_id in seat_ids

    def played_by(self, seat: Seat) -> bool:
        return seat.is_gm or self.is_owned_by(seat) or seat.id == self.lent_to_id

    def adjust_dependents(self) -> list[Row]:
        threads = list(Thread.objects.filter(about=self))
        for thread in threads:
            thread.outlive(self)
        known: list[Revealable] = []
        if self.kind == self.Kind.CHARACTER:
            for model in revealable_models().values():
                known += model.objects.filter(campaign_id=self.campaign_id, knowers__has_key=self.id)
        for row in known:
            del row.knowers[self.id]
        return [*threads, *known]

    def settle(self) -> None:
        """A character that comes back after its player has left is unclaimed, like their others."""
        if self.seat and self.seat.removed:
            self.seat = None
        if self.lent_to and self.lent_to.removed:
            self.lent_to = None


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
    # The name that the players had for `about`. Whoever keeps the thread reads it once that person is hidden or gone.
    known_as = models.CharField(max_length=120, default="")
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    used_session = models.IntegerField(null=True)
    used_at = models.DateTimeField(null=True)
    # The session in which it was used up.
    used_up = models.IntegerField(null=True)
    created = models.DateTimeField(default=timezone.now)

    LONGEST_UNUSED = (F("used_at").asc(nulls_first=True), "created")
    read_by_log = ("secret",)

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        mine = Q(author_id=seat.id) | (seat_owns(seat, "owner__") & ~Q(kind="thread"))
        owner_known = Q(owner=None) | Subject.known_by(seat, "owner__") | Q(owner__seat_id=seat.id)
        about_known = Q(about=None) | Subject.known_by(seat, "about__") | (mine & ~Q(known_as=""))
        return (Q(secret=False) | mine) & owner_known & about_known

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.THREADS, topics.character(self.owner_id)) if self.owner_id else (topics.THREADS,)

    @property
    def known_only_to(self) -> frozenset[str]:
        if self.about is None or (self.secret and self.owner is None):
            return frozenset()
        readers = self.about.chosen & self.owner.chosen if self.owner else self.about.chosen
        if self.secret:
            # Whoever wrote a secret thread is told by its entry, and only its character's player reads it besides.
            return readers.characters & {self.owner_id} if self.kind != self.Kind.THREAD else frozenset()
        return readers.characters

    def written_by(self, seat: Seat) -> bool:
        """The GM, the thread's author, and whoever plays the character that it belongs to may change it."""
        return seat.is_gm or (self.owner.played_by(seat) if self.owner else self.author_id == seat.id)

    def audience(self) -> tuple[Audience, Seat | None]:
        """Who may read a log entry that quotes this thread."""
        about_hidden = self.about is not None and not self.about.revealed
        if (self.owner and not self.owner.revealed) or (about_hidden and not self.known_as):
            return "gm", None
        if not (self.secret or about_hidden):
            return "all", None
        keeper = self._keeper
        return ("private", keeper) if keeper and not keeper.is_gm else ("gm", None)

    @property
    def _keeper(self) -> Seat | None:
        return self.owner.seat if self.owner and self.kind != "thread" else self.author

    def about_name(self, seat: Seat) -> str:
        """Whom the thread is about, as this seat may read it. Show this, since `about` may be hidden from them."""
        if self.about and self.about.is_known_to(seat):
            return self.about.title
        return self.known_as if self.known_as and (seat.is_gm or seat == self._keeper) else ""

    def remember(self, about: Subject | None) -> None:
        """Keep the name of the person that the thread is about, if whoever keeps the thread knows it."""
        if about and (about.revealed or (about.knowers and self._is_kept_by_one_of(about.known_only_to))):
            self.known_as = about.title

    def _is_kept_by_one_of(self, characters: frozenset[str]) -> bool:
        if self.owner_id and self.kind != self.Kind.THREAD:
            return self.owner_id in characters
        return bool(self.author_id) and Subject.objects.filter(pk__in=characters, seat_id=self.author_id).exists()

    def outlive(self, gone: models.Model) -> None:
        """Keep the name that the players knew, and stay as hidden as that person was."""
        if not isinstance(gone, Subject):
            return
        self.remember(gone)
        if gone.revealed:
            return
        if not self.known_as:
            # A character's player reads its secret entanglements, and this one was never shown to them.
            self.kind = Thread.Kind.THREAD
        elif self.owner or (self.author and not self.author.is_gm):
            # Were it to follow a merge, it would tell the player who that person really is.
            self.about = None
        self.secret = True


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
