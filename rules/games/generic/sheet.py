"""A character's numbers in a game that its manifest describes, each with the terms that make it."""

from collections.abc import Iterator
from functools import cached_property

from rules.common.words import listed
from rules.engine import formula
from rules.engine.actions.details import TALENTS
from rules.engine.character import kit, spells
from rules.engine.character.glance import Glance, Mark
from rules.engine.character.picks import Slot
from rules.engine.character.sheet import Active, Flag, Sheet
from rules.engine.character.state import Gear, ListLine
from rules.engine.rolls.plan import stat_option
from rules.engine.rolls.results import StatOption, Term, Toggle, total
from rules.games.generic import story
from rules.games.generic.state import GenericState
from rules.games.generic.summary import Summary
from rules.packs.schema.base import Item
from rules.packs.schema.effects import Armor, Dying, Guard
from rules.packs.schema.mechanics import Detail, Terms
from rules.packs.schema.moves import Move, Roster
from rules.packs.schema.pack import Background, Bundle


class GenericSheet(Sheet):
    state: GenericState

    # Stats.

    def score(self, stat: str) -> int:
        return self.state.scores.get(stat, self.manifest.scores.usual)

    def modifier(self, stat: str) -> int:
        return self.manifest.scores.modifier(self.score(stat))

    def stat_terms(self, stat: str) -> list[Term]:
        lowering = (name for name, stats in self.manifest.debilities.items() if stat in stats)
        marked = [Term(label=name.title(), value=-1) for name in lowering if name in self.state.debilities]
        return [Term(label=self.stat_names[stat], value=self.modifier(stat)), *marked]

    @property
    def debilities(self) -> dict[str, bool]:
        return {name: name in self.state.debilities for name in self.manifest.debilities}

    @property
    def stat_groups(self) -> list[tuple[list[str], list[str]]]:
        """The stats that are lowered together, each group with the debilities that lower it."""
        groups: dict[tuple[str, ...], list[str]] = {}
        for stat in self.stat_names:
            lowering = tuple(name for name, stats in self.manifest.debilities.items() if stat in stats)
            groups.setdefault(lowering or (f"/{stat}",), []).append(stat)
        return [(stats, [name for name in names if name in self.debilities]) for names, stats in groups.items()]

    def number(self, name: str) -> int:
        if name in self.stat_names:
            return self.modifier(name)
        match name:
            case "hp" | "max_hp" | "base_hp" | "base_load":
                return int(getattr(self, name))
            case "debilities":
                return sum(self.debilities.values())
            case "unmarked_debilities":
                return len(self.debilities) - sum(self.debilities.values())
            case "gear_armor":
                return total(self._armor_from_gear)
            case "clumsy_armor":
                return -total(self._gear_penalties([gear for gear in self._carried if gear.armor]))
            case "prepared_spells":
                return spells.count_prepared(self)
        return super().number(name)

    # HP, armor and load.

    def _by_hand(self, number: str) -> list[Term]:
        by = self.state.adjustments.get(number)
        return [Term(label="By hand", value=by)] if by else []

    @property
    def base_hp(self) -> int:
        return self.playbook.base_hp if self.playbook else 0

    @property
    def base_load(self) -> int:
        return self.playbook.base_load if self.playbook else 0

    def _terms_of(self, written: Terms) -> list[Term]:
        # A maximum can't hang on itself.
        unknown = {"hp": 0, "max_hp": 0}
        return [Term(label=label, value=self.value(one, None, unknown)) for label, one in written.items()]

    @cached_property
    def max_hp_terms(self) -> list[Term]:
        return self._terms_of(self.manifest.numbers.max_hp) + self._by_hand("max_hp")

    @property
    def stats_behind_hp(self) -> list[str]:
        """The stats whose score adds to the maximum HP."""
        used = (one for written in self.manifest.numbers.max_hp.values() for one in formula.mentions(written))
        return [names[0] for function, *names in used if function == "score" and names]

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
    def _carried(self) -> list[Gear]:
        return [gear for _, gear in self.gear if gear.carried]

    @cached_property
    def _armor_from_gear(self) -> list[Term]:
        best = sorted((gear for gear in self._carried if gear.armor), key=lambda gear: -gear.armor)[:1]
        terms = [Term(label=gear.name, value=gear.armor) for gear in best]
        return terms + [Term(label=gear.name, value=gear.armor_bonus) for gear in self._carried if gear.armor_bonus]

    @cached_property
    def armor_terms(self) -> list[Term]:
        from_moves = self._armor_from_moves(sure=False) + self.sure_armor_terms
        return self._armor_from_gear + from_moves + self._by_hand("armor")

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
    def coin(self) -> int:
        return self.state.pools.get(self.manifest.gear.coin or "", 0)

    @property
    def load_terms(self) -> list[Term]:
        things = [*(gear for _, gear in self.natural_weapons), *(gear for _, gear in self.gear if gear.carried)]
        terms = [Term(label=gear.name, value=gear.weight) for gear in things]
        if per_weight := self.manifest.gear.coins_per_weight:
            terms.append(Term(label="Coin", value=self.coin // per_weight))
        return [term for term in terms if term.value]

    @property
    def load(self) -> int:
        return total(self.load_terms)

    @cached_property
    def max_load_terms(self) -> list[Term]:
        return self._terms_of(self.manifest.numbers.max_load) + self._by_hand("max_load")

    @property
    def max_load(self) -> int:
        return max(0, total(self.max_load_terms))

    @property
    def has_load(self) -> bool:
        """Whether the game limits what is carried."""
        return bool(self.manifest.numbers.max_load)

    @property
    def encumbered(self) -> bool:
        return self.has_load and self.load > self.max_load

    @property
    def overloaded(self) -> bool:
        return self.has_load and self.load > self.max_load + self.manifest.gear.leeway

    # Rolls.

    def move_for(self, stat: str) -> str:
        return self.manifest.dice.stat_move or ""

    def _gear_penalties(self, things: list[Gear]) -> list[Term]:
        penalties = self.manifest.gear.penalties
        tagged = ((gear, tag) for gear in things for tag in penalties if tag in map(str.lower, gear.tags))
        return [Term(label=f"{gear.name} ({tag})", value=penalties[tag]) for gear, tag in tagged]

    def standing_terms(self, move: Move) -> list[Term]:
        terms = [Term(label="Encumbered", value=-1)] if self.encumbered else []
        return terms + self._gear_penalties(self._carried)

    def notes(self, move: Move) -> list[tuple[str, bool]]:
        agreed = (
            note for one in self.manifest.settings for note in one.notes if self.settings.get(one.id) == note.value
        )
        notes = super().notes(move) + [(note.text, False) for note in agreed if note.move == move.id]
        if move.roll and self.overloaded:
            notes.append(("Overloaded: drop at least 1 weight first, or fail.", True))
        return notes

    def other_stats(self, move: Move, weapon: Gear | None) -> list[StatOption]:
        if not (weapon and move.roll and move.roll.attack == "melee"):
            return []
        swaps = (swap for tag, swap in self.manifest.gear.swaps.items() if tag in weapon.tags)
        return [stat_option(self, swap.use) for swap in swaps if swap.instead_of in move.roll.stats]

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

    @property
    def damage_die(self) -> int:
        return self.playbook.damage_die if self.playbook and "playbook_die" in self.manifest.damage.parts else 0

    def damage_terms(self, low: int, stat: str, weapon: Gear | None) -> list[Term]:
        parts = self.manifest.damage.parts
        terms = [Term(label="lower kept die", value=low)] if "lower_die" in parts and low else []
        if stat and "stat" in parts:
            terms.append(Term(label=self.stat_names[stat], value=total(self.stat_terms(stat))))
        return terms + self.damage_bonus_terms

    @property
    def damage_in_words(self) -> str:
        words = {"lower_die": "the lower kept die", "stat": "the stat you rolled"}
        words["playbook_die"] = f"d{self.damage_die}" if self.damage_die else ""
        said = " + ".join(filter(None, (words[part] for part in self.manifest.damage.parts))) or "0"
        if bonus := total(self.damage_bonus_terms):
            said += f" {'+' if bonus > 0 else '−'} {abs(bonus)}"
        return said.replace("the", "The", 1) if said.startswith("the") else said

    # Moves and levels.

    @property
    def background(self) -> Background | None:
        options = self.playbook.backgrounds if self.playbook else []
        return next((one for one in options if one.id == self.state.background), None)

    @property
    def has_backgrounds(self) -> bool:
        return any(one.backgrounds for one in self.rules.playbooks.values())

    @property
    def background_name(self) -> str:
        return self.background.name if self.background else self.state.background

    def fixed_moves(self) -> list[tuple[str, str]]:
        signature = self.playbook.signature if self.playbook else None
        fixed = [
            (signature, "Signature"),
            *((move, "Starting") for move in (self.playbook.moves if self.playbook else ())),
        ]
        fixed.append((self.background.move if self.background else None, self._background_tag))
        return [(move, tag) for move, tag in fixed if move]

    @property
    def _background_tag(self) -> str:
        return self.manifest.words.background.capitalize()

    def slots(self) -> list[Slot]:
        tags = [(f"Pick {n}", 1) for n in range(1, self.manifest.levels.starting_picks + 1)]
        tags += [(f"Level {level}", level) for level in range(2, self.state.level + 1)]
        tags += [("Spare pick", 1)] * self.state.spare_picks
        return [*self._background_slot(), *(Slot("Any move you qualify for", tag, level) for tag, level in tags)]

    def _background_slot(self) -> Iterator[Slot]:
        if self.background and not self.background.move:
            playbooks = [one for one in self.rules.playbooks if one in self.background.playbooks]
            paths = [path.id for path in self.rules.paths.values() if path.playbook in playbooks]
            moves = [m for path in paths for m in self.rules.by_path[path] if m.kind == "pick" and m.min_level == 1]
            names = " or ".join(self.rules.playbooks[one].name for one in playbooks)
            yield Slot(f"A {names} move", self._background_tag, accepts=frozenset(move.id for move in moves))
        elif self.state.background and not self.background:
            yield Slot("Any move you qualify for", self._background_tag)

    @property
    def xp_to_level(self) -> int:
        return max(1, self.value(self.manifest.levels.cost, None))

    @property
    def can_level(self) -> bool:
        """Whether there is XP enough for a level, which at the top level is the chance to retire."""
        return self.state.xp >= self.xp_to_level and not self.state.retired

    @property
    def at_top_level(self) -> bool:
        return self.state.level >= self.manifest.levels.top

    def can_raise(self, stat: str) -> bool:
        return self.score(stat) < self.manifest.scores.most

    @property
    def open_edges(self) -> list[int]:
        due = (level for level in self.manifest.levels.edges if level <= self.state.level)
        return [level for level in due if str(level) not in self.state.edges]

    # In words.

    @property
    def tagline(self) -> str:
        own = [held for held in self.moves.values() if held.path.kind == "supernatural" and not held.is_limited]
        paths = [held.path.name for held in own if held.paid] or [held.path.name for held in own]
        # Where nothing sorts characters but their playbook and background, the background is worth a mention.
        paths = paths or ([] if self.living_parts else [self.background_name])
        return " · ".join(filter(None, [self.playbook.name if self.playbook else "", *paths[:1]]))

    @property
    def headline(self) -> list[str]:
        return [f"{self.max_hp} HP", *([f"{self.armor} armor"] if self.armor else [])]

    @property
    def look_parts(self) -> list[str]:
        return story.look_parts(self)

    @property
    def living_parts(self) -> list[str]:
        own = self.playbook.living if self.playbook else ()
        return list(dict.fromkeys([*self.manifest.sheet.living, *own]))

    @property
    def look(self) -> str:
        return story.look(self)

    @property
    def own_lists(self) -> list[Roster]:
        return [self.rules.lists[one.id] for one in self.manifest.sheet.lists if one.id in self.rules.lists]

    def options_for(self, detail: Detail) -> dict[str, str]:
        return story.options_for(self, detail)

    def meaning_of(self, detail: Detail) -> str:
        """What the character's answer to a detail means, if it is one of the options."""
        meanings = {option.lower(): meaning for option, meaning in self.options_for(detail).items()}
        return meanings.get(self.state.details.get(detail.id, "").lower(), "")

    def warnings(self) -> Iterator[Flag]:
        yield from super().warnings()
        if self.overloaded:
            yield Flag("overloaded", "Overloaded: drop at least 1 weight and roll at −1, or fail.")
        elif self.encumbered:
            yield Flag("encumbered", "Encumbered: every roll is at −1.")
        start = self.manifest.scores.start
        if self.state.level == 1 and start and sorted(map(self.score, self.stat_names)) != sorted(start):
            yield Flag("scores", f"These aren't the starting scores: {listed(map(str, start))}.")
        if not self.state.ready:
            yield from story.too_much_gear(self)
        for move, choice in spells.preparing(self).values():
            if problem := spells.problem(self, move, choice):
                yield Flag("moves", f"{move.name}: {problem}.")

    def items_in(self, bundle: Bundle) -> list[Item]:
        return kit.items_in(bundle, self.rules)

    @property
    def gear_picked(self) -> int:
        return story.gear_picked(self)

    def gaps(self) -> Iterator[Flag]:
        if not self.state.background and self.has_backgrounds:
            example = next((one.name for one in (self.playbook.backgrounds if self.playbook else ())), "")
            yield Flag("background", f"A {self.manifest.words.background}", example)
        yield from story.gaps(self)
        step = next((one.id for one in self.manifest.steps if "edge" in one.also), "edge")
        for level in self.open_edges:
            yield Flag(step, f"+1 damage or a talent, for level {level}")
        yield from super().gaps()

    def summary(self) -> Summary:
        summary: Summary = {
            "playbook": self.state.playbook,
            "level": self.state.level,
            "xp": {"value": self.state.xp, "next": self.xp_to_level},
            "hp": {"value": self.hp, "max": self.max_hp},
            "armor": self.armor,
            "load": {"value": self.load, "max": self.max_load},
            "stats": {stat: {"score": self.score(stat), "modifier": self.modifier(stat)} for stat in self.stat_names},
            "debilities": [name for name, marked in self.debilities.items() if marked],
            "talents": [line.text for _, line in self.talents],
        }
        if self.damage_die:
            summary["damage_die"] = self.damage_die
        if self.manifest.gear.coin:
            summary["coin"] = self.coin
        return summary
