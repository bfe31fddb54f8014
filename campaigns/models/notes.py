"""What the table writes down."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns import topics
from campaigns.models.audience import Card, Revealable
from campaigns.models.base import Seat
from campaigns.models.log import Audience
from campaigns.topics import Topic


class Note(Revealable):
    """A note, which its author reads whoever else knows it. With a session's number, it is that one's write-up."""

    title = models.CharField(max_length=120, default="")
    text = models.TextField(default="")
    shared = models.BooleanField(default=False)
    revealed = None  # type: ignore[assignment]
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    session = models.IntegerField(null=True)
    created = models.DateTimeField(default=timezone.now)

    PUBLIC = ("shared", True)
    read_by_log = ("shared", "knowers")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "session"], name="one_write_up_a_session")]

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        return cls.known_by(seat) | Q(author_id=seat.id)

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.JOURNAL,)

    @property
    def heading(self) -> str:
        return self.title if self.session is None else session_name(self.session, self.title)

    @property
    def url(self) -> str:
        if self.session is None:
            return f"/c/{self.campaign_id}/journal/notes/{self.id}"
        return session_url(self.campaign_id, self.session)

    @property
    def card(self) -> Card:
        return Card(self.heading, url=self.url, home="the journal")

    def kept_by(self, seat: Seat) -> bool:
        """Whether a seat may hide or delete the note. Anyone who sees it may write in it."""
        return seat.is_gm or self.author_id == seat.id

    def audience(self) -> tuple[Audience, Seat | None]:
        """Who may read a log entry that names this note, besides the characters who know it."""
        if self.shared:
            return "all", None
        return ("private", self.author) if self.author or self.knowers else ("gm", None)


def session_name(number: int, title: str = "") -> str:
    name = f"Session {number}" if number else "Before session 1"
    return f"{name}: {title}" if title else name


def session_url(campaign_id: str, number: int) -> str:
    return f"/c/{campaign_id}/journal/sessions/{number}"
