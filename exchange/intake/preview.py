"""The preview of some notes: how many of each kind, and one folder or one search of them at a time."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.http import QueryDict

from campaigns.jobs.batches import update_all
from campaigns.notes.folders import as_people_count
from exchange.delivery.standing import fate_of, why_skipped
from exchange.intake.models import ImportJob, PreviewLine
from exchange.notebooks.notebook import ref
from rules.common.link_syntax import key_of

PAGE_SIZE = 40
# What becomes of a note, each with its name for one and for several.
KINDS = {
    "person": ("Person", "People"),
    "place": ("Place", "Places"),
    "faction": ("Faction", "Factions"),
    "page": ("Page", "Pages"),
    "handout": ("Handout", "Handouts"),
    "left out": ("Leave out", "Left out"),
}
OUTCOMES = {**{kind: several for kind, (_, several) in KINDS.items()}, "updated": "Updated", "here": "Here already"}


class Line(NamedTuple):
    ref: str
    folder: str
    title: str
    # The kind that its control shows, and one of OUTCOMES.
    kind: str
    outcome: str
    # Whether it is in the campaign already, where its kind stays what it is.
    is_here: bool
    remark: str
    pictures: str


class Folder(NamedTuple):
    path: str
    counts: Counter[str]
    # The kind that all of its notes have, if they agree.
    kind: str

    @property
    def title(self) -> str:
        return posixpath.basename(self.path)

    @property
    def ref(self) -> str:
        return ref(self.path)


def choose(job: ImportJob, kind: str, *, note: str = "", folder: str = "") -> None:
    """Set the kind of one note, or of all in a folder and the folders inside it. An empty kind is the reader's own."""
    lines = PreviewLine.objects.filter(job=job)
    if note:
        lines = lines.filter(ref=note)
    elif folder:
        # SQLite's `startswith` takes no notice of case.
        paths = {path for path in lines.values_list("folder", flat=True) if _is_in(path, folder)}
        lines = lines.filter(folder__in=paths)
    update_all(lines.exclude(chosen=kind), chosen=kind)


def _is_in(path: str, folder: str) -> bool:
    return not folder or f"{path}/".startswith(f"{folder}/")


class Preview:
    def __init__(self, job: ImportJob, query: QueryDict) -> None:
        self.job, self.query = job, query
        self.outcome, self.search = query.get("only", ""), query.get("q", "").strip()
        stored: list[Any] = [*PreviewLine.objects.filter(job=job).values_list(named=True)]
        self.lines = list(map(self._line, stored))
        self.came_before = Counter(one.standing for one in stored if one.standing != "new")
        self.counts = Counter(line.outcome for line in self.lines)

    def _line(self, one: Any) -> Line:
        fate, kind = fate_of(one.standing, one.kind, one.chosen, self.job.existing), one.chosen or one.kind
        is_here = one.standing not in ("new", "deleted") and self.job.existing != "copy"
        if fate == "add":
            outcome, remark = kind, one.remark if one.standing == "new" else ""
        elif fate == "update":
            outcome, remark = "updated", f"{one.remark} {one.kept}".strip()
        else:
            outcome = "here" if is_here and kind != "left out" else "left out"
            remark = (outcome == "here" and one.kept) or why_skipped(one.standing, one.kind, one.chosen, one.reason)
        kind = "left out" if outcome == "left out" else one.kind if is_here else kind
        return Line(
            one.ref,
            one.folder,
            one.title,
            kind=kind,
            outcome=outcome,
            is_here=is_here,
            remark=remark,
            pictures=one.pictures,
        )

    @property
    def arriving(self) -> int:
        return len(self.lines) - self.counts["left out"] - self.counts["here"]

    @property
    def pictures(self) -> int:
        shown = (line.pictures for line in self.lines if line.outcome in KINDS and line.outcome != "left out")
        return len(set(" ".join(shown).split()))

    @cached_property
    def top(self) -> str:
        """The folder that holds them all."""
        return posixpath.commonpath([line.folder for line in self.lines] or [""])

    @cached_property
    def opened(self) -> Folder:
        path = self.query.get("folder", "")
        inside = [line for line in self.lines if _is_in(line.folder, path)] if path else []
        return _folder(path, inside) if inside else _folder(self.top, self.lines)

    @property
    def way_up(self) -> list[str]:
        """The folders that hold the open one, outermost first."""
        names = self.opened.path.split("/")
        outer = ["/".join(names[:end]) for end in range(len(names))] if self.opened.path else []
        return [path for path in outer if len(path) >= len(self.top)]

    @property
    def is_filtered(self) -> bool:
        return bool(self.outcome or self.search)

    @cached_property
    def listed(self) -> Page[Folder | Line]:
        """The notes that match the search, or else the open folder's folders and then its notes."""
        inner: dict[str, list[Line]] = defaultdict(list)
        if self.is_filtered:
            words = key_of(self.search)
            notes = [one for one in self.lines if self.outcome in ("", one.outcome)]
            notes = [one for one in notes if words in key_of(one.title)] if words else notes
        else:
            path = self.opened.path
            for line in (one for one in self.lines if _is_in(one.folder, path)):
                inner[line.folder[len(path) :].lstrip("/").partition("/")[0]].append(line)
            notes = inner.pop("", [])
        folders = [_folder(posixpath.join(self.opened.path, name), lines) for name, lines in inner.items()]
        rows: list[Folder | Line] = [*sorted(folders, key=_order), *sorted(notes, key=_order)]
        return Paginator(rows, PAGE_SIZE).get_page(self.query.get("page"))


def _order(one: Folder | Line) -> list[int | str]:
    return as_people_count(one.title)


def _folder(path: str, lines: Iterable[Line]) -> Folder:
    lines = list(lines)
    kinds = {line.kind for line in lines}
    return Folder(path, Counter(line.outcome for line in lines), kinds.pop() if len(kinds) == 1 else "")
