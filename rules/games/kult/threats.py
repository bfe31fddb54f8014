"""Harm, and whatever else is aimed at a character: it waits on the sheet until it is rolled for."""

import hashlib
import re
from typing import Literal

from rules.common.inputs import Count, Key
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.character.state import add, find
from rules.engine.operations.run import OperationRunner
from rules.games.kult.sheet import KultSheet
from rules.games.kult.state import AVOID_HARM, ENDURE_INJURY, Threat, Ward
from rules.packs.catalogue import Catalogue
from rules.packs.schema.foes import FoeButton
from rules.packs.schema.moves import Move

_HARM_ROW = re.compile(r"Harm (\d{1,2}): (.+)")


def harm_tables(rules: Catalogue) -> dict[str, list[tuple[int, str]]]:
    """By the table's name, each row's Harm and its cause."""
    tables = (rules.tables[key] for key in ("kult/harm/weapons", "kult/harm/accidents"))
    return {
        table.name: [(int(found[1]), found[2]) for row in table.rows if (found := _HARM_ROW.fullmatch(row.text))]
        for table in tables
    }


def adjust_harm(edit: CharacterEdit[KultSheet], amount: int) -> None:
    """Brings a new hit, or below 0 takes Harm off the one that is next to be endured."""
    if amount > 0:
        add(edit.sheet.state.threats, Threat(move=ENDURE_INJURY, harm=amount))
        edit.say(f"faces {amount} Harm")
    elif amount and (hit := next(iter(edit.sheet.threats_for(ENDURE_INJURY).values()), None)):
        hit.harm = max(0, hit.harm + amount)
        hit.avoided = not hit.harm


class FaceHarm(SheetAction):
    type: Literal["harm"] = "harm"
    in_api = True
    amount: Count
    ignores_armor: bool = False

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        add(edit.sheet.state.threats, Threat(move=ENDURE_INJURY, harm=self.amount, ignores_armor=self.ignores_armor))
        past_armor = ", past any armor" if self.ignores_armor else ""
        edit.tell(f"faces {self.amount} Harm{past_armor}", kind="damage")


class Escape(SheetAction):
    type: Literal["escape"] = "escape"
    key: Key

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        threats = edit.sheet.state.threats
        spared = find(threats, self.key)
        del threats[self.key]
        edit.tell(f"is spared {spared.harm} Harm" if spared.harm else "is spared a roll")


class EndWard(SheetAction):
    type: Literal["end_ward"] = "end_ward"
    key: Key

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        wards = edit.sheet.state.wards
        ward = find(wards, self.key)
        del wards[self.key]
        edit.tell(f"loses {ward.armor} Armor: {ward.name} is over")


class Suffer(SheetAction):
    """An NPC's move. It has no `type`, so no form can name it."""

    button: FoeButton
    harm: Count

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        button, state = self.button, edit.sheet.state
        if threat := self._threat(edit):
            add(state.threats, threat)
            if threat.is_hit:
                edit.say(f"faces {threat.harm} Harm")
        # What it leaves is filed under its name, so that the same move again replaces it, whoever makes it.
        name = button.name or button.label
        key = hashlib.sha256(name.encode()).hexdigest()[:8]
        if button.protects and button.armor:
            add(state.wards, Ward(name=name, armor=button.armor), key)
        OperationRunner(edit).run("foe", button.do, Move(id=f"kult/npc/{key}", name=name))
        edit.tell(f"is the target of a move: {button.label}", kind="damage")

    def _threat(self, edit: CharacterEdit[KultSheet]) -> Threat | None:
        button = self.button
        if button.move in (AVOID_HARM, ENDURE_INJURY) or button.harm:
            return Threat(
                move=AVOID_HARM if button.move == AVOID_HARM else ENDURE_INJURY,
                modifier=button.modifier,
                harm=(button.harm or self.harm) + button.extra_harm,
                ignores_armor=button.ignores_armor,
                knocks_out=button.knocks_out,
            )
        return Threat(move=edit.rules.move(button.move).id, modifier=button.modifier) if button.move else None
