"""Looking into a Foundry actor or item, where anything may be missing or of another type."""

import contextlib
import json
import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from exchange.importers import cells
from exchange.importers.decoding import tidy
from exchange.importers.foundry.markup import as_text, parted

_LARGEST = 999
# A key into a game's translations, such as NIGHT.Tags.equipment.hand.value.
_TRANSLATED = re.compile(r"(?:[A-Za-z][\w-]*+\.){2,}?(?P<name>[\w-]++)(?:\.(?:value|label|name))?")


class Node:
    """A place in the JSON. Reading past the end gives an empty one."""

    def __init__(self, raw: Any, key: str = "") -> None:
        self.raw, self.key = raw, key

    def __getitem__(self, key: str) -> "Node":
        return Node(self.raw.get(key) if isinstance(self.raw, dict) else None, key)

    def __iter__(self) -> Iterator["Node"]:
        if isinstance(self.raw, dict):
            yield from (Node(value, key) for key, value in self.raw.items())
        elif isinstance(self.raw, list):
            yield from map(Node, self.raw)

    def __bool__(self) -> bool:
        return self.raw not in (None, "", [], {})

    @property
    def system(self) -> "Node":
        """The game system's own data, which was called `data` before Foundry 10."""
        return self["system"] or self["data"]

    @property
    def kind(self) -> str:
        """An actor's or an item's type, without an add-on's prefix."""
        return self["type"].word.rpartition(".")[2]

    @property
    def word(self) -> str:
        """The text as one of a system's keywords, however it was typed."""
        return unicodedata.normalize("NFKC", self.text).casefold().strip(".")

    @property
    def attributes(self) -> list["Node"]:
        """The actor's attributes, which older PbtA sheets keep in two groups."""
        return list({one.key: one for group in ("attrTop", "attrLeft", "attributes") for one in self[group]}.values())

    @property
    def value(self) -> Any:
        return self.raw.get("value") if isinstance(self.raw, dict) else self.raw

    @cached_property
    def text(self) -> str:
        if isinstance(self.value, bool) or not isinstance(self.value, str | int | float):
            return ""
        whole = isinstance(self.value, float) and self.value.is_integer()
        return tidy(as_text(str(int(self.value) if whole else self.value)).replace("\x00", "")).strip()

    @cached_property
    def _parts(self) -> tuple[str, str]:
        shown, secret = parted(self.value) if isinstance(self.value, str) else ("", "")
        return (Node(shown).text, Node(secret).text) if secret else (self.text, "")

    @property
    def open(self) -> str:
        """The text without its secret sections, which Foundry hides from other players."""
        return self._parts[0]

    @property
    def secret(self) -> str:
        return self._parts[1]

    @property
    def lines(self) -> list[str]:
        """A list's entries, or a text's paragraphs."""
        return [line.removeprefix("- ") for line in self.text.split("\n") if line.strip("- ")]

    @property
    def fraction(self) -> float | None:
        """A number that needn't be whole, and isn't negative."""
        return float(self.text.replace(",", ".")) if re.fullmatch(r"(?=.*\d)\d{0,3}([.,]\d+)?", self.text) else None

    @property
    def number(self) -> int | None:
        with contextlib.suppress(ValueError):
            if (number := cells.number(self.text)) is not None and abs(number) <= _LARGEST:
                return number
        return None

    @property
    def is_garbled(self) -> bool:
        """Whether it holds something, but no number that we can use."""
        return self.number is None and not cells.is_nothing(self.text)

    @property
    def is_ticked(self) -> bool:
        return self.value is True or (cells.is_flag(self.text) and bool(cells.flag(self.text)))

    @property
    def label(self) -> str:
        spaced = _spaced(Node(self.key).text).capitalize()
        return (self["label"].text or self["checkboxLabel"].text or spaced)[:100]

    @property
    def words(self) -> str:
        """An attribute's value, whatever its type."""
        if self["options"]:
            options = list(self["options"])
            ticked = [one for one in options if one["value"].raw is True]
            chosen = ticked or [one for one in options if one.key and one.key == self.text]
            return ", ".join(one.label for one in chosen)
        if self.value is True:
            return "yes"
        if self.text and self["max"].number:
            return f"{self.text} of {self['max'].number}"
        return ". ".join(filter(None, (self.text, self["description"].text if self.text and not self["type"] else "")))

    @property
    def tags(self) -> list[str]:
        """The tags, which come as a list, as JSON inside a string, or with commas between."""
        tags = self["tags"].raw or self["tagsString"].raw
        if isinstance(tags, str):
            try:
                tags = json.loads(tags) if tags.lstrip().startswith("[") else tags.split(",")
            except (ValueError, RecursionError):
                tags = self["tagsString"].text.split(",")
        return [_tag(text) for tag in Node(tags) if (text := tag.text.encode(errors="ignore").decode())]


def _spaced(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key)


def _tag(text: str) -> str:
    key = _TRANSLATED.fullmatch(text[:200])
    return _spaced(key["name"]).lower() if key else text


def facts(nodes: list[Node]) -> list[str]:
    return [f"{node.label}: {node.words}" for node in sorted(nodes, key=lambda node: node.key) if node.words]


def item_words(item: Node) -> str:
    """An item's name and all its texts."""
    system = item.system
    texts = [
        system[key].text for key in ("target", "summary", "description", "effect", "special", "choices", "options")
    ]
    results = [*system["moveResults"], *(system[key] for key in ("completesuccess", "partialsuccess", "failure"))]
    texts += [f"{one.label}: {one.text}" for one in results if one.text]
    return ": ".join(filter(None, (item["name"].text, "\n\n".join(filter(None, texts)))))


def damage_dice(damage: Node) -> str:
    """The damage dice, with the bonus that Dungeon World keeps beside them."""
    dice, bonus = cells.dice(damage.text), damage["misc"].text
    return dice + (f"+{bonus}" if dice and bonus[:1].isalnum() else bonus)
