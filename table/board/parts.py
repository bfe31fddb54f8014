"""What a board is drawn from, and the facts and the sheets' ties that any board shows."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

from django.db.models import Exists, QuerySet

from campaigns.models import (
    Campaign,
    Case,
    Connection,
    Membership,
    Relation,
    Revealable,
    Row,
    Seat,
    Subject,
    Thread,
    Turf,
    Whereabouts,
)
from campaigns.models.audience import EVERYONE, Readers
from campaigns.models.boards import Thing
from campaigns.prepared import Prepared, prepared, prepared_values
from characters.queries import Member, party
from rules.engine.character.glance import SheetTie


@dataclass
class Card:
    # Of a case's card or a subject; or of a character, with the key of something on their sheet.
    id: str
    title: str
    readers: Readers
    thing: Thing | None = None
    # What a card from a sheet calls itself.
    note: str = ""
    x: int = 0
    y: int = 0
    is_shared: bool = False

    @property
    def kind(self) -> str:
        if self.thing is None:
            return "sheet"
        return self.thing.kind if isinstance(self.thing, Subject) else str(self.thing._meta.model_name)


@dataclass
class Line:
    id: str
    source: Card
    target: Card
    text: str
    # Those who know the line itself, whether or not they know its ends.
    chosen: Readers
    connection: Connection | None = None

    @property
    def readers(self) -> Readers:
        return self.chosen & self.source.readers & self.target.readers

    @property
    def is_theory(self) -> bool:
        return self.connection is not None and self.connection.kind == Connection.Kind.THEORY


@dataclass
class Board:
    # What its spots are stored under.
    key: str
    cards: list[Card]
    lines: list[Line]
    case: Case | None = None
    # Of the city: the subject that it opens on, and how many there are in all.
    centre: Subject | None = None
    total: int = 0
    is_partial: bool = False
    # Whether some card has no stored spot, and would shift as others come and go.
    is_loose: bool = False

    @cached_property
    def by_id(self) -> dict[str, Card]:
        return {card.id: card for card in self.cards}

    @cached_property
    def leaving(self) -> dict[str, list[Line]]:
        """The lines that start at each card, by its id."""
        found: dict[str, list[Line]] = {card.id: [] for card in self.cards}
        for line in self.lines:
            found[line.source.id].append(line)
        return found


# Each kind of fact between two subjects, with its two ends.
FACTS: tuple[tuple[type[Revealable], str, str], ...] = (
    (Relation, "source", "target"),
    (Membership, "subject", "faction"),
    (Whereabouts, "subject", "place"),
    (Turf, "faction", "place"),
)
JOINING: tuple[tuple[type[Row], str, str], ...] = (*FACTS, (Thread, "owner", "about"))


def _between(model: type[Revealable], source: str, target: str) -> Prepared[[Seat, list[str]], Any]:
    @prepared()
    def query(seat: Seat, subject_ids: list[str]) -> QuerySet[Revealable]:
        ends = {f"{source}__in": subject_ids, f"{target}__in": subject_ids}
        return model.objects.looked_up_by(seat).filter(**ends).order_by("created", "id")

    return query


_BETWEEN = {model: _between(model, source, target) for model, source, target in FACTS}


@prepared()
def _entanglements(seat: Seat, subject_ids: list[str]) -> QuerySet[Thread]:
    threads = Thread.objects.looked_up_by(seat).filter(kind=Thread.Kind.ENTANGLEMENT, used_up=None)
    return threads.filter(owner__in=subject_ids, about__in=subject_ids).order_by("created", "id")


@prepared_values(*(f"has_{model.__name__}" for model, _, _ in JOINING))
def _kinds_between(campaign_id: str, subject_ids: list[str]) -> QuerySet[Campaign]:
    """Whether any row of each kind joins two of them, hidden or not. Each kind that none does is spared a query."""
    found = {
        f"has_{model.__name__}": Exists(model.objects.filter(**{f"{end}__in": subject_ids for end in ends}))
        for model, *ends in JOINING
    }
    return Campaign.objects.filter(pk=campaign_id).annotate(**found)


def facts_between(seat: Seat, cards: dict[str, Card]) -> Iterator[Line]:
    """The ties, memberships, whereabouts, turf and entanglements among cards, which are by their subjects' ids."""
    if len(cards) < 2:
        return
    (kinds,) = _kinds_between(seat.campaign_id, list(cards))
    for model, source, target in compress(FACTS, kinds):
        for row in _BETWEEN[model](seat, list(cards)):
            one, other = (cards[getattr(row, f"{end}_id")] for end in (source, target))
            yield Line(row.id, one, other, text=_words(row, one), chosen=row.chosen)
    for thread in _entanglements(seat, list(cards)) if kinds[-1] else ():
        if thread.owner_id and thread.about_id and thread.owner_id != thread.about_id:
            chosen = Readers.of([thread.owner_id]) if thread.secret else EVERYONE
            yield Line(thread.id, cards[thread.owner_id], cards[thread.about_id], text=thread.text, chosen=chosen)


def _words(fact: object, source: Card) -> str:
    match fact:
        case Relation():
            return fact.words
        case Membership():
            return fact.role or "belongs to"
        case Turf():
            return "holds"
    return "is in" if source.kind == "place" else "is at"


def from_sheets(seat: Seat, cards: dict[str, Card]) -> tuple[list[Card], list[Line]]:
    """What the sheets of these subjects tie them to, such as KULT's relations and Dark Secrets."""
    characters = {pk for pk, card in cards.items() if card.kind == "character"}
    # Only a card that everyone knows can stand for a name, or readers' boards would differ by what is hidden.
    named = {card.title.casefold(): card for card in cards.values() if card.readers.everyone}
    more, lines = [], []
    for member, tie, readers in _sheet_ties(seat, characters):
        own, key = cards[member.id], f"{member.id}-{tie.key}"
        other = named.get(tie.name.casefold()) if tie.names_someone else None
        if other is None or other is own:
            other = Card(key, tie.name, readers, note=tie.kind)
            more.append(other)
        lines.append(Line(key, own, other, text=tie.words, chosen=readers))
    return more, lines


def _sheet_ties(seat: Seat, characters: Collection[str]) -> Iterator[tuple[Member, SheetTie, Readers]]:
    anyone = Seat(campaign=seat.campaign, role=Seat.Role.PLAYER)
    if characters:
        for member in party(seat):
            if member.id in characters and (ties := member.sheet.board_ties):
                public = Member(member.row, anyone).sheet.board_ties
                yield from ((member, tie, EVERYONE if tie in public else Readers.of([member.id])) for tie in ties)
