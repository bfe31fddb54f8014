"""Merging two people's edits to one text, by lines and then by words. RapidFuzz finds each person's edits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel, Postfix, Prefix

Side = Literal["mine", "theirs", "both"]

# Comparing takes time and memory by the square of this, under the campaign's lock. A longer stretch counts as one edit.
MAX_TOKENS = 16_000
# Past this many characters the two texts are shown whole.
MAX_LENGTH = 100_000
# A word, or any one other character. Chinese and Japanese have no spaces, so each of their characters is a word.
_TOKEN = re.compile(r"[^\W\u2e80-\u9fff]+|.", re.DOTALL)


class Overlap(NamedTuple):
    """One stretch of the text, as each person left it."""

    mine: str
    theirs: str

    def settled(self, side: Side) -> str:
        if side != "both":
            return self.mine if side == "mine" else self.theirs
        gap = "\n" if "\n" in self.mine + self.theirs else " / "
        return gap.join(filter(None, (self.theirs, self.mine)))


Piece = str | Overlap


@dataclass
class _Edit:
    """The base's tokens from `start` up to `end` give way to `text`."""

    start: int
    end: int
    text: str
    is_mine: bool

    def overlaps(self, start: int, end: int) -> bool:
        return (self.start, self.end) == (start, end) or (self.start < end and start < self.end)


def merge(base: str, mine: str, theirs: str, *, has_lines: bool = True) -> list[Piece]:
    """The text with both people's edits, in pieces. Each place where they disagree is an Overlap."""
    if mine in (base, theirs):
        return [theirs]
    if theirs == base:
        return [mine]
    if max(map(len, (base, mine, theirs))) > MAX_LENGTH:
        return [Overlap(mine, theirs)]
    # With a break after it, the last line compares like any other.
    old = _tokens_by_line(base + "\n")
    tokens = [token for line in old for token in line]
    edits = [*_edits(old, mine + "\n", is_mine=True), *_edits(old, theirs + "\n", is_mine=False)]
    pieces: list[Piece] = []
    done = 0
    for start, end, group in _groups(edits):
        both = Overlap(*(_applied(tokens, start, end, [x for x in group if x.is_mine == who]) for who in (True, False)))
        pieces.append("".join(tokens[done:start]))
        if len(group) == 1 or both.mine == both.theirs:
            pieces.append(both.mine if group[0].is_mine else both.theirs)
        elif start == end and has_lines and (added := _both_added(both, tokens, start)):
            pieces.append(added)
        else:
            pieces.append(both)
        done = end
    *pieces, last = [piece for piece in (*pieces, "".join(tokens[done:])) if piece] or [""]
    if isinstance(last, str):
        return [*pieces, last.removesuffix("\n")]
    return [*pieces, Overlap(*(side.removesuffix("\n") for side in last))]


def _tokens_by_line(text: str) -> list[list[str]]:
    return [_TOKEN.findall(line) for line in text.splitlines(keepends=True)]


def _edits(old: list[list[str]], text: str, *, is_mine: bool) -> Iterator[_Edit]:
    new, offsets = _tokens_by_line(text), [0, *accumulate(map(len, old))]
    for top, bottom, new_top, new_bottom in _differences(["".join(x) for x in old], ["".join(x) for x in new]):
        before = [token for line in old[top:bottom] for token in line]
        after = [token for line in new[new_top:new_bottom] for token in line]
        for start, end, first, last in _differences(before, after):
            yield _Edit(offsets[top] + start, offsets[top] + end, "".join(after[first:last]), is_mine)


def _differences(old: list[str], new: list[str]) -> list[list[int]]:
    """Each stretch that differs, as its start and end in `old` and then in `new`."""
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) * len(new) > MAX_TOKENS**2:
        return [[head, head + len(old), head, head + len(new)]]
    spans: list[list[int]] = []
    for step in Indel.opcodes(old, new):
        if step.tag == "equal":
            continue
        # A reworded phrase is one edit, though the spaces in it have stayed.
        if spans and old[spans[-1][1] : step.src_start] in ([], [" "]):
            spans[-1][1::2] = step.src_end, step.dest_end
        else:
            spans.append([step.src_start, step.src_end, step.dest_start, step.dest_end])
    return [[head + place for place in span] for span in spans]


def _groups(edits: list[_Edit]) -> list[tuple[int, int, list[_Edit]]]:
    """The edits in order, with those that overlap together, and the stretch that each group covers."""
    groups: list[tuple[int, int, list[_Edit]]] = []
    for edit in sorted(edits, key=lambda one: (one.start, one.end)):
        if groups and edit.overlaps(*groups[-1][:2]):
            start, end, group = groups.pop()
            group.append(edit)
            groups.append((start, max(end, edit.end), group))
        else:
            groups.append((edit.start, edit.end, [edit]))
    return groups


def _applied(tokens: list[str], start: int, end: int, edits: list[_Edit]) -> str:
    parts = []
    for edit in edits:
        parts += [*tokens[start : edit.start], edit.text]
        start = edit.end
    return "".join([*parts, *tokens[start:end]])


def _both_added(added: Overlap, tokens: list[str], at: int) -> str:
    """Two additions at one place, on lines of their own. It is empty in the middle of a line, where they overlap."""
    mine, theirs = added
    at_start, at_end = at == 0 or tokens[at - 1] == "\n", at == len(tokens) or tokens[at] == "\n"
    # An edit that arrives a second time is in their text already.
    if (at_start or at_end) and mine.strip() and _lines(mine) in _lines(theirs):
        return theirs
    if not (at_end or (at_start and "\n" in (mine[-1], theirs[-1]))):
        return ""
    if theirs.endswith("\n") or mine.startswith("\n"):
        return theirs + mine
    if mine.endswith("\n") or theirs.startswith("\n"):
        return mine + theirs
    return f"{theirs}\n{mine.lstrip(' ')}" if mine.strip() and theirs.strip() else theirs + mine


def _lines(text: str) -> str:
    """The text with a line break on each side of every line, so that only whole lines match."""
    return "".join(f"\n{line.strip()}\n" for line in text.strip().split("\n"))
