"""What a change to the rules does to the sheets that use them: saying it beforehand, and then doing it."""

from collections.abc import Callable, Iterable, Iterator

from campaigns.changes.perform import Change
from characters.queries import Member
from characters.sheet.transaction import SheetTransaction
from rules.common.words import listed
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import Gear, State
from rules.games import GAMES
from rules.packs.catalogue import Catalogue
from rules.packs.schema.base import Item
from rules.packs.schema.moves import Move
from table.homebrew.shelf import Shelf

# Says what else differs between a sheet as it is and as it would be.
MoreChanges = Callable[[Sheet, Sheet], Iterable[str]]

_NUMBERS = {"max_hp": "maximum HP", "max_load": "load limit", "armor": "armor"}
_COUNTED = {"max_ammo": "ammo", "max_uses": "uses"}


def transaction_under(change: Change, shelf: Shelf, after: Catalogue) -> SheetTransaction:
    """The party under the new rules, each sheet brought into line. Call it before any rule is written."""
    sheets = SheetTransaction(change)
    sheets.party.game, sheets.party.rules = GAMES[after.game], after
    for member in shelf.party:
        edit = sheets.add(member)
        _follow(edit.state, shelf.rules, after)
        # The name of a playbook or a path is also kept beside the character's.
        if (tagline := edit.refresh().tagline) != member.subject.tagline:
            change.watch(member.subject).tagline = tagline
            change.save(member.subject)
    return sheets


def consequences(shelf: Shelf, after: Catalogue, more: MoreChanges | None = None) -> list[tuple[str, str]]:
    """For each character whom the change would touch, their name and what happens, as far as this seat may know."""
    found = ((member.name, listed(_consequences(member, shelf.rules, after, more))) for member in shelf.party)
    return [(name, words) for name, words in found if words]


def _follow(state: State, before: Catalogue, after: Catalogue) -> None:
    if len(before.packs) > 1:
        for old in before.packs[-1].moves:
            if (new := after.moves.get(old.id)) != old:
                _follow_move(state, old, new, after)
    was, now = _items(state, before), _items(state, after)
    for gear in state.gear.values():
        if gear.source in was and gear.source in now:
            _follow_gear(gear, Gear.of(was[gear.source]), Gear.of(now[gear.source]))


def _follow_move(state: State, old: Move, new: Move | None, after: Catalogue) -> None:
    for pool in {pool.id for pool in old.pools} - after.pools.keys():
        state.pools.pop(pool, None)
        state.gm_pools.pop(pool, None)
    for switch in {one.id for one in old.states} - after.states.keys():
        state.states.pop(switch, None)
    if new is None:
        state.moves.pop(old.id, None)
        state.move_notes.pop(old.id, None)
        state.choices = {key: chosen for key, chosen in state.choices.items() if not key.startswith(f"{old.id}:")}
        state.cards = {key: card for key, card in state.cards.items() if card.move != old.id}
        return
    for boon in state.boons.values():
        if (boon.source, boon.label) == (old.id, old.name):
            boon.label = new.name


def _items(state: State, rules: Catalogue) -> dict[str, Item]:
    playbook = rules.playbooks.get(state.playbook)
    return {**rules.gear, **{item.id: item for item in ((*playbook.fixed_gear, *playbook.gear) if playbook else ())}}


def _follow_gear(gear: Gear, old: Gear, new: Gear) -> None:
    """A copy takes each change to its item, except where its owner has written something else."""
    for field, was in old:
        now = getattr(new, field)
        if now != was and getattr(gear, field) == was and field not in _COUNTED.values():
            setattr(gear, field, now)
            if left := _COUNTED.get(field):
                # What was spent stays spent.
                setattr(gear, left, max(0, getattr(gear, left) + now - was))


def _consequences(member: Member, rules: Catalogue, after: Catalogue, more: MoreChanges | None) -> Iterator[str]:
    state = member.state.model_copy(deep=True)
    _follow(state, rules, after)
    seen = after if member.seat.is_gm else after.shown_to(member.state.moves)
    old, new = member.sheet, GAMES[after.game].sheet(state, seen, member.seat.campaign.settings)
    if old.playbook and not new.playbook:
        yield f"is asked to choose another {member.game.manifest.words.playbook}"
    yield from _move_changes(old, new)
    still_held = {counter.id for counter in new.counters if counter.value or counter.gm_value}
    for counter in old.counters:
        if (counter.value or counter.gm_value) and counter.id not in still_held:
            yield f"loses {counter.value} {counter.name}" if counter.value else f"is rid of the GM's {counter.name}"
    for field, label in _NUMBERS.items():
        if (was := getattr(old, field, None)) != (now := getattr(new, field, None)):
            yield f"goes from {was} to {now} {label}"
    if changed := [gear.name for key, gear in old.gear if gear != state.gear[key]]:
        yield f"has the new version of {listed(changed)}"
    yield from more(old, new) if more else ()


def _move_changes(old: Sheet, new: Sheet) -> Iterator[str]:
    had = {move.id: move for move in old.all_moves}
    has = {move.id: move for move in new.all_moves}
    waiting = _pending(new) - _pending(old)
    for words, moves in (
        ("loses {}", [move for key, move in had.items() if key not in has]),
        ("gains {}", [move for key, move in has.items() if key not in had]),
        ("plays the new version of {}", [had[key] for key, move in has.items() if had.get(key, move) != move]),
        ("waits for the GM's word on {}", [move for key, move in has.items() if key in waiting]),
    ):
        if moves:
            yield words.format(listed(move.name for move in moves))


def _pending(sheet: Sheet) -> set[str]:
    return {key for key, held in sheet.moves.items() if held.pending}
