"""Cutting a long text into pages. No line is lost, and what was hidden stays hidden."""

import re
from collections.abc import Iterator

from campaigns.notes.writing import MAX_PASSAGES
from rules.common.inputs import MAX_PROSE
from rules.common.passages import lines_of, split

# A part leaves room for the links to its neighbours, and for the GM to write more.
ROOM = MAX_PROSE - 5000
SECRET = "> [!secret]"
_LONGEST_LINE = ROOM // 2
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")
_UNDER_A_HEADER = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")
_HEADING = re.compile(r"#{1,6} [^\n]*\s*")
_WORD = re.compile(r"!?\[\[[^\[\]]{1,500}\]\]|\S{1,500}?(?=!?\[\[)|\S{1,500}|\s{1,500}")


def blocks_of(text: str) -> Iterator[tuple[str, bool]]:
    """Each hidden passage and each run of open lines, in order, with whether it is hidden."""
    rest, cuts = split(text)
    lines, done = lines_of(rest), 0
    for cut in cuts:
        if cut.line > done:
            yield "\n".join(lines[done : cut.line]), False
        yield cut.text, True
        done = max(done, cut.line)
    if lines[done:]:
        yield "\n".join(lines[done:]), False


def hidden(text: str) -> str:
    """A text with all of it in hidden passages. Those that it has stay apart, so each is still revealed by itself."""
    blocks = ((block.strip("\n"), is_hidden) for block, is_hidden in blocks_of(text) if block.strip())
    return "\n\n".join(block if is_hidden else _quoted(block) for block, is_hidden in blocks)


def _quoted(text: str) -> str:
    return "\n".join((SECRET, *(f"> {line}" if line else ">" for line in text.split("\n"))))


def parts_of(text: str) -> list[str]:
    """The text in parts that each fit a page. It is cut between paragraphs wherever it can be."""
    if len(text) <= MAX_PROSE and len(split(text)[1]) <= MAX_PASSAGES:
        return [text]
    parts: list[list[str]] = [[]]
    length = passages = 0
    for piece, is_hidden in _pieces(text):
        if length + len(piece) > ROOM or passages + is_hidden > MAX_PASSAGES:
            last = parts[-1]
            # A heading goes with what it heads.
            heading = [last.pop()] if last[1:] and len(last[-1]) < 200 and _HEADING.fullmatch(last[-1]) else []
            parts.append(heading)
            length = passages = 0
        parts[-1].append(piece)
        length, passages = length + len(piece) + 1, passages + is_hidden
    return [joined for part in parts if (joined := "\n".join(part).strip("\n")).strip()]


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    for block, is_hidden in blocks_of(text):
        for lines in [block.split("\n")] if is_hidden else _paragraphs(block):
            for piece in _fitted(lines, is_hidden):
                yield piece, is_hidden


def _paragraphs(text: str) -> Iterator[list[str]]:
    """Runs of lines with the blank ones after them. A fenced block is one run, whatever it holds."""
    lines: list[str] = []
    fence = ""
    for line in text.split("\n"):
        mark = _FENCE.match(line)
        if lines and not fence and (mark or (line.strip() and not lines[-1].strip())):
            yield lines
            lines = []
        lines.append(line)
        if mark and not fence:
            fence = mark[1]
        elif mark and mark[1].startswith(fence):
            fence = ""
    yield lines


def _fitted(lines: list[str], is_hidden: bool) -> Iterator[str]:
    """One paragraph or passage, or if it is too long, several that each open and close as it does."""
    if len(whole := "\n".join(lines)) <= ROOM:
        yield whole
        return
    head, foot = _frame(lines, is_hidden)
    piece: list[str] = []
    length = 0
    for line in (short for long in lines for short in _shortened(long, "> " if is_hidden else "")):
        if length + len(line) > ROOM - 100:
            yield "\n".join(piece + foot)
            piece, length = list(head), sum(map(len, head))
        piece.append(line)
        length += len(line) + 1
    yield "\n".join(piece)


def _frame(lines: list[str], is_hidden: bool) -> tuple[list[str], list[str]]:
    """The lines that open a paragraph's later pieces, and those that close its earlier ones."""
    if is_hidden:
        return [SECRET], [""]
    if mark := _FENCE.match(lines[0]):
        return [mark[1][:20]], [mark[1][:20]]
    is_table = lines[1:] and len(lines[0] + lines[1]) < 2000 and _UNDER_A_HEADER.fullmatch(lines[1])
    return lines[:2] if is_table else [], [""]


def _shortened(line: str, lead: str) -> Iterator[str]:
    """A line, broken between words if it is too long for a page. `lead` starts each line after the first."""
    if len(line) <= _LONGEST_LINE:
        yield line
        return
    short = ""
    for word in _WORD.findall(line):
        if len(short) > _LONGEST_LINE - 1000:
            yield short
            short = lead
        short += word
    yield short
