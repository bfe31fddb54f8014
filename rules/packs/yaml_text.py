"""YAML in and out. A text is measured as it is parsed, so one that would swell without end costs little."""

import codecs
import re
from dataclasses import dataclass
from typing import Any

import yaml

from rules.common.refusal import Refusal, Status

MAX_BYTES = 4_000_000
MAX_VALUES = 300_000
MAX_DEPTH = 24

TOO_BIG = f"A pack may be {MAX_BYTES // 1_000_000} MB and hold {MAX_VALUES:,} values, counting what aliases repeat."
_TOO_DEEP = f"A pack may nest {MAX_DEPTH} levels deep, counting what aliases repeat."
_ADVICE = {
    "```": "Take out the lines of backticks.",
    "\t": "Indent with spaces, not tabs.",
    "\xa0": "It has non-breaking spaces here; use plain ones.",
}


class BadPack(Refusal):
    def __init__(self, faults: list[str], status: Status = 422) -> None:
        super().__init__("\n".join(faults), status)
        self.faults = faults


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Leaves `No`, `1:30` and `2024-01-02` as the words that a table's author meant."""

    yaml_implicit_resolvers: dict[Any, Any] = {}


for _kind, _pattern in {
    "bool": "true|True|TRUE|false|False|FALSE",
    "int": "[-+]?(0|[1-9][0-9]{0,17})",
    "null": "~|null|",
    "merge": "<<",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_kind}", re.compile(f"(?:{_pattern})\\Z"), None)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        # Only double quotes keep the line breaks that YAML knows besides \n.
        style = '"' if re.search("[\x85\u2028\u2029]", data) else "|" if "\n" in data else None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(str, _Dumper.represent_str)


def dump(data: Any) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)


def load(written: bytes | str) -> Any:
    if len(written) > MAX_BYTES:
        raise BadPack([TOO_BIG], 413)
    text = written if isinstance(written, str) else decoded(written)
    try:
        _measure(text)
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):  # libyaml reads ahead, and may meet its own limit first
            raise BadPack([_TOO_DEEP]) from None
        raise BadPack([_explained(error, text)]) from None
    except (yaml.YAMLError, UnicodeError):
        raise BadPack(["This holds a control character, so it isn't YAML. Save it as plain text, in UTF-8."]) from None


def nodes(text: str) -> Any:
    """The tree of a text that `load` has read, in which each value has its line."""
    return yaml.compose(text, _Loader)


def _explained(error: yaml.MarkedYAMLError, text: str) -> str:
    line, column = (error.problem_mark.line, error.problem_mark.column) if error.problem_mark else (0, 0)
    near = "".join(text.splitlines()[max(0, line - 1) : line + 1])
    usual = "Check the indenting, and quote text that has a colon or starts with a symbol."
    advice = next((advice for sign, advice in _ADVICE.items() if sign in near), usual)
    return f"line {line + 1}, column {column + 1}: This isn't valid YAML ({error.problem}). {advice}"


def decoded(written: bytes) -> str:
    wide = written.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        # DOS ends a file with Ctrl-Z.
        return written.decode("utf-16" if wide else "utf-8-sig").rstrip("\x1a")
    except UnicodeDecodeError as error:
        line = written.count(b"\n", 0, error.start) + 1
        raise BadPack([f"line {line}: This isn't UTF-8 text. Save the file again with the encoding UTF-8."]) from None


@dataclass
class _Size:
    """The size of one value, with its aliases written out."""

    anchor: str | None = None
    values: int = 1
    letters: int = 0
    depth: int = 0
    keys: set[str] | None = None  # of a mapping
    at_key: bool = True


def _measure(text: str) -> None:
    anchors: dict[str | None, _Size] = {}
    within = [_Size()]
    values = letters = 0
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.CollectionEndEvent):
            done = within.pop()
        elif isinstance(event, yaml.NodeEvent):
            done = _size_of(event, within[-1], anchors)
            values, letters = values + done.values, letters + done.letters
            if values > MAX_VALUES or letters > MAX_BYTES:
                raise BadPack([TOO_BIG], 413)
            if len(within) - 1 + done.depth > MAX_DEPTH:
                raise _at(event, _TOO_DEEP)
            if isinstance(event, yaml.CollectionStartEvent):
                within.append(done)
                continue
        else:
            continue
        anchors[done.anchor], outer = done, within[-1]
        outer.values, outer.letters = outer.values + done.values, outer.letters + done.letters
        outer.depth, outer.at_key = max(outer.depth, done.depth + 1), not outer.at_key


def _size_of(event: Any, outer: _Size, anchors: dict[str | None, _Size]) -> _Size:
    if isinstance(event, yaml.AliasEvent):
        if event.anchor not in anchors:
            raise _at(event, f"The alias *{event.anchor} names nothing before it. Quote text that starts with *.")
        return anchors[event.anchor]
    if event.tag:
        raise _at(event, "A pack takes no YAML tags. Quote text that starts with !.")
    if not isinstance(event, yaml.ScalarEvent):
        return _Size(event.anchor, depth=1, keys=set() if isinstance(event, yaml.MappingStartEvent) else None)
    if outer.keys is not None and outer.at_key:
        # YAML would keep the last and say nothing.
        if event.value in outer.keys:
            raise _at(event, f"“{event.value}” is given twice.")
        outer.keys.add(event.value)
    return _Size(event.anchor, letters=len(event.value))


def _at(event: Any, message: str) -> BadPack:
    return BadPack([f"line {event.start_mark.line + 1}: {message}"])
