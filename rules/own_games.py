"""Storing and finding GMs' own games.

A version is never changed, and its id is never used again. So no server's copy of one can be stale: a campaign takes
a new version by naming another id. A game can be large, so no cache but the one here may keep one alive.
"""

import threading
from weakref import WeakValueDictionary

from cachetools import LRUCache, cached

from rules.common.sizes import MB
from rules.games.own import OwnGame, reading
from rules.models import GameVersion, new_id
from rules.packs import checks

MEMORY = 200 * MB  # for all the games that a process keeps
FEWEST_KEPT, MOST_KEPT = 4, 200
MAX_VERSIONS = 10  # of one campaign's game: the one in play, and those that undo can go back to

# Games that have been read and may not be stored yet. Each is here for as long as somebody holds it.
_drafts: WeakValueDictionary[str, OwnGame] = WeakValueDictionary()


def draft(written: bytes, name: str) -> OwnGame:
    """The checked game in a file, which can be looked up by its id while the caller holds it."""
    game = reading.read(new_id(), written, name)
    _drafts[game.id] = game
    return game


def find(version_id: str) -> OwnGame:
    return _drafts.get(version_id) or _stored(version_id)


def _weight(game: OwnGame) -> int:
    """Its bytes, roughly. A file's length says little, since an alias can repeat much."""
    parts = sum(1 for _ in checks.parts(game.rules.packs[0], ""))
    return max(MEMORY // MOST_KEPT, min(parts * 1000 + len(game.text) * 2, MEMORY // FEWEST_KEPT))


# Those who ask for a game that is being read wait for that reading.
@cached(LRUCache(MEMORY, _weight), condition=threading.Condition())
def _stored(version_id: str) -> OwnGame:
    if (row := GameVersion.objects.filter(pk=version_id).first()) is None:
        raise KeyError(version_id)
    return reading.trusted(row.id, row.text)


def store(game: OwnGame, campaign_id: str, replaces: str = "") -> None:
    """Stores a version, and drops those that were undone or lie too far back."""
    GameVersion.objects.create(id=game.id, campaign=campaign_id, text=game.text, replaces=replaces)
    versions = GameVersion.objects.filter(campaign=campaign_id)
    earlier, kept = dict(versions.values_list("id", "replaces")), [game.id]
    while len(kept) < MAX_VERSIONS and earlier[kept[-1]] in earlier:
        kept.append(earlier[kept[-1]])
    versions.exclude(pk__in=kept).delete()


def campaign_of(version_id: str) -> str | None:
    return GameVersion.objects.filter(pk=version_id).values_list("campaign", flat=True).first()
