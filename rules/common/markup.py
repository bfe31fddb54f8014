"""Markdown to safe HTML."""

from functools import lru_cache

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup

_parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")


def _safe(html: str) -> Markup:
    # The word joiners keep a result band on one line.
    return Markup(nh3.clean(html).replace("7–9", "7\u2060–\u20609"))


@lru_cache(maxsize=2048)
def markdown(text: str) -> Markup:
    return _safe(_parser.render(text))


@lru_cache(maxsize=4096)
def inline(text: str) -> Markup:
    """One line, with no paragraph around it."""
    return _safe(_parser.renderInline(text))
