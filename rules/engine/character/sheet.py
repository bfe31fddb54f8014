"""A character as play sees it: the stored state read through the rules. Each game adds its own numbers."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from rules.common.words import capitalised, counted, left_blank, listed
from rules.engine import formula
from rules.engine.character.formula_context import FormulaContext, Throw
from rules.engine.character.glance import Glance, Mark, SheetTie
from rules.engine.character.picks import KnownMove, Picks, Slot
from rules.engine.character.state import Boon, Gear, ListLine, State, ordered
from rules.engine.rolls.results import StatOption, Term, Toggle
from rules.packs.catalogue import Catalogue
from rules.packs.schema.base import Conditional, Scoped, Weapon
from rules.packs.schema.effects import DamageBonus, Dying, NaturalWeapon, Note
from rules.packs.schema.manifest import Manifest
from rules.packs.schema.moves import Choice, Move, Pool
from rules.packs.schema.pack import Playbook

E = TypeVar("E", bound=Conditional)
MAX_CAP_CHAIN = 5  # a cap that reads a cap that reads a cap
ROLL = "roll"  # beside its buttons, the part of a move that one limited use covers
OWN_POOL = "own:"  # the start of the id of hold that a player named


@dataclass(frozen=True)
class Active(Generic[E]):
    """An effect that is on a sheet, with the move that brings it."""

    effect: E
    move: Move
    key: str
    switch: str  # the key of its toggle, which effects with the same `when` share
    source: str  # the name to show: the move's, the pool's or the spell's


@dataclass(frozen=True)
class Counter:
    """A pool as it stands on a sheet."""

    id: str
    name: str
    value: int
    gm_value: int
    cap: int | None
    pool: Pool | None  # None if the player named it
    move: Move | None

    @property
    def kind(self) -> str:
        return self.pool.kind if self.pool else "hold"

    @property
    def noun(self) -> str:
        """Its name within a sentence."""
        return self.pool.noun if self.pool else self.name


@dataclass(frozen=True)
class Flag:
    """A warning, or a gap with the builder's step as its code."""

    code: str
    message: str
    example: str = ""  # of what might fill a gap


