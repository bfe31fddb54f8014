"""A character's stats, HP, armor and load, each with the terms that make it."""

from functools import cached_property

from rules.engine import formula
from rules.engine.character import spells
from rules.engine.character.glance import Glance, Mark
from rules.engine.character.sheet import Active, Sheet
from rules.engine.character.state import Gear
from rules.engine.rolls.results import Term, total
from rules.games.generic.state import GenericState
from rules.packs.schema.effects import Armor, Dying, Guard
from rules.packs.schema.mechanics import Terms


class SheetNumbers(Sheet):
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

    def _weights(self) -> list[tuple[str, int]]:
        things = [*(gear for _, gear in self.natural_weapons), *(gear for _, gear in self.gear if gear.carried)]
        weights = [(gear.name, gear.weight) for gear in things]
        if per_weight := self.manifest.gear.coins_per_weight:
            weights.append(("Coin", self.coin // per_weight))
        return weights

    @property
    def load_terms(self) -> list[Term]:
        return [Term(label=name, value=weight) for name, weight in self._weights() if weight]

    @property
    def load(self) -> int:
        return sum(weight for _, weight in self._weights())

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

    def _gear_penalties(self, things: list[Gear]) -> list[Term]:
        penalties = self.manifest.gear.penalties
        tagged = ((gear, tag) for gear in things for tag in penalties if tag in map(str.lower, gear.tags))
        return [Term(label=f"{gear.name} ({tag})", value=penalties[tag]) for gear, tag in tagged]
