"""What the calls for NPCs, places and factions share: the GM's side of a dossier, and its secrets."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from campaigns import models
from campaigns.models import Profile, Seat, Subject
from campaigns.people.fields import SINGLE_FIELDS, ProfileField
from exchange.api.calls import Json
from exchange.api.replies import KnownTo, Reply, known_to
from rules.common.inputs import Filled, Line

OFFERED = [field for field in SINGLE_FIELDS if field.in_api]
# A place or a faction has no numbers.
TEXTS = [field for field in OFFERED if not field.own_control]
NewSecrets = Annotated[list[Annotated[Line, Filled]], Field(max_length=100)]


class Secret(Reply):
    id: str
    text: str
    revealed: bool
    known_to: KnownTo = None


def to_write(fields: Sequence[ProfileField]) -> dict[str, Any]:
    return {field.name: (field.type, field.default) for field in fields}


def to_read(fields: Sequence[ProfileField]) -> dict[str, Any]:
    gm_only = "Null unless the GM is asking."
    return {field.name: (type(field.default) | None, Field(description=gm_only)) for field in fields}


def profiles_of(seat: Seat, subjects: Sequence[Subject]) -> dict[str, Profile]:
    return {one.subject_id: one for one in Profile.objects.visible_to(seat).filter(subject__in=subjects)}


def secrets_of(seat: Seat, subjects: Sequence[Subject]) -> dict[str, list[Json]]:
    secrets = defaultdict(list)
    for secret in models.Secret.objects.visible_to(seat).filter(subject__in=subjects).order_by(*models.Secret.ORDER):
        shown = {"id": secret.id, "text": secret.text, "revealed": secret.revealed, **known_to(seat, secret)}
        secrets[secret.subject_id].append(shown)
    return secrets


def details(profile: Profile | None, fields: Sequence[ProfileField]) -> Json:
    return {field.name: getattr(profile, field.name) if profile else None for field in fields}
