"""Damage, healing and debilities."""

from typing import Literal

from pydantic import Field

from rules.common.adjustments import Adjustment, Path
from rules.common.inputs import Amount, Count, Key
from rules.common.words import listed, signed
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.operations import costs
from rules.engine.operations.run import OperationRunner, happen
from rules.engine.rolls.choices import Answers, Keys
from rules.engine.rolls.plan import distinct
from rules.engine.rolls.results import Toggle, total
from rules.games.generic.sheet import GenericSheet
from rules.packs.schema import operations as ops
from rules.packs.schema.effects import Armor, Guard
from rules.packs.schema.moves import Move


def hurt(edit: CharacterEdit[GenericSheet], amount: int, pool: str | None = None) -> int:
    """Takes HP off, and returns how much was really lost."""
    sheet, before = edit.sheet, edit.sheet.hp
    sheet.state.faced_death &= amount <= 0
    _adjust(edit, pool, _as_far_as_no_hp(edit, pool, max(0, amount)))
    return before - edit.refresh().hp


def heal(edit: CharacterEdit[GenericSheet], amount: int, pool: str | None = None) -> int:
    """Gives HP back, and returns how much was really regained."""
    sheet, before = edit.sheet, edit.sheet.hp
    # An undo or a lower maximum can leave more damage than there is HP to lose.
    if not pool and (excess := sheet.state.damage + total(sheet.wounds) - sheet.max_hp) > 0:
        _adjust(edit, pool, _as_far_as_no_hp(edit, pool, -excess))
    _adjust(edit, pool, {"by": -max(0, amount), "limit": 0})
    sheet.state.faced_death &= amount <= 0
    return edit.refresh().hp - before


def _as_far_as_no_hp(edit: CharacterEdit[GenericSheet], pool: str | None, by: int) -> Adjustment:
    """A change to what is lost, which stops where no HP is left. Damage and wounds come out of the same HP."""
    sheet = edit.sheet
    wounds = [("pools", key) for key, (one, _) in edit.rules.pools.items() if one.kind == "wounds"]
    others = [path for path in (("damage",), *wounds) if path != _path(pool)]
    limit = max(0, sheet.max_hp - sheet.state.damage - total(sheet.wounds) + _lost(sheet, pool))
    maximum: list[Path] = [*(("scores", stat) for stat in sheet.stats_behind_hp), ("adjustments", "max_hp")]
    return {"by": by, "limit": limit, "shared_with": others, "rises_with": maximum}


def _path(pool: str | None) -> tuple[str, ...]:
    return ("pools", pool) if pool else ("damage",)


def _lost(sheet: GenericSheet, pool: str | None) -> int:
    return sheet.state.pools.get(pool, 0) if pool else sheet.state.damage


def _adjust(edit: CharacterEdit[GenericSheet], pool: str | None, adjustment: Adjustment) -> None:
    """Changes the HP lost to a pool of wounds, or else to plain damage."""
    lost = edit.adjust(_path(pool), _lost(edit.sheet, pool), adjustment)
    if pool:
        edit.sheet.state.pools[pool] = lost
    else:
        edit.sheet.state.damage = lost


def _mark(edit: CharacterEdit[GenericSheet], name: str, marked: bool) -> None:
    debilities = edit.sheet.state.debilities
    was_marked = debilities.pop(name, False)
    if not marked:
        edit.sheet.state.lasting.pop(name, None)
    debilities.update({name: True} if marked else {})
    if marked and not was_marked:
        happen(edit, "debility")


def do(edit: CharacterEdit[GenericSheet], operation: ops.Operation, amount: int, answer: str, move: Move) -> None:
    if isinstance(operation, ops.Heal):
        amount = edit.sheet.max_hp if operation.amount == "max_hp" else amount
        healed = heal(edit, amount, operation.pool)
        if operation.wounds:
            for counter in edit.sheet.counters:
                if counter.kind == "wounds":
                    healed += heal(edit, amount - healed, counter.id)
        edit.say(f"healed {healed}")
    elif isinstance(operation, ops.Hurt) and amount:
        edit.say(f"lost {hurt(edit, amount, operation.pool)} HP")
    elif isinstance(operation, ops.Debility):
        _change_debilities(edit, operation, answer, move)


def _change_debilities(edit: CharacterEdit[GenericSheet], operation: ops.Debility, answer: str, move: Move) -> None:
    debilities, lasting, marking = edit.sheet.debilities, edit.sheet.state.lasting, operation.do == "mark"
    if operation.state and not marking:
        answer = next((name for name, state in lasting.items() if state == operation.state), "")
    for name, marked in debilities.items():
        if (operation.all or name == answer) and marked != marking:
            _mark(edit, name, marking)
            edit.say(f"{operation.do}ed {name.title()}")
            if marking and operation.state:
                lasting[name] = operation.state
        elif name == answer and not marking:
            edit.say(f"wasn't {name.title()}")
        elif name == answer and not all(debilities.values()):
            edit.warn(move.name, f"{name.title()} is marked already")


