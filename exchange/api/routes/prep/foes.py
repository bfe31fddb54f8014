"""Groups of foes, and the threats that they are made from. Blows are the campaign's actions."""

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from campaigns.changes.perform import perform
from campaigns.homebrew import rules_of
from campaigns.models import FoeGroup, Seat
from campaigns.seats.access import gm_in, seat_in
from exchange.api.bodies import read, takes
from exchange.api.calls import Json, caller, idempotent, listing, oldest_first
from exchange.api.replies import Listing, Named, Reply
from rules.common.matching import MAX_QUERY
from rules.common.refusal import missing
from rules.engine.gm.threats import effect_of
from rules.games import GAMES
from rules.packs.schema.threats import StockThreat
from table.fights.actions import AddFoes, EditFoes, FoeChanges, NewFoes, RemoveFoes
from table.fights.builder import ThreatFields
from table.fights.threat_actions import SaveThreat
from table.fights.threats import is_own, threats_for
from table.homebrew.actions import DeleteRule

router = Router(tags=["Fights"])


class Numbers(Reply):
    look: str
    impulse: str
    armor: int
    attack: str
    damage: str
    piercing: int


class GroupDetails(Numbers):
    scene: str | None = Field(description="The scene that it is prepared in, or null if it is on stage.")
    count: int
    hp: list[int] = Field(description="Each member's, from member 1.")
    hp_max: int
    moves: str
    tags: str
    notes: str


class Foes(Named):
    plural: str
    standing: int
    revealed: bool
    details: GroupDetails | None = Field(description="Null unless the GM is asking.")


class Threat(Numbers, Named):
    plural: str
    own: bool
    hp: int
    moves: list[str]
    tags: list[str]
    text: str
    answers: list[str]
    ratings: dict[str, int]
    tier_moves: list[str]
    harm_moves: list[str]


class NewThreat(ThreatFields):
    """Its numbers come from its `answers`, but for those that are given."""


class Answer(Reply):
    id: str
    label: str
    effect: str


class Question(Reply):
    text: str
    pick: str = Field(description="one, at most one or any.")
    answers: list[Answer]


class Builder(Reply):
    credit: str
    questions: list[Question]


def _json(seat: Seat, group: FoeGroup) -> Json:
    details = {name: getattr(group, name) for name in GroupDetails.model_fields.keys() - {"scene", "hp"}}
    details |= {"scene": group.scene_id, "hp": list(group.members.values())}
    shown = {name: getattr(group, name) for name in Foes.model_fields.keys() - {"details"}}
    return {**shown, "details": details if seat.is_gm else None}


def _one(seat: Seat, group_id: str) -> Json:
    group = FoeGroup.objects.find(seat, group_id)
    if group.state == FoeGroup.State.GONE:
        raise missing()
    return _json(seat, group)


def _threat_json(threat: StockThreat) -> Json:
    return {**threat.model_dump(include=set(Threat.model_fields)), "own": is_own(threat)}


@router.get("/campaigns/{campaign_id}/foes", response=Listing[Foes])
def list_foes(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """Oldest first. Players get the groups that they can see on stage; the GM, those prepared in scenes too."""
    seat = seat_in(request, campaign_id)
    groups, onward = oldest_first(FoeGroup.objects.visible_to(seat).exclude(state=FoeGroup.State.GONE), cursor)
    return listing(request, [_json(seat, group) for group in groups], onward)


@router.post("/campaigns/{campaign_id}/foes", response={201: Foes})
@idempotent
@takes(NewFoes)
def add_foes(request: HttpRequest, campaign_id: str) -> Json:
    gm = gm_in(request, campaign_id)
    return _one(gm, perform(gm, AddFoes(**read(request, NewFoes).model_dump())).data["foes"])


@router.get("/foes/{group_id}", response=Foes)
def read_foes(request: HttpRequest, group_id: str) -> Json:
    return _one(caller(request), group_id)


@router.patch("/foes/{group_id}", response=Foes)
@takes(FoeChanges)
def change_foes(request: HttpRequest, group_id: str) -> Json:
    _one(caller(request), group_id)
    gm = gm_in(request, caller(request).campaign_id)
    perform(gm, EditFoes(group=group_id, **read(request, FoeChanges).model_dump(exclude_unset=True)))
    return _one(gm, group_id)


@router.delete("/foes/{group_id}", response={204: None})
def remove_foes(request: HttpRequest, group_id: str) -> None:
    _one(caller(request), group_id)
    perform(caller(request), RemoveFoes(group=group_id))


@router.get("/campaigns/{campaign_id}/threats", response=Listing[Threat])
def list_threats(request: HttpRequest, campaign_id: str, q: str = "") -> Json:
    """The GM's own first and then the game's, or with `q` the best matches first. GM only."""
    threats = threats_for(gm_in(request, campaign_id), q[:MAX_QUERY])
    return listing(request, [_threat_json(threat) for threat in threats], "")


@router.post("/campaigns/{campaign_id}/threats", response={201: Threat})
@idempotent
@takes(NewThreat)
def add_threat(request: HttpRequest, campaign_id: str) -> Json:
    """Builds a threat, and keeps it in the campaign's homebrew."""
    gm = gm_in(request, campaign_id)
    entry = perform(gm, SaveThreat(**read(request, NewThreat).model_dump()))
    return _threat_json(rules_of(gm.campaign).threats[entry.data["threat"]])


@router.delete("/campaigns/{campaign_id}/threats/{path:threat_id}", response={204: None})
def delete_threat(request: HttpRequest, campaign_id: str, threat_id: str) -> None:
    """Deletes one of the GM's own. Groups that were made from it stay."""
    perform(gm_in(request, campaign_id), DeleteRule(section="threats", id=threat_id))


@router.get("/campaigns/{campaign_id}/threat-builder", response=Builder)
def read_threat_builder(request: HttpRequest, campaign_id: str) -> Json:
    """The questions whose answers' ids make a new threat. GM only."""
    manifest = GAMES[gm_in(request, campaign_id).campaign.game].manifest
    questions = [
        {
            "text": question.text,
            "pick": question.pick,
            "answers": [
                {"id": one.id, "label": one.label, "effect": effect_of(one, manifest.words)} for one in question.answers
            ],
        }
        for question in manifest.threat_builder.questions
    ]
    return {"credit": manifest.threat_builder.credit, "questions": questions}
