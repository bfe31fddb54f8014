"""A KULT roll, which answers one of the things that wait on the sheet and uses up any help or hindrance."""

from collections.abc import Iterator
from typing import Any

from pydantic import PrivateAttr

from rules.common.inputs import Count
from rules.common.refusal import Refusal, invalid
from rules.common.words import signed
from rules.engine.character.edits import CharacterEdit
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import Boon
from rules.engine.rolls.resolve import Memory, Roll
from rules.engine.rolls.results import Ask, Shown, Term, Tray
from rules.games.kult.sheet import KultSheet
from rules.games.kult.state import AVOID_HARM, DISADVANTAGES, ENDURE_INJURY, Threat
from rules.packs.schema.moves import Move

THREAT, NO_THREAT = "threat", "none"


class KultRoll(Roll):
    """`harm` and `armor` are for Endure Injury. Left out, they are the Harm that waits and the armor worn."""

    harm: Count | None = None
    armor: Count | None = None
    # What waited when the dice fell. A re-total must not take what has come since.
    _met: list[str] | None = PrivateAttr(None)
    # What it could answer as it began, since a hit is marked as dodged while the roll is worked out.
    _before: dict[str, Threat] | None = PrivateAttr(None)

    def _waiting(self, sheet: Sheet, move: Move) -> dict[str, Threat]:
        assert isinstance(sheet, KultSheet)
        return sheet.threats_for(move.id) if self._before is None else self._before

    def _threat_key(self, sheet: Sheet, move: Move) -> str:
        waiting = self._waiting(sheet, move)
        if named := self.answers.get(THREAT):
            if named != NO_THREAT and named not in waiting:
                raise Refusal("That has been rolled for already, or put aside.")
            return named
        return next((key for key in waiting if self._met is None or key in self._met), NO_THREAT)

    def _threat(self, sheet: Sheet, move: Move) -> Threat:
        return self._waiting(sheet, move).get(self._threat_key(sheet, move), Threat(move=move.id))

    def _forward(self, sheet: Sheet, move: Move) -> dict[str, Boon]:
        """A disadvantage is rolled in secret and with no attribute, so nobody helps or hinders it."""
        if move.path == DISADVANTAGES:
            return {}
        unasked = ((key, boon) for key, boon in sheet.boons if sheet.counts_unasked(boon) and boon.reaches(move))
        return {key: boon for key, boon in unasked if self._met is None or key in self._met}

    def own_asks(self, sheet: Sheet, move: Move) -> list[Ask]:
        options = [(key, _in_words(threat)) for key, threat in self._waiting(sheet, move).items()]
        if not options:
            return []
        options.append((NO_THREAT, "Something else"))
        return [Ask(name=THREAT, label="Against", options=options, answer=self._threat_key(sheet, move))]

    def own_facts(self, sheet: Sheet, move: Move) -> dict[str, int]:
        threat = self._threat(sheet, move)
        given = self.harm if move.id == ENDURE_INJURY else None
        return {"harm": threat.harm if given is None else given, "knockout": int(threat.knocks_out)}

    def own_terms(self, sheet: Sheet, move: Move) -> list[Term]:
        assert isinstance(sheet, KultSheet)
        threat = self._threat(sheet, move)
        values = {"the threat": threat.modifier if threat.move == move.id else 0}
        if move.id == ENDURE_INJURY:
            worn = 0 if threat.ignores_armor else sheet.armor
            values["armor"] = worn if self.armor is None else self.armor
            values["Harm"] = -(threat.harm if self.harm is None else self.harm)
        elif self.harm or self.armor:
            raise invalid("Harm and armor count only in Endure Injury.", "harm")
        terms = [Term(label=label, value=value) for label, value in values.items() if value]
        return terms + [Term(label=boon.label, value=boon.amount) for boon in self._forward(sheet, move).values()]

    def resolve(self, edit: CharacterEdit[Any], memory: Memory) -> None:
        sheet: KultSheet = edit.sheet
        move, self._met = self.named_move(sheet), memory.met
        self._before = {key: threat.model_copy() for key, threat in sheet.threats_for(move.id).items()}
        key, forward = self._threat_key(sheet, move), list(self._forward(sheet, move))
        memory.met = self._met = [key, *forward]
        threat = sheet.state.threats.get(key)
        if threat and move.id == AVOID_HARM:
            self._dodge(edit, memory, threat)
        else:
            super().resolve(edit, memory)
            sheet.state.threats.pop(key, None)
        for used in forward:
            edit.state.boons.pop(used, None)
        edit.report.private |= move.id in edit.rules.private
        if move.id == ENDURE_INJURY:
            self._tell_of_barred_choice(edit)
            _tell_of_open_choice(edit)

    def _dodge(self, edit: CharacterEdit[Any], memory: Memory, hit: Threat) -> None:
        """The move's outcomes take Harm off the hit that is next to be endured, so this one is put first."""
        hit.dodged = max(other.dodged for other in edit.sheet.state.threats.values()) + 1
        before = hit.harm
        super().resolve(edit, memory)
        hit.avoided |= not (before or edit.report.opens)
        if before:
            edit.say(f"{hit.harm} Harm still waits" if hit.harm else f"avoided {before} Harm")

    def _tell_of_barred_choice(self, edit: CharacterEdit[Any]) -> None:
        """A page offers only what the move allows, but a program can name any option."""
        tray = Tray.model_validate(edit.report.data["tray"])
        offered = {step.key for outcome in tray.outcomes for step in _within(outcome)}
        if any(key.startswith(f"{tray.band}:") and key not in offered for key in self.chosen):
            warning = "That way out of Endure Injury isn't open. The GM says what happens."
            edit.report.data["tray"]["warnings"] = [*tray.warnings, warning]
            edit.say(warning.rstrip("."))
            edit.owe("ruling", "Chose a way out of Endure Injury that isn't open to them: what happens?")


def _tell_of_open_choice(edit: CharacterEdit[Any]) -> None:
    """The hit has left the sheet, so until its cost is chosen only the log shows that one is due."""
    outcomes = Tray.model_validate(edit.report.data["tray"]).outcomes
    if any(one.pick and one.options and not any(option.times for option in one.options) for one in outcomes):
        edit.say("what the injury does is still to be chosen, in this roll")


def _within(step: Shown) -> Iterator[Shown]:
    for option in step.options:
        yield option
        yield from _within(option)


def _in_words(threat: Threat) -> str:
    parts = [f"{threat.harm} Harm" if threat.is_hit else "The GM's move"]
    if threat.modifier and not threat.dodged:
        parts.append(f"{signed(threat.modifier)} to {'avoid' if threat.move == AVOID_HARM else 'the roll'}")
    if threat.ignores_armor:
        parts.append("past any armor")
    if threat.knocks_out:
        parts.append("knocks out on a failure")
    return ", ".join(parts)
