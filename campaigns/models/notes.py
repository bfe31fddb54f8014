"""What the table writes down."""

import re

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns import topics
from campaigns.models.audience import Card, Readers, Revealable
from campaigns.models.base import MOST_IMPORTED, Seat
from campaigns.models.campaign import Campaign
from campaigns.models.log import Audience
from campaigns.topics import Topic
from rules.common.link_syntax import unlinked
from rules.common.passages import body_of
from rules.models import new_id


class Note(Revealable):
    """A note, which its author reads whoever else knows it. With a session's number, it is that one's write-up."""

    title = models.CharField(max_length=120, default="")
    # What all its readers read. Its passages are rows of their own, so that no query for a note can give one away.
    text = models.TextField(default="")
    # The folders that it is in, outermost first, with a slash between. A folder is there for as long as its notes are.
    folder = models.CharField(max_length=500, default="")
    # Whether every player who may read it may edit it. If not, `editors` has the characters who may, as keys.
    editable = models.BooleanField(default=True)
    editors = models.JSONField(default=dict)
    shared = models.BooleanField(default=False)
    revealed = None  # type: ignore[assignment]
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    session = models.IntegerField(null=True)
    created = models.DateTimeField(default=timezone.now)

    PUBLIC = ("shared", True)
    read_by_log = ("shared", "knowers")
    most_rows = MOST_IMPORTED

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "session"], name="one_write_up_a_session")]
        indexes = [models.Index(fields=["campaign", "folder", "title"], name="note_by_folder")]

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
            return note_url(self.campaign_id, self.id)
        return session_url(self.campaign_id, self.session)

    @property
    def card(self) -> Card:
        return Card(self.heading, url=self.url, home="Case, under Notes")

    def kept_by(self, seat: Seat) -> bool:
        """Whether a seat may hide, move or delete the note."""
        return seat.is_gm or self.author_id == seat.id

    def edited_by(self, seat: Seat) -> bool:
        """Whether a seat that may read the note may write in it."""
        if seat.is_spectator:
            return False
        return self.kept_by(seat) or self.editable or any(pk in seat.character_ids for pk in self.editors)

    @property
    def writers(self) -> Readers:
        """The characters who may edit it."""
        return self.chosen if self.editable else self.chosen & Readers.of(self.editors)

    def audience(self) -> tuple[Audience, Seat | None]:
        """Who may read a log entry that names this note, besides the characters who know it."""
        if self.shared:
            return "all", None
        return ("private", self.author) if self.author or self.knowers else ("gm", None)


class Passage(Revealable):
    """A `> [!secret]` callout of a note. One that a player writes is theirs and the GM's."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="passages")
    # Its lines as they were typed, with the blank ones that would leave a gap if they stayed in the note.
    text = models.TextField()
    # How many lines of the note's own text come before it.
    line = models.IntegerField(default=0)
    position = models.IntegerField(default=0)
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")

    ORDER = ("line", "position", "id")
    joins = ("note",)
    counters = ("line", "position")
    read_by_log = (*Revealable.read_by_log, "text")
    most_rows = MOST_IMPORTED

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        reads_note = Note.known_by(seat, "note__") | Q(note__author_id=seat.id)
        return reads_note & (cls.known_by(seat) | Q(author_id=seat.id))

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.JOURNAL,)

    @property
    def known_only_to(self) -> frozenset[str]:
        # A player reads their own note without being in its audience.
        keeper = self.note.author if self.note.author_id and not self.note.shared else None
        also = self.chosen & Readers.of(keeper.character_ids if keeper and not keeper.is_gm else ())
        return (self.readers | also).characters

    @property
    def words(self) -> str:
        return unlinked(body_of(self.text))

    @property
    def label(self) -> str:
        return re.sub(r"\s+", " ", self.words[:200])

    @property
    def card(self) -> Card:
        return Card(self.note.heading, self.words, url=self.note.url, home="Case, under Notes")

    def told(self, verb: str) -> tuple[str, str]:
        return f"{verb}: a passage of {self.note.heading}", self.label


class NoteVersion(models.Model):
    """A note as it stood before an edit. Undo leaves these alone, and they wait for a deleted note to come back."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    note = models.CharField(max_length=32, db_index=True)
    text = models.TextField()
    # Each passage's id, text, line, author and known_to.
    passages = models.JSONField(default=list)
    # Who could read the note then. Nobody else is shown the version, since it may hold what was cut before sharing.
    known_to = models.JSONField(default=list)
    # It differs from the next only in its passages, or holds words that have since been hidden.
    gm_only = models.BooleanField(default=False)
    # The id and the name of the seat that made the edit.
    editor = models.CharField(max_length=32)
    editor_name = models.CharField(max_length=120)
    created = models.DateTimeField(default=timezone.now)


def session_name(number: int, title: str = "") -> str:
    name = f"Session {number}" if number else "Before session 1"
    return f"{name}: {title}" if title else name


def note_url(campaign_id: str, note_id: str) -> str:
    return f"/c/{campaign_id}/journal/notes/{note_id}"


def session_url(campaign_id: str, number: int) -> str:
    return f"/c/{campaign_id}/journal/sessions/{number}"
