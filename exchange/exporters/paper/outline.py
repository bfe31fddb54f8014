"""Our own HTML as a tree of plain data, so that paper shares the pages' macros and Typst never reads text as markup."""

import base64
import re
import unicodedata
from html.parser import HTMLParser
from typing import Any

Node = dict[str, Any]

_EMPTY = {"br", "hr", "img"}
# Typst gives up on deep nesting, which Markdown allows. Below this depth only the text is kept.
_MAX_DEPTH = 16
_SPACE = re.compile(r"[ \t\r\n\f]+")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
# A word wider than its column would run off the page.
_LONG_WORD = re.compile(r"[!-\u052f]{19,}")
_PIECE = re.compile(r".{1,9}[\u0300-\u036f]*")
_BAND = re.compile(r"(?<=\d)–(?=\d)")


def _breakable(word: re.Match[str]) -> str:
    return "\u200b".join(_PIECE.findall(word[0]))


def _runs_right_to_left(text: str) -> bool:
    directions = (unicodedata.bidirectional(letter) for letter in text)
    return next((one for one in directions if one in ("L", "R", "AL")), "L") != "L"


class _Outliner(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open: list[Node] = [{"tag": "div", "class": [], "attrs": {}, "children": []}]
        self.skipped = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if len(self.open) > _MAX_DEPTH:
            self.skipped += tag not in _EMPTY
            return
        values: dict[str, Any] = {name.removeprefix("data-"): value or "" for name, value in attrs}
        if tag == "img":
            values["src"] = list(base64.b64decode(values["src"].partition(",")[2]))
        node = {"tag": tag, "class": values.pop("class", "").split(), "attrs": values, "children": []}
        self.open[-1]["children"].append(node)
        if tag not in _EMPTY:
            self.open.append(node)

    def handle_endtag(self, tag: str) -> None:
        if self.skipped:
            self.skipped -= 1
            return
        node = self.open.pop()
        first = node["children"][0] if node["children"] else None
        if tag == "p" and isinstance(first, str) and _runs_right_to_left(first):
            node["class"].append("rtl")

    def handle_data(self, data: str) -> None:
        text = _CONTROL.sub("", data)
        if not any(node["tag"] == "pre" for node in self.open):
            text = _SPACE.sub(" ", text)
        self.open[-1]["children"].append(_BAND.sub("\u2060–\u2060", _LONG_WORD.sub(_breakable, text)))


def outline(html: str) -> Node:
    parser = _Outliner()
    parser.feed(html)
    parser.close()
    return parser.open[0]
