"""A long text as HTML, with its links and pictures as one seat may follow and see them."""

from collections.abc import Callable
from functools import lru_cache, partial

import nh3
from django.utils.html import format_html
from markupsafe import Markup

from campaigns.links.reader import LinkReader
from campaigns.links.syntax import parser, plain_link, still_box
from campaigns.models import Attachment, Handout, Row, Seat
from campaigns.web.address import url
from rules.common.link_syntax import Typed

LOOSE = "Nothing that you can see has this name."
_SHORT = 2000
_CLEANER = nh3.Cleaner(
    tags={*nh3.ALLOWED_TAGS, "button"},
    attributes={
        **nh3.ALLOWED_ATTRIBUTES,
        "*": {"class", "title", "role", "aria-label"},
        "a": {"href", "hx-get"},
        "img": {"src", "alt", "loading", "width"},
        "details": {"open"},
        "button": {"type", "aria-checked", "hx-get", "hx-post", "hx-vals"},
    },
)


def draw(seat: Seat, text: str, row: Row | None = None) -> Markup:
    """`row` is the one that the text is stored on. Without it, links go by their names alone."""
    if "[[" not in text and len(text) <= _SHORT:
        return _without_links(text)
    source = row.id if row else ""
    return draw_with(seat, LinkReader(seat, {source: text}), source, text)


@lru_cache(maxsize=256)
def _without_links(text: str) -> Markup:
    """It reads the same to everyone."""
    return Markup(_CLEANER.clean(parser.render(text, {"tick": still_box})))


def draw_with(
    seat: Seat, reader: LinkReader, source: str, text: str, tick: Callable[[str, bool], str] = still_box
) -> Markup:
    html = parser.render(text, {"link": partial(_link, seat, reader, source), "tick": tick})
    return Markup(_CLEANER.clean(html))


def draw_for_paper(text: str) -> Markup:
    """A text with its links as words and its tick boxes as typed."""
    html = parser.render(text, {"link": plain_link, "tick": lambda _, done: "[x] " if done else "[ ] "})
    return Markup(nh3.clean(html))


def _link(seat: Seat, reader: LinkReader, source: str, typed: Typed) -> str:
    to, link = reader.destination(source, typed), reader.renamed(source, typed)
    if to is None:
        return format_html('<span class="loose-link" title="{}">{}</span>', LOOSE, link.shown)
    if link.embed and isinstance(to.row, Attachment | Handout) and to.row.picture_id:
        return _picture(seat, to.row, link)
    if to.dossier:
        return format_html('<a href="{}" hx-get="{}">{}</a>', to.url, url("dossier", to.dossier.id), link.shown)
    return format_html('<a href="{}">{}</a>', to.url, link.shown)


def _picture(seat: Seat, row: Attachment | Handout, link: Typed) -> str:
    # In Obsidian, a number after the bar is a width.
    width = link.words.partition("x")[0].strip()
    is_sized = width.isascii() and width.isdigit()
    caption = "" if is_sized else link.words.strip()
    tools = ""
    if isinstance(row, Handout):
        caption = caption or row.title
        if seat.is_gm and not row.is_public:
            address = url("who_knows", seat.campaign_id, row.id)
            tools = format_html('<button type="button" class="act" hx-get="{}?show">Show players</button>', address)
    return format_html(
        '<span class="figure"><img src="{}?w=960" alt="{}" loading="lazy"{}>{}</span>',
        row.picture_url,
        getattr(row, "description", "") or caption or row.picture_name,
        format_html(' width="{}"', width) if is_sized else "",
        format_html('<span class="figure-foot"><span>{}</span>{}</span>', caption, tools) if caption else "",
    )
