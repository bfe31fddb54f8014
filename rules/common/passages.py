"""Taking `> [!secret]` callouts out of a text so that they leave no gap, and putting them back where they were."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz.distance import Indel

from rules.common.merging import MAX_TOKENS

# It counts inside lists, quotes and code too. Otherwise a player could open a fence above a passage and so unhide it.
_OPENS = re.compile(r"[\s\ufeff>*+\-.)\d]{0,80}>[ \t]{0,80}\[!secret(?:\|[^\]]{0,80})?\][+-]?", re.IGNORECASE)
# Markdown carries a quote on over a line without its mark, unless that is blank or starts something else.
_ENDS = re.compile(r"\s*$| {0,3}(#{1,6}(\s|$)|[-*+] |1[.)] |```|~~~|---+\s*$)")


class Cut(NamedTuple):
    """A passage's own lines, and how many lines of the open text come before it."""

    text: str
    line: int


def lines_of(text: str) -> list[str]:
    return text.split("\n") if text else []


def split(text: str) -> tuple[str, list[Cut]]:
    """The text that everyone reads, and the passages."""
    rest: list[str] = []
    cuts: list[tuple[list[str], int]] = []
    inside = takes_blanks = False
    for line in lines_of(text):
        if _OPENS.match(line):
            cuts.append(([line], len(rest)))
            inside, takes_blanks = True, not rest or not rest[-1].strip()
        elif (inside and not _ENDS.match(line)) or (takes_blanks and not line.strip()):
            cuts[-1][0].append(line)
            inside = bool(line.strip())
        else:
            rest.append(line)
            inside = takes_blanks = False
    end = len(rest)
    while end and not rest[end - 1].strip():
        end -= 1
    if last := [cut for cut in cuts if cut[1] >= end]:
        cuts[-len(last) :] = [(lines, end) for lines in _with_leading_blanks(rest, end, last)]
        del rest[end:]
    return "\n".join(rest), [Cut("\n".join(lines), at) for lines, at in cuts]


def _with_leading_blanks(rest: list[str], end: int, last: list[tuple[list[str], int]]) -> list[list[str]]:
    """The passages that end a text. Each takes the blank lines before it, so that none hints at the next."""
    found, blanks = [], list[str]()
    for lines, at in last:
        own = [line for line in lines if line.strip()]
        found.append([*blanks, *rest[end:at], *own])
        blanks, end = lines[len(own) :], at
    found[-1] += [*blanks, *rest[end:]]
    return found


def weave(text: str, cuts: Iterable[Cut]) -> str:
    """The open text with these passages, which are in order, back in it."""
    rest, lines, done = lines_of(text), list[str](), 0
    after_passage = False

    def add_open(more: list[str]) -> None:
        # Without a blank line the passage would swallow what a player has written after it.
        if more and after_passage and lines[-1].strip() and not _ENDS.match(more[0]):
            lines.append("")
        lines.extend(more)

    for cut in cuts:
        add_open(rest[done : max(done, cut.line)])
        lines += cut.text.split("\n")
        done, after_passage = max(done, cut.line), True
    add_open(rest[done:])
    return "\n".join(lines)


def moved(before: str, after: str, places: list[int]) -> list[int]:
    """Where each of these places between the lines of a text has got to in an edit of it."""
    old, new = lines_of(before), lines_of(after)
    if not places or len(old) * len(new) > MAX_TOKENS**2:
        return [min(place, len(new)) for place in places]
    blocks = Indel.opcodes(old, new).as_matching_blocks()
    found = []
    for place in places:
        old_end = new_end = 0
        for block in blocks:
            if block.a + block.size >= place:
                # It follows the line before it. If that was rewritten, it follows as many of the new lines.
                inside = block.a < place
                found.append(block.b + place - block.a if inside else min(new_end + place - old_end, block.b))
                break
            old_end, new_end = block.a + block.size, block.b + block.size
        else:
            found.append(len(new))
    return found


def body_of(passage: str) -> str:
    """A passage's Markdown without its quote marks. A title becomes its first line."""
    first, *others = passage.strip().split("\n")
    opening = _OPENS.match(first)
    marks = re.compile(rf"^(?:[ \t]*> ?){{1,{opening[0].count('>') if opening else 1}}}")
    title = first[opening.end() :] if opening else first
    return "\n".join((title.strip(), *(marks.sub("", line) for line in others))).strip("\n")


def is_passage(text: str) -> bool:
    """Whether a text is one passage and nothing else."""
    rest, cuts = split(text)
    return not rest and len(cuts) == 1
