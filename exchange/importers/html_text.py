"""Other tools' HTML as our Markdown. A secret section becomes a `> [!secret]` callout, and [[links]] pass through."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import nh3
from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from rules.common.refusal import Refusal

# Given an image's attributes, it returns the Markdown that stands for the image.
Picture = Callable[[Mapping[str, str]], str]

# The parser's time grows with the square of the open tags, and of one tag's attributes.
MAX_TAGS, MAX_LENGTH = 40_000, 500_000
# markdownify calls itself for each level.
_MAX_DEPTH = 30
_TAGS = (nh3.ALLOWED_TAGS | {"section", "tfoot"}) - {"area", "col", "colgroup", "map", "wbr"}
_ATTRIBUTES = {
    "*": {"class"},
    "a": {"href"},
    "img": {"src", "alt", "data-gallery-id"},
    "ol": {"start"},
    "td": {"colspan"},
    "th": {"colspan"},
}
_TAG = re.compile(r'<(?P<end>/?)(?P<name>\w+)(?: [\w-]+="[^"]*")*>')
_SECRET_CLASS = re.compile(r' class="(?:[^"]*\s)?secret[\s"]')
# A page can't embed a film or a sound, so it links to it.
_PLAYER = re.compile(r'<(?:iframe|video|audio|source)\b[^<>]{0,300}? src="(https?://[^"<>]{1,500})"')
_WEB = ("http://", "https://", "mailto:")
# A link is matched first, so that nothing inside it is escaped.
_MARKS = re.compile(r"(?P<link>\[\[[^\[\]\n]{1,450}\]\])|[\\*`]|(?<![^\W_])_|_(?![^\W_])|~(?=~)|(?<=\])\(")
_STARTS_A_BLOCK = re.compile(r"(?m)^( *)(?=#{1,6} |>|[-=]+ *$)")


def to_markdown(html: str, picture: Picture | None = None) -> str:
    """The Markdown. Without `picture`, an image on the web becomes a link to it, and any other its description."""
    return _Converter(picture or picture_words).write(parse(html))


def picture_words(attributes: Mapping[str, str]) -> str:
    words, address = re.sub(r"[\[\]\s]+", " ", attributes.get("alt", "")).strip(), attributes.get("src", "")
    return f"[{words or 'Picture'}]({_address(address)})" if address.startswith(_WEB) else words


def parse(html: str) -> BeautifulSoup:
    """A safe and shallow tree, in which every secret section is a `secret` element at the top."""
    # A pasted picture can be most of a text, and isn't kept.
    html = re.sub(r"(?<=;base64,)[\w+/=]+", "", html)
    if html.count("<") > MAX_TAGS or len(html) > MAX_LENGTH:
        raise Refusal(f"A text has more than {MAX_TAGS:,} HTML tags or {MAX_LENGTH:,} characters. Split it.", 413)
    # Python's own parser takes minutes over tags that never close. This leaves only well-formed ones.
    clean = nh3.clean(
        _PLAYER.sub(r'<a href="\1">\1</a> \g<0>', html), tags=_TAGS, attributes=_ATTRIBUTES, link_rel=None
    )
    soup = BeautifulSoup(_flattened(clean), "html.parser")
    for secret in reversed(soup.find_all("secret")):
        # A callout can't stand in a cell or a heading, so it follows whatever held it.
        if holders := [one for one in secret.parents if one.name not in ("div", "section", soup.name)]:
            holders[-1].insert_after(secret.extract())
    for cell in soup.find_all(colspan=re.compile(r"\d\d")):
        del cell["colspan"]
    return soup


def _flattened(html: str) -> str:
    """Well-formed HTML without the tags that lie too deep, and with the outermost secret sections renamed."""
    ends: list[str] = []
    secret_at: int | None = None

    def rewrite(tag: re.Match[str]) -> str:
        nonlocal secret_at
        if tag["name"] in ("br", "hr", "img"):
            return tag[0]
        if tag["end"]:
            secret_at = None if secret_at == len(ends) - 1 else secret_at
            return ends.pop()
        if secret_at is None and _SECRET_CLASS.search(tag[0]):
            secret_at, start, end = len(ends), "<secret>", "</secret>"
        else:
            start, end = (tag[0], f"</{tag['name']}>") if len(ends) < _MAX_DEPTH else (" ", " ")
        ends.append(end)
        return start

    return _TAG.sub(rewrite, html)


def _address(address: str) -> str:
    return address.replace(" ", "%20").replace("(", "%28").replace(")", "%29")


class _Converter(MarkdownConverter):
    """markdownify's converter, whose type stubs leave out the methods that its manual says to override."""

    def __init__(self, picture: Picture) -> None:
        super().__init__(bullets="-", heading_style="atx", table_infer_header=True, wrap=True, wrap_width=None)
        self.picture = picture

    def write(self, soup: BeautifulSoup) -> str:
        text = re.sub(r"(?m)(?<! ) +$", "", self.convert_soup(soup).replace("\xa0", " "))
        return re.sub(r"\n{3,}", "\n\n", text).strip()

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return _STARTS_A_BLOCK.sub(r"\1\\", _MARKS.sub(lambda found: found["link"] or f"\\{found[0]}", text))

    def convert_secret(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        lines = re.sub(r"\n{3,}", "\n\n", text.strip()).splitlines()
        return "\n\n> [!secret]\n" + "".join(f"> {line}\n" for line in lines) + "\n" if lines else ""

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> Any:
        if not str(el.get("href", "")).startswith(_WEB):
            return text
        el["href"] = _address(str(el["href"]))
        return super().convert_a(el, text, parent_tags)  # type: ignore[misc]

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self.picture({name: str(value) for name, value in el.attrs.items()})

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> Any:
        cell = re.sub(r"\\?\|", r"\\|", " ".join(text.split()))
        return super().convert_td(el, cell, parent_tags)  # type: ignore[misc]

    convert_th = convert_td

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n"

    convert_summary = convert_dd
