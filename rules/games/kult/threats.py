"""Harm, and whatever else is aimed at a character: it waits on the sheet until it is rolled for."""

import re
from typing import Any, Literal

from rules.common.inputs import Count, Key
from rules.common.refusal import invalid
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import add, find
from rules.engine.operations.run import OperationRunner
from rules.engine.rolls.resolve import Memory, Roll
from rules.engine.rolls.results import Term
from rules.games.kult.sheet import AVOID_HARM, ENDURE_INJURY, KultSheet
from rules.games.kult.state import Threat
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


class Suffer(SheetAction):
    """An NPC's move. It has no `type`, so no form can name it."""

    button: FoeButton
    harm: Count

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        button = self.button
        if button.move == ENDURE_INJURY or button.harm:
            amount = (button.harm or self.harm) + button.extra_harm
            threat = Threat(
                move=ENDURE_INJURY, modifier=button.modifier, harm=amount, ignores_armor=button.ignores_armor
            )
            add(edit.sheet.state.threats, threat)
            edit.say(f"faces {amount} Harm")
        elif button.move:
            add(edit.sheet.state.threats, Threat(move=edit.rules.move(button.move).id, modifier=button.modifier))
        # Bonuses are labelled with the name of the move that gave them.
        OperationRunner(edit).run("foe", button.do, Move(id="kult/npc/move", name=button.label, summary="", text=""))
        edit.tell(f"is the target of a move: {button.label}", kind="damage")


class KultRoll(Roll):
    """`harm` and `armor` are for Endure Injury. Left out, they are the Harm that waits and the armor worn."""

    harm: Count | None = None
    armor: Count | None = None

    def own_terms(self, sheet: Sheet, move: Move) -> list[Term]:
        assert isinstance(sheet, KultSheet)
        threat = sheet.state.threats.get(sheet.next_threat(move.id), Threat(move=move.id))
        values = {"the threat": threat.modifier}
        if move.id == ENDURE_INJURY:
            worn = 0 if threat.ignores_armor else sheet.armor
            values["armor"] = worn if self.armor is None else self.armor
            values["Harm"] = -(threat.harm if self.harm is None else self.harm)
        elif self.harm or self.armor:
            raise invalid("Harm and armor count only in Endure Injury.", "harm")
        return [Term(label=label, value=value) for label, value in values.items() if value]

    def resolve(self, edit: CharacterEdit[Any], memory: Memory) -> None:
        super().resolve(edit, memory)
        tray, sheet = edit.report.data["tray"], edit.sheet
        edit.report.private |= tray["move"] in edit.rules.private
        sheet.state.threats.pop(sheet.next_threat(tray["move"]), None)
        if tray["move"] == AVOID_HARM and tray["band"] == "strong":
            sheet.state.threats.pop(sheet.next_threat(ENDURE_INJURY), None)
