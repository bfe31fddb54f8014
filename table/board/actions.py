"""Moving a card."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns import topics
from campaigns.cases.filing import log_for
from campaigns.changes.perform import Action, Change
from campaigns.models import Case, Spot
from campaigns.models.audience import Readers
from campaigns.models.boards import REACH
from rules.common.inputs import Key
from rules.common.refusal import missing
from table.board.queries import case_board, city_board

Offset = Annotated[int, Field(ge=-REACH, le=REACH)]


class MoveCard(Action):
    """Lays a card on a case's board, or with no `case` on the city's. The log doesn't list it, and it has no undo."""

    type: Literal["move_card"] = "move_card"
    in_api = True
    page_only = ("centre",)
    case: Key = ""
    centre: Key = ""
    card: Key
    # Without these it stays where it is, and so does every other card that had no spot yet.
    x: Offset | None = None
    y: Offset | None = None

    def apply(self, change: Change) -> None:
        seat = change.seat
        case = Case.objects.find(seat, self.case) if self.case else None
        board = case_board(seat, case, keep=True) if case else city_board(seat, self.centre, keep=True)
        if (card := board.by_id.get(self.card)) is None:
            raise missing()
        layer = Spot.SHARED if card.is_shared else Spot.GM if seat.is_gm else seat.id
        spot = Spot.objects.filter(campaign=change.campaign, board=board.key, layer=layer, card=card.id)
        spot.update(**self.model_dump(include={"x", "y"}, exclude_none=True))
        change.touch(topics.BOARD)
        log_for(change, case.chosen if case and card.is_shared else Readers(), "A card is moved.", undoable=False)
        if self.x is None and self.y is None:
            # A look at the board must not count as taking part in a session.
            change.entry.seat = None