class Sheet(ABC):
    def __init__(self, manifest: Manifest, state: State, rules: Catalogue, settings: Mapping[str, Any]) -> None:
        self.manifest, self.state, self.rules, self.settings = manifest, state, rules, settings
        self.stat_names = manifest.stat_labels
        self._caps: dict[str, int | None] = {}
        self._cap_depth = 0

    # What a game supplies.

    @abstractmethod
    def stat_terms(self, stat: str) -> list[Term]:
        """The stat as it is rolled, with whatever lowers it."""

    @abstractmethod
    def move_for(self, stat: str) -> str:
        """The id of the move that a stat alone rolls."""

    @abstractmethod
    def standing_terms(self, move: Move) -> list[Term]:
        """What the character's condition adds to this roll."""

    @abstractmethod
    def summary(self) -> Mapping[str, Any]:
        """The game's own fields of a character in the API. Annotate it with a TypedDict to have them documented."""

    @property
    @abstractmethod
    def tagline(self) -> str: ...

    @property
    @abstractmethod
    def glance(self) -> Glance: ...

    @property
    @abstractmethod
    def can_level(self) -> bool: ...

    @property
    def board_ties(self) -> Sequence[SheetTie]:
        return ()

    @property
    def levers(self) -> Sequence[Mark]:
        """What the GM can use against the character, besides their threads."""
        return ()

    @property
    def headline(self) -> list[str]:
        """The few numbers that introduce the character, in words."""
        return []

    @property
    def look(self) -> str:
        return ""

    def number(self, name: str) -> int:
        if name == "waived_spells":
            return sum(spell.penalty and spell.waived is not False for spell in self.state.casting.values())
        if name == "kept_spells":
            return len(self.state.casting)
        return {"level": self.state.level, "ongoing_spells": self.ongoing_spells}.get(name, 0)

    def score(self, stat: str) -> int:
        return self.number(stat)

    @property
    def damage_die(self) -> int:
        """The sides of the die that "your damage" throws, in a game that has one."""
        return 0

    def fixed_moves(self) -> list[tuple[str, str]]:
        """Move ids that come unasked, each with where from."""
        return []

    def slots(self) -> list[Slot]:
        return []

    def other_stats(self, move: Move, weapon: Gear | None) -> list[StatOption]:
        return []

    def counts_unasked(self, boon: Boon) -> bool:
        """Whether the game's own roll adds this bonus and uses it up, so that it is no toggle."""
        return False

    def own_toggles(self) -> list[tuple[Toggle, Term]]:
        return []

    def damage_terms(self, low: int, stat: str, weapon: Gear | None) -> list[Term]:
        """What a hit deals, besides the damage die and the weapon's own damage."""
        return []

    @property
    def debilities(self) -> dict[str, bool]:
        return {}

    @property
    def unhurt(self) -> bool:
        return True

    @property
    def dying(self) -> list[Active[Dying]]:
        return []

    # Formulas.

    def value(
        self,
        written: formula.Value,
        move: Move | None,
        known: Mapping[str, int] | None = None,
        *,
        throw: Throw | None = None,
        any_pool: str = "",
        held: Mapping[str, KnownMove] | None = None,
    ) -> int:
        if isinstance(written, int):
            return written
        facts = FormulaContext(sheet=self, move=move, known=known or {}, thrower=throw, any_pool=any_pool, so_far=held)
        return formula.evaluate(written, facts)

    def fill(self, text: str, move: Move) -> str:
        """Puts the move's choices into `{choice}`."""
        if "{" not in text:
            return text
        choices = {choice.id: choice for choice in move.choices}

        def chosen(found: re.Match[str]) -> str:
            choice = choices.get(found[1])
            return (listed(self.answers(move, choice), "or") or left_blank(choice.label, found)) if choice else found[0]

        return re.sub(r"\{([a-z0-9-]+)\}", chosen, text)

    # Moves.

    @property
    def playbook(self) -> Playbook | None:
        return self.rules.playbooks.get(self.state.playbook)

    @cached_property
    def picks(self) -> Picks:
        return Picks(self)

    @property
    def moves(self) -> dict[str, KnownMove]:
        """The character's own moves, without those that everyone has."""
        return self.picks.held

    @property
    def first_moves(self) -> list[str]:
        """The ids of the chosen moves that the character began with, without those gained in play."""
        return [key for key, taken in self.state.moves.items() if taken.level == 1 and taken.cost != "none"]

    @cached_property
    def all_moves(self) -> list[Move]:
        return [*(held.move for held in self.moves.values()), *self.rules.common]

    def chosen(self, move: Move, choice_id: str) -> list[str]:
        return self.state.choices.get(f"{move.id}:{choice_id}", [])

    def answers(self, move: Move, choice: Choice) -> list[str]:
        """What was chosen, in words. Anything that isn't an id was written in."""
        options = {option.id: option.text for option in choice.options}
        rules = (self.rules.moves, self.rules.spells, self.state.own_spells)
        return [
            (self.stat_names.get(one) if choice.kind == "stat" else options.get(one))
            or next((kind[one].name for kind in rules if one in kind), one)
            for one in self.chosen(move, choice.id)
        ]

    def choices(self, move: Move) -> list[tuple[Choice, int]]:
        """The choices that the move asks now, each with how many answers it wants."""
        return [(c, self.value(c.count, move)) for c in move.choices if self.value(c.only_if, move)]

    def stat_choice(self, choice_id: str) -> tuple[Move, str] | None:
        """The move that asks for a named stat, and the answer if there is one."""
        asking = (move for move in self.all_moves for one in move.choices if (one.id, one.kind) == (choice_id, "stat"))
        if (move := next(asking, None)) is None:
            return None
        return move, next((stat for stat in self.chosen(move, choice_id) if stat in self.stat_names), "")

    def stats_to_choose(self, choice_id: str) -> list[str]:
        """The stats that a named stat may be, whether or not the move that asks for it is on this sheet."""
        choices = (one for move in (*self.all_moves, *self.rules.moves.values()) for one in move.choices)
        options = next((one.options for one in choices if (one.id, one.kind) == (choice_id, "stat")), [])
        return [option.id for option in options if option.id in self.stat_names] or list(self.stat_names)

    # Effects.

    @cached_property
    def _effects(self) -> dict[type, list[Active[Any]]]:
        sources = [(move.id, move.name, move, move.effects) for move in self.all_moves if move.effects]
        for pool_id in sorted(self.state.pools):
            if pool_id in self.rules.pools:
                pool, move = self.rules.pools[pool_id]
                # An effect's source is named in rolls, which the whole table reads.
                name = "Something secret" if move.id in self.rules.private else pool.name
                sources.append((pool.id, name, move, pool.effects))
        for spell_id, move_id in {row.spell: row.move for _, row in ordered(self.state.casting)}.items():
            if (spell := self.rules.spells.get(spell_id)) and move_id in self.rules.moves:
                sources.append((spell.id, spell.name, self.rules.moves[move_id], spell.effects))
        found: dict[type, list[Active[Any]]] = {}
        for key, name, move, effects in sources:
            switches: dict[str, str] = {}
            dormant = effects is move.effects and not self.call_covers(move)
            for number, effect in enumerate(effects):
                if dormant and move.id not in getattr(effect, "moves", ()):
                    continue
                # Asking a model for a field that it lacks is slow.
                switch = switches.setdefault(vars(effect).get("when", ""), f"{key}#{number}")
                active = Active(effect, move, key=f"{key}#{number}", switch=switch, source=name)
                found.setdefault(type(effect), []).append(active)
        return found

    def effects(self, kind: type[E], known: Mapping[str, int] | None = None) -> list[Active[E]]:
        """The effects of one kind whose `if` holds."""
        return [one for one in self.all_effects(kind) if self.value(one.effect.only_if, one.move, known)]

    def all_effects(self, kind: type[E]) -> list[Active[E]]:
        return self._effects.get(kind, [])

    def touches(self, active: Active[Any], move: Move, stat: str | None = None) -> bool:
        """Whether an effect's scope holds this roll. With no `stat`, any stat will do."""
        scope: Scoped = active.effect
        if scope.moves or scope.paths or scope.chosen:
            named = [*scope.moves, *(self.chosen(active.move, scope.chosen) if scope.chosen else ())]
            if move.id not in named and move.path not in scope.paths:
                return False
        attack = move.roll.attack if move.roll else None
        # Whatever deals damage is an attack, as far as a bonus to the damage of any attack goes.
        any_damage = isinstance(scope, DamageBonus) and scope.attack == "any"
        if scope.attack and not any_damage and not (attack and (attack == "any" or scope.attack in ("any", attack))):
            return False
        return stat is None or not scope.stats or stat in scope.stats

    def notes(self, move: Move) -> list[tuple[str, bool]]:
        """The terms on which it is held and what other moves say of it, each with whether it is a warning."""
        return [*self._terms(move)] + [
            (self.fill(one.effect.text, one.move), one.effect.warning)
            for one in self.effects(Note)
            if self.touches(one, move)
        ]

    def _terms(self, move: Move) -> Iterator[tuple[str, bool]]:
        if held := self.moves.get(move.id):
            yield from ((words, False) for words in (held.borrowed_note, held.limit) if words)
        if held and held.pool:
            left, name = self.uses_left(held.pool, move.id), self.counter(held.pool).name
            awake = "It is awake until the fight ends" if self.call_covers(move) else "It sleeps until it is called on"
            yield f"{awake}. {name}: {counted(left, 'use')} left.", False
            if not left and not self.call_covers(move, ROLL if move.roll else ""):
                yield "No use of it is left. Use it anyway, and the GM is told.", True

    def call_covers(self, move: Move, part: str = "") -> bool:
        """Whether a move, or its roll or a button, can be used without spending one of its limited uses."""
        held, used = self.moves.get(move.id), self.state.called.get(move.id)
        return not (held and held.pool) or (used is not None and part not in used)

    def uses_left(self, pool_id: str, key: str) -> int:
        """How many of a pool's uses one move or spell may still take."""
        counter = self.counter(pool_id)
        if counter.pool is None or counter.pool.share is None:
            return counter.value
        share = self.value(counter.pool.share, counter.move) - self.state.uses_spent.get(f"{pool_id}:{key}", 0)
        return max(0, min(counter.value, share))

    # Pools, lists and gear.

    def cap(self, pool_id: str) -> int | None:
        if pool_id not in self._caps:
            self._caps[pool_id] = None  # a cap that names itself ends here
            pool, move = self.rules.pools.get(pool_id, (None, None))
            if pool and pool.cap is not None and self._cap_depth < MAX_CAP_CHAIN:
                self._cap_depth += 1
                self._caps[pool_id] = max(0, self.value(pool.cap, move))
                self._cap_depth -= 1
        return self._caps[pool_id]

    def counter(self, pool_id: str) -> Counter:
        pool, move = self.rules.pools.get(pool_id, (None, None))
        name = pool.name if pool else pool_id.removeprefix(OWN_POOL)
        value, gm_value = self.state.pools.get(pool_id, 0), self.state.gm_pools.get(pool_id, 0)
        return Counter(pool_id, name, value=value, gm_value=gm_value, cap=self.cap(pool_id), pool=pool, move=move)

    @cached_property
    def counters(self) -> list[Counter]:
        """The pools of this character's own moves, and any other in which someone holds something."""
        own = [pool.id for held in self.moves.values() for pool in held.move.pools if pool.kind != "lent"]
        return [self.counter(one) for one in dict.fromkeys([*own, *sorted({*self.state.pools, *self.state.gm_pools})])]

    def lines(self, list_id: str) -> list[tuple[str, ListLine]]:
        return [(key, line) for key, line in ordered(self.state.lines) if line.list == list_id]

    @property
    def boons(self) -> list[tuple[str, Boon]]:
        return ordered(self.state.boons)

    @property
    def forward(self) -> int:
        return self.state.forward + sum(boon.amount for boon in self.state.boons.values() if boon.kind == "forward")

    @property
    def ongoing_spells(self) -> int:
        return sum(spell.penalty and not spell.waived for spell in self.state.casting.values())

    @property
    def gear(self) -> list[tuple[str, Gear]]:
        return ordered(self.state.gear)

    def forge(self, weapon: Weapon, move: Move) -> Gear:
        tags = [self.fill(tag, move) for tag in weapon.tags]
        for choice in move.choices:
            if choice.id in weapon.tags_from:
                options = {option.id: option.tags for option in choice.options}
                tags += [tag for one in self.chosen(move, choice.id) for tag in options.get(one, [one])]
        name = self.fill(weapon.name, move)
        return Gear(
            name=capitalised(name),
            tags=list(dict.fromkeys(tags)),
            damage=self.value(weapon.damage, move),
            piercing=self.value(weapon.piercing, move),
            weight=max(0, self.value(weapon.weight, move)),
        )

    @cached_property
    def natural_weapons(self) -> list[tuple[str, Gear]]:
        return [(one.key, self.forge(one.effect, one.move)) for one in self.effects(NaturalWeapon)]

    def weapons(self, attack: str | None) -> dict[str, Gear]:
        melee, ranged = self.manifest.gear.melee, self.manifest.gear.ranged
        ranges = {"melee": melee, "ranged": ranged}.get(attack or "", [*melee, *ranged])
        at_hand = [*self.natural_weapons, *((key, gear) for key, gear in self.gear if gear.carried)]
        return {key: gear for key, gear in at_hand if any(tag.lower() in ranges for tag in gear.tags)}

    def ammo_for(self, weapon_key: str) -> str:
        """The key of the gear whose ammo a weapon spends: its own, or for a bow that of the arrows."""
        weapon = self.state.gear.get(weapon_key)
        if weapon is None or weapon.max_ammo or "thrown" in weapon.tags or weapon_key not in self.weapons("ranged"):
            return weapon_key
        weapons = self.weapons(None)
        spare = (key for key, gear in self.gear if gear.carried and gear.max_ammo and key not in weapons)
        return max(spare, key=lambda key: bool(self.state.gear[key].ammo), default=weapon_key)

    # What is amiss.

    def warnings(self) -> Iterator[Flag]:
        for held in self.moves.values():
            move = held.move
            if held.pending:
                yield Flag("pending_move", f"{move.name} waits for the GM's word. {held.problem}.")
            if move.builds_on and not self.value(move.builds_on.only_if, move):
                yield Flag("builds_on", f"{move.name}: {move.builds_on.says.rstrip('.')}.")
            for roster in move.lists:
                if roster.size is not None and len(self.lines(roster.id)) > (size := self.value(roster.size, move)):
                    yield Flag("list_too_long", f"{roster.name}: {move.name} allows {size}.")
        for counter in self.counters:
            if counter.pool and counter.pool.safe is not None and counter.value > counter.pool.safe:
                yield Flag("over_safe", f"{counter.name} is over the safe {counter.pool.safe}. Tell the GM.")

    @property
    def example_look(self) -> str:
        return ", ".join(words[0].lower() for words in (self.playbook.looks.values() if self.playbook else ()) if words)

    def gaps(self) -> Iterator[Flag]:
        """What is still to choose."""
        for slot in self.picks.open_slots:
            if not slot.optional:
                owed = self.picks.owed if slot.accepts is None else None
                yield Flag("moves", f"{slot.tag}: {owed.label if owed else slot.label}")
        for held in self.moves.values():
            for choice, count in self.choices(held.move):
                if choice.is_open(len(self.chosen(held.move, choice.id)), count):
                    example = next((one.text for one in choice.options), "").replace("*", "")
                    yield Flag("moves", f"{held.move.name}: {choice.label}", example)
