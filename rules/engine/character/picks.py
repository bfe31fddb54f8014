"""Which moves a character has, and what paid for each.

Only the moves that were chosen are stored. Slots, free moves and broken rules are worked out from them each time, so
that removing a move puts everything that hung on it right. It goes in two rounds. The first finds what each move needs
and which come free, and there the order of choosing never costs the player. The second hands out the picks strictly in
the order of choosing, so that no later move can take the pick of one that waits for the GM.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Protocol
from weakref import ref

from rules.engine.character.state import State, Taken, ordered
from rules.engine.formula import Value, mentions
from rules.packs.catalogue import Catalogue
from rules.packs.schema.base import Requirement
from rules.packs.schema.effects import GrantMove
from rules.packs.schema.moves import Move, Offer, Owed, Path

MAX_SLOTS_AN_OFFER = 20
MAX_SLOTS = 100  # past which offers open no more
MAX_GRANT_CHAIN = 20  # a move that grants a move that grants a move
EXTRA = "Extra"  # the tag of a move that wants a pick and has none
_FROM_THE_GM = "Only the GM can give this move"
_IN_PLAY = "Only the GM can give this move for no pick"
_OTHER_CLASS = "It is another class's, which only a move such as multiclassing opens"
_OTHER_GAME = "A move from another game needs the GM's approval"
_NO_PICK = "No pick is left for it"


@dataclass
class Slot:
    label: str  # while it is empty: "One more Psychic move"
    tag: str  # once it is filled: "Pick 1"
    level: int = 1
    accepts: frozenset[str] | None = None  # None for a pick, which takes any move
    optional: bool = False
    offer: Offer | None = None  # the one that opened it
    gates: Mapping[str, int] = field(default_factory=dict)  # the level at which each move must have been chosen
    move: Move | None = None


@dataclass
class KnownMove:
    move: Move
    tag: str
    path: Path  # the one that it was taken through
    problem: str = ""
    pending: bool = False
    paid: bool = False  # with a pick
    since: int = 1  # the level at which it came
    times: int = 1
    limit: str = ""  # "Within the pack only."
    pool: str = ""  # each use of it takes one from this pool

    @property
    def is_limited(self) -> bool:
        """Whether it is had only on terms. Such a move opens no path and makes nobody supernatural."""
        return bool(self.limit or self.pool)

    @property
    def borrowed_note(self) -> str:
        """How to read a move that came through another path than its own."""
        return next((other.note for other in self.path.also if other.move == self.move.id), "")


@dataclass(frozen=True)
class Price:
    """What taking a move now would use, and the rule that it would break."""

    slot: Slot | None
    tag: str
    path: Path
    problem: str = ""
    wants_pick: bool = False  # in the first round, before any is handed out


class PickSource(Protocol):
    """The part of a sheet that its moves are worked out from."""

    state: State
    rules: Catalogue
    settings: Mapping[str, Any]

    def slots(self) -> list[Slot]: ...

    def fixed_moves(self) -> list[tuple[str, str]]: ...

    def value(self, written: Value, move: Move, known: Mapping[str, int], *, held: Mapping[str, KnownMove]) -> int: ...


def is_closed(path: Path, settings: Mapping[str, Any]) -> bool:
    """Whether the GM has closed it, by name or with all that is borrowed."""
    with_the_rest = path.kind == "borrowed" and settings.get("closed_borrowed")
    return bool(with_the_rest) or path.id in settings.get("closed_paths", ())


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
        self._not_granted: list[tuple[Move, GrantMove, str]] = []
        self._read_hp = False
        # Nearly every request needs this, and few change it. Nothing alters what is placed, so it can be shared.
        if kept := _kept(ref(self.rules), _fingerprint(sheet)):
            self.held, self.slots, self._owed = kept[0]
            return
        self._place_all()
        if not self._read_hp:
            kept.append((self.held, self.slots, self._owed))

    @property
    def open_slots(self) -> list[Slot]:
        return sorted((slot for slot in self.slots if slot.move is None), key=lambda slot: slot.accepts is None)

    @property
    def owed(self) -> Owed | None:
        return next((owed for owed in self._owed if not any(move in self.held for move in owed.moves)), None)

    def as_taken(self, move: Move) -> Taken:
        """What to store if the move is taken now."""
        taken = Taken(level=self.state.level)
        in_play = move.in_play == "free" and not self._open_pick(move, taken)
        if (move.kind == "story" or in_play) and not self._free_slot(move, taken):
            taken.cost = "none"
        return taken

    def price(self, move: Move) -> Price:
        taken = self.as_taken(move)
        price = self._terms(move, taken)
        return self._with_pick(move, taken, price) if price.wants_pick else price

    def _terms(self, move: Move, taken: Taken) -> Price:
        path, problem = self._route(move, taken.level)
        if taken.free:
            return Price(None, "Granted", path)
        if slot := self._free_slot(move, taken):
            if slot.offer is None:
                return Price(slot, slot.tag, path, problem)
            lender = next((one for one in self.rules.lenders.get(move.id, ()) if one.id in slot.offer.paths), None)
            return Price(slot, slot.tag, lender or path, self._class_bar(move, taken.level))
        if move.kind == "story":
            # One that an earlier release stored has no cost, and isn't asked about again.
            return Price(None, "From the story", path, problem or (_FROM_THE_GM if taken.cost else ""))
        if self.owed and move.id not in self.owed.moves:
            problem = problem or self.owed.label
        return Price(None, "", path, problem, wants_pick=True)

    def _with_pick(self, move: Move, taken: Taken, price: Price) -> Price:
        if pick := self._open_pick(move, taken):
            return Price(pick, pick.tag, price.path, price.problem)
        if move.in_play == "next_pick" or taken.cost == "pick":
            return Price(None, "Next level's move", price.path, price.problem)
        if move.in_play == "free":
            return Price(None, "Gained in play", price.path, price.problem or (_IN_PLAY if taken.cost else ""))
        return Price(None, EXTRA, price.path, f"{price.problem}. {_NO_PICK}" if price.problem else _NO_PICK)

    def _open_pick(self, move: Move, taken: Taken) -> Slot | None:
        """The pick that pays for a move. One that had none takes the next to come, unless the GM has made it a gift."""
        if taken.cost == "none":
            return None
        # Earlier releases didn't record what the GM had allowed, or what was gained in play.
        maybe_a_gift = not taken.cost and move.in_play != "next_pick" and (taken.approved or move.in_play == "free")
        picks = (slot for slot in self.slots if slot.accepts is None and slot.move is None)
        return next((slot for slot in picks if slot.level <= taken.level or not maybe_a_gift), None)

    def _place_all(self) -> None:
        chosen = {key: taken for key, taken in ordered(self.state.moves) if key in self.rules.moves}
        prices = self._first_round(chosen)
        paying = (key for key, price in prices.items() if price.wants_pick)
        if any(self._free_slot(self.rules.moves[key], chosen[key]) for key in paying):
            # A rule-breaker was placed last, too late for the move that it offers free.
            prices = self._first_round(chosen, {key for key, price in prices.items() if price.problem})
        for key, taken in chosen.items():
            if key in prices and prices[key].wants_pick:
                self._pay(self.rules.moves[key], taken, prices[key])
        for held in list(self.held.values()):
            if old := self.held.pop(held.move.replaces or "", None):
                held.since = min(held.since, old.since)

    def is_replaced(self, move_id: str) -> bool:
        return any(held.move.replaces == move_id for held in self.held.values())

    def _first_round(self, chosen: dict[str, Taken], known_breakers: Collection[str] = ()) -> dict[str, Price]:
        self.held, self.slots, self._owed, self._offered, self._not_granted = {}, self.sheet.slots(), [], set(), []
        given = [*self.sheet.fixed_moves(), *((g.move, "Gear") for _, g in ordered(self.state.gear) if g.carried)]
        for move_id, tag in given:
            if move_id in self.rules.moves:
                self._give(self.rules.moves[move_id], tag)
        prices: dict[str, Price] = {}
        waiting = chosen
        while waiting := {key: taken for key, taken in waiting.items() if key not in prices and self.lacks(key)}:
            move, price = self._next(waiting, known_breakers)
            prices[move.id] = price
            self._place(move, price, waiting[move.id])
        # A grant may hang on a move that was chosen later.
        for move, effect, limit in self._not_granted[:]:
            self._grant(move, effect, limit)
        return prices

    def lacks(self, move_id: str) -> bool:
        """Whether a move can still be taken: one that was only lent with a limit can be, to have it in full."""
        held = self.held.get(move_id)
        return held is None or (bool(held.limit) and not any(slot.move is held.move for slot in self.slots))

    def _next(self, waiting: dict[str, Taken], known_breakers: Collection[str]) -> tuple[Move, Price]:
        """Free moves first and rule-breakers last, since a later move may bring or open an earlier one."""
        moves = [self.rules.moves[key] for key in waiting]
        first = None
        for move in sorted(moves, key=lambda move: self._free_slot(move, waiting[move.id]) is None):
            price = self._terms(move, waiting[move.id])
            if not price.problem or move.id in known_breakers:
                return move, price
            first = first or (move, price)
        assert first
        return first

    def _place(self, move: Move, price: Price, taken: Taken) -> None:
        offer = price.slot.offer if price.slot else None
        if price.slot:
            price.slot.move = move
        if self.state.lost.get(move.id):
            return
        held = self.held[move.id] = KnownMove(move, price.tag, price.path, problem=price.problem, limit=taken.limit)
        held.pending, held.since = bool(price.problem) and not taken.approved, taken.level
        if offer:
            held.limit, held.pool = offer.limit, offer.pool or ""
        if price.wants_pick and price.path.two_for_one:
            path = price.path
            self._offer(Offer(id=path.id.replace("/", "-"), label=f"One more {path.name} move", paths=[path.id]), move)
        if not (offer and offer.bare):
            self._follow(move, held.limit)

    def _pay(self, move: Move, taken: Taken, terms: Price) -> None:
        price = self._with_pick(move, taken, terms)
        if price.slot:
            price.slot.move = move
        if held := self.held.get(move.id):
            pending = bool(price.problem) and not taken.approved
            paid = price.slot is not None
            self.held[move.id] = replace(held, tag=price.tag, problem=price.problem, pending=pending, paid=paid)

    def _give(self, move: Move, tag: str, limit: str = "", depth: int = 0, since: int = 1) -> None:
        held = self.held.get(move.id)
        if held and (limit or not held.limit):
            held.times += move.kind == "signature"
        elif not self.state.lost.get(move.id):
            self.held[move.id] = KnownMove(move, tag, self.rules.path_of(move), limit=limit, since=since)
            self._follow(move, limit, depth)

    def _follow(self, move: Move, limit: str, depth: int = 0) -> None:
        """Brings what a move grants and offers. Its own limit holds for what it grants."""
        for effect in move.effects:
            if (
                isinstance(effect, GrantMove)
                and effect.move in self.rules.moves
                and not self._grant(move, effect, limit, depth)
            ):
                self._not_granted.append((move, effect, limit))
        for offer in move.offers:
            self._offer(offer, move)
        if move.owes:
            self._owed.append(move.owes)

    def _grant(self, move: Move, effect: GrantMove, limit: str, depth: int = 0) -> bool:
        if (due := bool(self._value(effect.only_if, move, self.state.level))) and depth < MAX_GRANT_CHAIN:
            since = self.held[move.id].since
            self._give(self.rules.moves[effect.move], f"With {move.name}", effect.limit or limit, depth + 1, since)
        return due

    def _offer(self, offer: Offer, move: Move) -> None:
        if offer.id not in self._offered and len(self.slots) < MAX_SLOTS:
            self._offered.add(offer.id)
            gates: dict[str, int] = {}
            for move_id, level in self._offered_moves(offer, move):
                gates[move_id] = min(level, gates.get(move_id, level))
            accepts = frozenset(move_id for move_id, level in gates.items() if level <= self.state.level)
            count = self._value(offer.count, move, self.state.level)
            count -= len(self.state.choices.get(f"{move.id}:{offer.less_chosen}", ()))
            self.slots += [
                Slot(offer.label, "Free", accepts=accepts, optional=offer.optional, offer=offer, gates=gates)
                for _ in range(min(count, MAX_SLOTS_AN_OFFER))
            ]

    def _offered_moves(self, offer: Offer, giver: Move) -> Iterator[tuple[str, int]]:
        """The id of each move that an offer covers, with the level that it needs there."""
        yield from ((move_id, 1) for move_id in offer.moves)
        for path in self.rules.paths.values():
            moves = [move for move in self.rules.by_path[path.id] if move.kind != "story"]
            if path.id in offer.paths:
                yield from ((move.id, move.min_level) for move in moves)
                yield from ((other.move, other.min_level) for other in path.also)
            elif offer.other_classes and path.exclusive and path.id != giver.path:
                if path.playbook != self.state.playbook:
                    yield from ((move.id, move.min_level + offer.levels_lower) for move in moves)
            # A borrowed power is another path's: the giver's own moves still cost picks.
            elif offer.supernatural and path.kind == "supernatural" and path.id != giver.path:
                yield from ((move.id, move.min_level) for move in moves if not move.mundane)
                # A path's easier terms for another's move are for its own people, unless that move is a way in.
                inside = self._meets(path.requires, giver, self.state.level)
                yield from ((other.move, other.min_level) for other in path.also if other.entry or inside)

    def _free_slot(self, move: Move, taken: Taken) -> Slot | None:
        fitting = (slot for slot in self.slots if slot.move is None and slot.accepts and move.id in slot.accepts)
        in_time = [slot for slot in fitting if slot.gates.get(move.id, 1) <= taken.level]
        return min(in_time, key=lambda slot: len(slot.accepts or ()), default=None)

    def _route(self, move: Move, level: int) -> tuple[Path, str]:
        """The first path that offers the move with no rule broken, or else its own path and what stands in the way."""
        home = self.rules.path_of(move)
        if move.kind == "signature":
            return home, "A signature move comes only with a playbook, or with a move that grants it"
        if home.kind == "extra":
            return home, "This move comes with gear or another move"
        if home.exclusive and home.playbook not in (None, self.state.playbook):
            return home, _OTHER_CLASS
        problem = self._bar(
            move, home, level, move.min_level, None if move.entry else home.requires, *self._needs(move)
        )
        if problem:
            for path in self.rules.lenders.get(move.id, ()):
                terms = next(other for other in path.also if other.move == move.id)
                if not self._bar(move, path, level, terms.min_level, None if terms.entry else path.requires):
                    return path, ""
        return home, problem

    def _needs(self, move: Move) -> Iterator[Requirement | None]:
        yield move.requires
        if old := self.rules.moves.get(move.replaces or ""):
            yield Requirement.model_validate({"if": f"has('{old.id}')", "says": f"Needs {old.name}, which it replaces"})

    def _class_bar(self, move: Move, level: int) -> str:
        """What stands in the way of a class's move that is on offer. The offer has a level gate of its own."""
        home = self.rules.path_of(move)
        return self._bar(move, home, level, 1, *self._needs(move)) if home.exclusive else ""

    def _bar(self, move: Move, path: Path, level: int, gate: int, *needs: Requirement | None) -> str:
        if is_closed(path, self.sheet.settings):
            return f"The GM has closed the {path.name} path"
        if level < gate:
            return f"Needs level {gate}"
        unmet = (need.says for need in needs if need and not self._meets(need, move, level))
        return next(unmet, _OTHER_GAME if path.kind == "borrowed" else "")

    def _meets(self, need: Requirement | None, move: Move, level: int) -> bool:
        if need is None:
            return True
        in_full = {key: held for key, held in self.held.items() if not held.is_limited}
        return bool(self._value(need.only_if, move, level, in_full))

    def _value(self, formula: Value, move: Move, level: int, held: Mapping[str, KnownMove] | None = None) -> int:
        self._read_hp = self._read_hp or ("hp",) in mentions(formula)
        return self.sheet.value(formula, move, {"level": level}, held=self.held if held is None else held)
