"""Characters, and the actions on their sheets."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, ConfigDict, Field

from campaigns.changes.perform import perform
from campaigns.seats.access import seat_in
from campaigns.web.address import base_url, url
from characters.queries import Member, everyone, member, played
from characters.sheet.actions import NewCharacter, OnSheet, Outline
from exchange.api.bodies import checked, described, fields_of, offered_shapes, read_action, takes
from exchange.api.calls import Json, caller, idempotent, listing
from exchange.api.replies import Done, Listing, Named, Reply
from rules.common.refusal import Refusal
from rules.engine.building.concepts import FromConcept
from rules.games import GAMES

router = Router(tags=["Characters"])


class HeldMove(Named):
    pending: bool


class Held(Named):
    value: int


class Bonus(Reply):
    key: str
    kind: str = Field(description="forward or ongoing.")
    amount: int
    label: str
    when: str


class Gear(Reply):
    key: str
    name: str
    tags: list[str]
    weight: int
    ammo: int
    uses: int
    carried: bool


class Flag(Reply):
    code: str
    message: str


class Character(Named):
    """What a character has in every game, and its game's own fields."""

    model_config = ConfigDict(extra="allow")

    url: str
    away: bool
    spare: bool = Field(description="Whether it is a ready character that nobody has taken.")
    forward: int
    moves: list[HeldMove]
    hold: list[Held]
    gm_hold: list[Held]
    bonuses: list[Bonus]
    gear: list[Gear]
    warnings: list[Flag]


class Acted(Done):
    character: Character


def character_json(request: HttpRequest, found: Member) -> Json:
    sheet = found.sheet
    hold = [counter for counter in sheet.counters if counter.kind in ("hold", "lent")]
    return {
        "id": found.id,
        "name": found.subject.name,
        "url": base_url(request) + url("sheet", found.id),
        **sheet.summary(),
        "away": found.state.away,
        "spare": found.subject.spare,
        "forward": sheet.forward,
        "moves": [{"id": key, "name": held.move.name, "pending": held.pending} for key, held in sheet.moves.items()],
        "hold": [{"id": one.id, "name": one.name, "value": one.value} for one in hold],
        "gm_hold": [{"id": one.id, "name": one.name, "value": one.gm_value} for one in hold if one.gm_value],
        "bonuses": [{"key": key, **vars(boon)} for key, boon in sheet.boons],
        "gear": [{"key": key, **vars(gear)} for key, gear in sheet.gear],
        "warnings": [vars(flag) for flag in sheet.warnings()],
    }


def _builds() -> list[type[BaseModel]]:
    own = (described(f"{game.id.title()}NewCharacter", Outline, game.build) for game in GAMES.values())
    return [*own, described("CharacterFromConcept", Outline, FromConcept)]


def _actions() -> list[type[BaseModel]]:
    return [shape for game in GAMES.values() for shape in offered_shapes(game.actions, game.id.title())]


@router.post("/campaigns/{campaign_id}/characters", response={201: Character})
@idempotent
@takes(_builds)
def make_character(request: HttpRequest, campaign_id: str) -> Json:
    """What is left out stays open on the sheet. A pick that breaks a rule is taken, pending the GM's word."""
    seat, fields = seat_in(request, campaign_id), fields_of(request)
    outline = checked(Outline, {name: fields.pop(name) for name in Outline.model_fields if name in fields})
    build = checked(FromConcept if "concept" in fields else GAMES[seat.campaign.game].build, fields)
    entry = perform(seat, NewCharacter(outline=outline, build=build, ready=True))
    return character_json(request, member(seat, str(entry.subject_id)))


@router.get("/campaigns/{campaign_id}/characters", response=Listing[Character])
def list_characters(request: HttpRequest, campaign_id: str) -> Json:
    return listing(request, [character_json(request, found) for found in everyone(seat_in(request, campaign_id))])


@router.get("/characters/{character_id}", response=Character)
def read_character(request: HttpRequest, character_id: str) -> Json:
    return character_json(request, member(caller(request), character_id))


@router.post("/characters/{character_id}/actions", response=Acted, exclude_unset=True)
@idempotent
@takes(_actions)
def act_on_character(request: HttpRequest, character_id: str) -> Json:
    """For the character's player, whoever has borrowed it, and the GM. The types are those of the campaign's game."""
    seat = caller(request)
    try:
        action = read_action(request, GAMES[seat.campaign.game].actions)
    except Refusal:
        # 404 and 403 come before 422, and a sound request is spared the query.
        played(caller(request), character_id)
        raise
    entry = perform(seat, OnSheet(character=character_id, action=action))
    return {"entry": entry.as_json(), "character": character_json(request, member(seat, character_id))}
