"""Markdown to safe HTML."""

import re
from functools import lru_cache
from html import escape

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markupsafe import Markup

MAX_FORMATTED = 200_000
MAX_CELLS = 15_000
# Longer texts are rare, and a cache of them could fill the memory.
_CACHED_LENGTH = 5000
_UNDER_A_HEADER = re.compile(r"[\s>|:]*-[\s|:-]*")


def bounded(parser: MarkdownIt) -> None:
    """A plugin that leaves as typed any text whose HTML would be out of all proportion to it."""
    parser.core.ruler.before("block", "bound_blocks", _bound_blocks)
    parser.core.ruler.push("bound_links", _bound_links)


def _bound_blocks(state: StateCore) -> None:
    if len(state.src) > MAX_FORMATTED:
        _leave_as_typed(state, "it is too long")
    elif _most_cells(state.src) > min(MAX_CELLS, 2 * len(state.src)):
        _leave_as_typed(state, "its tables have too many cells")


def _most_cells(text: str) -> int:
    """A bound on the cells of a text's tables. A short row is filled out to its header's width."""
    cells = width = 0
    if "|" in text:
        for line in text.split("\n"):
            if not line.strip(" \t"):
                width = 0
            elif _UNDER_A_HEADER.fullmatch(line):
                width = max(width, line.count("|") + 1)
            cells += width
    return cells


def _bound_links(state: StateCore) -> None:
    # A reference's address and title are written out again at each use.
    links = (child for token in state.tokens for child in token.children or () if child.type == "link_open")
    if sum(len(str(value)) for link in links for value in link.attrs.values()) > 20 * len(state.src):
        _leave_as_typed(state, "its links repeat too much")


def _leave_as_typed(state: StateCore, reason: str) -> None:
    html = escape(state.src, quote=False).replace("\n", "<br>")
    if not state.inlineMode:
        html = f"<p><em>This is shown as it was typed, because {reason} to format.</em></p><p>{html}</p>"
    state.src, state.tokens[:] = "", [Token("html_block", "", 0, content=html)]


_parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image").use(bounded)


def markdown(text: str) -> Markup:
    return (_cached if len(text) <= _CACHED_LENGTH else _render)(text, False)


def inline(text: str) -> Markup:
    """One line, with no paragraph around it."""
    return (_cached if len(text) <= _CACHED_LENGTH else _render)(text, True)


def _render(text: str, one_line: bool) -> Markup:
    html = _parser.renderInline(text) if one_line else _parser.render(text)
    # The word joiners keep a result band on one line.
    return Markup(nh3.clean(html).replace("7–9", "7\u2060–\u20609"))


_cached = lru_cache(maxsize=4096)(_render)
