"""Levelling up, and what lies past the top level."""

from typing import Literal

from rules.common.inputs import Key, Line
from rules.common.refusal import Refusal, invalid
from rules.common.words import listed
from rules.engine.actions.moves import Picked, take_all
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.games.generic.creation import ChooseEdge, Edge
from rules.games.generic.sheet import GenericSheet


def begin_level(edit: CharacterEdit[GenericSheet]) -> None:
    sheet, state = edit.sheet, edit.sheet.state
    if sheet.at_top_level:
        raise Refusal(f"Level {sheet.manifest.levels.top} is the top. From here a character can retire.")
    if state.xp < sheet.xp_to_level:
        raise Refusal(f"Level {state.level + 1} costs {sheet.xp_to_level} XP, and {edit.name} has {state.xp}.")
    state.xp -= sheet.xp_to_level
    state.level += 1
    edit.refresh()


class LevelUp(SheetAction):
    """Gains a level. A move or an edge that is left out stays open on the sheet."""

    type: Literal["level_up"] = "level_up"
    in_api = True
    score: Key | None = None
    moves: Picked = []
    edge: Edge | None = None
    talent: Line = ""

    def apply(self, edit: CharacterEdit[GenericSheet]) -> None:
        sheet, state = edit.sheet, edit.sheet.state
        had = set(sheet.moves)
        begin_level(edit)
        raised = self._raise_score(sheet)
        edit.refresh()
        take_all(edit, self.moves)
        if self.edge or self.talent:
            ChooseEdge(level=state.level, edge=self.edge or "talent", talent=self.talent).apply(edit)
        edit.tell(f"reached level {state.level}", kind="level")
        if raised:
            edit.say(raised)
        if new := [held.move.name for key, held in edit.refresh().moves.items() if key not in had]:
            edit.say(f"took {listed(new)}")

    def _raise_score(self, sheet: GenericSheet) -> str:
        """Says what was raised, which is nothing once every score is at the top."""
        if not any(map(sheet.can_raise, sheet.stat_names)):
            return ""
        if not self.score:
            raise invalid("Choose a score to raise.", "score")
        name = sheet.manifest.score_name(self.score)
        if not sheet.can_raise(self.score):
            raise invalid(f"{name} is at {sheet.manifest.scores.most} already. Raise another score.", "score")
        sheet.state.scores[self.score] = sheet.score(self.score) + 1
        return f"{name} is now {sheet.score(self.score)}"
