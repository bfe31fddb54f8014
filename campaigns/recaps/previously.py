"""Where the story stopped: the end of the last session's write-up, or else the last things that its log tells."""

import re
from typing import NamedTuple

from markupsafe import Markup

from campaigns.links.drawing import draw
from campaigns.models import Seat
from campaigns.recaps.queries import HEADINGS, Line, Recap, recap_for

_MOST_LINES = 3
_MOST_CHARACTERS = 400
# A heading, a list, a quotation, a table, a picture, a rule or code opens like this.
_NOT_PROSE = re.compile(r"#{1,6} |[-*+] |\d+[.)] |[>|`~]|!\[|[-*_]{3,}$")
# A full stop inside a link ends no sentence.
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?])\s+(?![^\[]*\])")


class Previously(NamedTuple):
    recap: Recap
    words: Markup
    # For want of a write-up: the last lines of one of the recap's sections, and its heading.
    lines: list[Line]
    heading: str = ""


def previously(seat: Seat) -> Previously | None:
    if not seat.campaign.session:
        return None
    recap = recap_for(seat, seat.campaign.session)
    if recap.write_up and (ending := _ending(recap.write_up.text)):
        return Previously(recap, draw(seat, ending, recap.write_up), [])
    heading = next((one for one in (HEADINGS["reveal"], *recap.sections) if one in recap.sections), "")
    return Previously(recap, Markup(), recap.sections[heading][-_MOST_LINES:], heading) if heading else None


def _ending(text: str) -> str:
    """The last paragraph of prose, or the last block if there is none. A long one loses its opening sentences."""
    blocks = [block.strip() for block in re.split(r"\n\s*\n", text) if block.strip()]
    last = next((block for block in reversed(blocks) if not _NOT_PROSE.match(block)), "".join(blocks[-1:]))
    if len(last) <= _MOST_CHARACTERS:
        return last
    breaks = list(_BETWEEN_SENTENCES.finditer(last[-4 * _MOST_CHARACTERS :]))
    tails = [found.string[found.end() :] for found in breaks]
    return next((tail for tail in tails if len(tail) <= _MOST_CHARACTERS), tails[-1] if tails else last)
