"""NPCs. Their secrets and wounds are changed through the campaign's actions."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from campaigns import models
from campaigns.changes.perform import perform
from campaigns.models import Profile, Seat, Subject
from campaigns.people.actions import AddPerson, EditPerson
from campaigns.people.creation import Health
from campaigns.people.fields import SINGLE_FIELDS, with_fields
from campaigns.seats.access import gm_in, seat_in
from exchange.api.bodies import read, takes
from exchange.api.calls import Json, caller, idempotent, listing, oldest_first
from exchange.api.replies import KnownTo, Listing, Named, Reply, known_to
from exchange.api.routes.city import factions_of, places_of
from rules.common.inputs import Filled, Input, Key, Line, Name
from rules.common.refusal import missing

router = Router(tags=["NPCs"])
_OFFERED = [field for field in SINGLE_FIELDS if field.in_api]
_GM_ONLY = "Null unless the GM is asking."


@with_fields({field.name: (field.type, field.default) for field in _OFFERED})
class NpcChanges(Input):
    """What is left out stays as it was. An `hp` of null takes the HP away, and an `in` of null the whereabouts."""

    name: Annotated[Name, Filled] = ""
    look: Line = ""
    revealed: bool = False
    hp: Health | None = None
    inside: Key | None = Field(None, alias="in")
    factions: Annotated[list[Key], Field(max_length=100)] = []


class NewNpc(NpcChanges):
    """Secret until revealed."""

    name: Annotated[Name, Filled]
    secrets: Annotated[list[Annotated[Line, Filled]], Field(max_length=100)] = []


class Hp(Reply):
    value: int
    max: int


class Secret(Reply):
    id: str
    text: str
    revealed: bool
    known_to: KnownTo = None


@with_fields({field.name: (type(field.default) | None, Field(description=_GM_ONLY)) for field in _OFFERED})
class Npc(Named):
    look: str
    revealed: bool
    known_to: KnownTo = None
    hp: Hp | None = Field(description="Null unless the GM is asking, and has given them HP.")
    secrets: list[Secret]
    inside: str | None = Field(alias="in", description="The id of the place where they are, if the seat knows that.")
    factions: list[str] = Field(description="The ids of the factions that the seat knows them to be with.")


def npcs_json(seat: Seat, npcs: Sequence[Subject]) -> list[Json]:
    profiles = {one.subject_id: one for one in Profile.objects.visible_to(seat).filter(subject__in=npcs)}
    secrets = defaultdict(list)
    for secret in models.Secret.objects.visible_to(seat).filter(subject__in=npcs).order_by(*models.Secret.ORDER):
        shown = {"id": secret.id, "text": secret.text, "revealed": secret.revealed, **known_to(seat, secret)}
        secrets[secret.subject_id].append(shown)
    places, factions = places_of(seat, npcs), factions_of(seat, npcs)
    return [
        {**_face(seat, npc), **_details(profiles.get(npc.id))}
        | {"secrets": secrets[npc.id], "in": places.get(npc.id), "factions": factions[npc.id]}
        for npc in npcs
    ]


def _face(seat: Seat, npc: Subject) -> Json:
    return {"id": npc.id, "name": npc.name, "look": npc.tagline, "revealed": npc.revealed, **known_to(seat, npc)}


def _details(profile: Profile | None) -> Json:
    hp = {"value": profile.hp, "max": profile.hp_max} if profile and profile.hp is not None else None
    return {"hp": hp, **{field.name: getattr(profile, field.name) if profile else None for field in _OFFERED}}


def _npcs(seat: Seat) -> QuerySet[Subject]:
    return Subject.objects.visible_to(seat).filter(kind=Subject.Kind.NPC)


def _one(seat: Seat, npc_id: str) -> Json:
    if npc := _npcs(seat).filter(pk=npc_id).first():
        return npcs_json(seat, [npc])[0]
    raise missing()


@router.get("/campaigns/{campaign_id}/npcs", response=Listing[Npc], exclude_unset=True, by_alias=True)
def list_npcs(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """Oldest first. Players get those whom their characters know, with only the secrets that they know."""
    seat = seat_in(request, campaign_id)
    npcs, onward = oldest_first(_npcs(seat), cursor)
    return listing(request, npcs_json(seat, npcs), onward)


@router.post("/campaigns/{campaign_id}/npcs", response={201: Npc}, by_alias=True)
@idempotent
@takes(NewNpc)
def add_npc(request: HttpRequest, campaign_id: str) -> Json:
    gm = gm_in(request, campaign_id)
    entry = perform(gm, AddPerson(**read(request, NewNpc).model_dump(exclude_unset=True)))
    return _one(gm, str(entry.subject_id))


@router.get("/npcs/{npc_id}", response=Npc, exclude_unset=True, by_alias=True)
def read_npc(request: HttpRequest, npc_id: str) -> Json:
    return _one(caller(request), npc_id)


@router.patch("/npcs/{npc_id}", response=Npc, by_alias=True)
@takes(NpcChanges)
def change_npc(request: HttpRequest, npc_id: str) -> Json:
    npc = _one(caller(request), npc_id)
    gm = gm_in(request, caller(request).campaign_id)
    changes = read(request, NpcChanges)
    if not changes.model_fields_set:
        return npc
    if changes.hp and (profile := Profile.objects.filter(subject_id=npc_id).first()):
        changes.hp = changes.hp.over(profile)
    perform(gm, EditPerson(subject=npc_id, **changes.model_dump(exclude_unset=True)))
    return _one(gm, npc_id)
