"""One search over the rules and all that a seat may see of its campaign."""

import weakref
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from campaigns.models import Beat, Clue, Handout, Mission, Note, Seat, Subject
from campaigns.people.search import texts_of
from campaigns.prepared import prepared
from campaigns.scenes.queries import scenes_for, scratchpad_text
from campaigns.threads.queries import THREADS_A_PAGE, threads_for
from campaigns.web.address import url
from characters.models import SheetNote
from characters.queries import rules_for
from rules.common.matching import MAX_QUERY, ROWS_AT_ONCE, Matcher, TextBudget, matcher_for, words_in
from rules.reference import search as rules_search
from table.fights.threats import threats_for

MAX_HITS = 20
_SHEET_NOTES = prepared()(SheetNote.objects.visible_to)
_SUBJECTS = prepared()(lambda seat: Subject.objects.visible_to(seat).order_by("created"))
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


def find(seat: Seat, query: str) -> list[Hit]:
    """The hits for a query, the best first, from the campaign as it stood when the seat was loaded."""
    words, campaign = words_in(query[:MAX_QUERY]), seat.campaign
    if not words:
        return []
    known, matcher = _index(seat)
    hits = [known[place] for place in matcher.best(query)[:MAX_HITS]]
    # Only homebrew has no address of its own, and its tables are the GM's prep.
    rules = rules_search.find(rules_for(seat), query, limit=None)
    for rule in [one for one in rules if seat.is_gm or one.url or one.kind != "table"][:MAX_HITS]:
        link = rule.url or url("homebrew_rule", campaign.id, rule.id)
        hits.append(Hit(rule.kind, rule.title, link, note=rule.note))
    for threat in threats_for(seat, query[:MAX_QUERY])[:MAX_HITS]:
        hits.append(Hit("threat", threat.name, url("homebrew_rule", campaign.id, threat.id), note=threat.impulse))

    def rank(hit: Hit) -> tuple[bool, bool]:
        """Between equals, the campaign's own stay ahead of the rules."""
        title = [] if hit.kind == "NPC move" else words_in(hit.title)
        return title != words, not all(any(word.startswith(typed) for word in title) for typed in words)

    return sorted(hits, key=rank)[:MAX_HITS]


def _index(seat: Seat) -> tuple[list[Hit], Matcher]:
    """A seat's own index, so that not even a word of a secret can sway a guess at a typo.

    Every write moves `seq`, and the texts are then read again. They are indexed again only if they have changed.
    """
    now, last = (seat.role, seat.campaign.seq, seat.campaign.active_at), _last_search(seat.id)
    for then, hits, kept in last[:]:
        if then == now and (matcher := kept()):
            return hits, matcher
    budget = TextBudget()
    found = [*_subjects(seat, budget), *_threads(seat), *_missions(seat, budget), *_notes(seat, budget)]
    found += [*_clues(seat), *_handouts(seat, budget)]
    found += _scenes(seat, budget) if seat.is_gm else ()
    hits = [hit for hit, _, _ in found]
    matcher = matcher_for(("search", seat.id), [(title, text) for _, title, text in found])
    last[:] = [(now, hits, weakref.ref(matcher))]
    return hits, matcher


@lru_cache(maxsize=32)
def _last_search(seat_id: str) -> list[tuple[object, list[Hit], weakref.ref[Matcher]]]:
    """A place for what a seat's last search read. The reference is weak, so that `matcher_for` bounds the memory."""
    return []


def _subjects(seat: Seat, budget: TextBudget) -> Iterator[_Findable]:
    subjects = _SUBJECTS(seat)
    texts = texts_of(seat, subjects, budget)
    for note in _SHEET_NOTES(seat):
        budget.spend(note.text)
        # A character may be made between the two queries.
        if note.character_id in texts:
            texts[note.character_id] += f" {note.text}"
    for one in subjects:
        page = url("sheet" if one.kind == Subject.Kind.CHARACTER else "person", one.id)
        hit = Hit(one.kind, one.title, page, note=one.tagline, secret=not one.revealed)
        yield hit, one.name, texts[one.id]


def _threads(seat: Seat) -> Iterator[_Findable]:
    page = url("threads", seat.campaign_id)
    for place, thread in enumerate(_THREADS(seat)):
        link = f"{page}?page={place // THREADS_A_PAGE + 1}#thread-{thread.id}"
        names = " and ".join(filter(None, (thread.owner.title if thread.owner else "", thread.about_name(seat))))
        yield Hit("thread", thread.text, link, note=names, secret=thread.secret), thread.text, f"{names} {thread.kind}"


def _clues(seat: Seat) -> Iterator[_Findable]:
    for clue in _CLUES(seat):
        yield Hit("clue", clue.text, clue.url, secret=not clue.is_public), clue.text, "clue"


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


def _notes(seat: Seat, budget: TextBudget) -> Iterator[_Findable]:
    for note in Note.objects.visible_to(seat).order_by("created").iterator(ROWS_AT_ONCE):
        budget.spend(note.text)
        hit = Hit("note" if note.session is None else "session", note.heading, note.url, secret=not note.shared)
        yield hit, note.heading, note.text


def _handouts(seat: Seat, budget: TextBudget) -> Iterator[_Findable]:
    for one in Handout.objects.visible_to(seat).order_by("created").iterator(ROWS_AT_ONCE):
        text = f"{one.text} {one.description}"
        budget.spend(text)
        yield Hit("handout", one.title, one.url, secret=not one.is_public), one.title, text
