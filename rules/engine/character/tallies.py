"""Most changes in play move only a tally, such as HP or XP, and leave every move, stat and piece of gear as it was."""

import re
from weakref import WeakKeyDictionary

from rules.engine.character.sheet import Sheet
from rules.engine.character.state import State
from rules.packs.catalogue import Catalogue
from rules.packs.schema.effects import Hook
from rules.packs.schema.moves import Move, Path

# HP is the one tally that a formula can read. Prose writes it in capitals, and a false alarm is harmless.
_HP = re.compile(r"\bhp\b")
_readers: WeakKeyDictionary[Catalogue, frozenset[str]] = WeakKeyDictionary()


def only_tallies_differ(before: Sheet, after: State) -> bool:
    """True only if nothing else on the sheet can have changed with them."""
    differing = {name for name, value in vars(before.state).items() if value != getattr(after, name)}
    return differing <= after.tallies and not _may_read_hp(before)


def _may_read_hp(sheet: Sheet) -> bool:
    rules, state = sheet.rules, sheet.state
    if rules not in _readers:
        _readers[rules] = _readers_among([*rules.moves.values(), *rules.paths.values()])
    lent = (rules.pools[pool][1].id for pool in (*state.pools, *state.gm_pools) if pool in rules.pools)
    return not _readers[rules].isdisjoint((*rules.paths, *state.moves, *lent, *(move.id for move in sheet.all_moves)))


def _readers_among(rules: list[Move | Path]) -> frozenset[str]:
    texts = {rule.id: _without_hooks(rule) for rule in rules}
    found = {key for key, text in texts.items() if _HP.search(text)}
    # A move may offer the options of another, which may in turn be borrowed.
    borrowers = {key: text for key, text in texts.items() if '"borrow":' in text}
    while more := {key for key, text in borrowers.items() if any(f'"{one}"' in text for one in found)} - found:
        found |= more
    return frozenset(found)


def _without_hooks(rule: Move | Path) -> str:
    """A hook shows only as a waiting card, which is redrawn with the tallies."""
    hooks = {place for place, effect in enumerate(getattr(rule, "effects", ())) if isinstance(effect, Hook)}
    return rule.model_dump_json(exclude_defaults=True, exclude={"effects": hooks})
