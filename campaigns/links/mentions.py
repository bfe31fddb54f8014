"""Where a thing is mentioned, and the sessions that it appeared in, as far as a seat may know."""

from functools import reduce
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns import topics
from campaigns.changes.visibility import as_seen_by, with_sight
from campaigns.jobs.batches import query_sized
from campaigns.links.names import Address, keys_of, named, session_address
from campaigns.links.reader import targets_for
from campaigns.models import Entry, Link, Note, Row, SceneLink, Seat, Subject
from campaigns.models.links import SOURCES, TARGETS, row_model
from campaigns.models.notes import session_name
from campaigns.prepared import Prepared, prepared, prepared_values
from rules.common.link_syntax import key_of

MAX_PAGES = 30
_LATEST_ENTRIES = 300
# Whatever can change where a link leads, or what it is called.
LINK_TOPICS = (
    *(topics.JOURNAL, topics.SUBJECTS, topics.NAMES, topics.MISSIONS),
    *(topics.HANDOUTS, topics.CAMPAIGN, topics.KNOWN),
)
# Any long text may mention a thing, and any entry may be its first appearance in a session.
MENTION_TOPICS = (topics.LOG,)
_GLYPHS = {"subject": "person", "mission": "flag", "scene": "play", "handout": "picture"}


class Mention(NamedTuple):
    title: str
    url: str
    excerpt: str
    glyph: str


class Mentions(NamedTuple):
    pages: list[Mention]
    # How many more pages there are.
    more: int
    sessions: list[int]


def mentions_of(seat: Seat, row: Row) -> Mentions:
    """The pages that link to a row. A write-up that hasn't been stored stands for its session."""
    pages = _pages(seat, _links_to(seat, row))
    pages.pop(row, None)
    sessions = {page.session for page in pages if isinstance(page, Note) and page.session is not None}
    listed = [Mention(_title(page), page.url, excerpt, _glyph(page)) for page, excerpt in pages.items()]
    appeared = sorted(sessions | _appearances(seat, row)) if isinstance(row, Subject) else []
    return Mentions(listed[:MAX_PAGES], max(0, len(listed) - MAX_PAGES), appeared)


def _title(page: Any) -> str:
    return page.heading if isinstance(page, Note) else getattr(page, "title", "") or page.name


def _glyph(page: Row) -> str:
    return _GLYPHS.get(str(page._meta.model_name), "note")


def _links_to(seat: Seat, row: Row) -> list[Link]:
    label = row._meta.label_lower
    own: set[Address] = {(label, row.id)}
    keys = keys_of(label, vars(row))
    if isinstance(row, Note) and row.session is not None:
        own.add(session_address(seat.campaign_id, row.session))
        keys.add(key_of(session_name(row.session)))
    if isinstance(row, Subject):
        for other, query in _STAND_INS.items():
            for pk, name in query(seat, row.id):
                own.add((other, pk))
                keys.add(key_of(name))
    links = _links_by(seat.campaign_id, [pk for _, pk in own], list(keys))
    # The seat is known to see the row itself, which spares the usual case any more queries.
    plain = [link for link in links if (link.target_type, link.target) in own and link.only_for is None]
    others = list(set(links) - set(plain))
    targets = targets_for(seat, others)
    by_name = named(seat, keys) if len(targets) < len(others) else {}
    leads = ((link, targets.get(link) or by_name.get(link.key) or by_name.get(link.name)) for link in others)
    return plain + [link for link, to in leads if to and to.address in own]


def _stand_ins(label: str) -> Prepared[[Seat, str], Any]:
    target = TARGETS[label]

    @prepared_values("id", target.field)
    def query(seat: Seat, subject_id: str) -> QuerySet[Row]:
        return row_model(label).objects.visible_to(seat).filter(**{target.stands_for: subject_id})

    return query


def _sources_among(label: str) -> Prepared[[Seat, list[str]], Any]:
    source = SOURCES[label]

    @prepared(*filter(None, [source.shown_on]))
    def query(seat: Seat, ids: list[str]) -> QuerySet[Row]:
        return row_model(label).objects.looked_up_by(seat).filter(pk__in=ids).defer(source.field).order_by("id")

    return query


_STAND_INS = {label: _stand_ins(label) for label, target in TARGETS.items() if target.stands_for}
_SOURCES_AMONG = {label: _sources_among(label) for label in SOURCES}


@prepared()
def _links_by(campaign_id: str, ids: list[str], keys: list[str]) -> QuerySet[Link]:
    links = Link.objects.values("pk")
    here = links.filter(campaign_id=campaign_id)
    # One filter for each index, since SQLite would read every link to answer an OR.
    found = links.filter(target__in=ids).union(here.filter(name__in=keys), here.filter(key__in=keys))
    return Link.objects.filter(pk__in=found, in_text=True)


def _pages(seat: Seat, links: list[Link]) -> dict[Any, str]:
    """The rows on whose pages the seat can read these links, oldest first, each with an excerpt."""
    pages: dict[Any, str] = {}
    links = sorted(links, key=_key)
    for label, source in SOURCES.items():
        if not source.is_read_by(seat):
            continue
        excerpts = {link.source: link.excerpt for link in links if link.source_type == label}
        for row in (row for batch in query_sized(excerpts) for row in _SOURCES_AMONG[label](seat, batch)):
            page = reduce(getattr, source.shown_on.split("__"), row) if source.shown_on else row
            pages.setdefault(page, excerpts[row.id])
    return dict(sorted(pages.items(), key=lambda pair: (pair[0].created, pair[0].id)))


def _key(link: Link) -> str:
    return link.key


def _appearances(seat: Seat, subject: Subject) -> set[int]:
    """The sessions in whose play the seat saw someone. The GM also knows whom each scene was played with."""
    sessions = {entry.session for entry in as_seen_by(seat, _latest_about(seat, subject.id))}
    return sessions | {played for (played,) in (_played_with(subject.id) if seat.is_gm else ()) if played}


@prepared("subject")
def _latest_about(seat: Seat, subject_id: str) -> QuerySet[Entry]:
    entries = Entry.objects.visible_to(seat).filter(~Entry.HOUSEKEEPING, subject=subject_id, quiet=False, undone=False)
    return with_sight(seat, entries.filter(session__gt=0)).defer("undo").order_by("-seq")[:_LATEST_ENTRIES]


@prepared_values("scene__played")
def _played_with(subject_id: str) -> QuerySet[SceneLink]:
    return SceneLink.objects.filter(subject=subject_id)
