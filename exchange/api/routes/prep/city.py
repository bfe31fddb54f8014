"""Places, factions and ties. The city's other facts are changed through the campaign's actions."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from campaigns.changes.perform import perform
from campaigns.city.queries import facts_for
from campaigns.models import Fact, Relation, Seat, Subject, Whereabouts
from campaigns.models.city.facts import Alias, Clock, Goal, Membership, Remark, SharedDetail, Turf
from campaigns.people.actions import AddPerson, DeletePerson, EditPerson
from campaigns.people.fields import with_fields
from campaigns.people.queries import cast
from campaigns.people.tie_actions import AddRelation, DeleteRelation, EditRelation
from campaigns.seats.access import gm_in, seat_in
from exchange.api.bodies import read, takes
from exchange.api.calls import Json, caller, idempotent, listing, oldest_first
from exchange.api.profiles import TEXTS, NewSecrets, Secret, details, profiles_of, secrets_of, to_read, to_write
from exchange.api.replies import KnownTo, Listing, Named, Reply, known_to
from rules.common.inputs import Filled, Input, Key, Line, Name
from rules.common.refusal import missing

router = Router(tags=["The city"])
_SHAPED: dict[str, Any] = {"exclude_unset": True, "by_alias": True}


@with_fields(to_write(TEXTS))
class FactionChanges(Input):
    """What is left out stays as it was."""

    name: Annotated[Name, Filled] = ""
    look: Line = ""
    revealed: bool = False


class NewFaction(FactionChanges):
    """The GM's alone until revealed."""

    name: Annotated[Name, Filled]
    secrets: NewSecrets = []


class PlaceChanges(FactionChanges):
    """What is left out stays as it was. An `in` of null takes it out of the place that it was in."""

    inside: Key | None = Field(None, alias="in")


class NewPlace(PlaceChanges):
    """The GM's alone until revealed."""

    name: Annotated[Name, Filled]
    secrets: NewSecrets = []


@with_fields(to_read(TEXTS))
class Part(Named):
    look: str
    secrets: list[Secret]
    inside: str | None = Field(alias="in", description="The id of the place that it is in, if the seat knows that.")
    revealed: bool
    known_to: KnownTo = None


class TieChanges(Input):
    """A tie whose ends are changed is the GM's alone again."""

    source: Key = ""
    target: Key = ""
    text: Name = ""


class NewTie(Input):
    """The GM's alone until revealed."""

    source: Key
    target: Key
    text: Name = ""


class Tie(Reply):
    id: str
    source: str
    target: str
    text: str
    known_to: KnownTo = None


class CityFact(Reply):
    id: str
    kind: str = Field(description="alias, shareddetail, whereabouts, membership, turf, goal, clock or remark.")
    says: str
    values: dict[str, str | int | None] = Field(description="Its ends' ids, and its texts and numbers.")
    known_to: KnownTo = None


_FACTS: dict[type[Fact], tuple[str, ...]] = {
    Alias: ("name",),
    SharedDetail: ("field", "text"),
    Whereabouts: (),
    Membership: ("role",),
    Turf: (),
    Goal: ("text",),
    Clock: ("filled", "size", "text"),
    Remark: ("text",),
}


def places_of(seat: Seat, subjects: Sequence[Subject]) -> dict[str, str]:
    return dict(Whereabouts.objects.visible_to(seat).filter(subject__in=subjects).values_list("subject", "place"))


