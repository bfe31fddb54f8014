"""What every reader of notes is given, and what it returns."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# Each file's bytes by its path, with slashes. A file is read when it is asked for, so `in` and `len` cost nothing.
# A ZIP, a picked folder and a single file all come as this, and a plain dict serves in tests.
Files = Mapping[str, bytes]
Kind = Literal["person", "place", "faction", "page", "handout", "left out"]

# Unicode keeps these for a program's own use. They pass through HTML and Markdown as they are.
_LINK, _PICTURE, _WORDS, _END = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
MARK = re.compile(f"(?P<opens>[{_LINK}{_PICTURE}])(?P<ref>[0-9a-f]{{32}}){_WORDS}(?P<words>[^{_END}]*){_END}")


class Skipped(NamedTuple):
    where: str
    reason: str


class Tie(NamedTuple):
    """A tie, which reads as a sentence: the item, the text, the target."""

    target: str  # an item's key
    text: str = ""
    private: bool = False


class Membership(NamedTuple):
    faction: str  # an item's key
    role: str = ""
    private: bool = False


@dataclass
class Item:
    """One note. Nothing here has a limit: what is too long is split or moved into the text as it is stored.

    The GM may give it any kind, so a reader fills in all that it knows. What that has no place for is kept as words.
    """

    # The same each time that the source is read, and unique in it: a path, or the other tool's id.
    key: str
    kind: Kind
    title: str
    # Markdown. `link` and `picture` make its links, and what only the GM may read is in `> [!secret]` callouts.
    # A plain [[Name]] stays, and leads to whatever in the campaign has that name.
    text: str = ""
    # Outermost first, with slashes. The preview groups by it, and a page is filed under it.
    folder: str = ""
    aliases: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    # Players read the look once they know the person, so nothing private goes in it.
    look: str = ""
    role: str = ""
    status: str = ""
    # A path in the files: a person's face, a place's picture, or a handout's picture or PDF.
    portrait: str = ""
    # A handout's later pages, as paths in the files, and what its pictures show for whoever can't see them.
    pages: list[str] = field(default_factory=list)
    description: str = ""
    # A person's other fields, by their names in `campaigns/people/fields.py`: impulse, moves, hp and so on.
    profile: dict[str, str | int] = field(default_factory=dict)
    # The key of the place that it is in.
    home: str = ""
    memberships: list[Membership] = field(default_factory=list)
    ties: list[Tie] = field(default_factory=list)
    # What the GM can reveal about a person, a place or a faction, one at a time.
    secrets: list[str] = field(default_factory=list)
    # Whether the other tool hid all of it from players.
    private: bool = False
    # Why the reader's kind is "left out". The GM can still bring it in.
    reason: str = ""


@dataclass
class Notebook:
    # As the preview names it: "An Obsidian vault".
    format: str
    # A name for a campaign that is made from it, if the files give one.
    name: str = ""
    items: list[Item] = field(default_factory=list)
    # What can't be brought in. The pictures that no item uses needn't be listed: they arrive as handouts.
    skipped: list[Skipped] = field(default_factory=list)
    # What was taken out of the texts, by a plural such as "Dataview blocks".
    removed: Counter[str] = field(default_factory=Counter)

    def skip(self, where: str, reason: str) -> None:
        self.skipped.append(Skipped(where, reason))


class Reader(NamedTuple):
    """A format. List it in `readers.py`."""

    # It must be quick, and refuse nothing.
    recognises: Callable[[Files], bool]
    # It may raise a Refusal. Progress is told by the files that it has read.
    read: Callable[[Files], Notebook]


def ref(key: str) -> str:
    """What stands for an item's key, or a file's path, in a text."""
    return hashlib.sha256(key.encode(errors="surrogatepass")).hexdigest()[:32]


def link(key: str, words: str = "") -> str:
    """A link to an item, for a text. Without words it shows the title, unless that gives a private item away."""
    return f"{_LINK}{ref(key)}{_WORDS}{' '.join(words.split())}{_END}"


def picture(path: str, words: str = "") -> str:
    """A picture among the files, for a text."""
    return f"{_PICTURE}{ref(path)}{_WORDS}{' '.join(words.split())}{_END}"


def is_picture(mark: re.Match[str]) -> bool:
    return mark["opens"] == _PICTURE
