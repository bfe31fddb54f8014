"""Who knows a thing: the GM alone, chosen characters, or everyone."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal

from django.apps import apps
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Cast, Length, StrIndex
from django.db.models.lookups import GreaterThan

from campaigns.models.base import Row, Seat

KnownTo = Literal["gm", "all"] | list[str]
# The columns in which the revealable models keep their audiences.
AUDIENCE_COLUMNS = frozenset({"knowers", "revealed", "shared", "secret"})


@dataclass(frozen=True)
class Readers:
    """Everyone, or a set of characters, which is empty for the GM alone. The operators are those of sets."""

    everyone: bool = False
    characters: frozenset[str] = frozenset()

    @classmethod
    def of(cls, known_to: str | Iterable[str]) -> "Readers":
        return cls(known_to == "all") if isinstance(known_to, str) else cls(False, frozenset(known_to))

    @property
    def known_to(self) -> KnownTo:
        return "all" if self.everyone else sorted(self.characters) or "gm"

    def __bool__(self) -> bool:
        return self.everyone or bool(self.characters)

    def __and__(self, other: "Readers") -> "Readers":
        if self.everyone or other.everyone:
            return other if self.everyone else self
        return Readers.of(self.characters & other.characters)

    def __or__(self, other: "Readers") -> "Readers":
        return EVERYONE if self.everyone or other.everyone else Readers.of(self.characters | other.characters)

    def __le__(self, other: "Readers") -> bool:
        return self & other == self

    def beyond(self, other: "Readers") -> "Readers":
        """Those here who aren't there. Everyone but a few still counts as everyone."""
        if other.everyone:
            return Readers()
        return self if self.everyone else Readers.of(self.characters - other.characters)


EVERYONE = Readers(everyone=True)


@dataclass(frozen=True)
class Card:
    """What a reveal shows of a thing."""

    title: str
    words: str = ""
    # The address of its picture, and what a screen reader is told of that.
    picture: str = ""
    picture_text: str = ""
    # Where it is found again: an address, and the same in words that follow "It stays in".
    url: str = ""
    home: str = ""
    # Whether its words are a written page, and are set on paper.
    on_paper: bool = False


def lists_character_of(seat: Seat, column: str) -> Q:
    """The rows whose JSON column holds the id of a character that the seat owns. A borrowed one doesn't count."""
    owned = apps.get_model("campaigns", "Subject").objects.filter(seat_owns(seat))
    # SQLite has no lookup for a JSON key that comes from another row. An id is long enough to be found as text.
    place = StrIndex(Cast(OuterRef(column), models.TextField()), "id")
    # Most rows list nobody, and are spared the subquery.
    lists_anyone = GreaterThan(Length(Cast(column, models.TextField())), len("{}"))
    return Q(lists_anyone, Exists(owned.alias(place=place).filter(place__gt=0)))


def seat_owns(seat: Seat, path: str = "") -> Q:
    """The seat's own characters, at the end of `path`. A GM who views as one character has a seat with its id."""
    return Q(**{f"{path}seat_id": seat.id}) | Q(**{f"{path}id": seat.id})


class Revealable(Row):
    """A row that starts as the GM's and can be revealed. A subclass gives its `card`, and needs no other code.

    The audience is kept on the row, so that undo, deleting and exports carry it, and reading it takes no query.
    """

    revealed = models.BooleanField(default=False)
    # The ids of the characters who know it while not everyone does. They are keys so that undo takes back one each.
    knowers = models.JSONField(default=dict)

    # The column that says that everyone knows, and its value then.
    PUBLIC: ClassVar[tuple[str, bool]] = ("revealed", True)
    # Foreign keys to the revealable rows that a reader must know too.
    joins: ClassVar[tuple[str, ...]] = ()
    read_by_log: ClassVar[tuple[str, ...]] = ("revealed", "knowers")

    class Meta:
        abstract = True

    @classmethod
    def seen_by(cls, seat: Seat) -> Q:
        seen = cls.known_by(seat)
        for name in cls.joins:
            known = Revealable.known_by(seat, f"{name}__")
            seen &= Q(**{name: None}) | known if cls._meta.get_field(name).null else known
        return seen

    @classmethod
    def known_by(cls, seat: Seat, path: str = "") -> Q:
        """The rows whose own audience takes in this seat. `path`, such as "subject__", leads to them from others."""
        column, value = cls.PUBLIC
        return Q(**{path + column: value}) | lists_character_of(seat, f"{path}knowers")

    @property
    def chosen(self) -> Readers:
        """The row's own audience. Set it to reveal or hide the row, and then save."""
        column, value = self.PUBLIC
        return EVERYONE if getattr(self, column) == value else Readers.of(self.knowers)

    @chosen.setter
    def chosen(self, readers: Readers) -> None:
        column, value = self.PUBLIC
        setattr(self, column, value if readers.everyone else not value)
        self.knowers = dict.fromkeys(sorted(readers.characters), True)

    def set_public(self, public: bool | None) -> None:
        """Apply a switch that knows only "everyone" and "not everyone". The second leaves a chosen few as they are."""
        if public is not None and public != self.chosen.everyone:
            self.chosen = Readers(everyone=public)

    @property
    def known_to(self) -> KnownTo:
        return self.chosen.known_to

    @property
    def readers(self) -> Readers:
        """Those of its audience who also know what it joins."""
        readers = self.chosen
        # What only the GM knows takes no query for its ends.
        if readers:
            for end in self.ends:
                readers &= end.chosen
        return readers

    @property
    def ends(self) -> list["Revealable"]:
        """The rows that it joins."""
        return [end for name in self.joins if (end := getattr(self, name))]

    @property
    def is_public(self) -> bool:
        return self.readers.everyone

    @property
    def known_only_to(self) -> frozenset[str]:
        return self.readers.characters

    def is_known_to(self, seat: Seat) -> bool:
        readers = self.readers
        return seat.is_gm or readers.everyone or any(pk in seat.character_ids for pk in readers.characters)

    @property
    def card(self) -> Card:
        raise NotImplementedError

    @property
    def label(self) -> str:
        """What a button and the log call it. Override it where `card` runs a query."""
        return self.card.title

    def told(self, verb: str) -> tuple[str, str]:
        """The text and the detail of the log entry that reveals it. `verb` is "Revealed" or "Told by" someone."""
        return f"{verb}: {self.label}", ""


def revealable_models() -> dict[str, type[Revealable]]:
    """Each kind of revealable row, by the name that log entries store."""
    return {str(model._meta.model_name): model for model in apps.get_models() if issubclass(model, Revealable)}
