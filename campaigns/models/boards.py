"""Boards: what is pinned to a case, what joins two cards, and where each card lies."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns import topics
from campaigns.models.audience import Readers, Revealable
from campaigns.models.base import Row, Seat
from campaigns.models.cases import Case
from campaigns.models.prep.clues import Clue
from campaigns.models.prep.handouts import Handout
from campaigns.models.story import Subject
from campaigns.topics import Topic

Thing = Subject | Clue | Handout
THINGS = ("subject", "clue", "handout")
# How far from the middle of a board a card can lie, in pixels.
REACH = 100_000


class CaseCard(Row):
    """One thing that belongs to a case. It shows to whoever knows both."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="cards")
    subject = models.ForeignKey(Subject, models.CASCADE, null=True, related_name="+")
    clue = models.ForeignKey(Clue, models.CASCADE, null=True, related_name="+")
    handout = models.ForeignKey(Handout, models.CASCADE, null=True, related_name="+")
    # A card that is taken down keeps its strings, some of which whoever took it down may not see.
    pinned = models.BooleanField(default=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", name], name=f"one_card_a_{name}") for name in THINGS]

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        known = (Revealable.known_by(seat, f"{name}__") for name in THINGS)
        return Case.known_by(seat, "case__") & Q(*known, _connector=Q.OR)

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.CASES,)

    @property
    def thing(self) -> Thing:
        thing = self.subject or self.clue or self.handout
        assert thing
        return thing

    @property
    def readers(self) -> Readers:
        return self.case.chosen & self.thing.chosen


class Connection(Row):
    """A line between two of a case's cards: the GM's fact, or a player's theory. It shows to whoever sees both."""

    class Kind(models.TextChoices):
        FACT = "fact"
        THEORY = "theory"

    source = models.ForeignKey(CaseCard, models.CASCADE, related_name="+")
    target = models.ForeignKey(CaseCard, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.THEORY)
    text = models.CharField(max_length=120, default="")
    # Whether the GM keeps it back even from those who see both cards.
    secret = models.BooleanField(default=False)
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    # Of a theory: the character whose colour it takes.
    character = models.ForeignKey(Subject, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        cards = CaseCard.objects.visible_to(seat).values("pk")
        return Q(secret=False, source__in=cards, target__in=cards)

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (topics.BOARD,)

    @property
    def readers(self) -> Readers:
        return Readers() if self.secret else self.source.readers & self.target.readers

    def kept_by(self, seat: Seat) -> bool:
        """A theory goes with its character, as knowledge does."""
        if seat.is_gm or self.kind == self.Kind.FACT:
            return seat.is_gm
        return self.character_id in seat.character_ids if self.character_id else self.author_id == seat.id


class Spot(Row):
    """Where a card lies. It is in no undo record, and names its card by a plain id, so what comes back finds it."""

    SHARED, GM = "", "gm"

    # A case's id, "city", or the id of the subject that a part of the city is centred on.
    board = models.CharField(max_length=32)
    # Whose arrangement this is: everybody's, the GMs', or that of the seat with this id.
    layer = models.CharField(max_length=32, default=SHARED)
    card = models.CharField(max_length=100)
    x = models.IntegerField()
    y = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "board", "layer", "card"], name="one_spot")]
