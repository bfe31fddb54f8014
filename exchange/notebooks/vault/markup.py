"""Obsidian's own Markdown, and the HTML that people mix into it, in the forms that our pages draw."""

import re

from exchange.notebooks.vault.hiding import FOR_THE_GM

_QUOTES = re.compile(r"(?:[ \t]{0,8}> ?){0,20}")
_CALLOUT = re.compile(r"^([ \t>]*>[ \t]*)\[!([^\]|\n]{1,80})(?:\|[^\]\n]*)?\](?=(.*))", re.MULTILINE)
_HIDDEN_KIND = re.compile(r"(private|hidden|[gd]m)s?([-_].*)?")
_HIGHLIGHT = re.compile(r"(?<![=\w])==(?=[^\s=])([^\n=]{1,1000})(?<=\S)==(?!=)")
_BLOCK_ID = re.compile(r"(?:^| )\^[A-Za-z0-9-]{4,40}$", re.MULTILINE)
_DEFINITION = re.compile(
    r"^(?P<lead>[ \t>]{0,80}(?:(?:[-*+]|\d{1,9}[.)]) +)?)(?=\[(?P<label>[^\[\]\n]{1,200})\]: *(?P<rest>.*))",
    re.MULTILINE,
)
_ADDRESS = re.compile(r"""<?([^\s<>]{1,300})>?(?: +["'(].*)? *""")
_REFERENCE = re.compile(r"(?<![\[\\])\[(?P<words>[^\[\]\n^]{1,200})\](?:\[(?P<label>[^\[\]\n]{0,200})\])?(?![\]:(])")
# Each looks for its end first, so that a tag with none is read once and not once for each attribute.
_ANCHOR = re.compile(r"""(?i)<a\s(?=[^<>]*>([^<>\[\]\n]*)</a>)[^<>]*?href=["']([^"'<>]+)["'][^<>]*>[^<>]*</a>""")
_SOURCED = re.compile(r"""(?i)<(?:img|iframe|video|audio)\s(?=[^<>]*>)[^<>]*?src=["']([^"'<>]+)["'][^<>]*>""")
_LINKED_PICTURE = re.compile(r"\[(!\[([^\[\]\n]{0,300})\]\([^()\n]{1,1000}\))\]\(([^()\n]{0,1000})\)")
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*", "s": "~~", "del": "~~"}
_BREAKS = ("br", "p", "div", "li", "tr", "hr", "h1", "h2", "h3", "h4", "summary", "center", "blockquote", "figcaption")
_OTHERS = "span font u small big sub sup mark ul ol table thead tbody td th details section figure iframe video audio"
# Other words in angle brackets, such as <name>, are somebody's writing.
_TAG = re.compile(
    rf"(?<!\\)</?({'|'.join((*_EMPHASIS, *_BREAKS, *_OTHERS.split()))})(?:\s[^<>=\n]*=[^<>\n]*|\s*/?)>", re.IGNORECASE
)
_BREAK = "\ufdd8"


def plain_markdown(prose: str) -> str:
    prose = _ANCHOR.sub(r"[\1](<\2>)", _SOURCED.sub(r"![](<\1>)", prose))
    prose = "\n".join(_without_tags(line) if "<" in line else line for line in prose.split("\n"))
    prose = _LINKED_PICTURE.sub(_picture_then_link, prose)
    prose = _HIGHLIGHT.sub(r"**\1**", _CALLOUT.sub(_callout, prose))
    return _without_references(_BLOCK_ID.sub("", prose))


def quotes_of(line: str) -> str:
    """The quote marks that a line starts with."""
    return found[0] if (found := _QUOTES.match(line)) else ""


def _without_references(prose: str) -> str:
    """Links by reference made direct, and their definitions left to be read.

    Markdown shows nothing of a line like `[Motive]: Greed` or a short footnote, since it takes it for a definition.
    """
    addresses = {
        found["label"].casefold(): address[1]
        for found in _DEFINITION.finditer(prose)
        if (address := _ADDRESS.fullmatch(found["rest"])) and re.search(r"\w[./:]\S", address[1])
    }

    def direct(found: re.Match[str]) -> str:
        address = addresses.get((found["label"] or found["words"]).casefold())
        return f"[{found['words']}](<{address}>)" if address else found[0]

    return _DEFINITION.sub(r"\g<lead>\\", _REFERENCE.sub(direct, prose) if addresses else prose)


def _picture_then_link(found: re.Match[str]) -> str:
    return f"{found[1]} [{found[2] or 'Link'}]({found[3]})" if found[3] else found[1]


def _callout(found: re.Match[str]) -> str:
    kind = re.sub(r"\W+", "-", found[2].strip().lower())[:30]
    is_hidden = _HIDDEN_KIND.fullmatch(kind) or FOR_THE_GM.match(kind.replace("_", " ")) or FOR_THE_GM.match(found[3])
    return f"{found[1]}[!{'secret' if is_hidden else kind}]"


def _without_tags(line: str) -> str:
    quotes = quotes_of(line)
    words, count = _TAG.subn(_for_tag, line[len(quotes) :])
    if not count:
        return line
    parts = [part.strip() for part in words.split(_BREAK)] if _BREAK in words else [words]
    # A new line would end a table's row or a heading. Elsewhere it keeps its quote marks, and so stays in its passage.
    between = " " if "|" in words or words.startswith("#") else f"\n{quotes}"
    return quotes + between.join(filter(None, parts))


def _for_tag(tag: re.Match[str]) -> str:
    name = tag[1].lower()
    return _BREAK if name in _BREAKS else " " if name in ("td", "th") else _EMPHASIS.get(name, "")
