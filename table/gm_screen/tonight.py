"""What the GM has ready for this evening. Each list is loaded only when its part of the table is drawn."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, QuerySet, Subquery

from campaigns.cases.questions import waiting_questions
from campaigns.missions.queries import Board, board_for
from campaigns.models import Campaign, Claim, Clue, Handout, Scratchpad, Seat, Thread
from campaigns.prepared import prepared_values
from campaigns.scenes.queries import SceneCard, tonights_finds, tonights_scenes
from campaigns.threads.queries import stalest_threads

# The rest of each list is one tap away.
SCENES, FINDS, THREADS = 12, 12, 4


class Desk(NamedTuple):
    """Three small things in one query. Claims and questions are seldom waiting, and are read only when they are."""

    scratchpad: str | None
    has_claims: bool
    has_questions: bool


@prepared_values("pad", "has_claims", "has_questions")
def _desk(gm: Seat) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=gm.campaign_id).annotate(
        pad=Subquery(Scratchpad.objects.visible_to(gm).values("text")[:1]),
        has_claims=Exists(Claim.objects.visible_to(gm).filter(state=Claim.State.WAITING)),
        has_questions=Exists(waiting_questions.build(gm)),
    )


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
    def desk(self) -> Desk:
        return Desk(*_desk(self.gm)[0])

    @property
    def scratchpad(self) -> str:
        return self.desk.scratchpad or ""
