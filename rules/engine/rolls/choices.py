"""What a player decides about a roll, as its tray sends it."""

from typing import Annotated

from pydantic import Field

from rules.common.inputs import Amount, Key, Line
from rules.common.refusal import invalid
from rules.engine.character.edits import SheetAction
from rules.engine.character.sheet import Sheet
from rules.engine.rolls.results import Ask, Term
from rules.packs.schema.moves import Move

Keys = Annotated[list[Key], Field(max_length=60)]
Answers = Annotated[dict[Key, Line], Field(max_length=60)]
UNARMED = "none"
PLAIN_FORWARD = "forward"


class RollChoices(SheetAction):
    """All that a player decides about a roll."""

    move: Key | None = None
    stat: Key | None = None
    weapon: Key | None = None
    signature: bool = False
    use_forward: bool = False
    advantage: int = Field(0, ge=-1, le=1)
    bonus: Amount = 0
    toggles: Keys = []  # a key stands twice to buy a bonus twice
    assist: Keys = []  # signature dice that other characters lend: see `dice_to_lend`
    chosen: Keys = []
    answers: Answers = {}

    def named_move(self, sheet: Sheet) -> Move:
        if not (self.move or self.stat):
            raise invalid("Name a move, a stat or both.", "move")
        return sheet.rules.move(self.move or sheet.move_for(str(self.stat).lower()))

    def own_terms(self, sheet: Sheet, move: Move) -> list[Term]:
        """What a game's own roll fields add."""
        return []

    def own_facts(self, sheet: Sheet, move: Move) -> dict[str, int]:
        """What a game's own roll fields let formulas read."""
        return {}

    def own_asks(self, sheet: Sheet, move: Move) -> list[Ask]:
        """What a game asks about this roll, each with its answer."""
        return []
