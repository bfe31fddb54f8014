"""Kanka's HTML as Markdown, with its mentions, attributes and pictures looked up."""

import re
from collections.abc import Mapping
from html import escape, unescape

from exchange.importers.html_text import picture_words, to_markdown
from exchange.notebooks.kanka.export import Export, Picture, Thing
from exchange.notebooks.kanka.records import ALIAS
from exchange.notebooks.notebook import link, picture
from exchange.notebooks.writing import storable
from rules.common.refusal import Refusal

NOT_EXPORTED = "(not in the export)"
HIDDEN = "(hidden)"
_MENTION = re.compile(r"\[(?P<type>[a-z_-]{1,60}):(?P<id>\d{1,18})(?:\|(?P<options>[^\[\]]{0,500}))?\]", re.IGNORECASE)
_ICON = re.compile(r"\[icon:(?:fa|ra)[\w -]{1,80}\]")
_ATTRIBUTE = re.compile(r"\{attribute:(\d{1,18})(?:\|[^{}]{0,200})?\}")
_OPTION = re.compile(r"(page|field|anchor|alias|params|tooltip|transclude):(.*)")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_ENTITY = re.compile(r"&#?\w+;")
_FIELDS = ("title", "age", "sex", "pronouns", "date", "price", "size", "weight")
# An attribute that is longer stays on its own page, since a text may stand for it any number of times.
_MAX_SHOWN = 500


class Texts:
    """The texts of the file at `path`."""

    def __init__(self, export: Export, path: str) -> None:
        self.export, self.path = export, path
        # Pictures that stood in a text but were private in the gallery.
        self.withheld: list[Picture] = []

    def html(self, html: str) -> str:
        # A character reference could spell one of our marks.
        html = _ENTITY.sub(lambda found: found[0] if storable(unescape(found[0])) else "", html)
        html = _MENTION.sub(self._mention, _ATTRIBUTE.sub(self._attribute, _ICON.sub("", html)))
        try:
            return to_markdown(html, self._picture) if html else ""
        except Refusal:
            self.export.notebook.skip(self.path, "One of its texts has too much formatting, and is kept without it.")
            return to_markdown(escape(unescape(_TAG.sub(" ", html))))

    def value(self, text: str) -> str:
        """A short text, which is seldom HTML but may be."""
        if _TAG.search(text) or _ENTITY.search(text):
            return self.html(text)
        return unescape(_MENTION.sub(self._mention, _ATTRIBUTE.sub(self._attribute, text))).strip()

    def _attribute(self, found: re.Match[str]) -> str:
        if int(found[1]) not in self.export.attributes:
            return NOT_EXPORTED
        thing, attribute = self.export.attributes[int(found[1])]
        if thing.hides(attribute) or (thing.private and thing.path != self.path):
            return HIDDEN
        value = str(attribute.value)
        return value if len(value) <= _MAX_SHOWN else link(thing.key, escape(attribute.name))

    def _mention(self, found: re.Match[str]) -> str:
        parts = _TAG.sub("", found["options"] or "").split("|")
        options = {option[1]: option[2] for part in parts if (option := _OPTION.fullmatch(part))}
        words = next((part for part in parts if part.strip() and not _OPTION.fullmatch(part)), "")
        thing = self.export.things.get(int(found["id"]))
        if found["type"] == "post":
            thing, post = self.export.posts.get(int(found["id"]), (None, None))
            words = words or (escape(post.name) if thing and post and not (thing.private or post.private) else "")
        if thing is None:
            self.export.notebook.removed["mentions of what isn’t in the export"] += 1
            return words or NOT_EXPORTED
        return mention(thing, words or ("" if thing.private else escape(_chosen_words(thing, options))))

    def _picture(self, attributes: Mapping[str, str]) -> str:
        # Older texts have only the picture's address, which ends with its id.
        uuid = attributes.get("data-gallery-id") or attributes.get("src", "").rpartition("/")[2].partition(".")[0]
        found = self.export.picture(uuid)
        if found is None:
            if "data-gallery-id" in attributes:
                self.export.notebook.skip(f"{self.path}: {uuid}", "It shows this picture, which isn't in the export.")
            return picture_words(attributes)
        if found.private:
            self.withheld.append(found)
        return "" if found.private else picture(found.path)


def mention(thing: Thing, words: str = "") -> str:
    if thing.is_bare_tag:
        return words or (HIDDEN if thing.private else escape(thing.name))
    return link(thing.key, words)


def _chosen_words(thing: Thing, options: Mapping[str, str]) -> str:
    """The alias or the field that a mention shows in place of the name."""
    aliases = (one for one in thing.record.entity.assets if one.type_id == ALIAS and not one.private)
    field = options.get("field", "").replace("gender", "sex")
    shown = thing.record.entity.type if field == "type" else getattr(thing.record, field) if field in _FIELDS else ""
    return next((one.name for one in aliases if str(one.id) == options.get("alias")), shown)[:_MAX_SHOWN]
