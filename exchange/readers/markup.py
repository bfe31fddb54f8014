"""Foundry's HTML as plain Markdown."""

import re
from html.parser import HTMLParser

_BLOCKS = {"p", "div", "ul", "ol", "table", "tr", "section", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_MAX_HTML = 200_000
# @UUID[Actor.x]{Marta} is a link, and [[/r 2d6]] a roll.
_LINK = re.compile(r"@\w{1,20}\[[^\[\]]*\]\{([^{}]*)\}|\[\[/?(?:r |roll )?([^\[\]]*)\]\]")


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.silent = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.silent = tag in ("script", "style")
        if not (tag == "p" and self.parts[-1:] == ["\n- "]):
            self.parts.append({"li": "\n- ", "br": "\n", "td": " ", "th": " "}.get(tag, "\n\n" * (tag in _BLOCKS)))

    def handle_endtag(self, tag: str) -> None:
        self.silent = False
        self.parts.append("\n\n" * (tag in _BLOCKS))

    def handle_data(self, data: str) -> None:
        if not self.silent and (data.strip() or self.parts[-1:] != ["\n- "]):
            self.parts.append(re.sub(r"\s+", " ", data))


def as_text(html: str) -> str:
    text = html
    if re.search(r"<[a-zA-Z/]|&#?\w{1,10};", html):
        reader = _Reader()
        reader.feed(html[:_MAX_HTML].replace("<![", "<!"))
        reader.close()
        text = "\n".join(line.strip() for line in "".join(reader.parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", _LINK.sub(lambda link: link[1] or link[2] or "", text)).strip()
