"""Ready-made moves for NPCs, graded by how dangerous the NPC is."""

from pydantic import Field

from rules.common.refusal import invalid
from rules.packs.schema.base import Data, Id, Label
from rules.packs.schema.operations import Operation


class FoeButton(Data):
    """One thing that the GM can apply when an NPC makes the move."""

    label: Label
    name: Label = ""  # of what it leaves behind, such as "Surrounded"; left out, the label
    # To the character on the receiving end:
    do: list[Operation] = []
    move: Id | None = None  # they roll this,
    modifier: int = Field(0, ge=-9, le=9)  # with this added
    harm: int = Field(0, ge=0, le=99)  # in place of the NPC's usual attack,
    extra_harm: int = Field(0, ge=0, le=99)  # or on top of it
    ignores_armor: bool = False
    knocks_out: bool = False  # if they fail to endure it
    # To the NPC:
    armor: int = Field(0, ge=0, le=99)  # until it is ended, and never twice over
    protects: bool = False  # that armor may go to someone else instead
    heals: int = Field(0, ge=0, le=99)

    @property
    def is_aimed(self) -> bool:
        return bool(self.do or self.move or self.harm)


class FoeMove(Data):
    id: Id  # game/area/move
    text: Label
    buttons: list[FoeButton] = []

    def button(self, place: int) -> FoeButton:
        if not 0 <= place < len(self.buttons):
            raise invalid("That move has no such button.", "button")
        return self.buttons[place]


class FoeTier(Data):
    """The moves that come with one rating in one area."""

    id: Id  # game/area/rating
    area: Label  # "Combat"
    rating: int = Field(ge=0, le=10)
    name: Label  # "Novice"
    moves: list[FoeMove]
