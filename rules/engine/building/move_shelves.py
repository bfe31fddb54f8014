"""Laying moves out to choose from: which go on which shelf, and what each card says."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.common.words import listed, signed
from rules.engine.character.picks import Price, Slot, is_closed
from rules.engine.character.sheet import Sheet
from rules.packs.schema.moves import Move, Path

NO_ROLL = "none"
# An offer of more moves than this shows only its first few until it is opened.
_LONG_OFFER, _FIRST_FEW = 12, 6


@dataclass
class Shelf:
    title: str
    moves: list[Move]
    note: str = ""
    stamp: str = ""
    path: Path | None = None
    more: int = 0  # left off a long offer, whose label is the title


def open_paths(sheet: Sheet) -> list[Path]:
    """The paths that picks can be spent on, the playbook's own first."""
    paths = [p for p in sheet.rules.paths.values() if p.kind not in ("common", "extra")]
    paths = [path for path in paths if not is_closed(path, sheet.settings)]
    return sorted(paths, key=lambda path: path.playbook != sheet.state.playbook)


def closed_paths(sheet: Sheet) -> list[Path]:
    return [path for path in sheet.rules.paths.values() if is_closed(path, sheet.settings)]


def offers(sheet: Sheet) -> dict[str, Slot]:
    """The open slots that only some moves fit, by label."""
    return {slot.label: slot for slot in sheet.picks.open_slots if slot.accepts is not None}


def suggested(sheet: Sheet) -> list[Shelf]:
    """What is owed, what is free, the playbook's paths, those that picks went to, and the rest of the sheet."""
    entered = {held.path.id for held in sheet.moves.values() if held.paid}
    paths = [path for path in open_paths(sheet) if path.playbook == sheet.state.playbook or path.id in entered]
    first = [*_owed(sheet), *(_shortened(of_offer(sheet, slot)) for slot in offers(sheet).values())]
    rest = Shelf("Also on your sheet", [held.move for held in sheet.moves.values()])
    return _once_each([*first, *(of_path(sheet, path) for path in paths), rest])


def filtered(sheet: Sheet, path_ids: Collection[str], stat: str) -> list[Shelf]:
    shelves = [of_path(sheet, path) for path in open_paths(sheet) if not path_ids or path.id in path_ids]
    for shelf in shelves:
        shelf.moves = [move for move in shelf.moves if rolls(sheet, move, stat)]
    return _once_each(shelves)


def among(sheet: Sheet, move_ids: Iterable[str], stat: str) -> list[Move]:
    """Those of a search's hits that can go on a sheet. Even a closed path's: the GM can still be asked."""
    moves = (sheet.rules.moves[one] for one in move_ids)
    return [move for move in moves if sheet.rules.path_of(move).kind != "common" and rolls(sheet, move, stat)]


def of_path(sheet: Sheet, path: Path) -> Shelf:
    rules = sheet.rules
    moves = [
        move for move in rules.by_path[path.id] if move.kind != "signature" and not sheet.picks.is_replaced(move.id)
    ]
    moves += [rules.moves[other.move] for other in path.also if other.move in rules.moves]
    # Once play has begun, the moves that came with the playbook would only stand in the way of those to choose from.
    starting = sheet.playbook.moves if sheet.playbook and sheet.state.ready else ()
    in_order = sorted(moves, key=lambda move: (move.id in starting, move.min_level > sheet.state.level))
    shelf = Shelf(path.name, in_order, path=path)
    if path.kind == "borrowed":
        shelf.stamp, shelf.note = path.heading, "Each of these waits for the GM's word."
    if path.two_for_one:
        shelf.stamp, shelf.note = "Two for one", "The first pick spent here brings a second move, free."
    if path.kind == "supernatural" and not sheet.value("supernatural", None):
        shelf.note = f"{shelf.note} Talk to the GM before you take a supernatural move.".lstrip()
    return shelf


def of_offer(sheet: Sheet, slot: Slot) -> Shelf:
    moves = [move for move in sheet.rules.moves.values() if move.id in (slot.accepts or ())]
    closed = {path.id for path in closed_paths(sheet)}
    # A borrowed move stays on offer though its own path is closed.
    moves = [m for m in moves if m.path not in closed or sheet.picks.price(m).path.id not in closed]
    note = "It costs no pick, and you may leave it." if slot.optional else "It costs no pick."
    return Shelf(slot.label, moves, note, slot.tag)


def _owed(sheet: Sheet) -> Iterator[Shelf]:
    owed = sheet.picks.owed
    if owed and any(slot.accepts is None for slot in sheet.picks.open_slots):
        moves = [sheet.rules.moves[one] for one in owed.moves if one in sheet.rules.moves]
        yield Shelf(owed.label, [move for move in moves if not sheet.picks.price(move).problem] or moves, stamp="Owed")


def _shortened(shelf: Shelf) -> Shelf:
    if len(shelf.moves) > _LONG_OFFER:
        shelf.moves, shelf.more = shelf.moves[:_FIRST_FEW], len(shelf.moves) - _FIRST_FEW
    return shelf


def _once_each(shelves: Sequence[Shelf]) -> list[Shelf]:
    shown: set[str] = set()
    for shelf in shelves:
        shelf.moves = [move for move in shelf.moves if move.id not in shown]
        shown.update(move.id for move in shelf.moves)
    return [shelf for shelf in shelves if shelf.moves]


def rolls(sheet: Sheet, move: Move, stat: str) -> bool:
    """Whether it can be rolled with this stat. With no stat, every move passes."""
    if not stat or not move.roll:
        return stat in ("", NO_ROLL)
    return stat in _stats(sheet, move)


def _stats(sheet: Sheet, move: Move) -> list[str]:
    assert move.roll
    if not move.roll.stat_from:
        return [stat for stat in move.roll.stats if stat in sheet.stat_names]
    if (chosen := sheet.stat_choice(move.roll.stat_from)) and chosen[1]:
        return [chosen[1]]
    return [o.id for c in move.choices if c.id == move.roll.stat_from for o in c.options if o.id in sheet.stat_names]


def rolled_with(sheet: Sheet, move: Move) -> str:
    if not move.roll:
        return "No roll"
    stats = _stats(sheet, move)
    if len(stats) == 1:
        return f"{sheet.stat_names[stats[0]]} {signed(sum(term.value for term in sheet.stat_terms(stats[0])))}"
    if 1 < len(stats) < len(sheet.stat_names):
        return listed((sheet.stat_names[stat] for stat in stats), "or")
    if move.roll.stat_from:
        return f"{move.roll.stat_from} stat"
    return "Any stat" if stats else move.roll.adds_label or "Roll"


def price_in_words(move: Move, price: Price) -> str:
    """The label of the button that takes a move."""
    if price.problem:
        return "Ask GM"
    if price.tag == "Free" or not (price.slot or move.in_play == "next_pick"):
        return "Take free"
    return f"Take {'as' if 'pick' in price.tag.lower() else 'for'} {price.tag.lower()}"
