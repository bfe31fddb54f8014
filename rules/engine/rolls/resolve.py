"""A roll once the dice fall: the result, and all that follows from it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rules.common.inputs import Key
from rules.common.refusal import Refusal, invalid
from rules.engine.character import limited_uses, pools
from rules.engine.character.edits import CharacterEdit
from rules.engine.character.sheet import ROLL, Active
from rules.engine.character.state import State, Stored
from rules.engine.operations import steps
from rules.engine.operations.run import happen
from rules.engine.operations.steps import Node
from rules.engine.rolls import situation
from rules.engine.rolls.choices import PLAIN_FORWARD, RollChoices
from rules.engine.rolls.plan import Plan, distinct, within
from rules.engine.rolls.results import Die, RollShift, Term, Tray, total
from rules.engine.rolls.shifts import credit, pay_for, shifted
from rules.engine.wording.hints import damage_hint
from rules.packs.schema import effects
from rules.packs.schema.base import Band
from rules.packs.schema.operations import Step

_GM_MOVES = Step(text="The GM makes a move.")


class Gained(Stored):
    """A pool that a roll filled, as the roll left it."""

    character: str
    pool: str
    name: str
    gm: bool
    held: int

    def is_spent(self, state: State) -> bool:
        return (state.gm_pools if self.gm else state.pools).get(self.pool, 0) < self.held


class Memory(Stored):
    """What a re-total keeps: the dice, and the sum as it stood when they fell."""

    fallen: dict[str, int] = {}
    standing: dict[str, list[Term]] = {}
    own_dice: bool = False
    met: list[str] | None = None  # the keys of what waited on the sheet for this roll, in a game that has such things
    gained: list[Gained] = []  # a re-total would give it all again
    shifts: list[RollShift] = []  # kept here, so that the roller can neither drop one nor make one up


class FacesNeeded(Refusal):
    """Carries the tray with the faces known so far, so that a page can ask for the rest."""

    def __init__(self, tray: Tray, die: Die) -> None:
        super().__init__(f"Give each die's face: a d{die.sides} shows 1 to {die.sides}.", 422, field="faces")
        self.tray = tray


class Roll(RollChoices):
    type: Literal["roll"] = "roll"
    in_api = True
    page_only = ("shown", "own_dice", "assist")
    faces: Annotated[list[int], Field(max_length=12)] = []  # real dice, in the tray's order
    shown: Annotated[dict[Key, int], Field(max_length=24)] = {}  # or each under its key
    own_dice: bool = False  # implied by either
    secret: bool = False

    def apply(self, edit: CharacterEdit[Any]) -> None:
        self.resolve(edit, Memory(own_dice=bool(self.faces or self.shown or self.own_dice)))

    def resolve(self, edit: CharacterEdit[Any], memory: Memory) -> None:
        """Makes the roll or, with an earlier roll's memory, re-totals the same dice."""
        plan = Plan(edit, self)
        remembered = edit.party.dice
        remembered.fallen.update(memory.fallen)
        if memory.own_dice:
            remembered.fallen.update(self._real_dice(plan, memory))
        if unanswered := next((ask for ask in plan.asks if not (ask.answer or ask.optional)), None):
            raise invalid(unanswered.label, f"answers.{unanswered.name}")
        standing = memory.standing.setdefault(f"{plan.roller.id}/{plan.stat}", plan.standing_terms())
        tray = plan.tray(standing)
        for die in tray.dice:
            die.face = remembered.face(die.key, die.sides)
        tray.own_dice = memory.own_dice
        RollResolver(plan, tray).resolve(memory.shifts)
        memory.fallen, memory.gained = remembered.fallen, _gained(plan)
        edit.tell(f"rolled {tray.name}: {tray.total}", kind="roll")
        edit.report.private |= self.secret
        edit.report.data = {
            "public": {"roll": tray.public()},
            "tray": tray.model_dump(mode="json", exclude_defaults=True),
            "choices": self.model_dump(mode="json", exclude_defaults=True, exclude={"faces", "shown"}),
            "memory": memory.model_dump(mode="json", exclude_defaults=True),
        }
        if picked := tray.picked():
            edit.report.data["picked"] = picked
        if tray.damage:
            edit.report.data["damage"] = tray.damage.as_blow()

    def _real_dice(self, plan: Plan, memory: Memory) -> dict[str, int]:
        called_for, thrown = plan.dice()
        faces = {**memory.fallen, **self.shown}
        if self.faces:
            # A die that a disadvantage cancelled may have been thrown all the same.
            dice = called_for if len(self.faces) == len(called_for) else thrown
            if len(self.faces) != len(dice):
                raise invalid(f"This roll has {len(thrown)} dice, not {len(self.faces)}.", "faces")
            faces.update(zip((die.key for die in dice), self.faces, strict=True))
        for die in called_for:
            if (die in thrown or die.key in faces) and not 1 <= faces.get(die.key, 0) <= die.sides:
                tray = plan.preview()
                for one in tray.dice:
                    one.face = faces.get(one.key, 0)
                raise FacesNeeded(tray, die)
        return {die.key: faces[die.key] for die in thrown}


