"""All that one seat may read about a person, a place or a faction."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from django.db.models import Q, QuerySet
from markupsafe import Markup

from campaigns.links.drawing import draw
from campaigns.links.mentions import MENTION_TOPICS, Mentions, mentions_of
from campaigns.models import (
    Alias,
    Clock,
    Fact,
    Goal,
    Membership,
    Mission,
    Pin,
    Relation,
    Remark,
    Seat,
    SharedDetail,
    Subject,
    Thread,
    Turf,
    Whereabouts,
)
from campaigns.people.fields import FIELDS, ProfileField
from campaigns.people.queries import PersonCard, by_name, cards_for, name_order
from campaigns.threads.queries import threads_for

F = TypeVar("F", bound=Fact)

# Its mentions hear of every change, which covers all else that it shows.
DOSSIER_TOPICS = MENTION_TOPICS


def facts_for(seat: Seat, model: type[F]) -> QuerySet[F]:
    """The facts of one kind that a seat may see, oldest first, each with its ends."""
    return model.objects.visible_to(seat).select_related(*model.joins).order_by("created", "id")


@dataclass
class Dossier:
    seat: Seat
    subject: Subject
    # What is being edited, with dots between: "all", a field's name, a row's id, or a thing that is being added.
    edit: str
    # Gives the address of the same dossier with another `edit`.
    address: Callable[[str], str]
    # It is a page of its own, the city's side pane or a drawer.
    host: str = "page"

    # It shows this many members, or people at a place. The list has the rest.
    most = 24
    shareable = ("role", "status", "tags")
    clock_sizes = tuple((size, size) for size in range(2, 13))

    @property
    def prefix(self) -> str:
        """What its elements' ids start with. A drawer may lie over a page that has a dossier too."""
        return "drawn-" if self.host == "drawer" else ""

    @property
    def edits(self) -> bool:
        """Whether the seat may change the subject itself. A character is changed on its sheet."""
        return self.seat.is_gm and self.subject.kind != Subject.Kind.CHARACTER

    def is_open(self, key: str) -> bool:
        return not self.seat.is_spectator and key in self.edit.split(".")

    @property
    def in_full(self) -> bool:
        return self.is_open("all") and self.subject.played_by(self.seat)

    def is_editing(self, key: str) -> bool:
        return self.seat.is_gm and (self.in_full or self.is_open(key))

    def opening(self, key: str = "") -> str:
        """The address that opens one thing, or with no key closes it, and leaves Edit as it is."""
        return self.address(".".join(filter(None, ["all" if self.in_full else "", key])))

    @cached_property
    def card(self) -> PersonCard:
        return cards_for(self.seat, [self.subject])[0]

    @property
    def fields(self) -> list[ProfileField]:
        """The profile's fields that get a plain control, the long ones last."""
        return sorted((field for field in FIELDS if not field.own_control), key=lambda field: field.is_long)

    @property
    def has_numbers(self) -> bool:
        """A place or a faction shows combat numbers only if it was given some before, so that they aren't lost."""
        profile = self.card.profile
        given = profile.hp is not None or profile.armor or profile.damage or profile.piercing or profile.block
        return self.subject.kind == Subject.Kind.NPC or bool(given)

    @cached_property
    def aliases(self) -> list[Alias]:
        return list(facts_for(self.seat, Alias).filter(subject=self.subject))

    @cached_property
    def shared(self) -> dict[str, SharedDetail]:
        return {row.field: row for row in facts_for(self.seat, SharedDetail).filter(subject=self.subject)}

    @cached_property
    def whereabouts(self) -> Whereabouts | None:
        return facts_for(self.seat, Whereabouts).filter(subject=self.subject).first()

    @cached_property
    def inside(self) -> list[Whereabouts]:
        rows = facts_for(self.seat, Whereabouts).filter(place=self.subject)[: self.most + 1]
        return sorted(rows, key=lambda row: name_order(row.subject))

    @cached_property
    def members(self) -> list[Membership]:
        return list(facts_for(self.seat, Membership).filter(faction=self.subject)[: self.most + 1])

    @cached_property
    def memberships(self) -> list[Membership]:
        return list(facts_for(self.seat, Membership).filter(subject=self.subject))

    @cached_property
    def _turf(self) -> list[Turf]:
        return list(facts_for(self.seat, Turf).filter(Q(faction=self.subject) | Q(place=self.subject)))

    @property
    def turf(self) -> list[Turf]:
        return [row for row in self._turf if row.faction_id == self.subject.id]

    @property
    def holders(self) -> list[Turf]:
        return [row for row in self._turf if row.place_id == self.subject.id]

    @cached_property
    def goal(self) -> Goal | None:
        return facts_for(self.seat, Goal).filter(faction=self.subject).first()

    @cached_property
    def clocks(self) -> dict[str, Clock]:
        """Its own clock, and those of the factions that hold it, by faction."""
        factions = [self.subject.id, *(row.faction_id for row in self.holders)]
        return {row.faction_id: row for row in facts_for(self.seat, Clock).filter(faction__in=factions)}

    @cached_property
    def pins(self) -> list[Pin]:
        pins = Pin.objects.visible_to(self.seat).filter(subject=self.subject)
        return list(pins.select_related(*Pin.joins).order_by("created", "id"))

    @cached_property
    def remarks(self) -> list[Remark]:
        return list(facts_for(self.seat, Remark).filter(subject=self.subject).select_related("author"))

    @cached_property
    def ties(self) -> list[Relation]:
        theirs = Relation.objects.visible_to(self.seat).filter(Q(source=self.subject) | Q(target=self.subject))
        return list(theirs.select_related("source", "target").order_by("created", "id"))

    @cached_property
    def threads(self) -> list[Thread]:
        return list(threads_for(self.seat).filter(Q(owner=self.subject) | Q(about=self.subject)))

    @cached_property
    def missions(self) -> list[Mission]:
        if not self.seat.is_gm:
            return []
        missions = Mission.objects.visible_to(self.seat).filter(roles__subject=self.subject)
        return list(missions.distinct().order_by("created", "id"))

    @cached_property
    def mentions(self) -> Mentions:
        return mentions_of(self.seat, self.subject)

    @property
    def notes(self) -> Markup:
        return draw(self.seat, self.card.profile.notes, self.card.profile)

    def choices(self, *kinds: str) -> list[Subject]:
        """The other subjects of these kinds. It reads them all, so ask only while a picker is open."""
        return by_name(Subject.objects.visible_to(self.seat).filter(kind__in=kinds).exclude(pk=self.subject.id))
