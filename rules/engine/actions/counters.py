"""XP, hold, forward and ongoing, states, and the buttons of moves."""

from typing import Any, Literal

from rules.common.adjustments import within
from rules.common.inputs import Amount, Count, Key, Name
from rules.common.refusal import Refusal, invalid, not_the_gm
from rules.common.words import signed
from rules.engine import dice
from rules.engine.character import limited_uses, pools
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.character.sheet import OWN_POOL
from rules.engine.character.state import MAX_ROWS, Boon, add, find
from rules.engine.operations import costs, fixed_damage, steps
from rules.engine.operations.run import OperationRunner, happen
from rules.engine.rolls.choices import Answers, Keys
from rules.engine.rolls.plan import distinct
from rules.engine.rolls.results import RollShift, Shown, Toggle
from rules.engine.wording.hints import damage_hint


class Xp(SheetAction):
    type: Literal["xp"] = "xp"
    in_api = True
    amount: Amount

    def apply(self, edit: CharacterEdit[Any]) -> None:
        before = edit.state.xp
        edit.state.xp = edit.adjust(("xp",), before, within(self.amount, 0, pools.MAX_HELD))
        edit.tell(f"{'marked' if self.amount >= 0 else 'erased'} {abs(edit.state.xp - before)} XP")
        edit.say(f"XP {before} to {edit.state.xp}")


class Hold(SheetAction):
    """Changes hold by hand, so a cap is not enforced. A name that the rules don't know makes a counter of its own."""

    type: Literal["hold"] = "hold"
    in_api = True
    id: Key | None = None
    name: Name | None = None
    amount: Amount
    gm: bool = False

    def apply(self, edit: CharacterEdit[Any]) -> None:
        if self.gm and self.amount < 0 and not edit.party.as_gm:
            raise Refusal("Only the GM spends the GM's hold.", 403)
        pool = self._pool(edit)
        if self.amount < 0:
            pools.spend(edit, pool, -self.amount, gm=self.gm)
        else:
            pools.gain(edit, pool, self.amount, gm=self.gm, mode="add", over_cap=True)
        counter, edit.report.said = edit.sheet.counter(pool), []
        name = counter.name
        edit.report.private |= counter.move is not None and counter.move.id in edit.rules.private
        if self.gm:
            edit.tell(f"has {abs(self.amount)} {'more' if self.amount >= 0 else 'less'} {name} in the GM's hand")
        else:
            edit.tell(f"{'gained' if self.amount >= 0 else 'spent'} {abs(self.amount)} {name}")
        edit.say(f"now {(edit.state.gm_pools if self.gm else edit.state.pools).get(pool, 0)}")

    def _pool(self, edit: CharacterEdit[Any]) -> str:
        known, private = {counter.id: counter.name for counter in edit.sheet.counters}, edit.rules.private
        known |= {key: pool.name for key, (pool, move) in edit.rules.pools.items() if move.id not in private}
        if self.id:
            if self.id not in known and not self.id.startswith(OWN_POOL):
                raise invalid(f"There is no hold with the id “{self.id}”.", "id")
            return self.id
        if not self.name:
            raise invalid("Name the hold.", "name")
        if len(edit.state.pools) + len(edit.state.gm_pools) >= MAX_ROWS:
            raise Refusal(f"A sheet holds {MAX_ROWS} counters at most.", 413)
        return next((key for key, name in known.items() if name.lower() == self.name.lower()), OWN_POOL + self.name)


class Forward(SheetAction):
    type: Literal["forward"] = "forward"
    in_api = True
    amount: Amount

    def apply(self, edit: CharacterEdit[Any]) -> None:
        edit.state.forward = edit.adjust(("forward",), edit.state.forward, within(self.amount, -999, 999))
        edit.tell(f"took {signed(self.amount)} forward")


class Ongoing(SheetAction):
    """Adds an ongoing bonus. With a `when` it is a toggle on each roll; without, it always counts."""

    type: Literal["ongoing"] = "ongoing"
    in_api = True
    amount: Amount
    when: Name = ""

    def apply(self, edit: CharacterEdit[Any]) -> None:
        if not self.amount:
            raise invalid("Give a bonus or a penalty, such as 1 or −1.", "amount")
        add(edit.state.boons, Boon(kind="ongoing", amount=self.amount, label="ongoing", when=self.when))
        edit.tell(f"took {signed(self.amount)} ongoing")


class EndBonus(SheetAction):
    type: Literal["end_bonus"] = "end_bonus"
    in_api = True
    key: Key

    def apply(self, edit: CharacterEdit[Any]) -> None:
        boon = find(edit.state.boons, self.key)
        del edit.state.boons[self.key]
        edit.tell(f"crossed off {signed(boon.amount)} {boon.kind}")


class SetState(SheetAction):
    type: Literal["state"] = "state"
    id: Key
    on: bool = False

    def apply(self, edit: CharacterEdit[Any]) -> None:
        if self.id not in edit.rules.states:
            raise invalid(f"There is no state with the id “{self.id}”.", "id")
        pools.switch(edit, self.id, self.on)
        edit.report.said.clear()
        edit.tell(f"switched {'on' if self.on else 'off'} “{edit.rules.states[self.id].name}”")


