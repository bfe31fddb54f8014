"""One search over the rules and all that a seat may see of its campaign."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from urllib.parse import quote

from django.urls import reverse

from campaigns.models import Beat, Mission, Note, Profile, Seat, Secret, Subject
from campaigns.threads import threads_for
from characters.models import SheetNote
from characters.party import rules_for
from rules import search as rules_search
from rules.matching import MAX_QUERY, Matcher, words_in
from table.views.threads import PAGE_SIZE as THREADS_A_PAGE

MAX_HITS = 20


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
    """The best first, from the campaign as it stood when the seat was loaded."""
    words, campaign = words_in(query[:MAX_QUERY]), seat.campaign
    if not words:
        return []
    known, matcher = _index(seat, seat.role, campaign.seq, campaign.active_at)
    hits = [known[place] for place in matcher.best(query)[:MAX_HITS]]
    for rule in rules_search.find(rules_for(seat), query, limit=MAX_HITS):
        hits.append(Hit(rule.kind, rule.title, rule.url or f"{campaign.url}homebrew-rule/{quote(rule.id)}", rule.note))

    def rank(hit: Hit) -> tuple[bool, bool]:
        """Between equals, the campaign's own stay ahead of the rules."""
        title = [] if hit.kind == "NPC move" else words_in(hit.title)
        return title != words, not all(any(word.startswith(typed) for word in title) for typed in words)

    return sorted(hits, key=rank)[:MAX_HITS]


@lru_cache(maxsize=32)
def _index(seat: Seat, role: str, seq: int, changed: datetime) -> tuple[list[Hit], Matcher]:
    """One for each seat, so that not even a word of a secret can sway a guess at a typo. Every write moves `seq`."""
    found = [*_subjects(seat), *_threads(seat), *_missions(seat), *_notes(seat)]
    return [hit for hit, _, _ in found], Matcher((title, text) for _, title, text in found)


def _subjects(seat: Seat) -> Iterator[_Findable]:
    texts = defaultdict(list)
    for subject_id, *words in (
        *Profile.objects.visible_to(seat).values_list("subject", "role", "impulse", "moves", "status", "tags", "notes"),
        *Secret.objects.visible_to(seat).values_list("subject", "text"),
        *SheetNote.objects.visible_to(seat).values_list("character", "text"),
    ):
        texts[subject_id].extend(words)
    for one in Subject.objects.visible_to(seat).order_by("created"):
        url = reverse("sheet" if one.kind == Subject.Kind.CHARACTER else "person", args=[one.id])
        hit = Hit(one.kind, one.title, url, one.tagline, not one.revealed)
        yield hit, one.name, " ".join((one.tagline, *texts[one.id]))


def _threads(seat: Seat) -> Iterator[_Findable]:
    page = reverse("threads", args=[seat.campaign_id])
    for place, thread in enumerate(threads_for(seat)):
        url = f"{page}?page={place // THREADS_A_PAGE + 1}#thread-{thread.id}"
        names = " and ".join(subject.title for subject in (thread.owner, thread.about) if subject)
        yield Hit("thread", thread.text, url, names, thread.secret), thread.text, f"{names} {thread.kind}"


def _missions(seat: Seat) -> Iterator[_Findable]:
    lines = defaultdict(list)
    for mission_id, text in Beat.objects.visible_to(seat).values_list("mission", "text"):
        lines[mission_id].append(text)
    for one in Mission.objects.visible_to(seat).order_by("created"):
        hit = Hit(one.kind, one.name, reverse("mission", args=[seat.campaign_id, one.id]), one.summary, secret=True)
        yield hit, one.name, " ".join((one.summary, one.text, *lines[one.id]))


def _notes(seat: Seat) -> Iterator[_Findable]:
    for note in Note.objects.visible_to(seat).order_by("created"):
        hit = Hit("note" if note.session is None else "session", note.heading, note.url, secret=not note.shared)
        yield hit, note.heading, note.text
