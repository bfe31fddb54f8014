"""The form for a move, and the effects that it compiles to."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.common import dice_notation
from rules.common.inputs import Amount, Count, Input, Key
from rules.common.refusal import invalid
from rules.engine import formula
from table.homebrew.forms.fields import Lines, Passage, RuleForm, Setting, Words, said, unless
from table.homebrew.forms.overlay import Data

_BANDS = ("strong", "great", "weak", "miss")
_OPENING = re.compile(r"When you \*\*(.+?)\*\*(?:, roll\+[^.\n]*\.(?:\n\n)?|, |\.\Z)(.*)", re.DOTALL)
_YOURS = "yours"
_MAX_SUMMARY = 500


def _sum(text: str, field: str) -> int | str:
    """A number or a formula. It is checked here, where the input that it was typed in is still known."""
    text = dice_notation.plain(text)
    try:
        formula.parse(text or "0")
    except ValueError as error:
        raise invalid(str(error), field) from None
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,9}", text) else text


def _operation(kind: str, amount: int, **fields: object) -> list[Data]:
    return [{"do": kind, **fields, **unless(amount, 1, "amount")}] if amount else []


class Outcome(Input):
    text: Passage = ""
    pick: Count = 0
    hold: Amount = 0
    gm_hold: Amount = 0
    forward: Amount = 0
    damage: Words = ""
    heal: Words = ""
    stability: Amount = 0

    @property
    def is_filled(self) -> bool:
        return self != Outcome()

    @property
    def has_sums(self) -> bool:
        return self != Outcome(text=self.text)

    def step(self, pool: str, name: str) -> Data:
        do = [*_operation("gain", self.hold, pool=pool), *_operation("gain", self.gm_hold, pool=pool, gm=True)]
        do += _operation("forward", self.forward)
        if self.damage.lower() in (_YOURS, "your damage"):
            do.append({"do": "deal"})
        elif self.damage:
            do.append({"do": "deal", "amount": _sum(self.damage, f"{name}.damage")})
        if self.heal:
            do.append({"do": "heal", "amount": _sum(self.heal, f"{name}.heal")})
        return said(text=self.text, pick=self.pick, do=do + _operation("adjust", self.stability, what="stability"))

    @staticmethod
    def guesses(step: Data) -> Iterator[Data]:
        yield from ({name: value} for name, value in step.items() if name in ("text", "pick"))
        for operation in step.get("do", ()):
            if operation["do"] in ("deal", "heal"):
                yield {"damage" if operation["do"] == "deal" else "heal": str(operation.get("amount", _YOURS))}
            else:
                name = {"gain": "gm_hold" if operation.get("gm") else "hold", "adjust": "stability"}.get(
                    operation["do"], "forward"
                )
                yield {name: operation.get("amount", 1)}


class Bonus(Input):
    kind: Literal["bonus", "damage", "armor"] = "bonus"
    amount: Words = ""
    move: Key = ""
    when: Words = ""

    def effect(self, name: str) -> Data:
        if not (self.amount or self.move or self.when):
            return {}
        amount = unless(_sum(self.amount or "1", f"{name}.amount"), 0 if self.kind == "damage" else 1, "amount")
        moves = [self.move] if self.move and self.kind != "armor" else []
        return {"effect": self.kind, **amount, **said(moves=moves, when=self.when)}


class MoveForm(RuleForm):
    noun = "move"
    plain = ("in_path", "kind", "min_level", "entry")
    inputs = {"pools": "hold_name", "effects": "bonuses.0.amount", "roll": "stats", "buttons": "button.text"}

    in_path: Key = ""
    kind: Literal["pick", "signature", "story"] = "pick"
    min_level: int = Field(1, ge=1, le=10)
    entry: bool = False
    trigger: Words = ""
    text: Passage = ""
    summary: Words = ""
    stats: Annotated[list[Key], Field(max_length=20)] = []
    attack: Literal["melee", "ranged", "any"] | None = None
    strong: Outcome = Outcome()
    great: Outcome = Outcome()
    weak: Outcome = Outcome()
    miss: Outcome = Outcome()
    button: Outcome = Outcome()
    options: Lines = []
    pool: Key = ""  # its id, which outlasts its name
    hold_name: Words = ""
    hold_adds: bool = False
    hold_cap: Words = ""
    spends: Lines = []
    bonuses: Annotated[list[Bonus], Field(max_length=60)] = []

    def own(self, setting: Setting) -> Data:
        roll, button = self._roll(setting), self.button.step(self.pool, "button")
        return said(
            **self._words(roll, setting),
            roll=roll,
            options=[{"text": text} for text in self.options],
            buttons=[button] if button else [],
            pools=self._pools(),
            effects=[effect for at, bonus in enumerate(self.bonuses) if (effect := bonus.effect(f"bonuses.{at}"))],
        )

    def _roll(self, setting: Setting) -> Data:
        stats = [stat for stat in setting.game.stats if stat in self.stats]
        outcomes = {band: getattr(self, band).step(self.pool, band) for band in _BANDS}
        roll = said(stats=stats, attack=self.attack, **outcomes)
        return {"strong": {}, "weak": {}, **roll} if roll else {}

    def _words(self, roll: Data, setting: Setting) -> Data:
        trigger = re.sub(r"^when you\s+", "", self.trigger, flags=re.IGNORECASE).replace("**", "").strip(" ,.")
        if not trigger:
            return {"summary": self.summary, "text": self.text}
        opening = f"When you **{trigger}**"
        if roll:
            stats = " or ".join(setting.game.stats[stat] for stat in roll.get("stats", ())) or "nothing"
            text = "\n\n".join(filter(None, (f"{opening}, roll+{stats}.", self.text)))
        else:
            text = f"{opening}, {self.text}" if self.text else f"{opening}."
        first = text.partition("\n")[0]
        return {"summary": self.summary or (first if len(first) <= _MAX_SUMMARY else f"{opening}…"), "text": text}

    def _pools(self) -> list[Data]:
        outcomes = [getattr(self, name) for name in (*_BANDS, "button")]
        if not (self.hold_name or self.hold_cap or self.spends or any(one.hold or one.gm_hold for one in outcomes)):
            return []
        menu = [{"text": text, "do": _operation("spend", 1, pool=self.pool)} for text in self.spends]
        rest = said(refill="add" if self.hold_adds else "", cap=_sum(self.hold_cap, "hold_cap"), menu=menu)
        return [{"id": self.pool, "name": self.hold_name or self.name, **rest}]

    @classmethod
    def guesses(cls, rule: Data) -> Iterator[Data]:
        for pool in rule.get("pools", [])[:1]:
            yield {"pool": pool["id"], "hold_name": pool["name"]}
            yield {"hold_adds": "refill" in pool}
            yield {"hold_cap": str(pool.get("cap", ""))}
            yield {"spends": [step.get("text", "") for step in pool.get("menu", ())]}
        roll = rule.get("roll", {})
        yield from ({name: roll[name]} for name in ("stats", "attack") if name in roll)
        for band in _BANDS:
            yield from ({band: guess} for guess in Outcome.guesses(roll.get(band, {})))
        for button in rule.get("buttons", [])[:1]:
            yield {"button": {name: value for guess in Outcome.guesses(button) for name, value in guess.items()}}
        yield {"options": [step.get("text", "") for step in rule.get("options", ())]}
        yield {"bonuses": [cls._bonus(effect) for effect in rule.get("effects", ())]}
        text, summary = rule.get("text", ""), rule.get("summary", "")
        if found := _OPENING.fullmatch(text):
            yield {"trigger": found[1], "text": found[2]}
            yield {"trigger": found[1], "text": found[2], "summary": summary * (summary != text.partition("\n")[0])}
        yield {"text": text, "summary": summary}
        yield {"text": text}

    @staticmethod
    def _bonus(effect: Data) -> Data:
        move = next(iter(effect.get("moves", ())), "")
        amount = str(effect.get("amount", 1))
        return {"kind": effect["effect"], "amount": amount, "move": move, "when": effect.get("when", "")}
