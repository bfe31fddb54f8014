"""Effects in plain words. A new effect gets a case in `_what`, which mypy asks for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.common.words import capitalised, listed
from rules.engine.wording import operations
from rules.engine.wording.formulas import FormulaWords
from rules.packs.schema import effects
from rules.packs.schema.base import Band, Scoped
from rules.packs.schema.operations import Step


@dataclass(frozen=True)
class Described:
    sentence: str
    steps: Sequence[Step]  # the outcome or the options that it leads to


class EffectWords:
    def __init__(self, say: FormulaWords, stats: Mapping[str, str], bands: Mapping[Band, str]) -> None:
        self.say, self.stats, self.bands = say, stats, bands

    def describe(self, effect: effects.Effect) -> Described:
        """Such as "In the dark: +1 to Volley, if you have Stoic; spend 1 Grit."."""
        say = self.say
        steps = [effect.then] if isinstance(effect, effects.Rider) else getattr(effect, "options", [])
        words = self._what(effect) or ""
        if condition := say.condition(effect.only_if):
            words = f"{words.rstrip('.')}, if {condition}"
        if not isinstance(effect, effects.Hook) and (done := operations.in_full(getattr(effect, "do", []), say)):
            words = f"{words}; {done}"
        if when := say.fill(getattr(effect, "when", "")):
            words = f"{when.rstrip('.:')}: {words}"
        return Described(capitalised(words).rstrip(".") + (":" if steps else "."), steps)

    def _what(self, effect: effects.Effect) -> str:
        say = self.say
        match effect:
            case effects.RollBonus():
                amount, rolls = say.amount(effect.amount), self._rolls(effect)
                if amount.is_countable:
                    bonus = amount.change_to(f"to {rolls}") or f"+0 to {rolls}"
                else:
                    bonus = f"{amount.of('a penalty' if amount.negative else 'a bonus')}, to {rolls}"
                return bonus + (", as often as you like" if effect.repeat else "")
            case effects.StatSwap():
                stat = self.stats.get(effect.use) or f"the stat chosen as “{say.choice_label(effect.use)}”"
                return f"you {'use' if effect.always else 'may use'} {stat} for {self._rolls(effect)}"
            case effects.ExtraDie():
                kept = operations.in_full(effect.kept, say)
                parts = [f"add a d6, the {effect.name}, to {self._rolls(effect)}, and keep the best two"]
                parts += [f"if it is kept, {kept}"] if kept else []
                parts += [f"if it is kept on a {self._on(['weak'])}: {effect.fallout}"] if effect.fallout else []
                return "; ".join(parts)
            case effects.BaseDice():
                dice = f"throw a d{effect.sides[0]} and a d{effect.sides[1]} for {self._rolls(effect)}"
                return dice + (f"; if the second shows more: {effect.fallout}" if effect.fallout else "")
            case effects.ResultChange():
                return self._result_change(effect)
            case effects.DamageBonus():
                tags = [*([f"{effect.piercing} piercing"] if effect.piercing else []), *effect.tags]
                boost = operations.boost(say.amount(effect.amount), effect.times, effect.ignores_armor, tags, say)
                boost = ", ".join(filter(None, (f"your damage die is a d{effect.die}" if effect.die else "", boost)))
                results = f", on a {on}" if (on := self._on(effect.bands)) else ""
                results += ", set amounts included" if effect.fixed_too else ""
                return f"{boost or f'no more {say.damage_word}'} with {self._rolls(effect, 'any attack')}{results}"
            case effects.HealingBonus():
                gifts = (say.amount(effect.amount).change_to("HP"), operations.in_full(effect.gives, say))
                whom = "anyone" if effect.yourself_too else "someone else"
                return f"for {whom} whom you heal: {', '.join(filter(None, gifts))}"
            case effects.SpellChange():
                return self._spell_change(effect)
            case effects.Rider():
                return f"on {f'a {on}' if (on := self._on(effect.bands)) else 'any result'} with {self._rolls(effect)}"
            case effects.MoreOptions():
                if effect.pool:
                    return f"more ways to spend {say.pool(effect.pool)}"
                return f"more options for {self._rolls(effect)}"
            case effects.Note():
                return f"on {self._rolls(effect, 'every move')}: {say.fill(effect.text)}"
            case effects.Armor():
                armor = say.amount(effect.amount).change_to("armor") or "+0 armor"
                return armor + (", which nothing pierces or ignores" if effect.sure else "") + _unless(effect.unless)
            case effects.Guard():
                return self._guard(effect)
            case effects.Hook():
                return self._hook(effect)
            case effects.Dying():
                return f"at 0 HP{', in place of the usual roll' if effect.instead else ''}: {effect.text}"
            case effects.GrantMove():
                return f"you have {say.move_name(effect.move)} too, for no pick{operations.limit(effect.limit)}"
            case effects.NaturalWeapon():
                chosen = [f"the tags chosen as “{say.choice_label(one)}”" for one in effect.tags_from]
                numbers = [say.amount(effect.damage).change_to(say.damage_word)]
                numbers += [say.amount(effect.piercing).of("piercing")] if effect.piercing else []
                traits = ", ".join(filter(None, (*map(say.fill, effect.tags), *chosen, *numbers)))
                return f"you are armed with {say.fill(effect.name)}" + (f": {traits}" if traits else "")

    def _rolls(self, scope: Scoped, everything: str = "every roll") -> str:
        say = self.say
        named = [say.move_name(one) for one in scope.moves]
        named += [f"{say.rules.paths[one].name} moves" for one in scope.paths if one in say.rules.paths]
        named += [f"the move chosen as “{say.choice_label(scope.chosen)}”"] if scope.chosen else []
        attacks = {"any": "attacks", "melee": "melee attacks", "ranged": "ranged attacks"}.get(scope.attack or "")
        stats = listed((self.stats.get(stat, stat) for stat in scope.stats), "or")
        rolls = f"{listed(named)} {attacks}" if named and attacks else listed(named) or attacks
        if stats:
            return f"{rolls} rolled with {stats}" if rolls else f"{stats} rolls"
        return rolls or everything

    def _on(self, bands: Sequence[Band]) -> str:
        """The results named, or nothing for all of them. A 12+ is a 10+ too."""
        if {"miss", "weak", "strong"} <= set(bands):
            return ""
        named = (band for band in bands if band != "great" or "strong" not in bands)
        return listed((self.bands.get(band, band) for band in named), "or")

    def _result_change(self, effect: effects.ResultChange) -> str:
        result = f"a {on}" if (on := self._on(effect.bands)) else "any result"
        count = {1: "one step", 2: "two steps"}.get(abs(effect.steps), f"{abs(effect.steps)} steps")
        moved = f"{count} {'better' if effect.steps > 0 else 'worse'}"
        becomes = f"a {self.bands.get(effect.to, effect.to)}" if effect.to else moved
        words = f"{result} with {self._rolls(effect, 'any roll')} counts as {becomes}"
        return words + (", and a miss still marks XP" if effect.keeps_xp else "")

    def _spell_change(self, effect: effects.SpellChange) -> str:
        known = self.say.rules.spells.get(effect.spell or "")
        spell = known.name if known else f"the spell chosen as “{self.say.choice_label(effect.chosen or '')}”"
        level = (
            f"of level {effect.level}" if effect.level is not None else effect.lower and f"{effect.lower} level lower"
        )
        return f"{spell} counts as a {effect.list} spell {level or ''}".strip()

    def _guard(self, effect: effects.Guard) -> str:
        say = self.say
        if effect.takes == "harm":
            words = "a hit on you lands in full"
        else:
            taken = f"no {say.damage_word}" if effect.takes == 0 else str(say.amount(effect.takes))
            words = f"from a hit, after armor, you take {taken}"
        words += f", as {say.pool(effect.into)}" if effect.into else ""
        words += f", and it counts as {effect.tag.replace('-', ' ')}" if effect.tag else ""
        return words + _unless(effect.unless)

    def _hook(self, effect: effects.Hook) -> str:
        say = self.say
        event = operations.EVENTS[effect.event]
        if effect.pool:
            event = f"your {say.pool(effect.pool)} {'goes up' if effect.event == 'gained' else 'runs out'}"
        parts = (operations.in_full(effect.do, say), say.fill(effect.prompt), "roll this move" if effect.roll else "")
        happens = "; ".join(part.rstrip(".") for part in parts if part)
        return f"when {event}{_unless(effect.unless)}: {happens or 'nothing happens'}"


def _unless(tags: Sequence[str]) -> str:
    return f", unless the hit counts as {listed(tags, 'or').replace('-', ' ')}" if tags else ""
