"""[[Links]] as Obsidian writes them: [[Folder/Name#Heading|words]], and ![[Name]] for a picture."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.common.matching import words_in

MAX_KEY = 300
PIN_LENGTH = 6
# In a table the bar is escaped, or it would end the cell.
LINK = re.compile(
    r"(?P<embed>!?)\[\[(?P<path>[^\[\]|\n]{1,300}?)(?:(?P<bar>\\?\|)(?P<words>[^\[\]\n]{1,140}))?\]\]",
)
_CODE_OR_LINK = re.compile(r"(?s:```.*?```)|`[^`\n]+`|" + LINK.pattern)
_EXCERPT = 60
# The end of an id, which tells namesakes apart. Obsidian reads it as a place in the page.
_PIN = re.compile(r"#\^\w+$")


class Typed(NamedTuple):
    """One link, as it stands in a text."""

    path: str
    words: str = ""
    bar: str = ""
    embed: str = ""

    @classmethod
    def of(cls, found: re.Match[str]) -> "Typed":
        return cls(found["path"], found["words"] or "", found["bar"] or "", found["embed"])

    def __str__(self) -> str:
        return f"{self.embed}[[{self.path}{self.bar}{self.words}]]"

    @property
    def key(self) -> str:
        return key_of(self.path)

    @property
    def names(self) -> list[str]:
        """The keys of what it may name, the likeliest first. A name may itself hold a slash or a hash."""
        page = self.path.partition("#")[0]
        readings = (self.path, page, page.rpartition("/")[2].removesuffix(".md"))
        return list(dict.fromkeys(key for one in readings if (key := key_of(one)))) or [self.key]

    @property
    def shown(self) -> str:
        return (self.words or _PIN.sub("", self.path)).strip()

    @property
    def repeats_name(self) -> bool:
        """Whether its words are only there to leave out its folder, as in [[Places/Eastland|Eastland]]."""
        return self.path.endswith(f"/{self.words}") and bool(self.words)


def pinned(name: str, pk: str) -> str:
    """A link's path to the one with this id, among all that have the name."""
    return f"{name}#^{pk[-PIN_LENGTH:]}"


def key_of(name: str) -> str:
    """A name without its case, accents and marks."""
    return (" ".join(words_in(name)) or name.strip())[:MAX_KEY]


def linkable(name: str) -> str:
    """A name without what would end a link."""
    return " ".join(re.sub(r"[\[\]|]", " ", name).split())


def links_in(text: str) -> Iterator[Typed]:
    return map(Typed.of, _matches(text))


def first_uses(text: str) -> dict[str, tuple[Typed, str]]:
    """Each different link of a text by its key, with the words around its first use."""
    uses: dict[str, tuple[Typed, str]] = {}
    for found in _matches(text):
        link = Typed.of(found)
        if (key := link.key) not in uses:
            uses[key] = link, _excerpt(text, found)
    return uses


def relinked(text: str, write: Callable[[Typed], str]) -> str:
    """The text with each link outside code replaced by what `write` makes of it."""
    if "[[" not in text:
        return text
    return _CODE_OR_LINK.sub(lambda found: write(Typed.of(found)) if found["path"] else found[0], text)


def unlinked(text: str) -> str:
    """A text with each link turned into its words, for readers outside the site."""
    return LINK.sub(lambda found: Typed.of(found).shown, text)


def _matches(text: str) -> Iterator[re.Match[str]]:
    return (found for found in _CODE_OR_LINK.finditer(text if "[[" in text else "") if found["path"])


def _excerpt(text: str, found: re.Match[str]) -> str:
    before = text[max(0, found.start() - 4 * _EXCERPT) : found.start()].rpartition("\n")[2]
    after = text[found.end() : found.end() + 4 * _EXCERPT].partition("\n")[0]
    before, after = (re.sub(r"[*`~|]|\[[ xX]\] ", "", unlinked(side)) for side in (before, after))
    if len(before) > _EXCERPT:
        before = "…" + before[-_EXCERPT:].partition(" ")[2]
    if len(after) > _EXCERPT:
        after = after[:_EXCERPT].rpartition(" ")[0] + "…"
    return f"{before}{Typed.of(found).shown[:140]}{after}".lstrip(">#- ").strip()
