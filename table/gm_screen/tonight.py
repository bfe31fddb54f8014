"""What the GM has ready for this evening. Each list is loaded only when its part of the table is drawn."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.missions.queries import Board, board_for
from campaigns.models import Clue, Handout, Seat, Thread
from campaigns.scenes.queries import SceneCard, scratchpad_text, tonights_finds, tonights_scenes
from campaigns.threads.queries import stalest_threads

# The rest of each list is one tap away.
SCENES, FINDS, THREADS = 12, 12, 4


@dataclass
class Tonight:
    gm: Seat

    @cached_property
    def board(self) -> Board:
        return board_for(self.gm, only_dangers=True)

    @cached_property
    def scenes(self) -> list[SceneCard]:
        plan = self.board.current
        return tonights_scenes(self.gm, plan.mission.id if plan else "", SCENES)

    @cached_property
    def finds(self) -> list[Clue | Handout]:
        return tonights_finds(self.gm, FINDS)

    @cached_property
    def threads(self) -> list[Thread]:
        return stalest_threads(self.gm, limit=THREADS)

    @cached_property
    def scratchpad(self) -> str:
        return scratchpad_text(self.gm)
