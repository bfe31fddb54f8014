"""The city as an outline, by district or by faction. Only the branches that are open are read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from django.db.models import Count, Exists, OuterRef, QuerySet

from campaigns.city.facts import MAX_DEPTH
from campaigns.models import Membership, Seat, Subject, Turf, Whereabouts
from campaigns.people.queries import cast, first_by_name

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


class Tree:
    """`folds` says which branches the reader has opened or shut."""

    def __init__(self, seat: Seat, by_faction: bool, folds: Mapping[str, bool], chosen: Subject | None) -> None:
        self.seat, self.by_faction = seat, by_faction
        self._folds = {**dict.fromkeys(self._path_to(chosen) if chosen else (), True), **folds}
        self._room = _ROOM
        tops = first_by_name(self._tops(), MOST + 1)
        self.has_more = len(tops) > MOST
        self.branches = [Branch(subject) for subject in tops[:MOST]]
        level = self.branches
        for _ in range(1 if by_faction else MAX_DEPTH):
            if not (level := self._grow(level)):
                break
        self._add_strays()

    def _links(self) -> Iterator[tuple[QuerySet[Whereabouts] | QuerySet[Membership] | QuerySet[Turf], str, str]]:
        """The facts that make branches, each with the names of its upper and its lower end."""
        if self.by_faction:
            yield Membership.objects.visible_to(self.seat), "faction", "subject"
            yield Turf.objects.visible_to(self.seat), "faction", "place"
        else:
            yield Whereabouts.objects.visible_to(self.seat), "place", "subject"

    def _unplaced(self, subjects: QuerySet[Subject]) -> QuerySet[Subject]:
        for rows, _, lower in self._links():
            subjects = subjects.filter(~Exists(rows.filter(**{lower: OuterRef("pk")})))
        return subjects

    def _tops(self) -> QuerySet[Subject]:
        if self.by_faction:
            return cast(self.seat).filter(kind=Subject.Kind.FACTION)
        return self._unplaced(cast(self.seat).filter(kind=Subject.Kind.PLACE))

    def _path_to(self, subject: Subject) -> list[str]:
        path, level = [subject.id], [subject.id]
        for _ in range(1 if self.by_faction else MAX_DEPTH):
            found = (rows.filter(**{f"{low}__in": level}).values_list(up, flat=True) for rows, up, low in self._links())
            if not (level := [pk for ids in found for pk in ids]):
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
        for rows, upper, _ in self._links():
            for pk, count in rows.filter(**{f"{upper}__in": branches}).values_list(upper).annotate(count=Count("pk")):
                branches[pk].count += count
        for branch in level:
            self._decide(branch)
        for pk, subjects in self._under([branch.id for branch in level if branch.is_open]).items():
            branches[pk].children = [Branch(subject) for subject in subjects]
        return [child for branch in level for child in branch.children]

    def _under(self, ids: list[str]) -> dict[str, list[Subject]]:
        pairs: list[tuple[str, str]] = []
        for rows, upper, lower in self._links() if ids else ():
            pairs += rows.filter(**{f"{upper}__in": ids}).values_list(upper, lower)
        return _first_of_each(pairs)

    def _add_strays(self) -> None:
        top_kind = Subject.Kind.FACTION if self.by_faction else Subject.Kind.PLACE
        strays = self._unplaced(cast(self.seat).exclude(kind=top_kind))
        branch = Branch(None, strays[: MOST_COUNTED + 1].count())
        self._decide(branch)
        if branch.is_open:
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
    for subject in first_by_name(Subject.objects.filter(pk__in=uppers), len(uppers)):
        for upper in uppers[subject.id]:
            if len(found[upper]) < MOST:
                found[upper].append(subject)
    return found
