"""Knowing plug-ins' code when we see it. Each kind has the name that the report counts it under."""

import re

from exchange.notebooks.vault.properties import Properties, fold

# Any other fenced block may be the GM's own writing, as a stat block or a diagram is, and stays.
_BLOCKS = {
    **dict.fromkeys(("dataview", "dataviewjs", "datacorejsx"), "Dataview blocks"),
    **dict.fromkeys(("query", "base", "tasks"), "saved searches"),
    **dict.fromkeys(("button", "meta-bind", "meta-bind-button", "meta-bind-embed"), "Meta Bind fields and buttons"),
    "meta-bind-js-view": "Meta Bind fields and buttons",
    "leaflet": "Leaflet maps",
    "custom-frames": "Custom Frames blocks",
    "compressed-json": "Excalidraw drawings",
}
_META_BIND = re.compile(r"(INPUT|VIEW|BUTTON)\[")
_DATAVIEW = re.compile(r"\$=|=\s*(this\.|\[\[|[a-z]+\()")
_MARKER = re.compile(r"\s*(/?IQ\b|SerializedQuery|DATAVIEW_PUBLISHER|(Begin|End) (Waypoint|Landmark)|kanban:settings)")
_SHOWS_A_PROPERTY = re.compile(r"=\s*this\.([\w.-]+)|VIEW\[\{([\w -]+)\}\](?:\[\w+\])?")
_MAX_SHOWN = 300
_FORM = re.compile(r"^>[ \t]*\[!metadata\b.*(?:\n>.*)*\n?", re.IGNORECASE | re.MULTILINE)
# A field with its label, a heading, a callout's title, a table's rule, or nothing.
_FORM_LINE = re.compile(r"[\s>|:-]*(#|\[!|$)|.*`(INPUT|VIEW|BUTTON)\[")


def block_kind(language: str) -> str:
    return _BLOCKS.get(language, "")


def inline_kind(code: str) -> str:
    if _META_BIND.match(code):
        return "Meta Bind fields and buttons"
    return "inline Dataview queries" if _DATAVIEW.match(code) else ""


def is_marker(comment: str) -> bool:
    """Whether a comment was left by a plug-in, to find its place again."""
    return bool(_MARKER.match(comment))


def shown_by(code: str, name: str, properties: Properties) -> str:
    """What Obsidian shows in place of inline code, if that is just the note's name or one of its properties."""
    if not (found := _SHOWS_A_PROPERTY.fullmatch(code)):
        return ""
    key = found[1] or found[2]
    words = name if key in ("file.name", "file.link") else ", ".join(properties.get(fold(key)))
    return " ".join(words.split()) if len(words) <= _MAX_SHOWN and not re.search("%%|<", words) else ""


def without_forms(text: str) -> tuple[str, int]:
    """The text without the callouts that only edit its properties, and how many fields those had."""
    fields = 0

    def drop(form: re.Match[str]) -> str:
        nonlocal fields
        count = len(_META_BIND.findall(form[0]))
        if not count or not all(map(_FORM_LINE.match, form[0].split("\n"))):
            return form[0]
        fields += count
        return ""

    return _FORM.sub(drop, text), fields
