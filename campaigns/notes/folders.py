"""The journal's folders. A folder is a path that notes have, so a seat sees just those that hold a note for it."""

import re
import threading
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from cachetools import LRUCache, cached
from django.core.paginator import Page, Paginator
from django.db.models import Count, QuerySet
from pydantic import AfterValidator

from campaigns.models import Note, Seat
from campaigns.models.notes import note_url
from campaigns.prepared import prepared_values
from rules.common.inputs import Line
from rules.common.refusal import invalid

MAX_DEPTH = 12
PAGE_SIZE = 40
_LISTED = ("title", "id", "folder", "shared")


def tidy_folder(path: str) -> str:
    names = [name for part in re.split(r"[/\\]", path) if (name := " ".join(part.split()))]
    if len(names) > MAX_DEPTH:
        raise invalid(f"Folders go {MAX_DEPTH} deep at most.", "folder")
    return "/".join(names)


Folder = Annotated[Line, AfterValidator(tidy_folder)]


class Leaf(NamedTuple):
    """A note, as the journal's tree draws it."""

    id: str
    title: str
    url: str
    is_public: bool


@dataclass
class Branch:
    """A folder, as the journal's tree draws it."""

    path: str = ""
    # Of the notes in it and in the folders inside it.
    count: int = 0
    folders: dict[str, "Branch"] = field(default_factory=dict)
    notes: list[Leaf] = field(default_factory=list)
    # Whether its contents are here. If not, the tree links to them.
    is_listed: bool = False
    # The part of its notes that is listed, where there are too many for one.
    paging: Page[int] | None = None

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def has_unlisted(self) -> bool:
        """Whether it has notes of its own, and the tree lists another folder's instead."""
        return not self.notes and self.count > sum(one.count for one in self.folders.values())

    @property
    def inner(self) -> list["Branch"]:
        return sorted(self.folders.values(), key=lambda one: as_people_count(one.name))

    def down_to(self, path: str) -> list["Branch"]:
        """This branch and each one on the way to a folder, made if need be."""
        way = [self]
        for name in filter(None, path.split("/")):
            way.append(way[-1].folders.setdefault(name, Branch(f"{way[-1].path}/{name}".lstrip("/"))))
        return way


def as_people_count(name: str) -> list[int | str]:
    return [int(part) if at % 2 else part for at, part in enumerate(re.split(r"([0-9]{1,9})", name.casefold()))]


@cached(LRUCache(64), lambda seat: (seat.id, seat.role, seat.campaign.seq, seat.campaign.active_at), threading.Lock())
def folder_sizes(seat: Seat) -> dict[str, int]:
    """How many notes the seat has in each folder. Every write moves `seq`, and they are then counted again."""
    return dict(_sizes(seat))


@prepared_values("folder", "size")
def _sizes(seat: Seat) -> QuerySet[Any, Any]:
    # By the index of sessions SQLite reads them in the order that they are stored, which is faster.
    notes = Note.objects.visible_to(seat).filter(session=None)
    sizes: QuerySet[Any, Any] = notes.values("folder").annotate(size=Count("*")).order_by("folder")
    return sizes


@prepared_values(*_LISTED)
def _filed(seat: Seat) -> QuerySet[Note]:
    # Given `session=None`, SQLite would use the index of sessions, and not that of folders.
    return Note.objects.visible_to(seat).exclude(session__gte=0).order_by("title", "id")


@prepared_values(*_LISTED)
def _first_in(seat: Seat, folder: str) -> QuerySet[Note]:
    return _filed.plain(seat).filter(folder=folder)[:PAGE_SIZE]


def tree_for(seat: Seat, opened: str, page: str | None = None) -> Branch:
    """A small journal whole; of a large one, every folder's name and one folder's notes."""
    sizes, root = folder_sizes(seat), Branch(is_listed=True)
    is_small = sum(sizes.values()) <= PAGE_SIZE
    for path, size in sizes.items():
        for branch in root.down_to(path):
            branch.count += size
            branch.is_listed |= is_small or f"{opened}/".startswith(f"{branch.path}/")
    if is_small:
        listed = _filed(seat) if sizes else []
    else:
        paging = Paginator(range(sizes.get(opened, 0)), PAGE_SIZE).get_page(page)
        if paging.has_previous():
            listed = list(_filed.plain(seat).filter(folder=opened)[paging.start_index() - 1 : paging.end_index()])
        else:
            listed = _first_in(seat, opened)
        root.down_to(opened if opened in sizes else "")[-1].paging = paging
    for title, pk, folder, shared in sorted(listed, key=lambda row: as_people_count(row[0])):
        root.down_to(folder)[-1].notes.append(Leaf(pk, title, note_url(seat.campaign_id, pk), shared))
    return root