class TakeDamage(SheetAction):
    type: Literal["damage"] = "damage"
    in_api = True
    amount: Count
    piercing: Count = 0
    ignores_armor: bool = False
    cover: int = Field(0, ge=0, le=2)  # partial is 1, and major is 2
    toggles: Keys = []
    answers: Answers = {}

    def pad(self, edit: CharacterEdit[GenericSheet]) -> list[Toggle]:
        """What the story may add: armor that only sometimes counts, and ways to soften or redirect a hit."""
        sheet, runner, found = edit.sheet, OperationRunner(edit, given=self.answers), []
        for armor in sheet.effects(Armor):
            label = f"{armor.source} {signed(sheet.value(armor.effect.amount, armor.move))} armor"
            found.append(
                Toggle(key=armor.switch, label=label, reason=sheet.fill(armor.effect.when, armor.move), kind="armor")
            )
        for guard in sheet.effects(Guard, {"harm": max(1, self.amount)}):
            if when := sheet.fill(guard.effect.when, guard.move):
                cost = costs.price(sheet, guard.effect.do, guard.move)
                asks = runner.asks(guard.key, guard.effect.do, guard.move)
                reason = "; ".join(filter(None, (guard.source, cost)))
                found.append(Toggle(key=guard.switch, label=when, reason=reason, kind="guard", asks=asks))
        return distinct([toggle for toggle in found if toggle.reason])

    def apply(self, edit: CharacterEdit[GenericSheet]) -> None:
        before, guards = edit.sheet.hp, edit.sheet.all_effects(Guard)
        chosen = [guard for guard in guards if guard.effect.when and guard.switch in self.toggles]
        # What was lent against this hit comes before the character's own, so that a pool soaks only what is left.
        automatic = sorted((one for one in guards if not one.effect.when), key=lambda x: x.key.startswith(x.move.id))
        tags = [guard.effect.tag for guard in chosen if guard.effect.tag]
        harm = max(0, self.amount - self._armor(edit.sheet, tags))
        stopped, pool = self.amount - harm, None
        incoming = ops.Hit(do="hit", amount=self.amount, piercing=self.piercing, ignores_armor=self.ignores_armor)
        armors = {one.switch for one in edit.sheet.all_effects(Armor)}
        for guard in [*chosen, *automatic]:
            effect = guard.effect
            # A guard that is the price of some armor is paid even when that armor stops the whole hit.
            matters = harm or (stopped and effect.when and guard.switch in armors)
            # Nobody chose an automatic guard, so its questions wait on a card and don't hold up the hit.
            runner = OperationRunner(
                edit, given=self.answers, known={"harm": harm}, waits=not effect.when, incoming=incoming
            )
            if matters and runner.value(effect.only_if, guard.move, guard.key) and not set(tags) & set(effect.unless):
                runner.read_answers(guard.key, effect.do, guard.move)
                harm = max(0, runner.value(effect.takes, guard.move, guard.key))
                pool = effect.into or pool
                runner.run(guard.key, effect.do, guard.move)
        hurt(edit, harm, pool)
        edit.tell(f"took {harm} damage", kind="damage")
        change = f"HP {before} to {edit.sheet.hp}"
        edit.say(f"{change}, after {stopped} armor" if stopped else change)
        if self.amount:
            happen(edit, "hit", tags=tags, known={"harm": harm})
        if harm:
            happen(edit, "damaged", tags=tags, known={"harm": harm})

    def _armor(self, sheet: GenericSheet, tags: list[str]) -> int:
        """The armor that this hit meets."""
        sure = total(sheet.sure_armor_terms)
        ordinary = sheet.armor - sure + max(0, self.cover - sheet.worn_armor)
        for one in sheet.effects(Armor):
            on_sheet, bypassed = not one.effect.when, bool(set(tags) & set(one.effect.unless))
            counts = (on_sheet or one.switch in self.toggles) and not bypassed
            if counts != on_sheet:
                amount = sheet.value(one.effect.amount, one.move) * (1 if counts else -1)
                sure, ordinary = (sure + amount, ordinary) if one.effect.sure else (sure, ordinary + amount)
        return sure + (0 if self.ignores_armor else max(0, ordinary - self.piercing))


class Heal(SheetAction):
    """Heals. A negative amount takes HP off as it is: no armor, and no move answers it."""

    type: Literal["heal"] = "heal"
    in_api = True
    page_only = ("fully",)
    amount: Amount
    fully: bool = False  # however much has been lost since the button was drawn

    def apply(self, edit: CharacterEdit[GenericSheet]) -> None:
        before, amount = edit.sheet.hp, edit.sheet.max_hp if self.fully else self.amount
        words = f"healed {heal(edit, amount)}" if amount >= 0 else f"lost {hurt(edit, -amount)} HP"
        edit.tell(words, kind="damage")
        edit.say(f"HP {before} to {edit.sheet.hp}")


class SetDebility(SheetAction):
    type: Literal["debility"] = "debility"
    in_api = True
    name: Key
    marked: bool

    def apply(self, edit: CharacterEdit[GenericSheet]) -> None:
        sheet = edit.sheet
        edit.tell(f"is {'' if self.marked else 'no longer '}{self.name.title()}")
        if self.marked and (stats := sheet.manifest.debilities[self.name]):
            edit.say(f"−1 to {listed(sheet.stat_names[stat] for stat in stats)}")
        _mark(edit, self.name, self.marked)
