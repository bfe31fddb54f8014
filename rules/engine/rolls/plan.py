"""A roll before the dice fall: its stat, weapon, toggles, dice, sum and odds."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

from rules.common.refusal import invalid
from rules.common.words import signed
from rules.engine.character import spells
from rules.engine.character.edits import CharacterEdit
from rules.engine.character.sheet import Active, Sheet
from rules.engine.character.state import Boon
from rules.engine.dice import kept_sums
from rules.engine.operations import costs
from rules.engine.operations.questions import NOBODY
from rules.engine.operations.run import OperationRunner
from rules.engine.rolls import situation
from rules.engine.rolls.choices import PLAIN_FORWARD, UNARMED, RollChoices
from rules.engine.rolls.extra_dice import (
    MAX_OTHER_DICE,
    MAX_SIGNATURE_DICE,
    Extra,
    dice_to_lend,
    lender_of,
    no_room_for,
    signature_die,
    times_had,
)
from rules.engine.rolls.results import Ask, Die, Term, Toggle, Tray, total
from rules.engine.rolls.stats import stat_option, stat_options
from rules.engine.wording.hints import hint
from rules.packs.schema import effects
from rules.packs.schema.base import Band, Scoped

T = TypeVar("T", bound=Scoped)


class Plan:
    """A roll as the player has set it up."""

    def __init__(self, edit: CharacterEdit[Any], choices: RollChoices) -> None:
        self.edit, self.choices = edit, choices
        self.sheet: Sheet = edit.sheet
        self.move = choices.named_move(self.sheet)
        if self.move.roll is None:
            raise invalid(f"{self.move.name} has no roll.", "move")
        self.roll = self.move.roll
        self.roller, who = self._roller()
        # Dice, bonuses and their costs are the roller's. The move's own cost and outcomes stay with its owner.
        self.sheet = self.roller.sheet
        self.weapons = edit.sheet.weapons(self.roll.attack)
        known = situation.before_the_dice(self.sheet, self.move, choices.toggles)
        known |= choices.own_facts(self.sheet, self.move)
        self.weapon = self._weapon(known)
        known |= situation.tagged(self.weapons.get(self.weapon))
        given = {**choices.answers, **{ask.name: ask.answer for ask in who}}
        self.runner = OperationRunner(edit, choices.chosen, given, known, waits=True, weapon=self.weapon)
        self._rollers_runner = self.runner if self.roller is edit else replace(self.runner, edit=self.roller)
        self.asks = [*self.runner.asks("cost", self.roll.cost, self.move), *who]
        self.asks += choices.own_asks(self.sheet, self.move)
        if spell := next((ask.answer for ask in self.asks if ask.name == "cast"), ""):
            known["spell_level"] = spells.named(edit.sheet, spell).level
        self.stats = stat_options(self.roller.sheet, self.move, self.weapons.get(self.weapon))
        self.stat = self._stat()
        self.forward = self._forward()
        self.on = self._switched_on()

    def _weapon(self, known: dict[str, int]) -> str:
        wanted = self.choices.weapon
        if wanted and wanted != UNARMED and wanted not in self.weapons:
            raise invalid("That weapon isn't at hand.", "weapon")
        if wanted:
            return "" if wanted == UNARMED else wanted
        return situation.likeliest_weapon(self.sheet, self.move, self.weapons, known)

    def _roller(self) -> tuple[CharacterEdit[Any], list[Ask]]:
        """Who throws the dice, and the question that settled it."""
        if self.roll.roller == "self":
            return self.edit, []
        options = [*((ally.id, ally.name) for ally in self.edit.allies), (NOBODY, "An NPC")]
        who = self.choices.answers.get("who") or options[0][0]
        ask = Ask(name="who", label="Who rolls?", options=options, answer=who)
        return (self.edit if who == NOBODY else self.edit.ally(who, "answers.who")), [ask]

    def runner_for(self, active: Active[Any]) -> OperationRunner:
        """The runner on the sheet that an effect comes from."""
        return self.runner if self._is_moves_own(active) else self._rollers_runner

    def _is_moves_own(self, active: Active[Any]) -> bool:
        """Whether it is an effect of the move being rolled, and not of one of its pools, which anyone may hold."""
        return active.key.startswith(f"{self.move.id}#")

    def _stat(self) -> str:
        stat = (self.choices.stat or self.stats[0].stat).lower()
        if stat and stat not in self.sheet.stat_names:
            raise invalid(f"There is no stat called “{stat}”.", "stat")
        return stat

    def _forward(self) -> dict[str, Boon]:
        found = {key: boon for key, boon in self._boons() if boon.kind == "forward"}
        plain = Boon(kind="forward", amount=self.sheet.state.forward, label="")
        return {PLAIN_FORWARD: plain, **found} if plain.amount else found

    def _boons(self) -> Iterator[tuple[str, Boon]]:
        for key, boon in self.sheet.boons:
            if boon.reaches(self.move) and not self.sheet.counts_unasked(boon):
                yield key, boon

    def _switched_on(self) -> list[str]:
        keys = [*self.choices.toggles, *(self.forward if self.choices.use_forward else ())]
        if self.choices.signature:
            die = signature_die(self.sheet)
            if die is None and self.roller is self.edit:
                raise invalid(f"{self.edit.name} has no signature die.", "signature")
            keys += [die.switch] if die else []
        for key, switch in self._twins().items():
            if key in keys or switch in keys:
                keys += [one for one in (key, switch) if one not in keys]
        if any(option.stat == self.stat and option.reason for option in self.stats):
            swaps = [one for one in self.sheet.effects(effects.StatSwap) if self.sheet.touches(one, self.move)]
            keys += [one.switch for one in swaps if one.effect.when and one.effect.use == self.stat]
        return keys

    def _twins(self) -> dict[str, str]:
        """For a bonus that a move gave, the switch of that move's rider with the same words. The two are one toggle."""
        riders = {(one.move.id, one.effect.when): one.switch for one in self.in_scope(effects.Rider) if one.effect.when}
        boons = {(boon.source, boon.when): key for key, boon in reversed(list(self._boons()))}
        return {boons[words]: switch for words, switch in riders.items() if words in boons}

    def in_scope(self, kind: type[T]) -> list[Active[T]]:
        found = self.sheet.effects(kind, self.runner.known)
        if self.roller is not self.edit:
            owners = self.edit.sheet.effects(kind, self.runner.known)
            found = [*(one for one in found if not self._is_moves_own(one)), *filter(self._is_moves_own, owners)]
        return [one for one in found if self.sheet.touches(one, self.move, self.stat)]

    def swaps_to_pay(self) -> list[Active[effects.StatSwap]]:
        """The swap that brought the stat being rolled, if it has a cost."""
        swaps = [one for one in self.sheet.effects(effects.StatSwap) if self.sheet.touches(one, self.move)]
        swaps = [one for one in swaps if one.effect.use == self.stat and self.stat not in self.roll.stats]
        return swaps[:1] if all(one.effect.do for one in swaps) else []

    def times(self, active: Active[Any]) -> int:
        """How often an effect counts: once if it is no toggle."""
        if not active.effect.when:
            return 1
        count = self.on.count(active.switch)
        return count if getattr(active.effect, "repeat", False) else min(count, 1)

    def applied(self, kind: type[T]) -> list[Active[T]]:
        return [one for one in self.in_scope(kind) if self.times(one)]

    def standing_terms(self) -> list[Term]:
        """The part of the sum that no toggle changes."""
        sheet = self.roller.sheet
        terms: list[Term] = sheet.stat_terms(self.stat) if self.stat else []
        if not self.stat and self.roll.adds:
            terms = [Term(label=self.roll.adds_label or self.move.name, value=self.stats[0].value)]
        others = [*sheet.standing_terms(self.move)]
        others += [self._bonus(one) for one in self.in_scope(effects.RollBonus) if not one.effect.when]
        others += [Term(label=b.label, value=b.amount) for _, b in self._boons() if b.kind == "ongoing" and not b.when]
        return terms + [term for term in others if term.value]

    def _bonus(self, one: Active[effects.RollBonus]) -> Term:
        sheet = self.runner_for(one).edit.sheet
        return Term(label=one.source, value=sheet.value(one.effect.amount, one.move, self.runner.known))

    def bonus_toggles(self) -> list[tuple[Toggle, Term]]:
        found = self.sheet.own_toggles()
        counted = next((toggle for toggle, _ in found if toggle.key in self.on), None)  # one talent a roll
        for toggle, _ in found:
            toggle.times = toggle is counted
        boons = {**self.forward, **{key: boon for key, boon in self._boons() if boon.when}}
        for key, boon in boons.items():
            label, reason = f"{signed(boon.amount)} {boon.kind}", boon.when or boon.label
            toggle = Toggle(key=key, label=label, reason=reason, kind="forward", times=key in self.on)
            found.append((toggle, Term(label=boon.kind, value=boon.amount)))
        for one in self.in_scope(effects.RollBonus):
            if one.effect.when:
                term = self._bonus(one)
                found.append((self.toggle(one, "bonus", f"{one.source} {signed(term.value)}"), term))
        return found

    def toggle(self, one: Active[Any], kind: Any, label: str) -> Toggle:
        operations = getattr(one.effect, "do", [])
        runner = self.runner_for(one)
        price = costs.price(runner.edit.sheet, operations, one.move, runner.known)
        reason = "; ".join(filter(None, (runner.edit.sheet.fill(one.effect.when, one.move), price)))
        times, repeat = self.times(one), getattr(one.effect, "repeat", False)
        asks = runner.asks(one.key, operations, one.move) if times else []
        return Toggle(key=one.switch, label=label, reason=reason, kind=kind, times=times, repeat=repeat, asks=asks)

    def extras(self) -> list[Extra]:
        """Signature dice, lent dice and any other, in that order. Past the limit, signature dice are left out."""
        own = self._called_for()
        signature = [extra for extra in own if extra.die.kind != "extra"][:MAX_SIGNATURE_DICE]
        return signature + [extra for extra in own if extra.die.kind == "extra"][:MAX_OTHER_DICE]

    def left_out(self) -> list[Die]:
        """The lent dice for which the roll has no room."""
        signature = [extra.die for extra in self._called_for() if extra.die.kind != "extra"]
        return [die for die in signature[MAX_SIGNATURE_DICE:] if die.kind == "assist"]

    def _called_for(self) -> list[Extra]:
        own: list[Extra] = []
        free_names = set()
        for one in self.applied(effects.ExtraDie):
            if not one.effect.do and one.effect.name in free_names:
                continue
            free_names |= set() if one.effect.do else {one.effect.name}
            kind: Any = "signature" if one.effect.signature else "extra"
            for number in range(times_had(self.sheet, one.effect.name)):
                own.append(Extra(Die(sides=6, kind=kind, key=f"{one.key}/{number}", label=one.effect.name), one))
        for lender, key in {lender_of(key): key for key in self.choices.assist}.items():
            helper = self.edit.ally(lender, "assist")
            if helper is not self.roller and (lent := dice_to_lend(helper.id, helper.sheet).get(key)):
                label = f"{helper.name}'s {lent.effect.name}"
                own.append(Extra(Die(sides=6, kind="assist", key=f"assist/{helper.id}", label=label), lent))
        return own

    def base_dice(self) -> Active[effects.BaseDice] | None:
        return max(self.applied(effects.BaseDice), key=lambda one: sum(one.effect.sides), default=None)

    def dice(self) -> tuple[list[Die], list[Die]]:
        """Every die that was called for, and those that are thrown: a disadvantage and an extra die cancel."""
        other = self.base_dice()
        sides = other.effect.sides if other else self.sheet.manifest.dice.sides
        base = [Die(sides=n, key=f"base{place}d{n}") for place, n in enumerate(sides)]
        kind: Any = {1: "advantage", -1: "disadvantage"}.get(self.choices.advantage)
        edge = [Die(sides=self.sheet.manifest.dice.sides[0], kind=kind, key="edge", label=kind)] if kind else []
        extras = [extra.die for extra in self.extras()]
        cancel = kind == "disadvantage" and extras
        return base + edge + extras, base + (extras[1:] if cancel else edge + extras)

    def ladder(self) -> list[Band]:
        """The results that this roll can have, lowest first. 12+ is among them only where something happens on it."""
        riders = any("great" in one.effect.bands for one in self.in_scope(effects.Rider))
        floors = self.sheet.manifest.dice.floors
        rungs: list[Band] = ["miss", *sorted(floors, key=lambda band: floors[band])]
        return [band for band in rungs if band != "great" or self.roll.great or riders]

    def band(self, sum_: int) -> tuple[Band, list[Active[effects.ResultChange]]]:
        """The result of a total, and the effects that changed it."""
        ladder = self.ladder()
        band: Band = [rung for rung in ladder if sum_ >= self.sheet.manifest.dice.floors.get(rung, sum_)][-1]
        used = []
        # Steps start from the result as it was set, so the order in which moves were taken makes no difference.
        changes = sorted(self.applied(effects.ResultChange), key=lambda one: (not one.effect.to, bool(one.effect.when)))
        for one in changes:
            if (moved := self.moved(band, one.effect, ladder)) != band:
                band = moved
                used.append(one)
        return band, used

    @staticmethod
    def moved(band: Band, change: effects.ResultChange, ladder: list[Band]) -> Band:
        if not within(band, change.bands) or (band, change.to) == ("great", "strong"):
            return band
        if change.to:
            return change.to if change.to in ladder else ladder[-1]
        return ladder[max(0, min(ladder.index(band) + change.steps, len(ladder) - 1))]

    @property
    def empty_weapon(self) -> str:
        return costs.empty_weapon(self.edit.sheet, self.weapon) if self.roll.attack else ""

    def tray(self, standing: list[Term] | None = None) -> Tray:
        bonuses = self.bonus_toggles()
        terms = [*(self.standing_terms() if standing is None else standing)]
        terms += self.choices.own_terms(self.sheet, self.move)
        terms += [Term(label=t.label, value=t.value * toggle.times) for toggle, t in bonuses if toggle.times]
        terms += [Term(label="modifier", value=self.choices.bonus)] if self.choices.bonus else []
        toggles = [self.toggle(x, "die", x.effect.name) for x in self.in_scope(effects.ExtraDie) if x.effect.when]
        toggles += [self.toggle(x, "die", x.source) for x in self.in_scope(effects.BaseDice) if x.effect.when]
        toggles += [toggle for toggle, _ in bonuses]
        riders = [x for x in self.in_scope(effects.Rider) if x.effect.when and x.switch not in self._twins().values()]
        toggles += [self.toggle(x, "rider", x.source) for x in riders]
        owner, known = self.edit.sheet, self.runner.known
        notes = situation.notes(owner, self.move, known)
        problems = [*costs.shortfalls(owner, self.roll.cost, self.move, known, self.weapon), self.empty_weapon]
        notes += [(f"{problem}.", True) for problem in dict.fromkeys(problems) if problem]
        if all(move.id != self.move.id for move in owner.all_moves):
            notes.append(("This move isn't on the sheet.", True))
        if self.choices.assist:
            notes += [(no_room_for(die), True) for die in self.left_out()]
        overridden = all(option.stat != self.stat for option in self.stats)
        return Tray(
            move=self.move.id,
            name=self.move.name,
            stat=self.stat,
            stats=[*self.stats, *([stat_option(self.roller.sheet, self.stat)] if overridden else ())],
            weapon=self.weapon,
            weapons=[(key, gear.name) for key, gear in self.weapons.items() if self.roll.attack or self.weapon],
            toggles=distinct(toggles),
            asks=self.asks,
            cost=hint(owner, self.roll.cost, self.move, known),
            notes=[text for text, warning in notes if not warning],
            warnings=[text for text, warning in notes if warning],
            dice=self.dice()[1],
            terms=terms,
        )

    def preview(self) -> Tray:
        """The tray with the exact odds of each result."""
        tray = self.tray()
        ways = kept_sums(tuple(die.sides for die in tray.dice), any(d.kind == "disadvantage" for d in tray.dice))
        tray.odds = dict.fromkeys(self.ladder(), 0.0)
        for kept, count in ways.items():
            tray.odds[self.band(kept + total(tray.terms))[0]] += count / ways.total()
        return tray


def distinct(toggles: list[Toggle]) -> list[Toggle]:
    """The first toggle of each key, with the questions of all that share it."""
    found: dict[str, Toggle] = {}
    for toggle in toggles:
        if found.setdefault(toggle.key, toggle) is not toggle:
            found[toggle.key].asks += toggle.asks
    return list(found.values())


def within(band: Band, bands: list[Band]) -> bool:
    return band in bands or (band == "great" and "strong" in bands)
