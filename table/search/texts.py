"""All that a seat can find in its campaign, each with the words that it is found by."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from campaigns.cases.queries import case_word, cases_for, leads_for
from campaigns.links.reader import targets_for
from campaigns.models import Alias, Beat, Clue, Handout, Link, LinkName, Mission, Note, Passage, Seat, Subject
from campaigns.people.search import texts_of
from campaigns.prepared import prepared
from campaigns.scenes.queries import scenes_for, scratchpad_text
from campaigns.threads.queries import THREADS_A_PAGE, threads_for
from campaigns.web.address import url
from characters.models import SheetNote
from rules.common.matching import ROWS_AT_ONCE, TextBudget
from rules.common.passages import body_of

_CLUES = prepared()(lambda seat: Clue.objects.visible_to(seat).order_by("created"))
_BEATS = prepared()(lambda seat: Beat.objects.visible_to(seat).order_by(*Beat.ORDER))
_THREADS = prepared("owner", "about")(lambda seat: threads_for(seat).select_related(None))


@dataclass(frozen=True, slots=True)
class Hit:
    kind: str
    title: str
    url: str
    note: str = ""
    secret: bool = False


# A hit, with the title and the text that it is found by.
_Findable = tuple[Hit, str, str]


class Findable(NamedTuple):
    # What tells it from the rest of its part of the index, from one reading to the next.
    key: object
    hit: Hit
    title: str
    text: str
    # Its place among hits that are otherwise equal.
    order: tuple[Any, ...]


def subjects(seat: Seat, budget: TextBudget, ids: Collection[str] | None) -> Iterator[Findable]:
    """The characters, people, places and factions with these ids, or all of them."""
    rows, sheet_notes = Subject.objects.visible_to(seat), SheetNote.objects.visible_to(seat)
    found = list(rows if ids is None else rows.filter(pk__in=ids))
    texts = texts_of(seat, found, budget)
    for note in sheet_notes if ids is None else sheet_notes.filter(character__in=ids):
        budget.spend(note.text)
        # A character may be made between the two queries.
        if note.character_id in texts:
            texts[note.character_id] += f" {note.text}"
    for one in found:
        page = url("sheet" if one.kind == Subject.Kind.CHARACTER else "person", one.id)
        hit = Hit(one.kind, one.title, page, note=one.tagline, secret=not one.revealed)
        yield Findable(one.id, hit, title=one.name, text=texts[one.id], order=(0, one.created.timestamp()))


def notes(seat: Seat, budget: TextBudget, ids: Collection[str] | None) -> Iterator[Findable]:
    """The notes with these ids, or all of them, with the passages that the seat knows."""
    rows, passages = Note.objects.visible_to(seat), Passage.objects.visible_to(seat)
    if ids is not None:
        rows, passages = rows.filter(pk__in=ids), passages.filter(note__in=ids)
    known = defaultdict(list)
    for note_id, text in passages.order_by(*Passage.ORDER).values_list("note", "text").iterator(ROWS_AT_ONCE):
        budget.spend(text)
        known[note_id].append(body_of(text))
    if seat.is_gm:
        for note_id, name in _unsaid_names(seat, ids):
            known[note_id].append(name)
    for note in rows.iterator(ROWS_AT_ONCE):
        budget.spend(note.text)
        kind = "note" if note.session is None else "session"
        hit = Hit(kind, note.heading, note.url, note=note.folder, secret=not note.shared)
        text = " ".join((note.text, *known.pop(note.id, ())))
        yield Findable(note.id, hit, title=note.heading, text=text, order=(2, note.created.timestamp()))


def _unsaid_names(gm: Seat, ids: Collection[str] | None) -> list[tuple[str, str]]:
    """Notes' ids, each with the name of something that it links to by another: an old one, or none at all."""
    links = Link.objects.filter(campaign_id=gm.campaign_id, source_type="campaigns.note", in_text=True)
    links = (links if ids is None else links.filter(source__in=ids)).exclude(target="")
    by_name = LinkName.objects.filter(target=OuterRef("target"), key=OuterRef("name"))
    found = targets_for(gm, links.exclude(Exists(by_name)).defer("excerpt").order_by("id"))
    return [(link.source, to.name) for link, to in found.items()]


