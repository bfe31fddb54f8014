"""XP, hold, forward and ongoing, states, and the buttons of moves."""

from typing import Any, Literal

from rules.engine import dice, pools, steps
from rules.engine.doing import Doing, happen
from rules.engine.inputs import Amount, Key, Name
from rules.engine.planning import Answers, Keys
from rules.engine.play import Play, SheetAction
from rules.engine.refusal import Refusal, invalid
from rules.engine.results import Shown
from rules.engine.sheet import OWN_POOL
from rules.engine.state import MAX_ROWS, Boon, add, find
from rules.engine.words import signed


class Xp(SheetAction):
    type: Literal["xp"] = "xp"
    offered = True
    amount: Amount

    def apply(self, play: Play[Any]) -> None:
        before = play.state.xp
        play.state.xp = max(0, min(before + self.amount, pools.MAX_HELD))
        play.tell(f"{'marked' if self.amount >= 0 else 'erased'} {abs(play.state.xp - before)} XP")
        play.say(f"XP {before} to {play.state.xp}")


class Hold(SheetAction):
    """By hand, so a cap is not enforced. A name that the rules don't know makes a counter of its own."""

    type: Literal["hold"] = "hold"
    offered = True
    id: Key | None = None
    name: Name | None = None
    amount: Amount
    gm: bool = False

    def apply(self, play: Play[Any]) -> None:
        if self.gm and self.amount < 0 and not play.table.as_gm:
            raise Refusal("Only the GM spends the GM's hold.", 403)
        pool = self._pool(play)
        if self.amount < 0:
            pools.spend(play, pool, -self.amount, gm=self.gm)
        else:
            pools.gain(play, pool, self.amount, gm=self.gm, mode="add", over_cap=True)
        counter, play.report.said = play.sheet.counter(pool), []
        name = counter.name
        play.report.private |= counter.move is not None and counter.move.id in play.rules.private
        if self.gm:
            play.tell(f"has {abs(self.amount)} {'more' if self.amount >= 0 else 'less'} {name} in the GM's hand")
        else:
            play.tell(f"{'gained' if self.amount >= 0 else 'spent'} {abs(self.amount)} {name}")
        play.say(f"now {(play.state.gm_pools if self.gm else play.state.pools).get(pool, 0)}")

    def _pool(self, play: Play[Any]) -> str:
        known, private = {counter.id: counter.name for counter in play.sheet.counters}, play.rules.private
        known |= {key: pool.name for key, (pool, move) in play.rules.pools.items() if move.id not in private}
        if self.id:
            if self.id not in known and not self.id.startswith(OWN_POOL):
                raise invalid(f"There is no hold with the id “{self.id}”.", "id")
            return self.id
        if not self.name:
            raise invalid("Name the hold.", "name")
        if len(play.state.pools) + len(play.state.gm_pools) >= MAX_ROWS:
            raise Refusal(f"A sheet holds {MAX_ROWS} counters at most.", 413)
        return next((key for key, name in known.items() if name.lower() == self.name.lower()), OWN_POOL + self.name)


class Forward(SheetAction):
    type: Literal["forward"] = "forward"
    offered = True
    amount: Amount

    def apply(self, play: Play[Any]) -> None:
        play.state.forward = max(-999, min(play.state.forward + self.amount, 999))
        play.tell(f"took {signed(self.amount)} forward")


class Ongoing(SheetAction):
    """With a `when` it is a toggle on each roll; without, it always counts."""

    type: Literal["ongoing"] = "ongoing"
    offered = True
    amount: Amount
    when: Name = ""

    def apply(self, play: Play[Any]) -> None:
        if not self.amount:
            raise invalid("Give a bonus or a penalty, such as 1 or −1.", "amount")
        add(play.state.boons, Boon(kind="ongoing", amount=self.amount, label="ongoing", when=self.when))
        play.tell(f"took {signed(self.amount)} ongoing")


class EndBonus(SheetAction):
    type: Literal["end_bonus"] = "end_bonus"
    offered = True
    key: Key

    def apply(self, play: Play[Any]) -> None:
        boon = find(play.state.boons, self.key)
        del play.state.boons[self.key]
        play.tell(f"crossed off {signed(boon.amount)} {boon.kind}")


class SetState(SheetAction):
    type: Literal["state"] = "state"
    id: Key
    on: bool = False

    def apply(self, play: Play[Any]) -> None:
        if self.id not in play.rules.states:
            raise invalid(f"There is no state with the id “{self.id}”.", "id")
        pools.switch(play, self.id, self.on)
        play.report.said.clear()
        play.tell(f"switched {'on' if self.on else 'off'} “{play.rules.states[self.id].name}”")


class Use(SheetAction):
    """A move's button, something that hold buys, or an option on a card."""

    type: Literal["use"] = "use"
    offered = True
    step: Key
    chosen: Keys = []
    answers: Answers = {}

    def preview(self, play: Play[Any]) -> Shown:
        """The step with its options and questions, and nothing done."""
        return Doing(play, self.chosen, self.answers).walk(steps.find(play.sheet, self.step), times=0)

    def apply(self, play: Play[Any]) -> None:
        node = steps.find(play.sheet, self.step)
        options = node.options(play.sheet)
        if play.sheet.value(node.step.pick, node.move) and options and not any(o.key in self.chosen for o in options):
            raise invalid("Choose an option.", "chosen")
        doing = Doing(play, self.chosen, self.answers)
        shown = doing.walk(node)
        kind, _, owner = self.step.rpartition(":")[0].partition(":")
        if kind == "card":
            del play.state.cards[owner]
        play.tell(f"used {node.move.name}", kind="use")
        play.report.data = {"move": node.move.id, "picked": _picked(shown)}
        if doing.fixed_damage:
            play.report.data["damage"] = doing.damage.as_blow()
            play.say(f"deals {doing.damage.amount} {play.table.game.damage_word}")


def _picked(shown: Shown) -> list[str]:
    return [shown.text, *(text for option in shown.options if option.times for text in _picked(option))]


class DismissCard(SheetAction):
    type: Literal["dismiss_card"] = "dismiss_card"
    key: Key

    def apply(self, play: Play[Any]) -> None:
        find(play.state.cards, self.key)
        del play.state.cards[self.key]
        play.tell("put a card aside", quiet=True)


TIMES = {"waking": "woke up", "sunset": "saw the sun set", "fight_end": "came out of the fight"}


class PassTime(SheetAction):
    type: Literal["time"] = "time"
    offered = True
    event: Literal["waking", "sunset", "fight_end"]

    def apply(self, play: Play[Any]) -> None:
        happen(play, self.event)
        play.tell(TIMES[self.event])


class FreeDice(SheetAction):
    type: Literal["dice"] = "dice"
    offered = True
    dice: Name

    def apply(self, play: Play[Any]) -> None:
        thrown = dice.throw(self.dice, play.table.bag.rng)
        play.tell(f"rolled {thrown.notation}: {thrown.total}", kind="dice")
        play.report.data = thrown.as_data()


class SessionAnswer(SheetAction):
    type: Literal["session_answer"] = "session_answer"
    offered = True
    yes: bool

    def apply(self, play: Play[Any]) -> None:
        if not play.state.question:
            raise Refusal("There is no End of Session question left to answer.")
        play.tell(f"answered {'yes' if self.yes else 'no'} for session {play.state.question}")
        play.state.question = ""
        pools.mark_xp(play, self.yes)


ACTIONS = (Xp, Hold, Forward, Ongoing, EndBonus, SetState, Use, DismissCard, PassTime, FreeDice, SessionAnswer)
