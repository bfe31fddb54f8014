"""All that one seat may read about a person, a place or a faction."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from django.db.models import Exists, OuterRef, Q, QuerySet
from markupsafe import Markup

from campaigns.city.queries import R, rows_about
from campaigns.links.drawing import draw
from campaigns.links.mentions import MENTION_TOPICS, Mentions, mentions_of
from campaigns.models import (
    Alias,
    Clock,
    Goal,
    Membership,
    Mission,
    Pin,
    Relation,
    Remark,
    Role,
    Row,
    Seat,
    SharedDetail,
    Subject,
    Thread,
    Turf,
    Whereabouts,
)
from campaigns.people.fields import FIELDS, ProfileField
from campaigns.people.queries import PersonCard, by_name, cards_for, name_order
from campaigns.prepared import Prepared, prepared, prepared_values
from campaigns.threads.queries import threads_about

# Its mentions hear of every change, which covers all else that it shows.
DOSSIER_TOPICS = MENTION_TOPICS
# It shows this many members, or people at a place. The list has the rest.
MOST = 24

_aliases = rows_about(Alias, "subject")
_shared = rows_about(SharedDetail, "subject")
_whereabouts = rows_about(Whereabouts, "subject")
_inside = rows_about(Whereabouts, "place", most=MOST + 1)
_members = rows_about(Membership, "faction", most=MOST + 1)
_memberships = rows_about(Membership, "subject")
_turf = rows_about(Turf, "faction", "place")
_goals = rows_about(Goal, "faction")
_clocks = rows_about(Clock, "faction")
_pins = rows_about(Pin, "subject")
_remarks = rows_about(Remark, "subject", also="author")
_ties = rows_about(Relation, "source", "target")
_KINDS: tuple[type[Row], ...] = (
    *(Alias, SharedDetail, Whereabouts, Membership, Turf, Goal),
    *(Clock, Pin, Remark, Relation, Thread, Role),
)


def _has_any(model: type[Row]) -> Exists:
    ends = (field.name for field in model._meta.concrete_fields if field.related_model is Subject)
    return Exists(model.objects.filter(Q(*((end, OuterRef("pk")) for end in ends), _connector=Q.OR)))


@prepared_values(*(f"has_{model.__name__}" for model in _KINDS))
def _kinds_about(subject_id: str) -> QuerySet[Subject]:
    found = {f"has_{model.__name__}": _has_any(model) for model in _KINDS}
    return Subject.objects.filter(pk=subject_id).annotate(**found)


@prepared()
def _missions(seat: Seat, subject_id: str) -> QuerySet[Mission]:
    return Mission.objects.visible_to(seat).filter(roles__subject=subject_id).distinct().order_by("created", "id")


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

    most = MOST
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
    def _kinds(self) -> set[type[Row]]:
        """The kinds of row that name the subject, hidden or not. Most have few, so this spares many queries."""
        return {model for found in _kinds_about(self.subject.id) for model in compress(_KINDS, found)}

    def _rows(self, model: type[R], query: Prepared[[Seat, list[str]], R]) -> list[R]:
        return query(self.seat, [self.subject.id]) if model in self._kinds else []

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
        return self._rows(Alias, _aliases)

    @cached_property
    def shared(self) -> dict[str, SharedDetail]:
        return {row.field: row for row in self._rows(SharedDetail, _shared)}

    @cached_property
    def whereabouts(self) -> Whereabouts | None:
        return next(iter(self._rows(Whereabouts, _whereabouts)), None)

    @cached_property
    def inside(self) -> list[Whereabouts]:
        return sorted(self._rows(Whereabouts, _inside), key=lambda row: name_order(row.subject))

    @cached_property
    def members(self) -> list[Membership]:
        return self._rows(Membership, _members)

    @cached_property
    def memberships(self) -> list[Membership]:
        return self._rows(Membership, _memberships)

    @cached_property
    def _turf(self) -> list[Turf]:
        return self._rows(Turf, _turf)

    @property
    def turf(self) -> list[Turf]:
        return [row for row in self._turf if row.faction_id == self.subject.id]

    @property
    def holders(self) -> list[Turf]:
        return [row for row in self._turf if row.place_id == self.subject.id]

    @cached_property
    def goal(self) -> Goal | None:
        return next(iter(self._rows(Goal, _goals)), None)

    @cached_property
    def clocks(self) -> dict[str, Clock]:
        """Its own clock, and those of the factions that hold it, by faction."""
        factions = [row.faction_id for row in self.holders] + ([self.subject.id] if Clock in self._kinds else [])
        return {row.faction_id: row for row in (_clocks(self.seat, factions) if factions else ())}

    @cached_property
    def pins(self) -> list[Pin]:
        return self._rows(Pin, _pins)

    @cached_property
    def remarks(self) -> list[Remark]:
        return self._rows(Remark, _remarks)

    @cached_property
    def ties(self) -> list[Relation]:
        return self._rows(Relation, _ties)

    @cached_property
    def threads(self) -> list[Thread]:
        return threads_about(self.seat, self.subject.id) if Thread in self._kinds else []

    @cached_property
    def missions(self) -> list[Mission]:
        return _missions(self.seat, self.subject.id) if self.seat.is_gm and Role in self._kinds else []

    @cached_property
    def mentions(self) -> Mentions:
        return mentions_of(self.seat, self.subject)

    @property
    def notes(self) -> Markup:
        return draw(self.seat, self.card.profile.notes, self.card.profile)

    def choices(self, *kinds: str) -> list[Subject]:
        """The other subjects of these kinds. It reads them all, so ask only while a picker is open."""
        return by_name(Subject.objects.visible_to(self.seat).filter(kind__in=kinds).exclude(pk=self.subject.id))
