"""One note of a vault, and turning its Markdown into ours."""

import re
from collections import Counter
from dataclasses import dataclass, field

from exchange.notebooks.notebook import Item
from exchange.notebooks.vault import plugins
from exchange.notebooks.vault.hiding import with_comments, with_gm_parts_hidden
from exchange.notebooks.vault.links import Links
from exchange.notebooks.vault.markup import plain_markdown, quotes_of
from exchange.notebooks.vault.paths import stem
from exchange.notebooks.vault.properties import Properties
from exchange.notebooks.vault.scanning import CODE, END, Scanner

_CODE = re.compile(rf"{CODE}(\d+){END}")


@dataclass
class Note:
    path: str
    item: Item
    # Those that have found no place yet.
    properties: Properties
    body: str
    # Whether we wrote it, in which case its Markdown is ours already.
    is_ours: bool = False
    # In one of ours: the headings that go by the game's own words.
    headings: dict[str, str] = field(default_factory=dict)
    # Whether anything in it or about it says what kind it is.
    has_kind: bool = True

    def __post_init__(self) -> None:
        self._as_typed = Properties(dict(self.properties.values))

    def converted(self, text: str, links: Links, removed: Counter[str]) -> str:
        """Some of the note's Markdown, as an item's text."""
        if not self.is_ours:
            text, fields = plugins.without_forms(text)
            removed.update({"Meta Bind fields and buttons": fields} if fields else {})
        scanner = Scanner(None if self.is_ours else removed, self._shown_by)
        prose = scanner.prose(text)
        comments = [self._prose(comment, links) for comment in scanner.comments]
        prose = self._prose(prose, links)
        prose = with_comments(prose if self.is_ours else with_gm_parts_hidden(prose), comments)
        text = "\n".join(_with_code(line, scanner.code) for line in prose.split("\n"))
        return unescaped(text) if self.is_ours else text

    def _prose(self, prose: str, links: Links) -> str:
        return links.marked(prose if self.is_ours else plain_markdown(prose))

    def _shown_by(self, code: str) -> str:
        return plugins.shown_by(code, stem(self.path), self._as_typed)


def unescaped(text: str) -> str:
    """A text of our own export, which escapes what Obsidian would take for a comment."""
    return re.sub(r"(?<=%)\\(?=%)|(?<=<)\\(?=!--)", "", text)


def _with_code(line: str, code: list[str]) -> str:
    return _CODE.sub(lambda mark: code[int(mark[1])].replace("\n", f"\n{quotes_of(line)}"), line)
