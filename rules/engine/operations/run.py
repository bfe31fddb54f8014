"""Carrying out operations, and the hooks that events set off."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rules.common.refusal import invalid
from rules.engine import formula
from rules.engine.character import limited_uses, pools, spells
from rules.engine.character.edits import CharacterEdit
from rules.engine.character.sheet import Active
from rules.engine.character.state import Boon, Gear, OwnSpell, PendingPrompt, add
from rules.engine.operations import costs, questions, sheet_changes
from rules.engine.operations.steps import Node
from rules.engine.rolls import situation
from rules.engine.rolls.results import Ask, Damage, Shown, Term
from rules.packs.schema import operations as ops
from rules.packs.schema.base import Event
from rules.packs.schema.effects import DamageBonus, HealingBonus, Hook
from rules.packs.schema.moves import Move
from rules.packs.schema.pack import Spell

MAX_DEPTH = 3  # events within events; homebrew can write a loop
MAX_HOOK_OPERATIONS = 300  # for one character in one change; a loop can branch as well
MAX_TIMES = 100
MAX_HITS = 10


@dataclass
class OperationRunner:
    """One roll, button or event, and what its steps share."""

    edit: CharacterEdit[Any]
    chosen: Sequence[str] = ()
    given: Mapping[str, str] = field(default_factory=dict)
    known: dict[str, int] = field(default_factory=dict)
    # In a roll the dice have already fallen, so an operation with an unanswered question waits, and is not refused.
    waits: bool = False
    weapon: str = ""
    depth: int = 0
    damage: Damage = field(default_factory=lambda: Damage(hits=0))
    fixed_damage: bool = False
    extra_damage: bool = False  # it only adds to a blow that is dealt apart
    incoming: ops.Hit | None = None  # for a guard: the hit as it came
    casting: str = ""  # for an ongoing spell's own operations: its key on the caster's sheet
    shift: tuple[ops.Shift, str] | None = None  # a change to a roll, and whose
    gained: set[tuple[str, str, bool]] = field(default_factory=set)  # character, pool, and whether it is the GM's
    _die: Term | None = None  # among the damage's terms, the playbook's die

    def walk(self, node: Node, times: int = 1) -> Shown:
        """Does a step as often as it is chosen, then those of its options that are."""
        sheet = self.edit.sheet
        shown, options = node.shown(sheet, self.known, self.weapon), node.options(sheet, self.known)
        shown.times = times
        shown.asks = self.asks(node.key, node.step.do, node.move, node.step.ask)
        shown.asks += self._own_questions(node, shown.asks, is_done=bool(times))
        if times and node.key.startswith(("pool:", "button:")) and not (node.depth or node.step.between_players):
            self._note_question(shown)
        if times:
            for option in options:
                if option.step.tag and option.key in self.chosen:
                    self.known[formula.fact("picked", option.step.tag)] = 1
        if times and (unmet := node.unmet(sheet, self.known)):
            self.edit.warn(node.move.name, unmet)
        for turn in range(times):
            self.run(node.key, node.step.do, node.move, node.step.ask, turn)
        for option in options:
            picked = self.chosen.count(option.key) if times else 0
            shown.options.append(self.walk(option, picked if node.step.repeat else min(picked, 1)))
            if picked and not node.step.between_players:
                self._note_question(shown.options[-1])
        return shown

    def _note_question(self, chosen: Shown) -> None:
        if chosen.text.endswith("?"):
            self.edit.report.asked.append(chosen.text)

    def _own_questions(self, node: Node, others: list[Ask], *, is_done: bool) -> list[Ask]:
        """Boxes for the questions that the player words, where a move or the spell that it casts lists none."""
        spell = self.edit.sheet.rules.spells.get(next((ask.answer for ask in others if ask.name == "cast"), ""))
        asks = []
        for number in range(1, node.step.questions + (spell.questions if spell else 0) + 1):
            name, label = f"{node.key}~question{number}", f"Question {number}" if number > 1 else "Your question"
            asks.append(
                Ask(name=name, label=label, kind="text", answer=self.given.get(name, "").strip(), optional=True)
            )
        asked = [ask.answer for ask in asks if ask.answer and is_done]
        self.edit.report.asked += asked
        self.edit.report.said += [f"“{question}”" for question in asked]
        return asks

    def asks(self, key: str, operations: Sequence[ops.Operation], move: Move, number: str = "") -> list[Ask]:
        return list(self._asks(key, operations, move, number).values())

    def _asks(self, key: str, operations: Sequence[ops.Operation], move: Move, number: str) -> dict[str, Ask]:
        given, name = self.given, f"{key}~pool"
        # After hold has been gained, "any hold" is more of the same unless the player says otherwise.
        filled = [pool for who, pool, gm in self.gained if who == self.edit.id and not gm]
        if len(filled) == 1 and not given.get(name):
            given = {**given, name: filled[0]}
        return questions.asks(self.edit, key, self._possible(operations, move), move, given, number)

    def _possible(self, operations: Sequence[ops.Operation], move: Move) -> list[ops.Operation]:
        """Leaves out operations that no answer could bring about, so that nothing is asked for them."""

        def hangs_on_an_answer(operation: ops.Operation) -> bool:
            return any(
                used[0] in ("number", "spell_level") or "any" in used for used in formula.mentions(operation.only_if)
            )

        return [x for x in operations if hangs_on_an_answer(x) or self.edit.sheet.value(x.only_if, move, self.known)]

    def pay(self, cost: Sequence[ops.Operation], move: Move) -> None:
        """Pays a roll's cost. A spell in it is only named, to set its price, and is cast in the outcomes."""
        if spell := self._asks("cost", cost, move, "").get("cast"):
            self.known["spell_level"] = spells.named(self.edit.sheet, spell.answer).level
        self.run("cost", [operation for operation in cost if not isinstance(operation, ops.Cast)], move)

    def read_answers(self, key: str, operations: Sequence[ops.Operation], move: Move) -> None:
        """Lets formulas read the spell or the weapon that these operations will use, before they are done."""
        self._learn({what: ask.answer for what, ask in self._asks(key, operations, move, "").items() if ask.answer})

    def _learn(self, answers: Mapping[str, str]) -> None:
        sheet = self.edit.sheet
        if "number" in answers:
            self.known["number"] = int(answers["number"])
        if "cast" in answers:
            self.known["spell_level"] = spells.named(sheet, answers["cast"]).level
        if "end" in answers:
            self.known["spell_level"] = sheet.state.casting[answers["end"]].level
        if "weapon" in answers:
            self.known |= situation.tagged(sheet.weapons(None).get(answers["weapon"]))

    def run(self, key: str, operations: Sequence[ops.Operation], move: Move, number: str = "", turn: int = 0) -> None:
        if not operations:
            return
        asks = self._asks(key, operations, move, number)
        missing = {what: ask for what, ask in asks.items() if not (ask.answer or ask.optional)}
        if missing and not self.waits:
            ask = next(iter(missing.values()))
            empty = ask.kind == "select" and not ask.options
            raise invalid(f"{ask.label} There is none to choose." if empty else ask.label, f"answers.{ask.name}")
        # A debility that passes between two people must not leave one before it reaches the other.
        if "number" in missing or (missing and any(getattr(operation, "same", False) for operation in operations)):
            return
        answers = {what: ask.answer for what, ask in asks.items() if ask.answer}
        if "who" in asks and asks["who"].optional:
            answers.setdefault("who", questions.NOBODY)
        self._learn(answers)
        ready, unpaid = [], []
        for place, operation in enumerate(operations):
            where, pool = f"{key}/{turn}/{place}", answers.get("pool", "")
            answered = "pool" not in missing and set(questions.needs(operation)) <= answers.keys()
            if (answered or costs.is_cost(operation)) and self.value(operation.only_if, move, f"{where}?", pool):
                operation = self._with_incoming(operation)
                written = getattr(operation, "amount", None) or 0
                amount = self.value(written, move, where, pool, bonus=isinstance(operation, ops.Boost))
                if answered:
                    ready.append((operation, amount))
                elif questions.needs(operation):
                    unpaid.append(
                        operation.model_copy(update={"only_if": 1, **({"amount": amount} if written else {})})
                    )
        if unpaid:
            costs.leave_owing(self.edit, unpaid, move)
        if any(self._has_none_to_clear(operation, answers) for operation, _ in ready):
            ready = [pair for pair in ready if not getattr(pair[0], "same", False)]
        # Costs come first, so that one step can spend from a pool and fill it.
        for operation, amount in sorted(ready, key=lambda pair: not isinstance(pair[0], ops.Spend)):
            if isinstance(operation, ops.Shift):
                self.shift = operation, next((target.id for target in self._targets(operation, answers)), "")
            if isinstance(operation, ops.Heal):
                self._heal(operation, amount, move, answers)
                continue
            for target in self._targets(operation, answers):
                if problem := costs.shortfall(target.sheet, operation, move, self.known, self.weapon):
                    target.warn(move.name, problem)
                self._do(target, operation, amount, move, answers)
                target.refresh()

    def _heal(self, operation: ops.Heal, amount: int, move: Move, answers: Mapping[str, str]) -> None:
        sheet, targets = self.edit.sheet, self._targets(operation, answers)
        # Rest and potions are nobody's healing, so only what can be aimed at another takes a bonus.
        bonuses = [] if operation.to == "self" else sheet.effects(HealingBonus, self.known)
        bonuses = [one for one in bonuses if sheet.touches(one, move)]
        bonuses = [one for one in bonuses if one.effect.yourself_too or targets != [self.edit]]
        healed = amount = amount + sum(self.value(one.effect.amount, one.move, one.key) for one in bonuses)
        for target in targets:
            before = target.sheet.number("hp")
            target.party.game.do(target, operation, amount, "", move)
            healed = target.refresh().number("hp") - before
            for one in bonuses:
                OperationRunner(target, waits=True, depth=self.depth + 1).run(one.key, _gifts(one.effect), one.move)
        if not targets and operation.to != "allies":
            self.edit.say(f"it heals {amount}")
        if operation.transfers:
            self.edit.party.game.do(self.edit, ops.Hurt(do="hurt", amount=healed), healed, "", move)
            self.edit.refresh()

    def _has_none_to_clear(self, operation: ops.Operation, answers: Mapping[str, str]) -> bool:
        """Whether it clears a debility from someone who lacks it, so that there is none to pass on."""
        targets = self._targets(operation, answers) if operation.do == "clear" else []
        return any(not target.sheet.debilities.get(answers.get("clear", "")) for target in targets)

    def _with_incoming(self, operation: ops.Operation) -> ops.Operation:
        if isinstance(operation, ops.Hit) and operation.amount is None and self.incoming:
            return self.incoming.model_copy(update={"to": operation.to, "optional": operation.optional})
        return operation

    def value(self, written: formula.Value, move: Move, key: str, pool: str = "", *, bonus: bool = False) -> int:
        thrown = 0

        def throw(count: int, sides: int) -> int:
            nonlocal thrown
            thrown += 1
            if bonus and self.edit.sheet.settings.get("flat_damage"):
                return count * (sides // 2)
            return self.edit.party.dice.total(f"{key}/{thrown}", count, sides)

        value: int = self.edit.sheet.value(written, move, self.known, throw=throw, any_pool=pool)
        return value

    def boost(self, by: ops.Boost | DamageBonus, amount: int, label: str) -> None:
        if amount:
            self.damage.terms.append(Term(label=label, value=amount))
        self.damage.times = min(self.damage.times * by.times, MAX_TIMES)
        self.damage.ignores_armor |= by.ignores_armor
        self.damage.tags += [tag for tag in by.tags if tag not in self.damage.tags]

    def add_bonus(self, bonus: Active[DamageBonus], amount: int) -> None:
        """Pays for a bonus, and adds it to the damage."""
        self.run(bonus.key, bonus.effect.do, bonus.move)
        self.boost(bonus.effect, amount, bonus.source)
        self.damage.piercing += bonus.effect.piercing
        if self._die and bonus.effect.die > self.edit.sheet.damage_die:
            thrown = self.damage_die(bonus.effect.die)
            self._die.label, self._die.value = thrown[0].label, thrown[0].value

    def damage_die(self, sides: int) -> list[Term]:
        """The throw of the playbook's damage die, if it has one."""
        return [Term(label=f"d{sides}", value=self.edit.party.dice.total("damage", 1, sides))] if sides else []

    def add_your_damage(self, own: list[Term], weapon: Gear | None) -> None:
        """Puts "your damage" and the weapon's before whatever adds to them."""
        damage, terms = self.damage, [*own]
        self._die = terms[0] if terms and self.edit.sheet.damage_die else None
        if weapon:
            terms += [Term(label=weapon.name, value=weapon.damage)] if weapon.damage else []
            damage.piercing += weapon.piercing
            damage.ignores_armor |= "ignores armor" in weapon.tags
            damage.tags = list(dict.fromkeys([*weapon.tags, *damage.tags]))
        damage.terms[:0] = terms

    def tell_of_hits(self) -> None:
        """Sets off `dealt`. Call it once the damage is whole."""
        for _ in range(min(self.damage.hits, MAX_HITS) if self.damage.amount and not self.extra_damage else 0):
            happen(self.edit, "dealt", depth=self.depth + 1)

    def _targets(self, operation: ops.Operation, answers: Mapping[str, str]) -> list[CharacterEdit[Any]]:
        to = operation.to if isinstance(operation, ops.Aimed) else "self"
        if to == "self":
            return [self.edit]
        if to == "allies":
            return [ally for ally in self.edit.allies if not ally.state.away]
        return [] if answers["who"] == questions.NOBODY else [self.edit.ally(answers["who"])]

    def _do(
        self, edit: CharacterEdit[Any], operation: ops.Operation, amount: int, move: Move, answers: Mapping[str, str]
    ) -> None:
        state = edit.state
        match operation:
            case ops.Gain():
                pool = answers["pool"] if operation.pool == "any" else operation.pool
                pool = pool if edit is self.edit else sheet_changes.pool_for_gift(edit, pool)
                again = (edit.id, pool, operation.gm) in self.gained
                self.gained.add((edit.id, pool, operation.gm))
                # Hold that is handed over, or lost, never replaces what was there.
                mode = operation.mode or ("add" if again or amount < 0 or edit is not self.edit else None)
                pools.gain(edit, pool, amount, gm=operation.gm, mode=mode, over_cap=operation.over_cap)
            case ops.Spend():
                pools.spend(
                    edit, answers["pool"] if operation.pool == "any" else operation.pool, amount, gm=operation.gm
                )
            case ops.Xp():
                pools.mark_xp(edit, amount)
            case ops.Bonus() if amount:
                terms = operation.model_dump(include={"moves", "paths", "until"})
                when = self.edit.sheet.fill(operation.when, move)
                boon = Boon(kind=operation.do, amount=amount, label=move.name, when=when, source=move.id, **terms)
                boon.castings = [self.casting] if self.casting else []
                sheet_changes.give_bonus(edit, boon, stacks=operation.stacks)
            case ops.Lift():
                state.boons = {
                    key: boon for key, boon in state.boons.items() if boon.source != (operation.move or move.id)
                }
            case ops.Switch():
                pools.switch(edit, operation.state, operation.do == "start")
            case ops.Deal(outright=True):
                own = [*self.damage_die(edit.sheet.damage_die), *edit.sheet.damage_terms(0, "", None)]
                self.add_your_damage(own, edit.sheet.weapons(None).get(answers["weapon"]))
                self.damage.hits, self.fixed_damage = 1, True
            case ops.Deal():
                self._deal(None if operation.amount is None else amount, move.name, operation.ignores_armor)
                self.extra_damage |= operation.extra
            case ops.Boost():
                self.boost(operation, amount, move.name)
            case ops.Expend():
                gear = edit.sheet.ammo_for(self.weapon) if operation.do == "ammo" else answers[operation.do]
                pools.expend(edit, gear, operation.do, everything=operation.all)
            case ops.Forge():
                add(state.gear, weapon := edit.sheet.forge(operation, move))
                edit.say(f"added {weapon.name}")
            case ops.Owe():
                edit.owe(operation.kind, edit.sheet.fill(operation.text, move))
            case ops.Remind():
                line = edit.sheet.fill(operation.text, move).rstrip(".")
                edit.say(line if operation.amount is None else f"{line}: {amount}")
            case ops.Hit() if amount > 0:
                sheet_changes.land_hit(edit, operation, amount)
            case ops.Open():
                edit.report.opens = operation.move
            case ops.Grant(do="grant") if operation.move in edit.rules.moves:
                sheet_changes.grant(edit, edit.rules.moves[operation.move], operation.limit)
            case ops.Grant() if operation.move in edit.rules.moves:
                remove = sheet_changes.lose if edit is self.edit else sheet_changes.take_back
                remove(edit, edit.rules.moves[operation.move])
            case ops.Invoke():
                limited_uses.call_on(edit, operation.pool, operation.move)
            case ops.Record():
                sheet_changes.record(edit, operation, answers["record"], move)
            case ops.Cast(do="forget"):
                spells.forget(edit, operation.prepared or "", answers["cast"])
            case ops.EndSpell() if ended := state.casting.pop(answers["end"], None):
                edit.say(f"ended {ended.name}")
                sheet_changes.end_spell_bonuses(edit, answers["end"])
            case ops.Cast():
                spell = spells.named(edit.sheet, answers["cast"])
                if operation.pool:
                    limited_uses.spend_use(edit, operation.pool, answers["cast"], spell.name)
                self._cast(spell, operation, move, answers.get("target", ""))
            case ops.Happen():
                happen(edit, operation.event, depth=self.depth + 1)
            case ops.Hurt() | ops.Debility() | ops.Adjust():
                question = "clear" if getattr(operation, "same", False) else operation.do
                edit.party.game.do(edit, operation, amount, answers.get(question, ""), move)

    def _deal(self, amount: int | None, label: str, ignores_armor: bool) -> None:
        # Set amounts add up to one hit, where "your damage" is dealt once for each.
        self.damage.hits = self.damage.hits + 1 if amount is None else 1
        self.damage.ignores_armor |= ignores_armor
        if amount is not None:
            self.fixed_damage = True
            self.damage.terms.insert(0, Term(label=label, value=amount))

    def _cast(self, spell: Spell | OwnSpell, cast: ops.Cast, move: Move, target: str) -> None:
        self.edit.say(f"cast {spell.name}")
        casting = ""
        if spell.ongoing:
            row = OwnSpell(name=spell.name, level=spell.level, penalty=spell.penalty, move=move.id, waived=cast.waives)
            row.spell = spell.id if isinstance(spell, Spell) else ""
            casting = add(self.edit.state.casting, row)
        if not isinstance(spell, Spell):
            return
        # A spell that cast a spell could cast itself.
        done: list[ops.Operation] = [operation for operation in spell.do if not isinstance(operation, ops.Cast)]
        if spell.heals:
            amount = self._potency(spell.heals, cast, move, f"{spell.id}/heals")
            done.append(ops.Heal(do="heal", amount=amount, to="anyone"))
        if spell.damage:
            self._deal(self._potency(spell.damage, cast, move, f"{spell.id}/damage"), spell.name, spell.ignores_armor)
        on_target = replace(self, given={f"{spell.id}~who": target or questions.NOBODY}, waits=True, casting=casting)
        on_target.run(spell.id, done, move.model_copy(update={"name": spell.name}))

    def _potency(self, written: formula.Value, cast: ops.Cast, move: Move, key: str) -> int:
        sheet = self.edit.sheet
        if sheet.value(cast.maximized, move, self.known):
            amount: int = sheet.value(written, move, self.known, throw=lambda count, sides: count * sides)
        else:
            amount = self.value(written, move, key)
        return amount * max(0, min(int(sheet.value(cast.times, move, self.known)), MAX_TIMES))


def _gifts(bonus: HealingBonus) -> list[ops.Operation]:
    """What a healing bonus gives, without more healing, which could set it off again."""
    return [operation for operation in bonus.gives if not isinstance(operation, ops.Heal | ops.Cast)]


def happen(
    edit: CharacterEdit[Any],
    event: Event,
    *,
    about: str = "",
    tags: Sequence[str] = (),
    known: dict[str, int] | None = None,
    depth: int = 0,
) -> None:
    """Sets off an event on one sheet. `about` is the move just taken, or the pool or the spell list concerned."""
    if depth > MAX_DEPTH or edit.hook_operations > MAX_HOOK_OPERATIONS:
        return
    limited_uses.lapse(edit, event)
    pools.lapse(edit, event)
    sheet = edit.refresh()
    waiting = (one for one in sheet.all_effects(Hook) if one.effect.event == event)
    for hook in [one for one in waiting if sheet.value(one.effect.only_if, one.move, known)]:
        effect = hook.effect
        subjects = {"taken": hook.move.id, "emptied": effect.pool, "gained": effect.pool, "prepared": effect.spells}
        subject = subjects.get(event, "")
        if subject == about and not set(tags) & set(effect.unless):
            edit.hook_operations += len(effect.do) or 1
            if edit.hook_operations > MAX_HOOK_OPERATIONS:
                return
            OperationRunner(edit, known=dict(known or {}), waits=True, depth=depth).run(hook.key, effect.do, hook.move)
            if effect.prompt and hook.key not in edit.state.cards:
                card = PendingPrompt(move=hook.move.id, text=edit.sheet.fill(effect.prompt, hook.move), hook=hook.key)
                add(edit.state.cards, card, hook.key)