def factions_of(seat: Seat, subjects: Sequence[Subject]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for pk, faction in facts_for(seat, Membership).filter(subject__in=subjects).values_list("subject", "faction"):
        found[pk].append(faction)
    return found


def _parts(seat: Seat, subjects: Sequence[Subject]) -> list[Json]:
    places, profiles, secrets = places_of(seat, subjects), profiles_of(seat, subjects), secrets_of(seat, subjects)
    faces = ({"id": one.id, "name": one.name, "look": one.tagline, "revealed": one.revealed} for one in subjects)
    return [
        {**face, "in": places.get(one.id), **known_to(seat, one), "secrets": secrets[one.id]}
        | details(profiles.get(one.id), TEXTS)
        for face, one in zip(faces, subjects, strict=True)
    ]


def _find(seat: Seat, kind: str, pk: str) -> Subject:
    if found := cast(seat).filter(kind=kind, pk=pk).first():
        return found
    raise missing()


def _list(request: HttpRequest, campaign_id: str, kind: str, cursor: str) -> Json:
    seat = seat_in(request, campaign_id)
    subjects, onward = oldest_first(cast(seat).filter(kind=kind), cursor)
    return listing(request, _parts(seat, subjects), onward)


def _add(request: HttpRequest, campaign_id: str, kind: str, shape: type[Input]) -> Json:
    gm = gm_in(request, campaign_id)
    fields = read(request, shape).model_dump(exclude_unset=True)
    return _read(gm, kind, str(perform(gm, AddPerson.model_validate({**fields, "kind": kind})).subject_id))


def _read(seat: Seat, kind: str, pk: str) -> Json:
    return _parts(seat, [_find(seat, kind, pk)])[0]


def _change(request: HttpRequest, kind: str, pk: str, shape: type[Input]) -> Json:
    gm = gm_in(request, _find(caller(request), kind, pk).campaign_id)
    if changes := read(request, shape).model_dump(exclude_unset=True):
        perform(gm, EditPerson(subject=pk, **changes))
    return _read(gm, kind, pk)


def _delete(request: HttpRequest, kind: str, pk: str) -> HttpResponse:
    perform(gm_in(request, _find(caller(request), kind, pk).campaign_id), DeletePerson(subject=pk))
    return HttpResponse(status=204)


@router.get("/campaigns/{campaign_id}/places", response=Listing[Part], **_SHAPED)
def list_places(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """Oldest first. Players get those that their characters know."""
    return _list(request, campaign_id, "place", cursor)


@router.post("/campaigns/{campaign_id}/places", response={201: Part}, **_SHAPED)
@idempotent
@takes(NewPlace)
def add_place(request: HttpRequest, campaign_id: str) -> Json:
    return _add(request, campaign_id, "place", NewPlace)


@router.get("/places/{place_id}", response=Part, **_SHAPED)
def read_place(request: HttpRequest, place_id: str) -> Json:
    return _read(caller(request), "place", place_id)


@router.patch("/places/{place_id}", response=Part, **_SHAPED)
@takes(PlaceChanges)
def change_place(request: HttpRequest, place_id: str) -> Json:
    return _change(request, "place", place_id, PlaceChanges)


@router.delete("/places/{place_id}", response={204: None})
def delete_place(request: HttpRequest, place_id: str) -> HttpResponse:
    """What was inside it stays, and is nowhere until this is undone."""
    return _delete(request, "place", place_id)


@router.get("/campaigns/{campaign_id}/factions", response=Listing[Part], **_SHAPED)
def list_factions(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """Oldest first. Players get those that their characters know."""
    return _list(request, campaign_id, "faction", cursor)


@router.post("/campaigns/{campaign_id}/factions", response={201: Part}, **_SHAPED)
@idempotent
@takes(NewFaction)
def add_faction(request: HttpRequest, campaign_id: str) -> Json:
    return _add(request, campaign_id, "faction", NewFaction)


@router.get("/factions/{faction_id}", response=Part, **_SHAPED)
def read_faction(request: HttpRequest, faction_id: str) -> Json:
    return _read(caller(request), "faction", faction_id)


@router.patch("/factions/{faction_id}", response=Part, **_SHAPED)
@takes(FactionChanges)
def change_faction(request: HttpRequest, faction_id: str) -> Json:
    return _change(request, "faction", faction_id, FactionChanges)


@router.delete("/factions/{faction_id}", response={204: None})
def delete_faction(request: HttpRequest, faction_id: str) -> HttpResponse:
    return _delete(request, "faction", faction_id)


@router.get("/dossiers/{subject_id}/facts", response=Listing[CityFact], exclude_unset=True)
def list_facts(request: HttpRequest, subject_id: str) -> Json:
    """What the seat knows of a character, an NPC, a place or a faction, with the ids that the actions take."""
    seat, found = caller(request), []
    subject = Subject.objects.find(seat, subject_id)
    for model, names in _FACTS.items():
        for row in (row for end in model.joins for row in facts_for(seat, model).filter(**{end: subject})):
            values = {end: getattr(row, end).id for end in model.joins} | {name: getattr(row, name) for name in names}
            fact = {"id": row.id, "kind": model._meta.model_name, "says": row.label, "values": values}
            found.append({**fact, **known_to(seat, row)})
    return listing(request, found)


def _tie(seat: Seat, tie: Relation) -> Json:
    return {"id": tie.id, "source": tie.source_id, "target": tie.target_id, "text": tie.text, **known_to(seat, tie)}


@router.get("/campaigns/{campaign_id}/ties", response=Listing[Tie], exclude_unset=True)
def list_ties(request: HttpRequest, campaign_id: str, cursor: str = "") -> Json:
    """Oldest first. Players get those that their characters know, if they know both ends too."""
    seat = seat_in(request, campaign_id)
    ties, onward = oldest_first(Relation.objects.visible_to(seat), cursor)
    return listing(request, [_tie(seat, tie) for tie in ties], onward)


@router.post("/campaigns/{campaign_id}/ties", response={201: Tie})
@idempotent
@takes(NewTie)
def add_tie(request: HttpRequest, campaign_id: str) -> Json:
    gm = gm_in(request, campaign_id)
    entry = perform(gm, AddRelation(**read(request, NewTie).model_dump()))
    return _tie(gm, Relation.objects.find(gm, entry.data["relation"]))


@router.get("/ties/{tie_id}", response=Tie, exclude_unset=True)
def read_tie(request: HttpRequest, tie_id: str) -> Json:
    seat = caller(request)
    return _tie(seat, Relation.objects.find(seat, tie_id))


@router.patch("/ties/{tie_id}", response=Tie)
@takes(TieChanges)
def change_tie(request: HttpRequest, tie_id: str) -> Json:
    gm = gm_in(request, Relation.objects.find(caller(request), tie_id).campaign_id)
    if changes := read(request, TieChanges).model_dump(exclude_unset=True):
        perform(gm, EditRelation(relation=tie_id, **changes))
    return _tie(gm, Relation.objects.find(gm, tie_id))


@router.delete("/ties/{tie_id}", response={204: None})
def delete_tie(request: HttpRequest, tie_id: str) -> HttpResponse:
    gm = gm_in(request, Relation.objects.find(caller(request), tie_id).campaign_id)
    perform(gm, DeleteRelation(relation=tie_id))
    return HttpResponse(status=204)
