"""Foundry's HTML as plain text, and the links and rolls that it writes inside any text."""

import re
from collections.abc import Callable
from html import unescape

import nh3

MAX_HTML = 100_000
_BLOCKS = {"p", "div", "ul", "ol", "table", "tr", "section", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_MARKS = {"<li>": "\n- ", "</li>": "", "<br>": "\n"}
# @UUID[Actor.x]{Marta} is a link, and [[/r 2d6[fire] # Burn]]{words} a roll. Either may lack its label.
_LINK = re.compile(r"@(?P<scheme>\w{1,20})\[(?P<target>[^\[\]]{0,300})\](?:\{(?P<label>[^{}]{0,300})\})?")
_ROLL = re.compile(
    r"\[\[(?P<command>/\w{1,20} )?(?P<formula>(?:[^\[\]]|\[[^\[\]]{0,50}\]){0,200})\]\]"
    r"(?:\{(?P<label>[^{}]{0,300})\})?"
)
_NOUNS = {"Actor": "character", "JournalEntry": "page", "JournalEntryPage": "page", "RollTable": "table"}

# Given a link's target, such as Actor.x, and its label, it returns what stands for the link.
Linker = Callable[[str, str], str]


def link_words(target: str, label: str) -> str:
    """A link's label. A bare link has only an id, or in old files a name."""
    *kinds, last = target.partition("#")[0].split(".")
    if label or not re.fullmatch(r"[A-Za-z0-9]{16}", last):
        return label or last
    return f"(a linked {_NOUNS.get(kinds[-1], 'entry') if kinds else 'entry'})"


def with_plain_links(text: str, linker: Linker = link_words) -> str:
    def link(found: re.Match[str]) -> str:
        target = found["target"]
        if found["scheme"] == "Embed":
            target = target.partition(" ")[0]
        elif found["scheme"] != "UUID":
            target = f"{found['scheme']}.{target}"
        return linker(target, found["label"] or "")

    return _LINK.sub(link, _ROLL.sub(_roll_words, text))


def _roll_words(found: re.Match[str]) -> str:
    formula, _, flavour = (part.strip() for part in found["formula"].partition("#"))
    if not (found["command"] or re.fullmatch(r"[\d(@].*|[dD]\d.*", formula)):
        # It is a link, pasted from some other tool.
        return found[0]
    label = found["label"] or flavour
    return f"{label} ({formula})" if label and label != formula else formula


def as_text(html: str) -> str:
    text = html
    if re.search(r"<[a-zA-Z/]|&#?\w{1,10};", html):
        # Python's own parser takes minutes over tags that never close. This leaves only bare, well-formed ones.
        clean = nh3.clean(html[:MAX_HTML], tags=_BLOCKS | {"li", "br", "td", "th"}, attributes={"*": set()})
        clean = re.sub(r"<(li|td|th)> ?<p>", r"<\1>", re.sub(r"\s+", " ", clean).replace("<li> ", "<li>"))
        clean = re.sub(r"(?:</p>)? ?</t[dh]> ?<t[dh]>", " | ", clean)
        text = unescape(re.sub(r"<[^<>]*>", lambda tag: _MARKS.get(tag[0], "\n\n"), clean))
        text = "\n".join(line.strip() for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", with_plain_links(text)).strip()


def parted(html: str) -> tuple[str, str]:
    """The HTML that Foundry shows to everyone, and that of its secret sections."""
    if "secret" not in html or "<" not in html:
        return html, ""
    # Every command loads this module as it starts, and few need the parser.
    from exchange.importers.html_text import parse

    soup = parse(html[:MAX_HTML])
    secrets = [f"<div>{section.extract().decode_contents()}</div>" for section in soup.find_all("secret")]
    return (str(soup), "".join(secrets)) if secrets else (html, "")
