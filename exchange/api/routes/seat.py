"""The seat that a key opens, and its keys for programs."""

from datetime import datetime

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from campaigns.changes.perform import perform
from campaigns.models import Credential
from campaigns.seats.access import digest_of
from campaigns.seats.actions import AddCredential, RevokeCredential
from campaigns.seats.seating import new_token
from exchange.api.bodies import read, takes
from exchange.api.calls import Json, caller, listing, oldest_first
from exchange.api.replies import Listing, Named, Reply
from rules.common.inputs import Input, Name
from rules.common.refusal import missing
from rules.games import GAMES

router = Router(tags=["Seat"])


class Campaign(Named):
    game: str
    pitch: str
    session: int = Field(description="The one being played, or the last; 0 before the first.")
    in_session: bool
    questions: list[str] = Field(description="What `end_session` answers, in order.")


class Seat(Named):
    role: str = Field(description="gm, player or spectator.")
    campaign: Campaign


class NewKey(Input):
    label: Name = ""


class KnownKey(Reply):
    id: str
    label: str
    created: datetime


class MadeKey(KnownKey):
    key: str = Field(description="It can't be read again.")


def _keys(request: HttpRequest) -> QuerySet[Credential]:
    return Credential.objects.filter(seat=caller(request), kind=Credential.Kind.KEY)


def _json(key: Credential) -> Json:
    return {"id": key.id, "label": key.label, "created": key.created}


@router.get("/seat", response=Seat)
def read_seat(request: HttpRequest) -> Json:
    """Whose key this is, and for which campaign."""
    seat = caller(request)
    campaign = seat.campaign
    table = {
        "id": campaign.id,
        "name": campaign.name,
        "game": campaign.game,
        "pitch": campaign.pitch,
        "session": campaign.session,
        "in_session": campaign.session_started is not None,
        "questions": GAMES[campaign.game].manifest.session_questions.group,
    }
    return {"id": seat.id, "name": seat.name, "role": seat.role, "campaign": table}


@router.get("/seat/keys", response=Listing[KnownKey])
def list_keys(request: HttpRequest, cursor: str = "") -> Json:
    keys, onward = oldest_first(_keys(request), cursor)
    return listing(request, [_json(key) for key in keys], onward)


@router.post("/seat/keys", response={201: MadeKey})
@takes(NewKey)
def make_key(request: HttpRequest) -> Json:
    """Another key to this seat, so that each program has one that can be revoked alone."""
    seat, token = caller(request), new_token()
    perform(seat, AddCredential(seat=seat.id, kind="key", label=read(request, NewKey).label, digest=digest_of(token)))
    return {**_json(_keys(request).get(digest=digest_of(token))), "key": token}


@router.delete("/seat/keys/{key_id}", response={204: None})
def revoke_key(request: HttpRequest, key_id: str) -> HttpResponse:
    """A key can revoke itself. This can't be undone."""
    if not _keys(request).filter(pk=key_id).exists():
        raise missing()
    perform(caller(request), RevokeCredential(credential=key_id))
    return HttpResponse(status=204)
