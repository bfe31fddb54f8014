"""A note's links and embeds, in every form that Obsidian takes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import parse_qs, unquote

from exchange.notebooks.notebook import Item, link, picture
from exchange.notebooks.vault.paths import CANVAS, NOTES, PDF, PICTURES, Index, ends
from exchange.notebooks.writing import storable
from rules.common.link_syntax import key_of

_LINK = re.compile(
    r"(?<!\\)(?P<embed>!?)(?:\[\[(?P<target>[^\[\]|\n]{1,1000}?)(?:\\?\|(?P<words>[^\[\]\n]{0,1000}))?\]\]"
    r"|\[(?P<label>[^\[\]\n]{0,1000})\]\((?:<(?P<bracketed>[^<>\n]{1,1000})>"
    r"|(?P<address>(?:[^()\n\"]|\([^()\n]{0,100}\)){1,1000}?))(?: +\"[^\"\n]{0,300}\")?\))"
)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+:(?! )|//", re.IGNORECASE)
_SIZE = re.compile(r"\d+(x\d+)?")
# What themes read after a picture's bar.
_STYLE = re.compile(
    r"(cover|contain|banner|portrait|profile|left|right|cent(er|re)|inline|circle|round|border|clear|invert|grid|float"
    r"|[wh]-?(micro|tiny|small|sm|s-med|m-sm|med|m-tl|tall|full|fit)|p\+\w+)(?![^\s-])"
)


@dataclass
class Links:
    """The links of the note at `source`."""

    index: Index
    source: str
    # By the path of each one's file.
    items: dict[str, Item]
    # Whether we wrote the note. Then words after a picture's bar are a caption, and an embedded handout stays one.
    is_ours: bool = False
    missing_pictures: list[str] = field(default_factory=list)

    def marked(self, prose: str) -> str:
        return _LINK.sub(self._mark, prose)

    def targets(self, text: str) -> Iterator[str]:
        """The files that a text's links lead to."""
        return filter(None, (self._find(_target(found)) for found in _LINK.finditer(text)))

    def named(self, value: str) -> str:
        """The file that a property's value means, if all of it is a link, a name or a path."""
        found = _LINK.fullmatch(value)
        return self._find(_target(found)) if found else self.index.find(value, self.source)

    def _find(self, target: str) -> str:
        name = target.partition("#")[0].strip()
        if target.startswith("#"):
            return self.source
        return self.index.find(name, self.source) if name else ""

    def _mark(self, found: re.Match[str]) -> str:
        target, words = _target(found), (found["words"] or found["label"] or "").strip()
        path = self._find(target)
        if self.is_ours and not path:
            return found[0]
        if not target:
            return _to_the_web(found, words)
        name, _, heading = (part.strip() for part in target.partition("#"))
        if ends(path or name, *PICTURES):
            if path:
                return picture(path, words if self.is_ours else _caption(words))
            self.missing_pictures.append(name)
            return f"![[{name}]] {'' if _SIZE.fullmatch(_caption(words)) else _caption(words)}".strip()
        if path not in self.items:
            # It may yet lead to something that the campaign has, or that the GM makes later.
            is_note = found["target"] or ends(name, *NOTES)
            return found[0] if found["target"] else f"[[{name}|{words or name}]]" if is_note else f"{words} ({target})"
        embed = found["embed"] if self.is_ours else ""
        words = words or self._words(path, name, heading)
        return embed + link(self.items[path].key, "" if words == self.items[path].title else words)

    def _words(self, path: str, name: str, heading: str) -> str:
        """What a link with no words of its own shows. Empty, that is its target's title."""
        if self.items[path].private:
            return ""
        name = name.rpartition("/")[2]
        name = name.rpartition(".")[0] if ends(name, *NOTES, CANVAS, PDF) else name
        if heading and not heading.startswith("^"):
            return " › ".join(filter(None, (name, *heading.split("#"))))
        is_slug = " " not in name and key_of(name) == key_of(self.items[path].title) and re.search("[-_]", name)
        return "" if is_slug or self.is_ours else name


def _target(found: re.Match[str]) -> str:
    """What a link names in the vault. It is empty for a link to the web."""
    if found["target"]:
        return found["target"].strip()
    address = (found["bracketed"] or found["address"]).strip()
    if address.startswith("obsidian://open?"):
        return parse_qs(address.partition("?")[2]).get("file", [""])[0]
    return "" if _SCHEME.match(address) else storable(unquote(address))


def _to_the_web(found: re.Match[str], words: str) -> str:
    """Pages fetch nothing from other sites, so a picture there becomes a link. An address may have spaces."""
    address = (found["bracketed"] or found["address"] or "").strip()
    if not address or not (found["embed"] or " " in address):
        return found[0]
    return f"[{(_caption(words) if found['embed'] else words) or address}](<{address}>)"


def _caption(words: str) -> str:
    """A picture's words without its styles. Failing words, its size, which our pages also read there."""
    parts = [part.strip(" \\") for part in words.split("|")]
    said = [part for part in parts if part and not _STYLE.match(part)]
    return " ".join(part for part in said if not _SIZE.fullmatch(part)) or next(iter(said), "")
