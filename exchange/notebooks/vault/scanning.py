"""One pass over a note, which sets aside what isn't prose: code, comments, and what plug-ins left.

They are found together because whichever opens first holds the others: `%%` in code is no comment.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from exchange.notebooks.vault import plugins
from exchange.notebooks.writing import callout

# Each stands in the prose, with a number, for something that was set aside. A line of nothing but GONE is dropped.
CODE, COMMENT, END, GONE = "\ufdd4", "\ufdd5", "\ufdd6", "\ufdd7"
_OPENING = re.compile(
    r"^(?P<prefix>[ \t>]{0,80}(?:[-*+] {1,4}|\d{1,9}[.)] {1,4})?)(?P<fence>`{3,}(?=[^`\n]*$)|~{3,})(?P<info>.*)"
    r"|(?P<escape>\\[\\`%<])"
    r"|(?<!`)(?P<ticks>`{1,2})(?!`)(?P<code>[^\n]{1,2000}?)(?<!`)(?P=ticks)(?!`)"
    r"|(?P<query><!--\s*QueryToSerialize)"
    r"|(?P<comment>%%|<!--)"
    r"|(?P<templater><%(?s:(?!<%).)*?%>)"
    r"|<(?P<script>script|style)\b[^<>]*>(?s:(?!<(?P=script)).)*?</(?P=script)>"
    r"|<(?P<unseen>span|div|section|p)\s(?=[^<>]*?(?:display:\s*none|\bhidden[\s>=\"']|\bsecret\b))[^<>]*>",
    re.MULTILINE | re.IGNORECASE,
)
# The results and their closing comment are missing when the query found nothing.
_QUERY = re.compile(
    r"(?:(?!<!--).)*?-->"
    r"(?:\s*<!--\s*SerializedQuery:(?:(?!<!--\s*QueryToSerialize).)*?<!--\s*SerializedQuery END\s*-->)?",
    re.DOTALL,
)
_MAX_DEPTH = 8


@dataclass
class Scanner:
    """A scanner that gives a text's prose, with a numbered mark for each of `code` and `comments`."""

    # What goes is counted here. Without it, plug-ins' code is taken for ordinary code.
    removed: Counter[str] | None
    # The words that a plug-in shows for its inline code.
    shown_by: Callable[[str], str]
    code: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)

    def prose(self, text: str, depth: int = 0) -> str:
        parts, at = [], 0
        while found := _OPENING.search(text, at):
            parts.append(text[at : found.start()])
            stand_in, at = self._take(found, depth)
            parts.append(stand_in)
        return "".join(parts) + text[at:]

    def _take(self, found: re.Match[str], depth: int) -> tuple[str, int]:
        """What stands in for the thing that opens here, and where it ends."""
        text, end = found.string, found.end()
        if found["fence"]:
            return self._fenced(found, depth)
        if found["escape"]:
            return found[0], end
        if found["query"] and (query := _QUERY.match(text, end)):
            return self._remove("generated lists of links", text[found.start() : query.end()]), query.end()
        if found["comment"] or found["query"]:
            # One that is never closed hides the rest of the note.
            closing = "%%" if found[0] == "%%" else "-->"
            stop = at if (at := text.find(closing, end)) >= 0 else len(text)
            return self._comment(text[end:stop], depth), stop + len(closing)
        if self.removed is None:
            return self._keep(found[0]), end
        if found["unseen"]:
            stop, after = _closing_tag(found)
            return self._comment(text[end:stop], depth), after
        if found["code"]:
            code = found["code"].strip()
            kind = plugins.inline_kind(code)
            return (self._remove(kind, found[0]) + self.shown_by(code) if kind else self._keep(found[0])), end
        return self._remove("Templater commands" if found["templater"] else "scripts and styles", found[0]), end

    def _fenced(self, found: re.Match[str], depth: int) -> tuple[str, int]:
        text, prefix, fence = found.string, found["prefix"], found["fence"]
        quotes = prefix.count(">")
        closing = rf"\n[ \t>]*{fence}{fence[0]}*[ \t]*$"
        # It also ends with the quote that it is in.
        outside = rf"(?=\n(?!(?:[ \t]*>){{{quotes}}}))"
        close = re.compile(rf"(?P<closed>{closing})|{outside}|\Z", re.MULTILINE).search(text, found.end())
        assert close
        language, whole = found["info"].strip().partition(" ")[0].lower(), text[found.start("fence") : close.end()]
        if close["closed"] and (kind := plugins.block_kind(language)):
            return prefix + self._remove(kind, whole), close.end()
        if self.removed is not None and language.startswith("ad-") and depth < _MAX_DEPTH:
            # The Admonition plug-in's callouts hold prose.
            inside = _unquoted(text[found.end() : close.start()], quotes)
            lines = callout(language[3:], self.prose(inside, depth + 1)).split("\n")
            return "\n".join(prefix + line for line in (*lines, "")), close.end()
        # One that is left open would take in whatever we put after it.
        stays = close["closed"] or self.removed is None
        return prefix + self._keep(whole if stays else f"{whole.rstrip()}\n{fence}", quotes), close.end()

    def _keep(self, code: str, quotes: int = 0) -> str:
        # Its lines take the quote marks of wherever it ends up, which may be inside a passage.
        self.code.append(_unquoted(code, quotes))
        return f"{CODE}{len(self.code) - 1}{END}"

    def _remove(self, kind: str, code: str) -> str:
        if self.removed is None:
            return self._keep(code)
        self.removed[kind] += 1
        return GONE

    def _comment(self, words: str, depth: int) -> str:
        if self.removed is not None and plugins.is_marker(words):
            self.removed["plug-ins’ markers"] += 1
            return GONE
        words = self.prose(words, depth + 1) if depth < _MAX_DEPTH else words
        self.comments.append(words.strip())
        return f"{COMMENT}{len(self.comments) - 1}{END}"


def _unquoted(lines: str, quotes: int) -> str:
    return re.sub(rf"\n(?:[ \t]*>){{{quotes}}} ?", "\n", lines) if quotes else lines


def _closing_tag(opening: re.Match[str]) -> tuple[int, int]:
    """The span of the tag that closes an element, or the text's end."""
    depth = 1
    for tag in re.compile(rf"(?i)<(/?){opening['unseen']}\b[^<>]*>").finditer(opening.string, opening.end()):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.span()
    return len(opening.string), len(opening.string)
