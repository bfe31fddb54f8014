"""Storing what a seat has made of a note's text. The passages that it can't see stay as and where they were."""

from collections.abc import Callable
from typing import NamedTuple

from rapidfuzz import fuzz

from campaigns.changes.recorder import Change
from campaigns.models import Note, Passage
from campaigns.notes import versions
from campaigns.notes.reading import passages_for, reader_of, woven
from rules.common.passages import Cut, body_of, moved, split
from rules.common.refusal import invalid

MAX_PASSAGES = 100
# A passage that is less like its old self than this is a new one, and starts hidden.
_ALIKE = 60
_COMPARED = 1000


class Written(NamedTuple):
    """What an edit changed."""

    open_text: bool = False
    passages: tuple[Passage, ...] = ()


def write(change: Change, note: Note, edit: Callable[[str], str], *, keep_version: bool = False) -> Written:
    """`edit` gets the text as the seat reads it now, and gives the new one. The caller saves the note."""
    seat = change.seat
    stored = [change.watch(one) for one in Passage.objects.filter(note=note).order_by(*Passage.ORDER)]
    for one in stored:
        one.note = note
    seen_ids = {one.id for one in (stored if seat.is_gm or not stored else passages_for(seat, [note])[note.id])}
    seen, hidden = [one for one in stored if one.id in seen_ids], [one for one in stored if one.id not in seen_ids]
    reader = reader_of(seat, note, *seen)
    before = woven(reader, note, seen)
    after = edit(before)
    # A release without passages kept these callouts in the note's own text.
    old_callouts = {cut.text.strip() for cut in split(note.text)[1]}
    if after == before and not old_callouts:
        return Written()
    text, cuts = split(after)
    if len(cuts) > max(MAX_PASSAGES, len(seen)):
        raise invalid(f"A page holds {MAX_PASSAGES} hidden passages at most. Move some to another page.", "text")
    text = reader.as_stored(note.id, note.text, text)
    earlier = versions.version_of(change, note, stored)

    matches = matched({one: reader.shown(one.id, one.text) for one in seen}, cuts)
    changed = [one for one in seen if one not in matches.values()]
    for one in changed:
        change.delete(one)
    lost_one = bool(changed)
    for position, cut in enumerate(cuts):
        if passage := matches.get(position):
            words = reader.as_stored(passage.id, passage.text, cut.text)
            changed += [passage] if (words, cut.line) != (passage.text, passage.line) else []
            passage.text, passage.line, passage.position = words, cut.line, position
            change.save(passage)
        else:
            passage = Passage(note=note, text=cut.text, line=cut.line, position=position)
            # Whoever has been reading an old callout goes on reading it.
            is_old = cut.text.strip() in old_callouts
            writer = note.author if is_old and not note.shared else seat
            passage.author, passage.revealed = writer if writer and not writer.is_gm else None, is_old and note.shared
            changed.append(change.create(passage))
    for one, line in zip(hidden, moved(note.text, text, [one.line for one in hidden]), strict=True):
        one.line = line
        change.save(one)

    versions.keep(earlier, text, at_once=keep_version, lost_passage=lost_one)
    if seat.is_gm:
        versions.hide_words(note, text, [one for one in changed if not one.is_public])
    written = Written(text != note.text, tuple(changed))
    note.text = text
    return written


def hide_old_callouts(change: Change, note: Note) -> None:
    """Make passages of the callouts that a release without passages stored, before the note gets more readers."""
    if not note.shared and split(note.text)[1]:
        write(change, note, lambda text: text)


def matched(old: dict[Passage, str], cuts: list[Cut]) -> dict[int, Passage]:
    """The passage that each callout was before the edit, by its place. Its audience goes with it."""
    bodies = [body_of(cut.text) for cut in cuts]
    scores = [
        (101 if body == new else fuzz.ratio(body[:_COMPARED], new[:_COMPARED]), -abs(order - place), place, order)
        for order, body in enumerate(map(body_of, old.values()))
        for place, new in enumerate(bodies)
    ]
    passages, matches, taken = list(old), dict[int, Passage](), set[int]()
    for score, _, place, order in sorted(scores, reverse=True):
        # One that nobody has been told of has no audience to hand on by mistake.
        is_untold = not (passages[order].chosen or passages[order].author_id)
        if place not in matches and order not in taken and (score >= _ALIKE or is_untold):
            matches[place] = passages[order]
            taken.add(order)
    return matches
