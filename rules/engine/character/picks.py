"""Which moves a character has, and what paid for each.

Only the moves that were chosen are stored. Slots, free moves and broken rules are worked out from them each time, so
that removing a move puts everything that hung on it right.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Protocol
from weakref import ref

from rules.engine.character.state import State, Taken, ordered
from rules.engine.formula import Value, mentions
from rules.packs.catalogue import Catalogue
from rules.packs.schema.effects import GrantMove
from rules.packs.schema.moves import Move, Offer, Owed, Path, Requirement

MAX_SLOTS_AN_OFFER = 20
MAX_SLOTS = 100  # past which offers open no more
MAX_GRANT_CHAIN = 20  # a move that grants a move that grants a move


@dataclass
class Slot:
    label: str  # while it is empty: "One more Psychic move"
    tag: str  # once it is filled: "Pick 1"
    level: int = 1
    accepts: frozenset[str] | None = None  # None for a pick, which takes any move
    waives: bool = False  # what it accepts needs no qualifying for
    bare: bool = False
    optional: bool = False
    move: Move | None = None


@dataclass
class KnownMove:
    move: Move
    tag: str
    path: Path  # the one that it was taken through
    problem: str = ""
    pending: bool = False
    paid: bool = False  # with a pick
    times: int = 1


@dataclass(frozen=True)
class Price:
    """What taking a move now would use, and the rule that it would break."""

    slot: Slot | None
    tag: str
    path: Path
    problem: str = ""


class PickSource(Protocol):
    """The part of a sheet that its moves are worked out from."""

    state: State
    rules: Catalogue
    settings: Mapping[str, Any]

    def slots(self) -> list[Slot]: ...

    def fixed_moves(self) -> list[tuple[str, str]]: ...

    def value(self, written: Value, move: Move, known: Mapping[str, int], *, held: Mapping[str, KnownMove]) -> int: ...


@lru_cache(maxsize=1024)
def _kept(rules: "ref[Catalogue]", fingerprint: bytes) -> list[tuple[dict[str, KnownMove], list[Slot], list[Owed]]]:
    """A place for the moves of every sheet like this one, which is empty until the first has been worked out."""
    return []


def _fingerprint(sheet: PickSource) -> bytes:
    state = sheet.state.model_dump_json(exclude=set(sheet.state.tallies))
    return blake2b(f"{state}{sheet.settings}".encode(errors="surrogatepass"), digest_size=16).digest()


class Picks:
    def __init__(self, sheet: PickSource) -> None:
        self.sheet, self.rules, self.state = sheet, sheet.rules, sheet.state
        self.held: dict[str, KnownMove] = {}
        self.slots: list[Slot] = []
        self._owed: list[Owed] = []
        self._offered: set[str] = set()
        self._not_granted: list[tuple[Move, GrantMove]] = []
        self._read_hp = False
        # Nearly every request needs this, and few change it. Nothing alters what is placed, so it can be shared.
        if kept := _kept(ref(self.rules), _fingerprint(sheet)):
            self.held, self.slots, self._owed = kept[0]
            return
        self.slots = sheet.slots()
        self._place_all()
        if not self._read_hp:
            kept.append((self.held, self.slots, self._owed))

    @property
    def open_slots(self) -> list[Slot]:
        return sorted((slot for slot in self.slots if slot.move is None), key=lambda slot: slot.accepts is None)

    @property
    def owed(self) -> Owed | None:
        return next((owed for owed in self._owed if not any(move in self.held for move in owed.moves)), None)

    def price(self, move: Move, taken: Taken | None = None) -> Price:
        taken = taken or Taken(level=self.state.level)
        path, problem = self._route(move, taken.level)
        if taken.free:
            return Price(None, "Granted", path)
        if slot := self._free_slot(move):
            lender = next((p for p in self.rules.lenders.get(move.id, ()) if p.name in slot.label), None)
            return Price(slot, slot.tag, lender or path, "" if slot.waives else problem)
        if move.kind == "story":
            return Price(None, "From the story", path, problem)
        if self.owed and move.id not in self.owed.moves:
            problem = problem or self.owed.label
        if pick := next((s for s in self.open_slots if s.accepts is None and s.level <= taken.level), None):
            return Price(pick, pick.tag, path, problem)
        if move.in_play == "free":
            return Price(None, "Gained in play", path, problem)
        if move.in_play == "next_pick":
            owing = next((s for s in self.open_slots if s.accepts is None), None)
            return Price(owing, "Next level's move", path, problem)
        return Price(None, "Extra", path, problem or "No pick is left for it")

    def _place_all(self) -> None:
        given = [*self.sheet.fixed_moves(), *((g.move, "Gear") for _, g in ordered(self.state.gear) if g.carried)]
        for move_id, tag in given:
            if move_id in self.rules.moves:
                self._give(self.rules.moves[move_id], tag)
        waiting = {key: taken for key, taken in ordered(self.state.moves) if key in self.rules.moves}
        while waiting := {key: taken for key, taken in waiting.items() if key not in self.held}:
            move, price = self._next(waiting)
            self._place(move, price, waiting.pop(move.id))
        # A grant may hang on a move that was chosen later.
        for move, effect in self._not_granted[:]:
            self._grant(move, effect)

    def _next(self, waiting: dict[str, Taken]) -> tuple[Move, Price]:
        """Free moves first and rule-breakers last, so that the order of choosing never costs the player."""
        moves = [self.rules.moves[key] for key in waiting]
        first = None
        for move in sorted(moves, key=lambda move: self._free_slot(move) is None):
            price = self.price(move, waiting[move.id])
            if not price.problem:
                return move, price
            first = first or (move, price)
        assert first
        return first

    def _place(self, move: Move, price: Price, taken: Taken) -> None:
        if price.slot:
            price.slot.move = move
        if self.state.lost.get(move.id):
            return
        paid = bool(price.slot and price.slot.accepts is None)
        pending = bool(price.problem) and not taken.approved
        self.held[move.id] = KnownMove(move, price.tag, price.path, problem=price.problem, pending=pending, paid=paid)
        if paid and price.path.two_for_one:
            path = price.path
            self._offer(Offer(id=path.id.replace("/", "-"), label=f"One more {path.name} move", paths=[path.id]), move)
        if not (price.slot and price.slot.bare):
            self._follow(move)

    def _give(self, move: Move, tag: str, depth: int = 0) -> None:
        if move.id in self.held:
            self.held[move.id].times += move.kind == "signature"
        elif not self.state.lost.get(move.id):
            self.held[move.id] = KnownMove(move, tag, self.rules.path_of(move))
            self._follow(move, depth)

    def _follow(self, move: Move, depth: int = 0) -> None:
        for effect in move.effects:
            if (
                isinstance(effect, GrantMove)
                and effect.move in self.rules.moves
                and not self._grant(move, effect, depth)
            ):
                self._not_granted.append((move, effect))
        for offer in move.offers:
            self._offer(offer, move)
        if move.owes:
            self._owed.append(move.owes)

    def _grant(self, move: Move, effect: GrantMove, depth: int = 0) -> bool:
        if (due := bool(self._value(effect.only_if, move, self.state.level))) and depth < MAX_GRANT_CHAIN:
            self._give(self.rules.moves[effect.move], f"With {move.name}", depth + 1)
        return due

    def _offer(self, offer: Offer, move: Move) -> None:
        if offer.id not in self._offered and len(self.slots) < MAX_SLOTS:
            self._offered.add(offer.id)
            accepts = frozenset((*offer.moves, *self._within(offer, move)))
            count = min(self._value(offer.count, move, self.state.level), MAX_SLOTS_AN_OFFER)
            self.slots += [
                Slot(offer.label, "Free", accepts=accepts, waives=True, bare=offer.bare, optional=offer.optional)
                for _ in range(count)
            ]

    def _within(self, offer: Offer, giver: Move) -> Iterator[str]:
        level = self.state.level
        for path in self.rules.paths.values():
            moves = [move for move in self.rules.by_path[path.id] if move.min_level <= level]
            if path.id in offer.paths:
                yield from (move.id for move in moves)
            # A borrowed power is another path's: the giver's own moves still cost picks.
            elif offer.supernatural and path.kind == "supernatural" and path.id != giver.path:
                yield from (move.id for move in moves if not move.mundane)
            else:
                continue
            yield from (other.move for other in path.also if other.min_level <= level)

    def _free_slot(self, move: Move) -> Slot | None:
        fitting = [slot for slot in self.slots if slot.move is None and slot.accepts and move.id in slot.accepts]
        return min(fitting, key=lambda slot: len(slot.accepts or ()), default=None)

    def _route(self, move: Move, level: int) -> tuple[Path, str]:
        """The first path that offers the move with no rule broken, or else its own path and what stands in the way."""
        home = self.rules.path_of(move)
        if move.kind == "signature":
            return home, "A signature move comes only with a playbook, or with a move that grants it"
        if home.kind == "extra":
            return home, "This move comes with gear or another move"
        problem = self._bar(move, home, level, move.min_level, None if move.entry else home.requires, move.requires)
        if problem:
            for path in self.rules.lenders.get(move.id, ()):
                terms = next(other for other in path.also if other.move == move.id)
                if not self._bar(move, path, level, terms.min_level, None if terms.entry else path.requires):
                    return path, ""
        return home, problem

    def _bar(self, move: Move, path: Path, level: int, gate: int, *needs: Requirement | None) -> str:
        if path.id in self.sheet.settings.get("closed_paths", ()):
            return f"The GM has closed the {path.name} path"
        if level < gate:
            return f"Needs level {gate}"
        return next((need.says for need in needs if need and not self._value(need.only_if, move, level)), "")

    def _value(self, formula: Value, move: Move, level: int) -> int:
        self._read_hp = self._read_hp or ("hp",) in mentions(formula)
        return self.sheet.value(formula, move, {"level": level}, held=self.held)
