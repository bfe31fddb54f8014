"""Where a thing is mentioned, and the sessions that it appeared in, as far as a seat may know."""

from functools import reduce
from typing import Any, NamedTuple

from campaigns import topics
from campaigns.changes.visibility import as_seen_by
from campaigns.links.names import Address, in_batches, keys_of, named, session_address
from campaigns.links.reader import targets_for
from campaigns.models import Entry, Link, Note, Row, SceneLink, Seat, Subject
from campaigns.models.links import SOURCES, TARGETS, readable_sources, row_model
from campaigns.models.notes import session_name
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
    for other, target in TARGETS.items():
        if target.stands_for and isinstance(row, Subject):
            stand_ins = row_model(other).objects.visible_to(seat).filter(**{target.stands_for: row})
            for pk, name in stand_ins.values_list("id", target.field):
                own.add((other, pk))
                keys.add(key_of(name))
    here = Link.objects.filter(campaign_id=seat.campaign_id)
    by_id = Link.objects.filter(target__in=[pk for _, pk in own])
    links = [link for link in by_id.union(here.filter(name__in=keys), here.filter(key__in=keys)) if link.in_text]
    # The seat is known to see the row itself, which spares the usual case any more queries.
    plain = [link for link in links if (link.target_type, link.target) in own and link.only_for is None]
    others = list(set(links) - set(plain))
    targets = targets_for(seat, others)
    by_name = named(seat, keys) if len(targets) < len(others) else {}
    leads = ((link, targets.get(link) or by_name.get(link.key) or by_name.get(link.name)) for link in others)
    return plain + [link for link, to in leads if to and to.address in own]


def _pages(seat: Seat, links: list[Link]) -> dict[Any, str]:
    """The rows on whose pages the seat can read these links, oldest first, each with an excerpt."""
    pages: dict[Any, str] = {}
    for label, rows in (readable_sources(seat) if links else {}).items():
        excerpts = {link.source: link.excerpt for link in sorted(links, key=_key) if link.source_type == label}
        source = SOURCES[label]
        rows = rows.defer(source.field)
        rows = rows.select_related(source.shown_on) if source.shown_on else rows
        for row in (row for batch in in_batches(excerpts) for row in rows.filter(pk__in=batch).order_by("id")):
            page = reduce(getattr, source.shown_on.split("__"), row) if source.shown_on else row
            pages.setdefault(page, excerpts[row.id])
    return dict(sorted(pages.items(), key=lambda pair: (pair[0].created, pair[0].id)))


def _key(link: Link) -> str:
    return link.key


def _appearances(seat: Seat, subject: Subject) -> set[int]:
    """The sessions in whose play the seat saw someone. The GM also knows whom each scene was played with."""
    entries = Entry.objects.visible_to(seat).filter(~Entry.HOUSEKEEPING, subject=subject, quiet=False, undone=False)
    latest = entries.filter(session__gt=0).select_related("subject").defer("undo").order_by("-seq")[:_LATEST_ENTRIES]
    sessions = {entry.session for entry in as_seen_by(seat, list(latest))}
    if seat.is_gm:
        staged = SceneLink.objects.filter(subject=subject)
        sessions.update(filter(None, staged.values_list("scene__played", flat=True)))
    return sessions
