"""Keeping the tables of names and links in step with the rows that a change has touched."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from itertools import islice
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone
from more_itertools import chunked

from campaigns.jobs.batches import query_sized
from campaigns.links.names import SESSION, Address, Destination, keys_of, named
from campaigns.links.reader import targets_for
from campaigns.models import Campaign, Link, LinkName, Seat
from campaigns.models.links import SOURCES, TARGETS, row_model
from rules.common.link_syntax import first_uses

# Of different names in one text. Any more still lead where their name does, but follow no rename.
MAX_LINKS = 1000
# A name that lasted less than this was a pause in the typing of another, and takes no waiting links with it.
SETTLED = timedelta(seconds=30)
_ATTACHMENT = "campaigns.attachment"
_TEXTS_AT_ONCE = 100
_KEYS = ("name", "key")

State = dict[str, Any]


def follow(writer: Seat, rows: Mapping[Address, tuple[State | None, State | None]]) -> None:
    """Index the rows of an action, each given as it was and as it is. What is deleted keeps its names and links."""
    texts: dict[Address, str] = {}
    renamed: dict[Address, State] = {}
    for (label, pk), (before, after) in rows.items():
        if label in TARGETS and after and keys_of(label, after) != (keys_of(label, before) if before else set()):
            renamed[label, pk] = after
        if source := SOURCES.get(label):
            old, new = ((state or {}).get(source.field, "") for state in (before, after))
            if after and old != new and "[[" in old + new:
                texts[label, pk] = new
    _store_names(writer.campaign_id, renamed)
    if texts:
        # A link that moves from one text to another, as into a passage or in a merge, keeps its target.
        left = [pk for (label, pk), (_, after) in rows.items() if label in SOURCES and after is None]
        _store_links(writer, texts, left=left if writer.is_gm else [])


def follow_undo(campaign_id: str, rows: Sequence[models.Model]) -> None:
    """Index rows that an undo has put back as they were. Their links lead where they did."""
    states = {(row._meta.label_lower, row.pk): vars(row) for row in rows}
    _store_names(campaign_id, {key: state for key, state in states.items() if key[0] in TARGETS}, by_undo=True)
    if texts := {key: state[SOURCES[key[0]].field] for key, state in states.items() if key[0] in SOURCES}:
        _store_links(_gm_of(campaign_id), texts, by_undo=True)


def follow_move(writer: Seat, rows: Sequence[models.Model]) -> None:
    """Index rows that have come from elsewhere, as with a character."""
    ids = [row.pk for row in rows if row._meta.label_lower in {*SOURCES, *TARGETS}]
    for batch in query_sized(ids):
        LinkName.objects.filter(target__in=batch).delete()
        Link.objects.filter(source__in=batch).delete()
    follow(writer, {(row._meta.label_lower, row.pk): (None, vars(row)) for row in rows})


def build(campaign_id: str, store: Callable[[Iterable[models.Model]], None], *, keep_links: bool = False) -> None:
    """Index afresh a campaign that was stored in bulk. `store` writes new rows, and may take its time.

    With `keep_links`, a link that is stored already goes on leading where it does.
    """
    for model in (LinkName,) if keep_links else (Link, LinkName):
        model._default_manager.filter(campaign_id=campaign_id).delete()
    for label, target in TARGETS.items():
        columns = ("id", target.field, *(["session"] if label == "campaigns.note" else []))
        states = row_model(label).objects.filter(campaign_id=campaign_id).values(*columns)
        store(
            LinkName(campaign_id=campaign_id, key=key, target_type=label, target=state["id"])
            for state in states
            for key in keys_of(label, state)
        )
    gm = _gm_of(campaign_id)
    for label, source in SOURCES.items():
        rows = row_model(label).objects.filter(campaign_id=campaign_id, **{f"{source.field}__contains": "[["})
        for batch in chunked(list(rows.values_list("id", flat=True)), _TEXTS_AT_ONCE):
            texts = rows.filter(pk__in=batch).values_list("id", source.field)
            kept = set(Link.objects.filter(source__in=batch).values_list("source", "key")) if keep_links else set()
            found = _links_of(campaign_id, {(label, pk): text for pk, text in texts})
            links = {link: names for link, names in found if (link.source, link.key) not in kept}
            _bind(gm, links)
            store(links)


def _gm_of(campaign_id: str) -> Seat:
    """A seat that is never stored, and sees everything."""
    return Seat(campaign=Campaign.objects.get(pk=campaign_id), role=Seat.Role.GM)


def _store_names(campaign_id: str, rows: Mapping[Address, State], *, by_undo: bool = False) -> None:
    if not rows:
        return
    now, wanted = timezone.now(), {pk: keys_of(label, state) for (label, pk), state in rows.items()}
    stored = [name for batch in query_sized(wanted) for name in LinkName.objects.filter(target__in=batch)]
    dropped = [name for name in stored if name.key not in wanted[name.target]]
    for name in dropped:
        if not by_undo and (name.renamed is None or name.renamed < now - SETTLED):
            state = rows[name.target_type, name.target]
            is_known = any(state.get(column) for column in ("revealed", "shared", "knowers"))
            take_links(waiting_for(campaign_id, [name.key], guesses_too=is_known), {name.key: name})
    for batch in query_sized([name.id for name in dropped]):
        LinkName.objects.filter(pk__in=batch).delete()
    have, had_one = {(name.target, name.key) for name in stored}, {name.target for name in stored}
    added = [
        LinkName(campaign_id=campaign_id, key=key, target_type=label, target=pk, renamed=now if pk in had_one else None)
        for label, pk in rows
        for key in wanted[pk]
        if (pk, key) not in have
    ]
    LinkName.objects.bulk_create(added, batch_size=500)
    # Whoever could type a picture's name before it came would be given the picture.
    first = {name.key: name for name in reversed(added) if not name.renamed and name.target_type != _ATTACHMENT}
    take_links(waiting_for(campaign_id, list(first)), first)


def waiting_for(campaign_id: str, keys: list[str], *, guesses_too: bool = False) -> list[Link]:
    """The links by these names that lead nowhere yet."""
    found: dict[str, Link] = {}
    for batch in query_sized(keys):
        # One filter for each index, since SQLite would read every link to answer an OR.
        by_name, by_key = (Link.objects.filter(campaign_id=campaign_id, **{f"{by}__in": batch}) for by in _KEYS)
        found |= {link.id: link for link in by_name.union(by_key)}
    return [link for link in found.values() if not link.target or (guesses_too and link.guessed)]


def take_links(links: list[Link], names: Mapping[str, LinkName]) -> None:
    for link in links:
        name = names.get(link.key) or names[link.name]
        link.name, link.target_type, link.target, link.guessed = name.key, name.target_type, name.target, True
    Link.objects.bulk_update(links, ["name", "target_type", "target", "guessed"], batch_size=200)


def _links_of(campaign_id: str, texts: Mapping[Address, str]) -> Iterator[tuple[Link, list[str]]]:
    """A new row for each link in these texts, with the keys of what it may name."""
    for (label, pk), text in texts.items():
        for key, (typed, excerpt) in islice(first_uses(text).items(), MAX_LINKS):
            names = typed.names
            yield (
                Link(campaign_id=campaign_id, source_type=label, source=pk, key=key, name=names[-1], excerpt=excerpt),
                names,
            )


def _store_links(
    writer: Seat, texts: Mapping[Address, str], *, left: Sequence[str] = (), by_undo: bool = False
) -> None:
    sources = {pk for _, pk in texts}
    stored = [link for batch in query_sized([*sources, *left]) for link in Link.objects.filter(source__in=batch)]
    unused = {(link.source, link.key): link for link in stored if link.source in sources}
    movable = {link.key: link for link in stored if link.in_text and link.target}
    added, changed, returning, unbound = [], [], [], {}
    for link, names in _links_of(writer.campaign_id, texts):
        old = unused.pop((link.source, link.key), None)
        if old is None:
            added.append(link)
            if moving := movable.get(link.key):
                link.name, link.target_type, link.target = moving.name, moving.target_type, moving.target
                link.guessed, link.only_for = moving.guessed, moving.only_for
            else:
                unbound[link] = names
        elif not old.in_text or old.excerpt != link.excerpt:
            if not (old.in_text or by_undo):
                unbound[old] = names
                returning.append(old)
            old.in_text, old.excerpt = True, link.excerpt
            changed.append(old)
    for link in () if writer.is_gm else targets_for(writer, returning):
        # Otherwise, typing a name that the GM once cut from the page would tell a player who that has become.
        link.target_type = link.target = ""
    _bind(writer, unbound)
    Link.objects.bulk_create(added, batch_size=500)
    fields = ["name", "target_type", "target", "guessed", "only_for", "in_text", "excerpt"]
    Link.objects.bulk_update(changed, fields, batch_size=100)
    for batch in query_sized([link.id for link in unused.values() if link.in_text]):
        Link.objects.filter(Q(target=""), pk__in=batch).delete()
        Link.objects.filter(pk__in=batch).update(in_text=False)


def _bind(writer: Seat, links: Mapping[Link, list[str]]) -> None:
    """Point links at what their names mean to the writer, or failing that at something hidden with the name."""
    if not links:
        return
    keys = {key for names in links.values() for key in names}
    seen = named(writer, keys)
    hidden: dict[str, Destination] = {}
    if not writer.is_gm and (unknown := keys - seen.keys()):
        found = named(Seat(campaign=writer.campaign, role=Seat.Role.GM), unknown)
        hidden = {key: one for key, one in found.items() if one.address[0] != _ATTACHMENT}
    for link, names in links.items():
        meanings = ((key, known[key], known is hidden) for known in (seen, hidden) for key in names if key in known)
        key, destination, guessed = next(meanings, ("", None, False))
        # A session's number never changes, so its name is enough.
        if destination and destination.address[0] != SESSION:
            link.name, link.guessed, link.only_for = key, guessed, None
            link.target_type, link.target = destination.address
