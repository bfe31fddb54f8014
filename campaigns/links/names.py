"""What a link can lead to, and finding that by id or by name among what a seat may see."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaigns.jobs.batches import query_sized
from campaigns.models import LinkName, Mission, Note, Revealable, Row, Seat, Subject
from campaigns.models.links import TARGETS, row_model
from campaigns.models.notes import session_name, session_url
from campaigns.prepared import Prepared, prepared, prepared_values
from rules.common.link_syntax import key_of, pinned
from rules.common.words import capitalised
from rules.games import GAMES

# A session has a page before anyone writes it up, and so no row.
SESSION = "session"
_SESSION_KEY = re.compile(r"session ([1-9][0-9]{0,3})|before session 1")
_FOLDERS = {
    "character": "Characters",
    "npc": "People",
    "place": "Places",
    "faction": "Factions",
    "handout": "Handouts",
    "note": "Notes",
}

# A model's label and an id.
Address = tuple[str, str]


@dataclass(frozen=True)
class Destination:
    address: Address
    name: str
    keys: frozenset[str]
    url: str
    # The row whose page it opens.
    row: Row | None = None
    # Namesakes sort by this. What everybody knows comes first, so that the GM's link leads where the players' does.
    rank: tuple[Any, ...] = ()

    @property
    def dossier(self) -> Subject | None:
        return self.row if isinstance(self.row, Subject) else None


def keys_of(label: str, state: dict[str, Any]) -> set[str]:
    """The keys of the names of a row, from its columns."""
    names = [state[TARGETS[label].field]]
    if label == "campaigns.note" and state["session"] is not None and state["title"]:
        names.append(session_name(state["session"], state["title"]))
    return {key_of(name) for name in names if name}


def folders(game: str) -> dict[str, str]:
    """The folders of an exported vault, by the kind of thing that is in them."""
    missions = capitalised(GAMES[game].manifest.words.missions)
    return _FOLDERS | {"mission": missions, "countdown": missions}


def _folders_of(row: Row, by_kind: dict[str, str]) -> list[str]:
    """The folders that tell a row from its namesakes in a link, as in [[Places/The Eastland]]."""
    if isinstance(row, Note):
        return [row.folder or by_kind["note"]]
    if isinstance(row, Mission):
        # A link outlives the game's word: an own game can change it, and a vault can come from another game.
        return [by_kind["mission"], "Missions"]
    return [by_kind.get(row.kind if isinstance(row, Subject) else str(row._meta.model_name), "")]


def session_address(campaign_id: str, number: int) -> Address:
    return SESSION, f"{campaign_id}-{number}"


def session_named(seat: Seat, key: str) -> Destination | None:
    found = _SESSION_KEY.fullmatch(key)
    if found is None or (number := int(found[1] or 0)) > seat.campaign.session:
        return None
    address, url = session_address(seat.campaign_id, number), session_url(seat.campaign_id, number)
    return Destination(address, session_name(number), frozenset([key]), url, rank=(False, -1))


def _targets_among(label: str) -> Prepared[[Seat, list[str]], Any]:
    @prepared(*filter(None, [TARGETS[label].stands_for]))
    def query(seat: Seat, ids: list[str]) -> QuerySet[Any]:
        rows = row_model(label).objects.looked_up_by(seat).filter(pk__in=ids)
        return rows.defer(*(field.name for field in rows.model._meta.concrete_fields if field.name == "text"))

    return query


_TARGETS_AMONG = {label: _targets_among(label) for label in TARGETS}


def destinations(seat: Seat, addresses: Iterable[Address]) -> dict[Address, Destination]:
    """Those of these rows that the seat may see, in a query for each model."""
    ids: dict[str, set[str]] = defaultdict(set)
    for label, pk in addresses:
        ids[label].add(pk)
    found, by_kind = {}, folders(seat.campaign.game)
    for place, (label, target) in enumerate(TARGETS.items()):
        if label not in ids:
            continue
        for row in (row for batch in query_sized(ids[label]) for row in _TARGETS_AMONG[label](seat, batch)):
            page = getattr(row, target.stands_for) if target.stands_for else row
            name = row.heading if isinstance(row, Note) else getattr(row, target.field)
            rank = (not (isinstance(row, Revealable) and row.is_public), place, page.created, row.id)
            paths = *(f"{folder}/{name}" for folder in _folders_of(page, by_kind)), pinned(name, page.id)
            keys = frozenset({*keys_of(label, vars(row)), *map(key_of, paths)})
            found[label, row.id] = Destination((label, row.id), name, keys, url=page.url, row=page, rank=rank)
    return found


def addresses_named(campaign_id: str, keys: Collection[str]) -> set[Address]:
    return {address for batch in query_sized(keys) for address in _addresses(campaign_id, batch)}


@prepared_values("target_type", "target")
def _addresses(campaign_id: str, keys: list[str]) -> QuerySet[LinkName]:
    return LinkName.objects.filter(campaign_id=campaign_id, key__in=keys)


def named(seat: Seat, keys: Collection[str]) -> dict[str, Destination]:
    """What each of these keys means to a seat, for those that mean anything."""
    found = [*destinations(seat, addresses_named(seat.campaign_id, keys)).values()]
    found += filter(None, (session_named(seat, key) for key in keys))
    best: dict[str, Destination] = {}
    for one in sorted(found, key=lambda one: one.rank):
        for key in one.keys:
            best.setdefault(key, one)
    return best


def every_name(seat: Seat) -> dict[str, Destination]:
    """What every name means to a seat. It reads them all, which suits an export."""
    sessions = (key_of(session_name(number)) for number in range(seat.campaign.session + 1))
    return named(
        seat, {*sessions, *LinkName.objects.filter(campaign_id=seat.campaign_id).values_list("key", flat=True)}
    )
