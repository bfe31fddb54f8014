"""The YAML at the top of a note."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import yaml

from exchange.notebooks.writing import storable

MAX_LENGTH = 50_000
_TOP = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_HAS_A_KEY = re.compile(r"^[\w\"'][^\n:]{0,80}:(\s|$)", re.MULTILINE)
# Without quotes, YAML takes a link for a list in a list.
_BARE_LINK = re.compile(r"\[\[[^\[\]]+\]\]")


@dataclass
class Properties:
    """Every value is a list of texts as they were typed, so that `007` and `no` stay what they are."""

    values: dict[str, list[str]] = field(default_factory=dict)
    # What YAML passes over: its comments, or the whole of it where it is malformed.
    unread: str = ""
    is_malformed: bool = False

    def __post_init__(self) -> None:
        self._keys = {fold(key): key for key in self.values}

    def get(self, *keys: str) -> list[str]:
        return [value for key in keys for value in self.values.get(self._keys.get(key, ""), ())]

    def first(self, *keys: str) -> str:
        return next(iter(self.get(*keys)), "")

    def take(self, *keys: str) -> list[str]:
        """The values, which have found their place and so needn't be kept as words."""
        return [value for key in keys for value in self.values.pop(self._keys.get(key, ""), ())]

    def take_line(self, *keys: str) -> str:
        """The first of these properties that is plain words, which a field of one line can hold."""
        for key in keys:
            if (words := ", ".join(self.get(key))) and is_plain(words):
                self.take(key)
                return words
        return ""


def fold(key: str) -> str:
    return re.sub(r"[\W_]+", "", key.casefold())


def is_plain(words: str) -> bool:
    return not re.search(r"\[\[|\]\(|%%|<[!%a-zA-Z/]|`|\n", words)


def split_properties(text: str) -> tuple[Properties, str]:
    """A note's properties, and the rest of it. A note may also just start with a rule."""
    top = _TOP.match(text)
    if not top or (top[1].strip() and not _HAS_A_KEY.search(top[1])):
        return Properties(), text
    try:
        return _parsed(top[1]), text[top.end() :]
    except (yaml.YAMLError, RecursionError):
        return Properties(unread=top[1], is_malformed=True), text[top.end() :]


def _parsed(source: str) -> Properties:
    if len(source) > MAX_LENGTH:
        raise yaml.YAMLError
    root = yaml.compose(source, yaml.BaseLoader)
    if root is None:
        return Properties()
    if not isinstance(root, yaml.MappingNode):
        raise yaml.YAMLError
    reader, values = _Nodes(source), dict[str, list[str]]()
    for key, value in root.value:
        values.setdefault(" ".join(reader.texts(key)), []).extend(reader.texts(value))
    return Properties({key: texts for key, texts in values.items() if texts}, reader.comments())


class _Nodes:
    def __init__(self, source: str) -> None:
        self._source = source
        self._seen: set[int] = set()
        self._spans: list[tuple[int, int]] = []

    def texts(self, node: yaml.Node) -> Iterator[str]:
        # An alias repeats a node, and a few lines of them can stand for gigabytes.
        if id(node) in self._seen:
            raise yaml.YAMLError
        self._seen.add(id(node))
        span = node.start_mark.index, node.end_mark.index
        is_link = isinstance(node, yaml.SequenceNode) and _BARE_LINK.fullmatch(self._source, *span)
        if is_link or isinstance(node, yaml.ScalarNode):
            self._spans.append(span)
            text = self._source[span[0] : span[1]] if is_link else node.value
            if (text := storable(text).strip()) not in ("", "null", "~"):
                yield text
        elif isinstance(node, yaml.SequenceNode):
            for child in node.value:
                yield from self.texts(child)
        else:
            pairs = ((" ".join(self.texts(key)), ", ".join(self.texts(value))) for key, value in node.value)
            yield "; ".join(f"{key}: {value}" for key, value in pairs)

    def comments(self) -> str:
        edges = [0, *(edge for span in self._spans for edge in span), len(self._source)]
        gaps = (self._source[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        return "\n".join(comment for gap in gaps for comment in re.findall(r"#+[ \t]*(\S.*)", gap))
