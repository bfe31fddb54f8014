"""The line of a YAML text that a fault is about."""

from functools import cached_property
from typing import Any

import yaml

from rules.packs import yaml_text


class Source:
    """A text that has been read as YAML. `under` is the field that it fills, if it is only a part of the data."""

    def __init__(self, text: str, under: str = "") -> None:
        self.text, self.under = text, under

    @cached_property
    def _starts(self) -> list[tuple[str, int, Any]]:
        """What a fault's place can start with: one of the file's own fields, or a rule's id."""
        root, starts = yaml_text.nodes(self.text), []
        for name, (line, node) in ({self.under: (1, root)} if self.under else _children(root)).items():
            starts.append((name, line, node))
            if isinstance(node, yaml.SequenceNode):
                for line, rule in _children(node).values():
                    if rule_id := _children(rule).get("id"):
                        starts.append((str(rule_id[1].value), line, rule))
        return starts

    def line_of(self, fault: str) -> int | None:
        """The line of the field, or of the nearest thing around it that is written down."""
        found = (
            _descend(line, node, fault.removeprefix(name).partition(": ")[0].split(".")[1:])
            for name, line, node in self._starts
            if fault.startswith((f"{name}.", f"{name}: "))
        )
        return max(found, default=(0, None))[1]


def _children(node: Any) -> dict[str, tuple[int, Any]]:
    """What a node holds, by key or by position, each with its line."""
    if isinstance(node, yaml.MappingNode):
        return {str(key.value): (key.start_mark.line + 1, value) for key, value in node.value}
    items = node.value if isinstance(node, yaml.SequenceNode) else ()
    return {str(at): (item.start_mark.line + 1, item) for at, item in enumerate(items)}


def _descend(line: int, node: Any, place: list[str]) -> tuple[int, int]:
    """How many parts of the place were found, and the last one's line. The name of an effect's kind is no field."""
    depth = 0
    for part in place:
        if child := _children(node).get(part):
            depth, (line, node) = depth + 1, child
    return depth, line