def others(seat: Seat, budget: TextBudget) -> Iterator[Findable]:
    """Everything else. There is less of it, so it is read as a whole."""
    found = [*_threads(seat), *_missions(seat, budget)]
    found += [*_clues(seat), *_cases(seat), *_handouts(seat, budget), *_aliases(seat)]
    found += _scenes(seat, budget) if seat.is_gm else ()
    for place, (hit, title, text) in enumerate(found):
        yield Findable(place, hit, title=title, text=text, order=(1, place))


def _threads(seat: Seat) -> Iterator[_Findable]:
    page = url("threads", seat.campaign_id)
    for place, thread in enumerate(_THREADS(seat)):
        link = f"{page}?page={place // THREADS_A_PAGE + 1}#thread-{thread.id}"
        names = " and ".join(filter(None, (thread.owner.title if thread.owner else "", thread.about_name(seat))))
        yield Hit("thread", thread.text, link, note=names, secret=thread.secret), thread.text, f"{names} {thread.kind}"


def _aliases(seat: Seat) -> Iterator[_Findable]:
    for one in Alias.objects.visible_to(seat).select_related("subject").order_by("created", "id"):
        yield Hit("alias", one.name, one.subject.url, note=one.subject.title, secret=not one.is_public), one.name, ""


def _clues(seat: Seat) -> Iterator[_Findable]:
    for clue in _CLUES(seat):
        yield Hit("clue", clue.text, clue.url, secret=not clue.is_public), clue.text, f"clue {clue.question}"


def _cases(seat: Seat) -> Iterator[_Findable]:
    cases = cases_for(seat)
    for case in cases:
        hit = Hit(case_word(seat).lower(), case.title, case.url, note=case.goal, secret=not case.is_public)
        yield hit, case.title, f"{case.summary} {case.goal}"
    if cases:
        for lead in leads_for(seat):
            hit = Hit(
                "lead",
                lead.text,
                f"{lead.case.url}#lead-{lead.id}",
                note=lead.case.title,
                secret=not lead.case.is_public,
            )
            yield hit, lead.text, "lead"


def _missions(seat: Seat, budget: TextBudget) -> Iterator[_Findable]:
    lines = defaultdict(list)
    for beat in _BEATS(seat):
        lines[beat.mission_id].append(beat.text)
    for one in Mission.objects.visible_to(seat).order_by("created").iterator(ROWS_AT_ONCE):
        budget.spend(one.text)
        hit = Hit(one.kind, one.name, url("mission", seat.campaign_id, one.id), note=one.summary, secret=True)
        yield hit, one.name, " ".join((one.summary, one.text, *lines[one.id]))


def _scenes(gm: Seat, budget: TextBudget) -> Iterator[_Findable]:
    for scene in scenes_for(gm).iterator(ROWS_AT_ONCE):
        budget.spend(scene.notes)
        place = scene.place.name if scene.place else ""
        hit = Hit("scene", scene.name, scene.url, note=place, secret=True)
        yield hit, scene.name, f"{place} {scene.caption} {scene.notes}"
    if jotted := scratchpad_text(gm):
        yield Hit("note", "Scratchpad", gm.campaign.url, secret=True), "Scratchpad", jotted


def _handouts(seat: Seat, budget: TextBudget) -> Iterator[_Findable]:
    for one in Handout.objects.visible_to(seat).order_by("created").iterator(ROWS_AT_ONCE):
        text = f"{one.text} {one.description}"
        budget.spend(text)
        yield Hit("handout", one.title, one.url, secret=not one.is_public), one.title, text
