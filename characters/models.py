"""A character is a Subject, which has its name and its seat, and the state that its game stores."""

from django.db import models
from django.db.models import Q

from campaigns import topics
from campaigns.models import Row, Seat, Subject
from campaigns.models.audience import seat_owns
from campaigns.topics import Topic
from rules.games import GAMES


class Character(Row):
    """A sheet's stored state, under its subject's id. Read it through characters.queries, which hides secrets."""

    subject = models.OneToOneField(Subject, models.CASCADE, related_name="character")
    state = models.JSONField()

    replaced_whole = ("state",)
    # Marks that come and go in play. Undo doesn't refuse over one that has gone.
    passing = (("state", "debilities"), ("state", "lasting"), ("state", "states"))

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        return Q()

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (*self.tally_topics, topics.build(self.id))

    @property
    def tally_topics(self) -> tuple[Topic, ...]:
        """The topics of a change to HP, XP and the like."""
        return (topics.PARTY, topics.character(self.id))

    def settle(self) -> None:
        state = GAMES[self.campaign.game].load(self.state)
        state.settle()
        self.state = state.model_dump(mode="json")


class SheetNote(Row):
    """Notes on a sheet. A character has one that everyone shares, and one for its player and the GM."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="notes")
    private = models.BooleanField()
    text = models.TextField(default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "private"], name="one_note_of_each_kind")]

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        return Q(private=False) | seat_owns(seat, "character__subject__")

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.sheet_notes(self.character_id),)
