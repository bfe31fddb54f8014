"""Advantages and disadvantages. Players write them in, and each becomes a move in the campaign's homebrew."""

import secrets
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from rules.common.inputs import Filled, Key, Line, Name
from rules.common.refusal import invalid
from rules.common.revising import Revising
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.character.state import Taken, add
from rules.engine.wording.differences import what_changed
from rules.games.kult.sheet import KultSheet
from rules.games.kult.state import ADVANTAGES, DISADVANTAGES, Attribute
from rules.packs.schema.moves import Move

Tokens = Annotated[int, Field(ge=0, le=9)]

PATHS = {"advantage": ADVANTAGES, "disadvantage": DISADVANTAGES}
_PLAIN = {"strong": "A full success.", "weak": "A success, with a complication.", "miss": "The GM makes a move."}


def _hold(edit: CharacterEdit[KultSheet], move_id: str, kind: str) -> None:
    if move_id not in edit.state.moves:
        add(edit.state.moves, Taken(free=True), move_id)
    edit.report.private = kind == "disadvantage"


class WriteTrait(SheetAction, Revising):
    """Writes a trait, or rewrites `move` for all who have it. Tokens are edges, or a disadvantage's GM hold."""

    type: Literal["write_trait"] = "write_trait"
    move: Key | None = None
    kind: Literal["advantage", "disadvantage"]
    name: Annotated[Name, Filled]
    text: Line = ""
    rolls: bool = False  # a disadvantage rolls +0; an advantage rolls if it has an attribute
    attribute: Attribute | None = None
    strong: Line = ""
    weak: Line = ""
    miss: Line = ""
    strong_tokens: Tokens = 0
    weak_tokens: Tokens = 0
    miss_tokens: Tokens = 0
    spends: Annotated[list[Line], Field(max_length=12)] = []  # what an edge buys
    bonus: int = Field(0, ge=-5, le=5)
    bonus_move: Key | None = None  # the roll that it counts on; with none, any
    bonus_when: Name = ""  # with words, it is a toggle

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        trait = self
        if self.move:
            held = edit.sheet.moves.get(self.move)
            if held is None or held.move.path != PATHS[self.kind]:
                raise invalid(f"That {self.kind} isn't on this sheet.", "move")
            if (stored := self.of(held.move)) is None:
                raise invalid(f"{held.move.name} has more to it than this form holds. Edit it under Homebrew.", "move")
            trait = self.applied_to(stored, self)
        trait.write(edit)

    def write(self, edit: CharacterEdit[KultSheet]) -> None:
        self._check(edit)
        # Random, so that a disadvantage's id can't be worked out from its name.
        move_id = self.move or f"homebrew/{self.kind}/{secrets.token_hex(6)}"
        written = self.as_move(move_id)
        edit.report.writes.append(written)
        _hold(edit, move_id, self.kind)
        if self.move:
            edit.tell(f"rewrote {self.name}", kind="move")
            edit.report.said += what_changed(edit.rules.moves[move_id], written, edit.rules, edit.party.game)
        else:
            edit.tell(f"took {self.name}", kind="move", quiet=not edit.state.ready)

    def _check(self, edit: CharacterEdit[KultSheet]) -> None:
        if self.bonus_move:
            edit.rules.move(self.bonus_move, "bonus_move")
        if self.kind == "disadvantage" and self.bonus:
            raise invalid("A disadvantage's modifier would name it in rolls that everyone sees.", "bonus")
        known = edit.rules.shown_to(edit.state.moves).by_path[PATHS[self.kind]]
        if any(move.name.casefold() == self.name.casefold() and move.id != self.move for move in known):
            raise invalid(f"{self.name} has been typed already. Use that one, or give this another name.", "name")

    def as_move(self, move_id: str) -> Move:
        pool, gm = move_id.replace("/", "-"), self.kind == "disadvantage"
        move: dict[str, Any] = {"id": move_id, "in_path": PATHS[self.kind], "name": self.name}
        move |= {"summary": self.text, "text": self.text}
        if self.rolls or self.attribute:
            move["roll"] = {"stats": [self.attribute] if self.attribute and not gm else []}
            for band, plain in _PLAIN.items():
                tokens = getattr(self, f"{band}_tokens")
                # The GM's hold builds up; edges belong to the scene, and are replaced.
                gain = [{"do": "gain", "pool": pool, "amount": tokens, "gm": gm}] if tokens else []
                move["roll"][band] = {"text": getattr(self, band) or plain, "do": gain}
        if "roll" in move and (self.strong_tokens or self.weak_tokens or self.miss_tokens or self.spends):
            menu = [{"text": text, "do": [{"do": "spend", "pool": pool}]} for text in self.spends if text and not gm]
            move["pools"] = [{"id": pool, "name": self.name, "refill": "add" if gm else "replace", "menu": menu}]
        if self.bonus:
            scope = [self.bonus_move] if self.bonus_move else []
            move["effects"] = [{"effect": "bonus", "amount": self.bonus, "moves": scope, "when": self.bonus_when}]
        return Move.model_validate(move)

    @classmethod
    def of(cls, move: Move) -> "WriteTrait | None":
        """The form that would write this trait again, unless that would lose some of it."""
        fields: dict[str, Any] = {"move": move.id, "name": move.name, "text": move.summary, "rolls": bool(move.roll)}
        fields["kind"] = "disadvantage" if move.path == DISADVANTAGES else "advantage"
        if move.roll:
            fields["attribute"] = next(iter(move.roll.stats), None)
            for band in _PLAIN:
                if step := getattr(move.roll, band):
                    fields |= {band: step.text, f"{band}_tokens": getattr(step.do[0], "amount", 0) if step.do else 0}
        fields["spends"] = [step.text for pool in move.pools for step in pool.menu]
        for effect in move.effects:
            if effect.effect == "bonus":
                fields |= {
                    "bonus": effect.amount,
                    "bonus_move": next(iter(effect.moves), None),
                    "bonus_when": effect.when,
                }
        try:
            form = cls.model_validate(fields)
            return form if form.as_move(move.id).model_dump() == move.model_dump() else None
        except ValidationError:
            return None


class TakeTrait(SheetAction):
    """One that somebody in the campaign has already typed. Another's disadvantage is the GM's to hand on."""

    type: Literal["take_trait"] = "take_trait"
    move: Key

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        move = (edit.rules if edit.party.as_gm else edit.rules.shown_to(edit.state.moves)).move(self.move)
        if move.path not in PATHS.values():
            raise invalid(f"{move.name} isn't a trait.", "move")
        _hold(edit, move.id, "disadvantage" if move.path == DISADVANTAGES else "advantage")
        edit.tell(f"took {move.name}", kind="move", quiet=not edit.state.ready)
