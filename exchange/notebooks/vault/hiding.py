"""Making passages of what a note keeps from players: its comments, and the parts that are headed as the GM's."""

import re
from collections.abc import Iterator

from exchange.notebooks.vault.scanning import COMMENT, END, GONE
from exchange.notebooks.writing import secret

_WORDS = r"secrets?|spoilers?|(?:for (?:the )?)?[gd]m(?:['’]?s)?[ -]?(?:notes?|only|secrets?|eyes|info\w*)"
FOR_THE_GM = re.compile(rf"[\W_]*(?:{_WORDS}|for (?:the )?[gd]m|private notes?|hidden info\w*)\b", re.IGNORECASE)
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.*)")
# A label may follow any bullet, number, emoji or quote mark. A heading in a quote counts as one.
_LABELLED = re.compile(rf"[\W\d_]{{0,40}}(?:{_WORDS})[*_]{{0,3}}:|>[ >]{{0,20}}#+ {FOR_THE_GM.pattern}", re.IGNORECASE)
# One that stands alone heads whatever comes next.
_LONE_LABEL = re.compile(rf"(?![-*+] )[^\w#>]{{0,10}}_{{0,3}}(?:{_WORDS})[*_: ]*", re.IGNORECASE)
# A quote is taken to its end, since it may be a passage, whose later lines would otherwise fall out of it.
_UNDER_A_LABEL = re.compile(r"[ \t]+\S|(?![-*+] |\d+[.)] |#|[*_]*[\w ]{1,30}[*_]*:)\S")
_MARK = re.compile(rf"{COMMENT}(\d+){END}")
_ASIDE = re.compile(rf" ?{COMMENT}\d+{END}|{GONE}")


def is_for_the_gm(key: str) -> bool:
    """Whether a property's name, however its words are joined, says that it is the GM's."""
    return bool(FOR_THE_GM.match(re.sub(r"[-_]|(?<=[a-z])(?=[A-Z])", " ", key)))


def with_comments(prose: str, comments: list[str]) -> str:
    """Each comment as a passage after the block that it stood in, so that it breaks no table, list or callout."""
    lines: list[str] = []
    waiting: list[str] = []
    after_gap = False
    for line in (*prose.split("\n"), ""):
        waiting += (with_comments(comments[int(number)], comments) for number in _MARK.findall(line))
        rest = _ASIDE.sub("", line)
        if rest.strip():
            lines.append(rest)
            after_gap = False
        elif rest != line:
            after_gap = True
        else:
            if passage := secret("\n\n".join(filter(None, waiting))):
                lines += ["", passage] if lines and lines[-1] else [passage]
            if not (after_gap and lines and not lines[-1]):
                lines.append("")
            waiting = []
    return "\n".join(lines).strip("\n")


def with_gm_parts_hidden(prose: str) -> str:
    return "\n".join(_parts(prose.split("\n")))


def _parts(lines: list[str]) -> Iterator[str]:
    at = 0
    while at < len(lines):
        if (end := _end_of_gm_part(lines, at)) > at:
            if at and lines[at - 1].strip():
                yield ""
            yield secret("\n".join(lines[at:end]))
            if end < len(lines) and lines[end].strip():
                yield ""
        else:
            yield lines[at]
        at = max(end, at + 1)


def _end_of_gm_part(lines: list[str], start: int) -> int:
    """Where a part for the GM that starts at this line ends. If none starts here, that is at once."""
    end = start + 1
    if (heading := _HEADING.match(lines[start])) and (FOR_THE_GM.match(heading[2]) or heading[2] in ("GM", "DM")):
        while end < len(lines) and not ((later := _HEADING.match(lines[end])) and len(later[1]) <= len(heading[1])):
            end += 1
        if heading[1] == "#" and end == len(lines) and not any(lines[:start]):
            # It is the note's title, such as "Secret Garden".
            return start
    elif _LONE_LABEL.fullmatch(lines[start]):
        end += end + 1 < len(lines) and not lines[end].strip() and not _HEADING.match(lines[end + 1])
        while end < len(lines) and lines[end].strip() and not _HEADING.match(lines[end]):
            end += 1
    elif _LABELLED.match(lines[start]):
        while end < len(lines) and _UNDER_A_LABEL.match(lines[end]):
            end += 1
    else:
        return start
    return end
