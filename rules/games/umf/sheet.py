"""A UMF character's numbers, each with the terms that make it."""

from collections.abc import Iterator
from functools import cached_property

from rules.engine.actions.details import TALENTS
from rules.engine.character.glance import Glance, Mark
from rules.engine.character.picks import Slot
from rules.engine.character.sheet import Active, Flag, Sheet
from rules.engine.character.state import Gear, ListLine
from rules.engine.rolls.plan import stat_option
from rules.engine.rolls.results import StatOption, Term, Toggle, total
from rules.games.umf.house_rules import house_notes
from rules.games.umf.state import (
    DEBILITIES,
    EDGE_LEVELS,
    MAX_LEVEL,
    MAX_SCORE,
    STARTING_SCORES,
    STATS,
    UmfState,
    modifier,
)
from rules.games.umf.summary import Summary
from rules.packs.schema.effects import Armor, Dying, Guard
from rules.packs.schema.moves import Move
from rules.packs.schema.pack import Background

LOOKS = ("eyes", "hair", "clothing", "body", "heritage")
_STARTING_PICKS = 2


def _in_a_sentence(words: str) -> str:
    """A name in small letters, but for words such as NYPD that have capitals of their own."""
    return " ".join(word.lower() if word == word.capitalize() or word.istitle() else word for word in words.split(" "))


