"""Carrying out deeds, and the hooks that events set off."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.engine import asking, formula, pools
from rules.engine.play import Play
from rules.engine.refusal import invalid
from rules.engine.results import Ask, Damage, Shown, Term
from rules.engine.schema import deeds as d
from rules.engine.schema.base import Event
from rules.engine.schema.effects import DamageBonus, Hook
from rules.engine.schema.moves import Move
from rules.engine.schema.pack import Spell
from rules.engine.state import Boon, Card, Entry, OwnSpell, Taken, add
from rules.engine.steps import Node
from rules.engine.words import signed

MAX_DEPTH = 3  # events within events; homebrew can write a loop
MAX_HOOK_DEEDS = 300  # for one character in one change; a loop can branch as well
MAX_TIMES = 100


@dataclass
class Doing:
    """One roll, button or event, and what its steps share."""

    play: Play[Any]
    chosen: Sequence[str] = ()
    given: Mapping[str, str] = field(default_factory=dict)
    known: dict[str, int] = field(default_factory=dict)
    # In a roll the dice have already fallen, so a deed whose question is unanswered waits. Elsewhere it is refused.
    patient: bool = False
    weapon: str = ""
    depth: int = 0
    damage: Damage = field(default_factory=lambda: Damage(hits=0))
    fixed_damage: bool = False
    gained: set[tuple[str, str, bool]] = field(default_factory=set)  # character, pool, and whether it is the GM's

    def walk(self, node: Node, times: int = 1) -> Shown:
        """Does a step as often as it is chosen, then those of its options that are."""
        sheet = self.play.sheet
        shown, options = node.shown(sheet, self.known), node.options(sheet, self.known)
        shown.times = times
        shown.asks = self.asks(node.key, node.step.do, node.move, node.step.ask)
        for turn in range(times):
            self.run(node.key, node.step.do, node.move, node.step.ask, turn)
        for option in options:
            picked = self.chosen.count(option.key) if times else 0
            shown.options.append(self.walk(option, picked if node.step.repeat else min(picked, 1)))
        return shown

    def asks(self, key: str, deeds: Sequence[d.Deed], move: Move, number: str = "") -> list[Ask]:
        return list(self._asks(key, deeds, move, number).values())

    def _asks(self, key: str, deeds: Sequence[d.Deed], move: Move, number: str) -> dict[str, Ask]:
        given, name = self.given, f"{key}~pool"
        # After hold has been gained, "any hold" is more of the same unless the player says otherwise.
        filled = [pool for who, pool, gm in self.gained if who == self.play.id and not gm]
        if len(filled) == 1 and not given.get(name):
            given = {**given, name: filled[0]}
        return asking.asks(self.play, key, self._possible(deeds, move), move, given, number)

    def _possible(self, deeds: Sequence[d.Deed], move: Move) -> list[d.Deed]:
        """Leaves out deeds that no answer could bring about, so that nothing is asked for them."""

        def hangs_on_an_answer(deed: d.Deed) -> bool:
            return any(used[0] in ("number", "spell_level") or "any" in used for used in formula.mentions(deed.only_if))

        return [x for x in deeds if hangs_on_an_answer(x) or self.play.sheet.value(x.only_if, move, self.known)]

    def pay(self, cost: Sequence[d.Deed], move: Move) -> None:
        """A spell in a roll's cost is only named, to set its price. It is cast in the outcomes."""
        if spell := self._asks("cost", cost, move, "").get("cast"):
            self.known["spell_level"] = asking.spell_named(self.play.sheet, spell.answer).level
        self.run("cost", [deed for deed in cost if not isinstance(deed, d.Cast)], move)

    def run(self, key: str, deeds: Sequence[d.Deed], move: Move, number: str = "", turn: int = 0) -> None:
        if not deeds:
            return
        asks = self._asks(key, deeds, move, number)
        missing = {what: ask for what, ask in asks.items() if not ask.answer}
        if missing and not self.patient:
            ask = next(iter(missing.values()))
            empty = ask.kind == "select" and not ask.options
            raise invalid(f"{ask.label} There is none to choose." if empty else ask.label, f"answers.{ask.name}")
        if missing.keys() & {"number", "pool"}:
            return
        answers = {what: ask.answer for what, ask in asks.items() if ask.answer}
        if "number" in answers:
            self.known["number"] = int(answers["number"])
        if "cast" in answers:
            self.known["spell_level"] = asking.spell_named(self.play.sheet, answers["cast"]).level
        ready = []
        for place, deed in enumerate(deeds):
            where, pool = f"{key}/{turn}/{place}", answers.get("pool", "")
            if set(asking.needs(deed)) <= answers.keys() and self.value(deed.only_if, move, f"{where}?", pool):
                amount = getattr(deed, "amount", None) or 0
                ready.append((deed, self.value(amount, move, where, pool, bonus=isinstance(deed, d.Boost))))
        # Costs come first, so that one step can spend from a pool and fill it.
        for deed, amount in sorted(ready, key=lambda pair: not isinstance(pair[0], d.Spend)):
            for target in self._targets(deed, answers):
                self._do(target, deed, amount, move, answers)
                target.refresh()

    def value(self, written: formula.Value, move: Move, key: str, pool: str = "", *, bonus: bool = False) -> int:
        thrown = 0

        def throw(count: int, sides: int) -> int:
            nonlocal thrown
            thrown += 1
            if bonus and self.play.sheet.settings.get("flat_damage"):
                return count * (sides // 2)
            return self.play.table.bag.total(f"{key}/{thrown}", count, sides)

        value: int = self.play.sheet.value(written, move, self.known, throw=throw, any_pool=pool)
        return value

    def boost(self, by: d.Boost | DamageBonus, amount: int, label: str) -> None:
        if amount:
            self.damage.terms.append(Term(label=label, value=amount))
        self.damage.times = min(self.damage.times * by.times, MAX_TIMES)
        self.damage.ignores_armor |= by.ignores_armor
        self.damage.tags += [tag for tag in by.tags if tag not in self.damage.tags]

    def _targets(self, deed: d.Deed, answers: Mapping[str, str]) -> list[Play[Any]]:
        to = deed.to if isinstance(deed, d.Aimed) else "self"
        if to == "self":
            return [self.play]
        if to == "allies":
            return [ally for ally in self.play.allies if not ally.state.away]
        return [] if answers["who"] == asking.NOBODY else [self.play.ally(answers["who"])]

    def _do(self, play: Play[Any], deed: d.Deed, amount: int, move: Move, answers: Mapping[str, str]) -> None:
        state = play.state
        match deed:
            case d.Gain():
                pool = answers["pool"] if deed.pool == "any" else deed.pool
                again = (play.id, pool, deed.gm) in self.gained
                self.gained.add((play.id, pool, deed.gm))
                # Hold that is handed over, or lost, never replaces what was there.
                mode = deed.mode or ("add" if again or amount < 0 or play is not self.play else None)
                pools.gain(play, pool, amount, gm=deed.gm, mode=mode, over_cap=deed.over_cap)
            case d.Spend():
                pools.spend(play, answers["pool"] if deed.pool == "any" else deed.pool, amount)
            case d.Xp():
                pools.mark_xp(play, amount)
            case d.Bonus() if amount:
                terms = deed.model_dump(include={"moves", "paths", "until"})
                when = self.play.sheet.fill(deed.when, move)
                add(state.boons, Boon(kind=deed.do, amount=amount, label=move.name, when=when, source=move.id, **terms))
                play.say(f"{signed(amount)} {deed.do}")
            case d.Lift():
                state.boons = {key: boon for key, boon in state.boons.items() if boon.source != (deed.move or move.id)}
            case d.Switch():
                pools.switch(play, deed.state, deed.do == "start")
            case d.Deal():
                self._deal(None if deed.amount is None else amount, move.name, deed.ignores_armor)
            case d.Boost():
                self.boost(deed, amount, move.name)
            case d.Expend():
                pools.expend(play, self.weapon if deed.do == "ammo" else answers[deed.do], deed.do)
            case d.Forge():
                add(state.gear, weapon := play.sheet.forge(deed, move))
                play.say(f"added {weapon.name}")
            case d.Owe():
                play.owe(deed.kind, play.sheet.fill(deed.text, move))
            case d.Open():
                play.report.opens = deed.move
            case d.Grant() if deed.move in play.rules.moves:
                remove = lose if play is self.play else _take_back
                (grant if deed.do == "grant" else remove)(play, play.rules.moves[deed.move])
            case d.Record():
                if deed.replace:
                    old = {key for key, line in play.sheet.lines(deed.list) if line.source == move.id}
                    state.lines = {key: line for key, line in state.lines.items() if key not in old}
                add(state.lines, Entry(list=deed.list, text=answers["record"], source=move.id))
                play.say(f"noted “{answers['record']}”")
            case d.Cast():
                self._cast(asking.spell_named(play.sheet, answers["cast"]), move)
            case d.Happen():
                happen(play, deed.event, depth=self.depth + 1)
            case d.Heal() | d.Hurt() | d.Debility() | d.Adjust():
                play.table.game.do(play, deed, amount, answers.get(deed.do, ""))

    def _deal(self, amount: int | None, label: str, ignores_armor: bool) -> None:
        self.damage.hits += 1
        self.damage.ignores_armor |= ignores_armor
        if amount is not None:
            self.fixed_damage = True
            self.damage.terms.insert(0, Term(label=label, value=amount))

    def _cast(self, spell: Spell | OwnSpell, move: Move) -> None:
        self.play.say(f"cast {spell.name}")
        if spell.ongoing:
            add(self.play.state.casting, OwnSpell(name=spell.name, level=spell.level, penalty=spell.penalty))
        if isinstance(spell, Spell) and spell.heals:
            self.play.say(f"it heals {self.value(spell.heals, move, f'{spell.id}/heals')}")
        if isinstance(spell, Spell) and spell.damage:
            self._deal(self.value(spell.damage, move, f"{spell.id}/damage"), spell.name, spell.ignores_armor)


def grant(play: Play[Any], move: Move) -> None:
    if move.id not in play.sheet.moves:
        play.state.lost.pop(move.id, None)
        add(play.state.moves, Taken(level=play.state.level, free=True), move.id)
        play.say(f"gained {move.name}")


def lose(play: Play[Any], move: Move) -> None:
    """The move is traded in: there is a pick to spend in its place, however it came."""
    if held := play.sheet.moves.get(move.id):
        if held.paid:
            del play.state.moves[move.id]
        else:
            play.state.lost[move.id] = True
            play.state.spare_picks += 1
        play.say(f"gave up {move.name}")


def _take_back(play: Play[Any], move: Move) -> None:
    """From someone else, only a gift can be taken, and it leaves no pick behind."""
    if (taken := play.state.moves.get(move.id)) and taken.free:
        del play.state.moves[move.id]
        play.say(f"lost {move.name}")


def happen(
    play: Play[Any],
    event: Event,
    *,
    about: str = "",
    tags: Sequence[str] = (),
    known: dict[str, int] | None = None,
    depth: int = 0,
) -> None:
    """`about` is the move just taken, or the pool just emptied."""
    if depth > MAX_DEPTH or play.hook_deeds > MAX_HOOK_DEEDS:
        return
    pools.lapse(play, event)
    for hook in play.refresh().effects(Hook, known):
        effect = hook.effect
        subject = {"taken": hook.move.id, "emptied": effect.pool}.get(event, "")
        if effect.event == event and subject == about and not set(tags) & set(effect.unless):
            play.hook_deeds += len(effect.do) or 1
            if play.hook_deeds > MAX_HOOK_DEEDS:
                return
            Doing(play, known=dict(known or {}), patient=True, depth=depth).run(hook.key, effect.do, hook.move)
            if effect.prompt and hook.key not in play.state.cards:
                card = Card(move=hook.move.id, text=play.sheet.fill(effect.prompt, hook.move), hook=hook.key)
                add(play.state.cards, card, hook.key)
