"""Damage, healing and debilities."""

from typing import Literal

from rules.engine import steps
from rules.engine.doing import Doing, happen
from rules.engine.inputs import Amount, Count
from rules.engine.planning import Answers, Keys, distinct
from rules.engine.play import Play, SheetAction
from rules.engine.results import Toggle, total
from rules.engine.schema import deeds as d
from rules.engine.schema.effects import Armor, Guard
from rules.engine.words import signed
from rules.games.umf.sheet import UmfSheet
from rules.games.umf.state import DEBILITIES


def hurt(play: Play[UmfSheet], amount: int, pool: str | None = None) -> int:
    """Returns the HP really lost."""
    state, lost = play.sheet.state, max(0, min(amount, play.sheet.hp))
    state.faced_death &= amount <= 0
    if pool:
        state.pools[pool] = state.pools.get(pool, 0) + lost
    else:
        state.damage += lost
    play.refresh()
    return lost


def heal(play: Play[UmfSheet], amount: int, pool: str | None = None) -> int:
    """Returns the HP really regained."""
    sheet, before = play.sheet, play.sheet.hp
    if pool:
        sheet.state.pools[pool] = max(0, sheet.state.pools.get(pool, 0) - max(0, amount))
    else:
        # An undo or a lower maximum can leave more damage than there is HP to lose.
        sheet.state.damage = max(0, min(sheet.state.damage, sheet.max_hp - total(sheet.wounds)) - max(0, amount))
    sheet.state.faced_death &= amount <= 0
    return play.refresh().hp - before


def _mark(play: Play[UmfSheet], name: str, marked: bool) -> None:
    debilities = play.sheet.state.debilities
    debilities.pop(name, None)
    debilities.update({name: True} if marked else {})


def do(play: Play[UmfSheet], deed: d.Deed, amount: int, answer: str) -> None:
    if isinstance(deed, d.Heal):
        play.say(f"healed {heal(play, play.sheet.max_hp if deed.amount == 'max_hp' else amount, deed.pool)}")
    elif isinstance(deed, d.Hurt) and amount:
        play.say(f"lost {hurt(play, amount, deed.pool)} HP")
    elif isinstance(deed, d.Debility):
        marking = deed.do == "mark"
        for name, marked in play.sheet.debilities.items():
            if (deed.all or name == answer) and marked != marking:
                _mark(play, name, marking)
                play.say(f"{deed.do}ed {name.title()}")


class TakeDamage(SheetAction):
    type: Literal["damage"] = "damage"
    offered = True
    amount: Count
    piercing: Count = 0
    ignores_armor: bool = False
    toggles: Keys = []
    answers: Answers = {}

    def pad(self, play: Play[UmfSheet]) -> list[Toggle]:
        """What the story may add: armor that only sometimes counts, and ways to soften or redirect a hit."""
        sheet, doing, found = play.sheet, Doing(play, given=self.answers), []
        for armor in sheet.effects(Armor):
            label = f"{armor.source} {signed(sheet.value(armor.effect.amount, armor.move))} armor"
            found.append(
                Toggle(key=armor.switch, label=label, reason=sheet.fill(armor.effect.when, armor.move), kind="armor")
            )
        for guard in sheet.effects(Guard, {"harm": max(1, self.amount)}):
            if when := sheet.fill(guard.effect.when, guard.move):
                cost = steps.hint(sheet, guard.effect.do, guard.move)
                asks = doing.asks(guard.key, guard.effect.do, guard.move)
                reason = "; ".join(filter(None, (guard.source, cost)))
                found.append(Toggle(key=guard.switch, label=when, reason=reason, kind="guard", asks=asks))
        return distinct([toggle for toggle in found if toggle.reason])

    def apply(self, play: Play[UmfSheet]) -> None:
        before = play.sheet.hp
        harm = max(0, self.amount - self._armor(play.sheet))
        stopped = self.amount - harm
        guards = play.sheet.all_effects(Guard)
        chosen = [guard for guard in guards if guard.effect.when and guard.switch in self.toggles]
        tags = [guard.effect.tag for guard in chosen if guard.effect.tag]
        pool = None
        for guard in [*chosen, *(guard for guard in guards if not guard.effect.when)]:
            effect, doing = guard.effect, Doing(play, given=self.answers, known={"harm": harm})
            if harm and doing.value(effect.only_if, guard.move, guard.key) and not set(tags) & set(effect.unless):
                harm = max(0, doing.value(effect.takes, guard.move, guard.key))
                pool = effect.into or pool
                doing.run(guard.key, effect.do, guard.move)
        hurt(play, harm, pool)
        play.tell(f"took {harm} damage", kind="damage")
        play.say(f"HP {before} to {play.sheet.hp}" + f", after {stopped} armor" * bool(stopped))
        if harm:
            happen(play, "damaged", tags=tags, known={"harm": harm})

    def _armor(self, sheet: UmfSheet) -> int:
        on = [one for one in sheet.effects(Armor) if one.effect.when and one.switch in self.toggles]
        amounts = [(one.effect.sure, sheet.value(one.effect.amount, one.move)) for one in on]
        sure = total(sheet.sure_armor_terms) + sum(amount for is_sure, amount in amounts if is_sure)
        ordinary = sheet.armor + sum(amount for _, amount in amounts) - sure
        return sure + (0 if self.ignores_armor else max(0, ordinary - self.piercing))


class Heal(SheetAction):
    """A negative amount takes HP off as it is: no armor, and no move answers it."""

    type: Literal["heal"] = "heal"
    offered = True
    amount: Amount

    def apply(self, play: Play[UmfSheet]) -> None:
        before = play.sheet.hp
        words = f"healed {heal(play, self.amount)}" if self.amount >= 0 else f"lost {hurt(play, -self.amount)} HP"
        play.tell(words, kind="damage")
        play.say(f"HP {before} to {play.sheet.hp}")


class SetDebility(SheetAction):
    type: Literal["debility"] = "debility"
    offered = True
    name: Literal["weakened", "dazed", "miserable"]
    marked: bool

    def apply(self, play: Play[UmfSheet]) -> None:
        _mark(play, self.name, self.marked)
        play.tell(f"is {'' if self.marked else 'no longer '}{self.name.title()}")
        if self.marked:
            play.say(f"−1 to {' and '.join(DEBILITIES[self.name]).upper().replace('AND', 'and')}")


ACTIONS = (TakeDamage, Heal, SetDebility)
