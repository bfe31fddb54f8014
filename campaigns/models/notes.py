"""What the table writes down."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns import topics
from campaigns.models.base import Row, Seat
from campaigns.models.log import Audience
from campaigns.topics import Topic


class Note(Row):
    """A note for everyone, or for its author and the GM. With a session's number, it is that session's write-up."""

    title = models.CharField(max_length=120, default="")
    text = models.TextField(default="")
    shared = models.BooleanField(default=False)
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    session = models.IntegerField(null=True)
    created = models.DateTimeField(default=timezone.now)

    read_by_log = ("shared",)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "session"], name="one_write_up_a_session")]

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        return Q(shared=True) | Q(author_id=seat.id)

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

    def kept_by(self, seat: Seat) -> bool:
        """Whether a seat may hide or delete the note. Anyone who sees it may write in it."""
        return seat.is_gm or self.author_id == seat.id

    def audience(self) -> tuple[Audience, Seat | None]:
        """Who may read a log entry that names this note."""
        if self.shared:
            return "all", None
        return ("private", self.author) if self.author else ("gm", None)


def session_name(number: int, title: str = "") -> str:
    name = f"Session {number}" if number else "Before session 1"
    return f"{name}: {title}" if title else name


def session_url(campaign_id: str, number: int) -> str:
    return f"/c/{campaign_id}/journal/sessions/{number}"