class UmfSheet(Sheet):
    state: UmfState
    stat_names = STATS
    base_dice = (6, 6)
    band_floors = {"weak": 7, "strong": 10, "great": 12}
    melee_tags = frozenset({"hand", "close", "reach"})
    ranged_tags = frozenset({"near", "far", "point-blank"})
    xp_on_miss = True

    # Stats.

    def score(self, stat: str) -> int:
        return self.state.scores.get(stat, 10)

    def modifier(self, stat: str) -> int:
        return modifier(self.score(stat))

    def stat_terms(self, stat: str) -> list[Term]:
        marked = [name for name, stats in DEBILITIES.items() if stat in stats and name in self.state.debilities]
        return [Term(label=STATS[stat], value=self.modifier(stat)), *(Term(label=n.title(), value=-1) for n in marked)]

    @property
    def debilities(self) -> dict[str, bool]:
        return {name: name in self.state.debilities for name in DEBILITIES}

    def number(self, name: str) -> int:
        if name in STATS:
            return self.modifier(name)
        if name in ("hp", "max_hp", "base_hp"):
            return int(getattr(self, name))
        return len(self.state.debilities) if name == "debilities" else super().number(name)

    # HP, armor and load.

    def _by_hand(self, number: str) -> list[Term]:
        by = self.state.adjustments.get(number)
        return [Term(label="By hand", value=by)] if by else []

    @property
    def base_hp(self) -> int:
        return self.playbook.base_hp if self.playbook else 0

    @cached_property
    def max_hp_terms(self) -> list[Term]:
        own = [Term(label="Playbook", value=self.base_hp), Term(label="Constitution", value=self.score("con"))]
        return own + self._by_hand("max_hp")

    @property
    def max_hp(self) -> int:
        return max(1, total(self.max_hp_terms))

    @property
    def wounds(self) -> list[Term]:
        """HP lost to harm that ordinary healing doesn't touch."""
        pools = [(self.rules.pools[key][0], held) for key, held in self.state.pools.items() if key in self.rules.pools]
        return [Term(label=pool.name, value=held) for pool, held in pools if pool.kind == "wounds"]

    @property
    def hp(self) -> int:
        return max(0, self.max_hp - self.state.damage - total(self.wounds))

    @property
    def healable(self) -> int:
        """The HP that ordinary healing can bring back."""
        return self.max_hp - self.hp - total(self.wounds)

    @property
    def unhurt(self) -> bool:
        return self.hp == self.max_hp

    @property
    def badly_hurt(self) -> bool:
        return self.hp * 3 <= self.max_hp

    @property
    def glance(self) -> Glance:
        marks = [Mark(name.capitalize()) for name, marked in self.debilities.items() if marked]
        marks += [Mark(f"{wound.value} {wound.label.lower()}") for wound in self.wounds]
        return Glance(
            label="HP",
            value=self.hp,
            most=self.max_hp,
            drawer="damage",
            is_low=self.badly_hurt,
            is_down=self.hp == 0,
            armor=self.armor,
            marks=marks,
        )

    @property
    def dying(self) -> list[Active[Dying]]:
        """What is offered at 0 HP. A move's own way of dying can replace the one that everyone has."""
        found = self.effects(Dying) if self.hp == 0 else []
        replaced = any(one.effect.instead for one in found)
        return [one for one in found if not replaced or one.move.id in self.moves]

    def _armor_from_moves(self, sure: bool) -> list[Term]:
        always = [one for one in self.effects(Armor) if not one.effect.when and one.effect.sure == sure]
        return [Term(label=one.source, value=self.value(one.effect.amount, one.move)) for one in always]

    @cached_property
    def sure_armor_terms(self) -> list[Term]:
        return self._armor_from_moves(sure=True)

    @cached_property
    def armor_terms(self) -> list[Term]:
        carried = [gear for _, gear in self.gear if gear.carried]
        best = sorted((gear for gear in carried if gear.armor), key=lambda gear: -gear.armor)[:1]
        terms = [Term(label=gear.name, value=gear.armor) for gear in best]
        terms += [Term(label=gear.name, value=gear.armor_bonus) for gear in carried if gear.armor_bonus]
        return terms + self._armor_from_moves(sure=False) + self.sure_armor_terms + self._by_hand("armor")

    @property
    def worn_armor(self) -> int:
        """The best armor that is worn, which is the only part that cover doesn't add to."""
        return max((gear.armor for gear in self.state.gear.values() if gear.carried), default=0)

    @property
    def wards(self) -> list[str]:
        """The names of what has been lent against the next hit."""
        lent = (counter for counter in self.counters if counter.kind == "lent" and counter.value and counter.pool)
        return [one.name for one in lent if one.pool and any(isinstance(x, Armor | Guard) for x in one.pool.effects)]

    @property
    def armor(self) -> int:
        return max(0, total(self.armor_terms))

    @property
    def load_terms(self) -> list[Term]:
        return [Term(label=gear.name, value=gear.weight) for _, gear in self.gear if gear.carried and gear.weight]

    @property
    def load(self) -> int:
        return sum(gear.weight for gear in self.state.gear.values() if gear.carried)

    @cached_property
    def max_load_terms(self) -> list[Term]:
        base = Term(label="Playbook", value=self.playbook.base_load if self.playbook else 0)
        return [base, Term(label="STR", value=self.modifier("str")), *self._by_hand("max_load")]

    @property
    def max_load(self) -> int:
        return max(0, total(self.max_load_terms))

    @property
    def encumbered(self) -> bool:
        return self.load > self.max_load

    @property
    def overloaded(self) -> bool:
        return self.load > self.max_load + 2

    # Rolls.

    def move_for(self, stat: str) -> str:
        return "umf/basic/defy-danger"

    def standing_terms(self, move: Move) -> list[Term]:
        clumsy = (gear for _, gear in self.gear if gear.carried and "clumsy" in map(str.lower, gear.tags))
        terms = [Term(label="Encumbered", value=-1)] if self.encumbered else []
        return terms + [Term(label=f"{gear.name} (clumsy)", value=-1) for gear in clumsy]

    def notes(self, move: Move) -> list[tuple[str, bool]]:
        notes = super().notes(move) + [(line, False) for line in house_notes(self.settings, move.id)]
        if move.roll and self.overloaded:
            notes.append(("Overloaded: drop at least 1 weight first, or fail.", True))
        return notes

    def other_stats(self, move: Move, weapon: Gear | None) -> list[StatOption]:
        strikes = move.roll and move.roll.attack == "melee" and "str" in move.roll.stats
        return [stat_option(self, "dex")] if strikes and weapon and "precise" in weapon.tags else []

    @property
    def talents(self) -> list[tuple[str, ListLine]]:
        return self.lines(TALENTS)

    def own_toggles(self) -> list[tuple[Toggle, Term]]:
        return [
            (Toggle(key=key, label="Talent +1", reason=line.text, kind="talent"), Term(label="talent", value=1))
            for key, line in self.talents
        ]

    @property
    def damage_bonus_terms(self) -> list[Term]:
        edges = sum(edge == "damage" for edge in self.state.edges.values())
        picked = [Term(label="damage pick", value=edges)] if edges else []
        return picked + self._by_hand("damage")

    def damage_terms(self, low: int, stat: str, weapon: Gear | None) -> list[Term]:
        rolled = [Term(label=STATS[stat], value=total(self.stat_terms(stat)))] if stat else []
        return [Term(label="lower kept die", value=low), *rolled, *self.damage_bonus_terms]

    # Moves and levels.

    @property
    def background(self) -> Background | None:
        options = self.playbook.backgrounds if self.playbook else []
        return next((one for one in options if one.id == self.state.background), None)

    @property
    def background_name(self) -> str:
        return self.background.name if self.background else self.state.background

    def fixed_moves(self) -> list[tuple[str, str]]:
        signature = self.playbook.signature if self.playbook else None
        fixed = {"Signature": signature, "Background": self.background.move if self.background else None}
        return [(move, tag) for tag, move in fixed.items() if move]

    def slots(self) -> list[Slot]:
        tags = [(f"Pick {n}", 1) for n in range(1, _STARTING_PICKS + 1)]
        tags += [(f"Level {level}", level) for level in range(2, self.state.level + 1)]
        tags += [("Spare pick", 1)] * self.state.spare_picks
        return [*self._background_slot(), *(Slot("Any move you qualify for", tag, level) for tag, level in tags)]

    def _background_slot(self) -> Iterator[Slot]:
        if self.background and not self.background.move:
            playbooks = [one for one in self.rules.playbooks if one in self.background.playbooks]
            paths = [path.id for path in self.rules.paths.values() if path.playbook in playbooks]
            moves = [m for path in paths for m in self.rules.by_path[path] if m.kind == "pick" and m.min_level == 1]
            names = " or ".join(self.rules.playbooks[one].name for one in playbooks)
            yield Slot(f"A {names} move", "Background", accepts=frozenset(move.id for move in moves))
        elif self.state.background and not self.background:
            yield Slot("Any move you qualify for", "Background")

    @property
    def xp_to_level(self) -> int:
        return self.state.level + 7

    @property
    def can_level(self) -> bool:
        """Whether there is XP enough for a level, which at the top level is the chance to retire."""
        return self.state.xp >= self.xp_to_level and not self.state.retired

    @property
    def at_top_level(self) -> bool:
        return self.state.level >= MAX_LEVEL

    def can_raise(self, stat: str) -> bool:
        return self.score(stat) < MAX_SCORE

    @property
    def open_edges(self) -> list[int]:
        return [level for level in EDGE_LEVELS if level <= self.state.level and str(level) not in self.state.edges]

    # In words.

    @property
    def tagline(self) -> str:
        own = [held for held in self.moves.values() if held.path.kind == "supernatural" and not held.is_limited]
        paths = [held.path.name for held in own if held.paid] or [held.path.name for held in own]
        return " · ".join(filter(None, [self.playbook.name if self.playbook else "", *paths[:1]]))

    @property
    def headline(self) -> list[str]:
        return [f"{self.max_hp} HP", *([f"{self.armor} armor"] if self.armor else [])]

    @property
    def look_parts(self) -> list[str]:
        """The usual headings of a look, and any others that the playbook has."""
        return list(dict.fromkeys([*LOOKS, *(self.playbook.looks if self.playbook else ())]))

    @property
    def living_parts(self) -> list[str]:
        own = self.playbook.living if self.playbook else ()
        return list(dict.fromkeys(["income", "home", "ride", "phone", *own]))

    @property
    def look(self) -> str:
        said = {part: _in_a_sentence(self.state.details.get(part, "")) for part in self.look_parts}
        words = [f"{said[part]} {part}" for part in ("eyes", "hair", "clothing") if said[part]]
        words += [said["body"], "" if said["heritage"].lower() == "human" else said["heritage"]]
        words += [f"{part.replace('-', ' ')}: {text}" for part, text in said.items() if text and part not in LOOKS]
        whole = ", ".join(filter(None, words))
        return whole[:1].upper() + whole[1:]

    def warnings(self) -> Iterator[Flag]:
        yield from super().warnings()
        if self.overloaded:
            yield Flag("overloaded", "Overloaded: drop at least 1 weight and roll at −1, or fail.")
        elif self.encumbered:
            yield Flag("encumbered", "Encumbered: every roll is at −1.")
        if self.state.level == 1 and sorted(self.state.scores.values()) != sorted(STARTING_SCORES):
            yield Flag("scores", "These aren't the starting scores: 16, 15, 13, 12, 9 and 8.")
        if self.playbook and not self.state.ready and self.gear_picked > self.playbook.gear_picks:
            yield Flag("gear", f"The playbook gives {self.playbook.gear_picks} picks of gear, not {self.gear_picked}.")

    @property
    def gear_picked(self) -> int:
        options = {item.id for item in self.playbook.gear} if self.playbook else set()
        return sum(gear.source in options or not gear.source for gear in self.state.gear.values())

    def gaps(self) -> Iterator[Flag]:
        details = self.state.details
        if not self.state.background:
            yield Flag("background", "A background")
        if not self.look:
            yield Flag("look", "A look")
        if self.playbook and self.state.level == 1 and self.gear_picked < self.playbook.gear_picks:
            yield Flag("gear", "Starting gear")
        if not details.get("income"):
            yield Flag("gear", "An income")
        if not details.get("drive"):
            yield Flag("drive", "A drive")
        for level in self.open_edges:
            yield Flag("drive", f"+1 damage or a talent, for level {level}")
        yield from super().gaps()

    def summary(self) -> Summary:
        return {
            "playbook": self.state.playbook,
            "level": self.state.level,
            "xp": {"value": self.state.xp, "next": self.xp_to_level},
            "hp": {"value": self.hp, "max": self.max_hp},
            "armor": self.armor,
            "load": {"value": self.load, "max": self.max_load},
            "stats": {stat: {"score": self.score(stat), "modifier": self.modifier(stat)} for stat in STATS},
            "debilities": [name for name, marked in self.debilities.items() if marked],
            "talents": [line.text for _, line in self.talents],
        }
