"""A new campaign's short list. Each step is ticked by what the campaign holds, so nothing about it is stored."""

from typing import NamedTuple

from campaigns import topics
from campaigns.models import Campaign, Mission, Seat
from campaigns.seats.seating import players
from characters.queries import Member
from rules.games import GAMES
from table.gm_screen.tonight import Tonight

FIRST_STEP_TOPICS = (topics.CAMPAIGN, topics.MISSIONS, topics.SEATS, topics.SCENE)


class Step(NamedTuple):
    title: str
    hint: str
    # That of the drawer in which it is done.
    route: str
    is_done: bool


def is_new(campaign: Campaign) -> bool:
    """Whether play has yet to begin, by a session or by a scene."""
    return campaign.kind == Campaign.Kind.TABLE and not campaign.session and not campaign.scene_id


def first_steps(gm: Seat, tonight: Tonight, party: list[Member]) -> list[Step]:
    """The steps, or none once they are all done."""
    campaign, words = gm.campaign, GAMES[gm.campaign.game].manifest.words
    has_mission = any(plan.mission.kind == Mission.Kind.MISSION for plan in tonight.board.plans)
    # The party is loaded anyway, and usually spares the query.
    has_player = any(one.subject.seat_id not in (None, gm.id) for one in party) or bool(players(gm))
    steps = [
        Step("Write a pitch", "A few lines for the invitation", "pitch", bool(campaign.pitch.strip())),
        Step(f"Choose a first {words.mission}", "Only you will see it", "mission_drawer", has_mission),
        Step("Send the invitation", "Ticked when a player joins", "invite", has_player),
        Step("Set a date", "Once, or every week or two", "edit_date", campaign.date_at is not None),
    ]
    return [] if all(step.is_done for step in steps) else steps
