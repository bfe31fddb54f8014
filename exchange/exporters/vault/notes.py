"""Naming a vault's notes, linking them, and laying one out."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any

import yaml
from markdown_it import MarkdownIt

from campaigns.links.names import every_name
from campaigns.models import Seat
from rules.common.link_syntax import Typed, relinked
from rules.common.markup import bounded

# What breaks a link in Obsidian, or a file's name on some system.
_UNSAFE = re.compile(r'[\x00-\x20\x7f#|^:\[\]/\\*?"<>%`]+')
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)
_CODE = re.compile(r"(```.*?```|`[^`\n]+`)", re.DOTALL)
_OWN_LINK = re.compile(r"\[([^\[\]\n]{1,140})\]\((/[^\s()]{0,200})\)")
# Where Obsidian would see a link or a comment that our pages don't.
_MISREAD = re.compile(r"(?<=\[)(?=\[)|(?<=%)(?=%)|(?<=<)(?=!--)")
_PICTURE = ".webp"
# These stand for our own links' brackets and bar while the text around them is escaped.
_OPEN, _CLOSE, _BAR = "\ue000", "\ue001", "\ue002"
_BLOCKS = MarkdownIt("commonmark").enable("table").disable("inline").use(bounded)
MAX_NAME = 150  # bytes


class Names:
    """The notes' names, by each one's address on the site. No two are the same, so [[Name]] needs no folder."""

    def __init__(self, seat: Seat) -> None:
        self.paths: dict[str, str] = {}
        # The addresses that a link has been written to.
        self.linked: set[str] = set()
        self._taken: set[str] = set()
        self._tried: Counter[str] = Counter()
        self._seat = seat
        self._urls: dict[str, str] | None = None

    def add(self, url: str, folder: str, title: str) -> None:
        self._add(url, folder, file_name(title), "")

    def add_picture(self, url: str, folder: str, title: str) -> None:
        self._add(url, folder, file_name(title), _PICTURE)

    def _add(self, url: str, folder: str, stem: str, ending: str) -> None:
        name = wanted = stem + ending
        while name.casefold() in self._taken:
            self._tried[wanted.casefold()] += 1
            name = f"{stem} {self._tried[wanted.casefold()] + 1}{ending}"
        self._taken.add(name.casefold())
        self.paths[url] = f"{folder}/{name}" if folder else name

    def title(self, url: str, title: str) -> str | None:
        """A note's title for its properties, if its file's name had to be something else."""
        return None if title == self.name(url) else title

    def name(self, url: str) -> str:
        return self.paths[url].rpartition("/")[2]

    def link(self, url: str, words: str = "") -> str:
        name, words = self.name(url), " ".join(re.sub(r"[\[\]|]", " ", words).split())
        self.linked.add(url)
        return f"[[{name}]]" if words in ("", name) else f"[[{name}|{words}]]"

    def prose(self, text: str) -> str:
        """Someone's text with its links led to these notes. One that leads nowhere is left as its words."""
        parts = _CODE.split(re.sub(f"[{_OPEN}{_CLOSE}{_BAR}]", "", text))
        for at in range(0, len(parts), 2):
            marked = _OWN_LINK.sub(lambda link: self._marked(link[2], link[1]), self._relink(parts[at]))
            parts[at] = _MISREAD.sub(r"\\", marked).replace(_OPEN, "[[").replace(_CLOSE, "]]")
        return _with_bars("".join(parts).strip())

    def line(self, text: str) -> str:
        return self.prose(" ".join(text.split()))

    def _relink(self, text: str) -> str:
        if self._urls is None and "[[" in text:
            self._urls = {key: to.url for key, to in every_name(self._seat).items()}
        return relinked(text, self._relinked)

    def _relinked(self, link: Typed) -> str:
        url = next(filter(None, map((self._urls or {}).get, link.names)), "")
        if link.embed and self.paths.get(url, "").startswith(("Pictures/", "Handouts/")):
            return f"!{self._marked(url, link.words)}"
        return self._marked(url, link.shown)

    def _marked(self, url: str, words: str) -> str:
        return _OPEN + self.link(url, words)[2:-2].replace("|", _BAR) + _CLOSE if url in self.paths else words


def _with_bars(text: str) -> str:
    """The text with its links' bars put back. In a table they are escaped, or they would end the cell."""
    if _BAR not in text:
        return text
    lines = re.split(r"\r\n?|\n", text)
    for token in _BLOCKS.parse(text):
        if token.type == "table_open" and token.map:
            for number in range(*token.map):
                lines[number] = lines[number].replace(_BAR, r"\|")
    return "\n".join(lines).replace(_BAR, "|")


def tag(words: str) -> str:
    """An Obsidian tag: letters, digits, hyphens and underscores, and not digits alone."""
    name = re.sub(r"\W+", "-", words).strip("-")
    return f"n{name}" if name.isdecimal() else name


def file_name(title: str) -> str:
    name = _UNSAFE.sub(" ", unicodedata.normalize("NFC", title)).encode()[:MAX_NAME].decode(errors="ignore")
    # Obsidian would take a name that ends so for another file's.
    name = re.sub(r"\.(md|webp)$", r" \1", name.strip(" ."), flags=re.IGNORECASE)
    return (f"_{name}" if _RESERVED.match(name) else name) or "Unnamed"


def note(properties: dict[str, Any], *blocks: str) -> str:
    given = {key: value for key, value in properties.items() if value not in (None, "", [])}
    head = yaml.safe_dump(given, allow_unicode=True, sort_keys=False, width=10_000)
    return "\n\n".join((f"---\n{head}---", *filter(None, blocks))) + "\n"


def section(heading: str, body: str | Iterable[str]) -> str:
    """A text, or a list. Nothing at all where it is empty."""
    text = body if isinstance(body, str) else "\n".join(f"- {item}" for item in body if item)
    return f"## {heading}\n\n{text}" if text else ""