class RollResolver:
    """Works out a roll whose dice have fallen, and does what it calls for."""

    def __init__(self, plan: Plan, tray: Tray) -> None:
        self.plan, self.tray, self.runner, self.edit = plan, tray, plan.runner, plan.edit
        # What applies is settled before anything is paid: spending the last Inspiration still buys its bonus.
        self.extras = plan.extras()
        self.kept = _keep(tray.dice)
        low, high = sorted(die.face for die in self.kept)
        sheet, weapon = plan.roller.sheet, plan.weapons.get(plan.weapon)
        self.your_damage = [*self.runner.damage_die(sheet.damage_die), *sheet.damage_terms(low, plan.stat, weapon)]
        self.runner.known.update(low=low, high=high, your_damage=max(0, total(self.your_damage)))

    def resolve(self, shifts: list[RollShift]) -> None:
        plan, tray = self.plan, self.tray
        tray.total = sum(die.face for die in self.kept) + total(tray.terms)
        band, changes = plan.band(tray.total)
        band, shifts = shifted(band, shifts, plan)
        tray.band, tray.changed_by = band, [*(one.source for one in changes), *(credit(one, plan) for one in shifts)]
        self._offer_result_changes(band, changes)
        self.runner.known.update(situation.toggled(changes))
        bought: list[Active[Any]] = [*plan.applied(effects.RollBonus), *plan.applied(effects.BaseDice), *changes]
        bought += plan.swaps_to_pay()
        bought += {extra.source.key: extra.source for extra in self.extras if extra.die.kind != "assist"}.values()
        riders = [one for one in plan.applied(effects.Rider) if within(band, one.effect.bands)]
        added = [(o, x.move) for x in plan.in_scope(effects.MoreOptions) if not x.effect.pool for o in x.effect.options]
        boosts = [one for one in plan.in_scope(effects.DamageBonus) if within(band, one.effect.bands)]
        # Amounts too: a bonus that this very hit builds up counts from the next.
        amounts = {one.key: self.runner.value(one.effect.amount, one.move, one.key, bonus=True) for one in boosts}

        self._pay(bought)
        for shift in shifts:
            pay_for(shift, plan)
        outcomes = [(self.runner, Node(name, step, plan.move, added)) for name, step in self._outcomes(band)]
        outcomes += [(plan.runner_for(one), Node(f"rider:{one.key}", one.effect.then, one.move)) for one in riders]
        outcomes = [(by, node) for by, node in outcomes if by.edit.sheet.value(node.step.only_if, node.move, by.known)]
        tray.outcomes = [by.walk(node) for by, node in outcomes]
        self._total_damage(boosts, amounts)
        tray.toggles = distinct(tray.toggles)
        self._fall_out(band)
        # Whatever set the result last says whether the miss behind it still counts.
        last_set = [one for one in changes if one.effect.to][-1:] or changes
        if plan.sheet.manifest.dice.xp_on_miss and (band == "miss" or any(one.effect.keeps_xp for one in last_set)):
            pools.mark_xp(plan.roller, 1)
        self._tidy()

    def _offer_result_changes(self, band: Band, used: list[Active[effects.ResultChange]]) -> None:
        plan, ladder = self.plan, self.plan.ladder()
        for one in plan.in_scope(effects.ResultChange):
            if one.effect.when and (one in used or plan.moved(band, one.effect, ladder) != band):
                toggle = plan.toggle(one, "result", one.source)
                toggle.times = int(one in used)
                self.tray.toggles.append(toggle)

    def _pay(self, bought: list[Active[Any]]) -> None:
        plan, state = self.plan, self.plan.roller.state
        if plan.empty_weapon:
            self.edit.warn(plan.move.name, plan.empty_weapon)
        limited_uses.count_use(self.edit, plan.move, ROLL)
        self.runner.pay(plan.roll.cost, plan.move)
        for one in bought:
            for turn in range(plan.times(one)):
                plan.runner_for(one).run(one.key, one.effect.do, one.move, turn=turn)
        for key in plan.forward.keys() & plan.on:
            if key == PLAIN_FORWARD:
                state.forward = plan.roller.adjust(("forward",), state.forward, {"to": 0})
            else:
                state.boons.pop(key, None)
        plan.roller.refresh()
        self.edit.refresh()

    def _outcomes(self, band: Band) -> list[tuple[str, Step]]:
        roll = self.plan.roll
        if band == "great":
            return [("strong", roll.strong), *([("great", roll.great)] if roll.great else [])]
        return [(band, getattr(roll, band) or _GM_MOVES)]

    def _total_damage(self, boosts: list[Active[effects.DamageBonus]], amounts: dict[str, int]) -> None:
        plan, runner, damage = self.plan, self.runner, self.runner.damage
        if not damage.hits:
            return
        self.tray.damage = damage
        if runner.fixed_damage:
            boosts = [one for one in boosts if one.effect.fixed_too and not runner.extra_damage]
        else:
            self._add_your_damage()
        for one in boosts:
            if one.effect.when:
                words = damage_hint(plan.sheet, one.effect, one.move, runner.known)
                self.tray.toggles.append(plan.toggle(one, "damage", f"{one.source}: {words}" if words else one.source))
            if plan.times(one):
                plan.runner_for(one).add_bonus(one, amounts[one.key])
        runner.tell_of_hits()

    def _add_your_damage(self) -> None:
        self.tray.weapons = [(key, gear.name) for key, gear in self.plan.weapons.items()]
        self.runner.add_your_damage(self.your_damage, self.plan.weapons.get(self.plan.weapon))

    def _fall_out(self, band: Band) -> None:
        kept = {die.key: die for die in self.kept}
        fallout = []
        for extra in self.extras:
            if die := kept.get(extra.die.key):
                effect = extra.source.effect
                self.runner.known["face"] = die.face
                self.plan.runner_for(extra.source).run(f"{die.key}/kept", effect.kept, extra.source.move)
                if band == "weak" and effect.fallout:
                    shared = " The roller says which of the two takes it." if die.kind == "assist" else ""
                    fallout.append(f"{die.label} kept. {effect.fallout}{shared}")
        first, second = self.tray.dice[:2]
        if (other := self.plan.base_dice()) and other.effect.fallout and second.face > first.face:
            fallout.append(f"{other.source}. {other.effect.fallout}")
        self.tray.fallout = list(dict.fromkeys(fallout))
        for text in self.tray.fallout:
            self.plan.roller.owe("complication", text)

    def _tidy(self) -> None:
        """Clears the prompt that called for this roll, remembers a stat chosen for good, and tells of doubles."""
        plan, state = self.plan, self.edit.state
        for key, card in list(state.cards.items()):
            if card.move == plan.move.id and (hook := steps.card_hook(plan.sheet, card)) and hook.roll:
                del state.cards[key]
        state.faced_death |= any(way.move.id == plan.move.id and way.effect.roll for way in self.edit.sheet.dying)
        named = plan.roll.stat_from and plan.sheet.stat_choice(plan.roll.stat_from)
        if named and not named[1] and plan.stat in plan.sheet.stats_to_choose(str(plan.roll.stat_from)):
            state.choices[f"{named[0].id}:{plan.roll.stat_from}"] = [plan.stat]
        if len({die.face for die in self.tray.dice}) < len(self.tray.dice):
            for edit in self.edit.party.members:
                happen(edit, "doubles")


def _gained(plan: Plan) -> list[Gained]:
    found = []
    for character, pool, gm in sorted(plan.runner.gained):
        counter = plan.edit.party.edits[character].sheet.counter(pool)
        held = counter.gm_value if gm else counter.value
        found.append(Gained(character=character, pool=pool, name=counter.name, gm=gm, held=held))
    return found


def _keep(dice: list[Die]) -> list[Die]:
    """Marks the best two, or the worst at a disadvantage. The sort is stable, so a tie drops the later, added die."""
    worst = any(die.kind == "disadvantage" for die in dice)
    for place, die in enumerate(sorted(dice, key=lambda die: die.face if worst else -die.face)):
        die.kept = place < 2
    return [die for die in dice if die.kept]
