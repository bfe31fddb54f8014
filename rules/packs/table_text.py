"""A random table as people type it, or paste it from a book, a spreadsheet or Markdown."""

import re
from itertools import pairwise
from typing import Any, NamedTuple

from rules.common import dice_notation

_FACES = r"(?P<first>[0-9]{1,4})(?:\s*(?:[-–—−]|to)\s*(?P<last>[0-9]{1,4}))?"
# After a colon, a tab or a bar, what went before can only be faces. After anything else it may be "3 crows".
_ROW = re.compile(rf"{_FACES}(?:(?P<sure>\s*[\t|]|\s*:(?![0-9]))|\s*[.),;]\s|\s+[-–—]\s|\s)\s*(?P<text>\S.*)")
_RULED_LINE = re.compile(r"[|: ]*-[-|: ]*")
_CELLS = re.compile(r"\s*[\t|]\s*")
_BULLET = re.compile(r"^[-*•◆]\s+")


class TableText(NamedTuple):
    rows: list[dict[str, Any]]
    die: str  # what a header names, or the numbers imply; empty if one face a row will do


def read(lines: list[str]) -> TableText:
    lines = [_BULLET.sub("", line.strip().strip("|").strip()) for line in lines if not _RULED_LINE.fullmatch(line)]
    lines = [line for line in lines if line]
    die = ""
    if len(lines) > 1 and _ROW.fullmatch(lines[1]) and (heading := _heading(lines[0])) is not None:
        die, lines = heading, lines[1:]
    matches = [_ROW.fullmatch(line) for line in lines]
    numbered = _is_numbered(matches)
    rows, following = [], 1
    for line, found in zip(lines, matches, strict=True):
        if found and (numbered or found["sure"] or (found["last"] and int(found["first"]) == following)):
            rows.append(_row(found["text"]) | {"roll": _faces(found)})
            following = _ends(found)[1] + 1
        else:
            rows.append(_row(line))
            following += 1
    return TableText(rows, die or (_implied_die(matches) if numbered else ""))


def _heading(line: str) -> str | None:
    """The die that a header row names, which may be none. None, if this is no header."""
    first = _CELLS.split(line)[0]
    if first.lower() in ("roll", "die", "dice", "#"):
        return ""
    return first if dice_notation.read(first) else None


def _ends(found: re.Match[str]) -> tuple[int, int]:
    first, last = (int(end) or 10 ** len(end) for end in (found["first"], found["last"] or found["first"]))
    return first, last


def _is_numbered(matches: list[re.Match[str] | None]) -> bool:
    """Whether every line starts with faces: they rise, and either begin where dice do or follow on without a gap."""
    if not matches or None in matches:
        return False
    ends = [_ends(found) for found in matches if found]
    steps = [after[0] - before[1] for before, after in pairwise(ends)]
    if ends[0][0] in (1, 11):
        return all(step > 0 for step in steps) or ends[0][0] != ends[0][1]
    return set(steps) <= {1} and bool(_implied_die(matches))


def _implied_die(matches: list[re.Match[str] | None]) -> str:
    """Rows from 2 to 12 are for 2d6."""
    ends = [_ends(found) for found in matches if found]
    count, highest = ends[0][0], ends[-1][1]
    fits = 2 <= count <= 10 and highest % count == 0 and highest // count in (4, 6, 8, 10, 12, 20)
    return f"{count}d{highest // count}" if fits else ""


def _faces(found: re.Match[str]) -> int | str:
    return f"{found['first']}-{found['last']}" if found["last"] else int(found["first"]) or found["first"]


def _row(text: str) -> dict[str, Any]:
    text = " · ".join(filter(None, _CELLS.split(text)))
    return {"text": text, "twice": True} if text.lower().rstrip(".") == "roll twice" else {"text": text}
