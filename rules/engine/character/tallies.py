"""Most changes in play move only a tally, such as HP or XP, and leave every move, stat and piece of gear as it was."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from rules.engine import formula
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import State
from rules.packs.catalogue import Catalogue
from rules.packs.schema.base import Data
from rules.packs.schema.effects import Hook
from rules.packs.schema.moves import Move, Path
from rules.packs.schema.operations import Step
from rules.packs.schema.pack import Spell

_readers: WeakKeyDictionary[Catalogue, frozenset[str]] = WeakKeyDictionary()


def only_tallies_differ(before: Sheet, after: State) -> bool:
    """Whether only tallies have changed, and nothing else on the sheet can have changed with them."""
    differing = {name for name, value in vars(before.state).items() if value != getattr(after, name)}
    return differing <= after.tallies and not _may_read_hp(before)


def prompts_may_differ(before: Sheet, after: Sheet) -> bool:
    """Whether a change to the tallies alone can show in the waiting cards, a way of dying or the offer of a level."""
    return before.can_level != after.can_level or any(one.state.cards or one.dying for one in (before, after))


def _may_read_hp(sheet: Sheet) -> bool:
    rules, state = sheet.rules, sheet.state
    if rules not in _readers:
        _readers[rules] = _readers_among([*rules.moves.values(), *rules.paths.values(), *rules.spells.values()])
    lent = (rules.pools[pool][1].id for pool in (*state.pools, *state.gm_pools) if pool in rules.pools)
    in_play = (*(move.id for move in sheet.all_moves), *(row.spell for row in state.casting.values()))
    return not _readers[rules].isdisjoint((*rules.paths, *state.moves, *lent, *in_play))


def _readers_among(rules: list[Move | Path | Spell]) -> frozenset[str]:
    """The ids of the rules that have a formula which reads HP, or that borrow the options of one that does."""
    parts = {rule.id: list(_parts_outside_hooks(rule)) for rule in rules}
    found = {key for key in parts if any(_reads_hp(part) for part in parts[key])}
    lenders = {key: {one for part in parts[key] if isinstance(part, Step) for one in part.borrow} for key in parts}
    # Borrowed options may borrow in turn.
    while more := {key for key in lenders if lenders[key] & found} - found:
        found |= more
    return frozenset(found)


def _reads_hp(part: Data) -> bool:
    """HP is the one tally that a formula can read."""
    return any(("hp",) in formula.mentions(written) for written in part.formulas())


def _parts_outside_hooks(part: Data) -> Iterator[Data]:
    """A hook is left out because it shows only as a waiting card, which is redrawn with the tallies."""
    if not isinstance(part, Hook):
        yield part
        for child in part.children():
            yield from _parts_outside_hooks(child)
