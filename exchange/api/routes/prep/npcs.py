"""NPCs. Their secrets and wounds are changed through the campaign's actions."""

from collections.abc import Sequence
from typing import Annotated

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from campaigns.changes.perform import perform
from campaigns.models import Profile, Seat, Subject
from campaigns.people.actions import AddPerson, DeletePerson, EditPerson
from campaigns.people.creation import Health
from campaigns.people.fields import with_fields
from campaigns.seats.access import gm_in, seat_in
from exchange.api.bodies import read, takes
from exchange.api.calls import Json, caller, idempotent, listing, oldest_first
from exchange.api.profiles import OFFERED, NewSecrets, Secret, details, profiles_of, secrets_of, to_read, to_write
from exchange.api.replies import KnownTo, Listing, Named, Reply, known_to
from exchange.api.routes.prep.city import factions_of, places_of
from rules.common.inputs import Filled, Input, Key, Line, Name
from rules.common.refusal import missing

router = Router(tags=["NPCs"])


@with_fields(to_write(OFFERED))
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
    secrets: NewSecrets = []


class Hp(Reply):
    value: int
    max: int


@with_fields(to_read(OFFERED))
class Npc(Named):
    look: str
    revealed: bool
    known_to: KnownTo = None
    hp: Hp | None = Field(description="Null unless the GM is asking, and has given them HP.")
    secrets: list[Secret]
    inside: str | None = Field(alias="in", description="The id of the place where they are, if the seat knows that.")
    factions: list[str] = Field(description="The ids of the factions that the seat knows them to be with.")


def npcs_json(seat: Seat, npcs: Sequence[Subject]) -> list[Json]:
    profiles, secrets = profiles_of(seat, npcs), secrets_of(seat, npcs)
    places, factions = places_of(seat, npcs), factions_of(seat, npcs)
    return [
        {**_face(seat, npc), **details(profiles.get(npc.id), OFFERED), "hp": _hp(profiles.get(npc.id))}
        | {"secrets": secrets[npc.id], "in": places.get(npc.id), "factions": factions[npc.id]}
        for npc in npcs
    ]


def _face(seat: Seat, npc: Subject) -> Json:
    return {"id": npc.id, "name": npc.name, "look": npc.tagline, "revealed": npc.revealed, **known_to(seat, npc)}


def _hp(profile: Profile | None) -> Json | None:
    return {"value": profile.hp, "max": profile.hp_max} if profile and profile.hp is not None else None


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


@router.delete("/npcs/{npc_id}", response={204: None})
def delete_npc(request: HttpRequest, npc_id: str) -> HttpResponse:
    _one(caller(request), npc_id)
    perform(gm_in(request, caller(request).campaign_id), DeletePerson(subject=npc_id))
    return HttpResponse(status=204)