class Use(SheetAction):
    """A move's button, something that hold buys, or an option on a card."""

    type: Literal["use"] = "use"
    in_api = True
    step: Key
    chosen: Keys = []
    answers: Answers = {}
    toggles: Keys = []  # bonuses to the damage that it deals
    entry: Key = ""  # for a step that changes a roll: which one, if not the latest of whoever is named

    def preview(self, edit: CharacterEdit[Any]) -> Shown:
        """The step with its options and questions, and nothing done."""
        return offer(OperationRunner(edit, self.chosen, self.answers), steps.find(edit.sheet, self.step))

    def apply(self, edit: CharacterEdit[Any]) -> None:
        node = steps.find(edit.sheet, self.step)
        if steps.is_gms(self.step) and not edit.party.as_gm:
            raise not_the_gm()
        options = node.options(edit.sheet)
        if edit.sheet.value(node.step.pick, node.move) and options and not any(o.key in self.chosen for o in options):
            raise invalid("Choose an option.", "chosen")
        kind, _, owner = self.step.rpartition(":")[0].partition(":")
        if kind == "pool" or node.step in node.move.buttons:
            limited_uses.count_use(edit, node.move, "" if kind == "pool" else self.step)
        runner = OperationRunner(edit, self.chosen, self.answers, fixed_damage.toggled(edit.sheet, self.toggles))
        runner.read_answers(node.key, node.step.do, node.move)
        # Amounts are read first: a bonus that this very hit builds up counts from the next.
        bonuses = [
            (one, runner.value(one.effect.amount, one.move, one.key, bonus=True))
            for one in fixed_damage.bonuses(edit.sheet, node.step.do, node.move, runner.known)
            if not one.effect.when or one.switch in self.toggles
        ]
        shown = runner.walk(node)
        if kind == "card":
            del edit.state.cards[owner]
        edit.tell(f"used {node.move.name}", kind="use")
        edit.report.data = {"move": node.move.id, "picked": _picked(shown)}
        if runner.shift and node.move.id not in edit.rules.private:
            edit.report.shift = RollShift(
                character=edit.id,
                name=edit.name,
                move=node.move.id,
                change=runner.shift[0],
                key=node.key,
                step=node.step,
                chosen=self.chosen,
                answers=self.answers,
                target=runner.shift[1],
                entry=self.entry,
            )
        if runner.fixed_damage:
            for bonus, amount in bonuses:
                runner.add_bonus(bonus, amount)
            edit.report.data["damage"] = runner.damage.as_blow()
            edit.say(f"deals {runner.damage.amount} {edit.party.game.manifest.words.damage}")
            runner.tell_of_hits()


def offer(runner: OperationRunner, node: steps.Node) -> Shown:
    """A step as it is offered: with its options, its questions and the toggles for its damage."""
    sheet, shown = runner.edit.sheet, runner.walk(node, times=0)
    for one in fixed_damage.bonuses(sheet, node.step.do, node.move):
        if when := sheet.fill(one.effect.when, one.move):
            label = ": ".join(filter(None, (one.source, damage_hint(sheet, one.effect, one.move))))
            reason = "; ".join(filter(None, (when, costs.price(sheet, one.effect.do, one.move))))
            asks = runner.asks(one.key, one.effect.do, one.move)
            shown.toggles.append(Toggle(key=one.switch, label=label, reason=reason, kind="damage", asks=asks))
    shown.toggles = distinct(shown.toggles)
    return shown


def _picked(shown: Shown) -> list[str]:
    return [shown.text, *(text for option in shown.options if option.times for text in _picked(option))]


class DismissCard(SheetAction):
    type: Literal["dismiss_card"] = "dismiss_card"
    key: Key

    def apply(self, edit: CharacterEdit[Any]) -> None:
        card = find(edit.state.cards, self.key)
        del edit.state.cards[self.key]
        edit.tell("put a card aside", quiet=not card.owed)
        if card.owed and card.move in edit.rules.moves:
            edit.warn(edit.rules.moves[card.move].name, "A cost was left unpaid")


TIMES = {"waking": "woke up", "sunset": "saw the sun set", "fight_end": "came out of the fight"}


class PassTime(SheetAction):
    type: Literal["time"] = "time"
    in_api = True
    event: Literal["waking", "sunset", "fight_end"]

    def apply(self, edit: CharacterEdit[Any]) -> None:
        happen(edit, self.event)
        edit.tell(TIMES[self.event])


class FreeDice(SheetAction):
    type: Literal["dice"] = "dice"
    in_api = True
    dice: Name

    def apply(self, edit: CharacterEdit[Any]) -> None:
        thrown = dice.throw(self.dice, edit.party.dice.rng)
        edit.tell(f"rolled {thrown.notation}: {thrown.total}", kind="dice")
        edit.report.data = thrown.as_data()


class SessionAnswer(SheetAction):
    type: Literal["session_answer"] = "session_answer"
    in_api = True
    yes: bool
    session: Count | None = None  # the latest that is unanswered, if left out

    def apply(self, edit: CharacterEdit[Any]) -> None:
        state = edit.state
        waiting = [number for number in state.open_questions if self.session is None or number == str(self.session)]
        if not waiting:
            which = "" if self.session is None else f" for session {self.session}"
            raise Refusal(f"There is no End of Session question left to answer{which}.")
        number = waiting[-1]
        edit.tell(f"answered {'yes' if self.yes else 'no'} for session {number}")
        state.questions.pop(number, None)
        if state.question == number:
            state.question = ""
        pools.mark_xp(edit, self.yes)
