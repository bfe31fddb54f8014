"""Preparing spells."""

from typing import Any, Literal

from rules.common.inputs import Key
from rules.common.refusal import Refusal, invalid
from rules.common.words import listed
from rules.engine.actions.moves import Chosen, choose
from rules.engine.character import spells
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.operations.run import happen


class PrepareSpells(SheetAction):
    """Prepares spells afresh, in place of any that were. One that is named twice is prepared twice."""

    type: Literal["prepare_spells"] = "prepare_spells"
    in_api = True
    move: Key
    spells: Chosen = []

    def apply(self, edit: CharacterEdit[Any]) -> None:
        found = [(name, *pair) for name, pair in spells.preparing(edit.sheet).items() if pair[0].id == self.move]
        if not found:
            raise Refusal("No move with that id prepares spells on this sheet.", field="move")
        list_id, move, choice = found[0]
        state, wanted = edit.state, [key for key in self.spells if key]
        known = {*edit.rules.spells, *state.own_spells, *spells.levels(edit.sheet, choice)}
        if unknown := [key for key in wanted if key not in known]:
            raise invalid(f"There is no spell with the id “{unknown[0]}”.", "spells")
        state.forgotten = {key: times for key, times in state.forgotten.items() if not key.startswith(f"{list_id}:")}
        choose(edit, move, {choice.id: wanted})
        edit.tell(f"prepared {listed(spells.named(edit.sheet, key).name for key in wanted) or 'only the least spells'}")
        if problem := spells.problem(edit.sheet, move, choice):
            edit.warn(move.name, problem)
        happen(edit, "prepared", about=list_id)
