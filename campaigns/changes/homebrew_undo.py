"""Undo knows rows and not rules, so what it does to a campaign's homebrew is checked here."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from campaigns import homebrew, topics
from campaigns.changes.difference import overtaken
from campaigns.changes.recorder import Change
from campaigns.models import Entry
from rules import library
from rules.common.refusal import Refusal
from rules.common.words import listed
from rules.games import GAMES
from rules.packs import checks, places
from rules.packs.catalogue import Catalogue, keyed


@contextmanager
def homebrew_kept_whole(change: Change, entry: Entry) -> Iterator[None]:
    """Refuses an undo that would leave one rule naming another that isn't there."""
    if topics.RULES not in entry.topics or change.campaign.pack_id is None:
        yield
        return
    before = homebrew.rules_of(change.campaign)
    yield
    after = _as_stored(change)
    # A path that came with its first move stays for the moves that have joined it since.
    gone = keyed(before.packs[-1]).keys() - keyed(after.packs[-1]).keys()
    if any(section == "moves" for section, _ in gone):
        for section, key in gone:
            if section == "paths" and key in after.by_path:
                homebrew.store(change, section, before.paths[key])
                after = _as_stored(change)
    if faults := _faults(after) - _faults(before):
        broken = {places.parts_of(fault)[0] for fault in faults}
        rules = keyed(after.packs[-1]).items()
        names = sorted({getattr(rule, "name", key) for (_, key), rule in rules if key in broken})
        # Some rules are the GM's secret.
        which = listed(names) if change.seat.is_gm and names else "another homebrew rule"
        raise Refusal(f"Undoing that would break {which}. Change or delete that first.")


def _as_stored(change: Change) -> Catalogue:
    """Read afresh, since the cached rules are replaced only once the change is over."""
    game = change.campaign.game
    try:
        return Catalogue(*library.catalogue(game).packs, library.read_pack(game, change.homebrew().id))
    except ValidationError:
        raise overtaken() from None


def _faults(rules: Catalogue) -> set[str]:
    return set(checks.faults(rules.packs[-1], rules, GAMES[rules.game].stats))
