"""A note as one seat reads it: its open text, the passages that the seat knows, and the names that it may know."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.html import format_html
from markupsafe import Markup

from campaigns.jobs.batches import query_sized
from campaigns.links.drawing import draw_with
from campaigns.links.reader import LinkReader
from campaigns.links.syntax import still_box
from campaigns.models import Note, Passage, Seat
from campaigns.prepared import prepared
from campaigns.web.address import url
from rules.common.link_syntax import unlinked
from rules.common.passages import Cut, body_of, lines_of, weave

# A list item's box, and the words after it.
TICK_BOX = re.compile(r"^([ \t>]*(?:[-*+]|\d{1,9}[.)]) +\[)([ xX])\](?: +(.*))?$", re.MULTILINE)
MAX_TICK_WORDS = 200
# Each box that can be ticked carries its own request.
_MAX_TICKS = 500


class Block(NamedTuple):
    """A stretch of a note's open text, or one of its passages."""

    html: Markup
    passage: Passage | None = None


def passages_for(seat: Seat, notes: Sequence[Note]) -> dict[str, list[Passage]]:
    """The passages that a seat may read, in order, by their note's id."""
    by_id = {note.id: note for note in notes}
    found: dict[str, list[Passage]] = {pk: [] for pk in by_id}
    for batch in query_sized(by_id):
        for passage in _passages(seat, batch):
            passage.note = by_id[passage.note_id]
            found[passage.note_id].append(passage)
    return found


@prepared()
def _passages(seat: Seat, ids: list[str]) -> QuerySet[Passage]:
    return Passage.objects.looked_up_by(seat).filter(note__in=ids).order_by(*Passage.ORDER)


def reader_of(seat: Seat, *rows: Note | Passage) -> LinkReader:
    return LinkReader(seat, {row.id: row.text for row in rows})


def woven(reader: LinkReader, note: Note, passages: Sequence[Passage]) -> str:
    cuts = (Cut(reader.shown(one.id, one.text), one.line) for one in passages)
    return weave(reader.shown(note.id, note.text), cuts)


def text_for(seat: Seat, note: Note) -> str:
    """The Markdown that a seat reads and edits."""
    passages = passages_for(seat, [note])[note.id]
    return woven(reader_of(seat, note, *passages), note, passages)


def blocks_of(seat: Seat, note: Note, passages: Sequence[Passage] | None = None) -> list[Block]:
    """A note's HTML. Given `passages`, it is a text that isn't the stored one, whose boxes can't be ticked."""
    boxes = _TickBoxes(note) if passages is None and note.edited_by(seat) else None
    if passages is None:
        passages = passages_for(seat, [note])[note.id]
    reader, lines = reader_of(seat, note, *passages), lines_of(note.text)
    blocks, done = [], 0

    def drawn(source: str, text: str) -> Markup:
        tick = (lambda words, is_done: boxes(reader.shown(source, words), is_done)) if boxes else still_box
        return draw_with(seat, reader, source, text, tick)

    for passage in (*passages, None):
        end = max(done, passage.line) if passage else len(lines)
        if (text := "\n".join(lines[done:end])).strip():
            blocks.append(Block(drawn(note.id, text)))
        if passage:
            blocks.append(Block(drawn(passage.id, body_of(passage.text)), passage))
        done = end
    return blocks


def tick_words(words: str) -> str:
    """What tells a box from the others, wherever its line has got to."""
    return words.strip()[:MAX_TICK_WORDS].rstrip()


class _TickBoxes:
    """Draws a note's boxes as buttons, in order."""

    def __init__(self, note: Note) -> None:
        self.note, self.address = note, url("do", note.campaign_id)
        self.met: Counter[str] = Counter()
        self.drawn = 0

    def __call__(self, words: str, done: bool) -> str:
        self.drawn += 1
        if self.drawn > _MAX_TICKS:
            return still_box(words, done)
        words = tick_words(words)
        fields = {"type": "tick_note", "note": self.note.id, "words": words, "nth": self.met[words], "done": not done}
        self.met[words] += 1
        return format_html(
            '<button type="button" class="tick-box{}" role="checkbox" aria-checked="{}" aria-label="{}" hx-post="{}"'
            ' hx-vals="{}"></button>',
            " is-done" if done else "",
            json.dumps(done),
            unlinked(words) or "Item",
            self.address,
            json.dumps(fields),
        )
