"""The city as an outline, by district or by faction. Only the branches that are open are read."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet

from campaigns.city.facts import MAX_DEPTH
from campaigns.models import Fact, Membership, Seat, Subject, Turf, Whereabouts
from campaigns.people.queries import by_name, cast, first_by_name, subjects_among
from campaigns.prepared import prepared_values

ELSEWHERE = "elsewhere"
# A branch shows this many rows, and leads to the list for the rest.
MOST = 30
# Branches start open until the tree has about this many rows.
_ROOM = 24
# Strays are counted no further than this, since there may be thousands.
MOST_COUNTED = 99


@dataclass
class Branch:
    # None for "Elsewhere".
    subject: Subject | None
    count: int = 0
    is_open: bool = False
    children: list["Branch"] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.subject.id if self.subject else ELSEWHERE

    @property
    def counted(self) -> str:
        return f"{MOST_COUNTED}+" if self.count > MOST_COUNTED else str(self.count)


class _Link:
    """A kind of fact that makes branches, with the names of its upper and its lower end."""

    def __init__(self, model: type[Fact], upper: str, lower: str) -> None:
        self.model, self.upper, self.lower = model, upper, lower
        self.pairs_above = prepared_values(upper, lower)(self._above)
        self.pairs_under = prepared_values(upper, lower)(self._under)
        self.counts_under = prepared_values(upper, "count")(self._counted)

    def _above(self, seat: Seat, subject_ids: list[str]) -> QuerySet[Fact]:
        return self.model.objects.looked_up_by(seat).filter(**{f"{self.lower}__in": subject_ids})

    def _under(self, seat: Seat, subject_ids: list[str]) -> QuerySet[Fact]:
        return self.model.objects.looked_up_by(seat).filter(**{f"{self.upper}__in": subject_ids})

    def _counted(self, seat: Seat, subject_ids: list[str]) -> QuerySet[Any, Any]:
        counts: QuerySet[Any, Any] = self._under(seat, subject_ids).values(self.upper).annotate(count=Count("pk"))
        return counts


# By whether the tree is of factions.
_LINKS = {
    False: (_Link(Whereabouts, "place", "subject"),),
    True: (_Link(Membership, "faction", "subject"), _Link(Turf, "faction", "place")),
}


def _unplaced(seat: Seat, subjects: QuerySet[Subject], by_faction: bool) -> QuerySet[Subject]:
    for link in _LINKS[by_faction]:
        subjects = subjects.filter(~Exists(link.model.objects.visible_to(seat).filter(**{link.lower: OuterRef("pk")})))
    return subjects


@prepared_values("name", "id")
def _tops(seat: Seat, *, by_faction: bool) -> QuerySet[Subject]:
    if by_faction:
        return cast(seat).filter(kind=Subject.Kind.FACTION)
    return _unplaced(seat, cast(seat).filter(kind=Subject.Kind.PLACE), by_faction)


@prepared_values("name", "id")
def _strays(seat: Seat, *, by_faction: bool, limit: int | None) -> QuerySet[Subject]:
    top_kind = Subject.Kind.FACTION if by_faction else Subject.Kind.PLACE
    return _unplaced(seat, cast(seat).exclude(kind=top_kind), by_faction)[:limit]


class Tree:
    """`folds` says which branches the reader has opened or shut."""

    def __init__(self, seat: Seat, by_faction: bool, folds: Mapping[str, bool], chosen: Subject | None) -> None:
        self.seat, self.by_faction, self._links = seat, by_faction, _LINKS[by_faction]
        self._folds = {**dict.fromkeys(self._path_to(chosen) if chosen else (), True), **folds}
        self._room = _ROOM
        tops = first_by_name(_tops(seat, by_faction=by_faction), MOST + 1)
        self.has_more = len(tops) > MOST
        self.branches = [Branch(subject) for subject in tops[:MOST]]
        level = self.branches
        for _ in range(1 if by_faction else MAX_DEPTH):
            if not (level := self._grow(level)):
                break
        self._add_strays()

    def _path_to(self, subject: Subject) -> list[str]:
        path, level = [subject.id], [subject.id]
        for _ in range(1 if self.by_faction else MAX_DEPTH):
            if not (level := [upper for link in self._links for upper, _ in link.pairs_above(self.seat, level)]):
                break
            path += level
        return path

    def _decide(self, branch: Branch) -> None:
        fits = branch.count <= self._room
        # What the reader folds doesn't count, so that opening one branch never shuts another.
        self._room -= branch.count if fits else 0
        branch.is_open = bool(branch.count) and self._folds.get(branch.id, fits)

    def _grow(self, level: list[Branch]) -> list[Branch]:
        """Count what lies under each branch, fill those that are open, and return the next level."""
        branches = {branch.id: branch for branch in level}
        for link in self._links:
            for pk, count in link.counts_under(self.seat, list(branches)):
                branches[pk].count += count
        for branch in level:
            self._decide(branch)
        for pk, subjects in self._under([branch.id for branch in level if branch.is_open]).items():
            branches[pk].children = [Branch(subject) for subject in subjects]
        return [child for branch in level for child in branch.children]

    def _under(self, ids: list[str]) -> dict[str, list[Subject]]:
        return _first_of_each(pair for link in self._links for pair in link.pairs_under(self.seat, ids))

    def _add_strays(self) -> None:
        strays = _strays(self.seat, by_faction=self.by_faction, limit=MOST_COUNTED + 1)
        branch = Branch(None, len(strays))
        self._decide(branch)
        if branch.is_open:
            if branch.count > MOST_COUNTED:
                strays = _strays(self.seat, by_faction=self.by_faction, limit=None)
            branch.children = [Branch(subject) for subject in first_by_name(strays, MOST)]
            if not self.by_faction:
                # A place that has been made a person still holds what it did.
                self._grow(branch.children)
        if branch.count:
            self.branches.append(branch)


def _first_of_each(pairs: Iterable[tuple[str, str]]) -> dict[str, list[Subject]]:
    uppers = defaultdict(list)
    for upper, lower in pairs:
        uppers[lower].append(upper)
    found: dict[str, list[Subject]] = defaultdict(list)
    for subject in by_name(subjects_among(list(uppers))):
        for upper in uppers[subject.id]:
            if len(found[upper]) < MOST:
                found[upper].append(subject)
    return found
