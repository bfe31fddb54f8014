"""Foundry's HTML as plain Markdown."""

import re
from html import unescape

import nh3

_BLOCKS = {"p", "div", "ul", "ol", "table", "tr", "section", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_MARKS = {"<li>": "\n- ", "</li>": "", "<br>": "\n", "<td>": " ", "</td>": "", "<th>": " ", "</th>": ""}
_MAX_HTML = 100_000
# @UUID[Actor.x]{Marta} is a link, and [[/r 2d6]] a roll.
_LINK = re.compile(r"@\w{1,20}\[[^\[\]]*\]\{([^{}]*)\}|\[\[/?(?:r |roll )?([^\[\]]*)\]\]")


def as_text(html: str) -> str:
    text = html
    if re.search(r"<[a-zA-Z/]|&#?\w{1,10};", html):
        # Python's own parser takes minutes over tags that never close. This leaves only bare, well-formed ones.
        clean = nh3.clean(html[:_MAX_HTML], tags=_BLOCKS | {"li", "br", "td", "th"}, attributes={"*": set()})
        clean = re.sub(r"<li> ?(<p>)?", "<li>", re.sub(r"\s+", " ", clean))
        text = unescape(re.sub(r"<[^<>]*>", lambda tag: _MARKS.get(tag[0], "\n\n"), clean))
        text = "\n".join(line.strip() for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", _LINK.sub(lambda link: link[1] or link[2] or "", text)).strip()
