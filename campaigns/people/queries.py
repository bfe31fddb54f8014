"""Reading people: each as a card that holds only what one seat may see."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet

from campaigns.homebrew import rules_of
from campaigns.models import Campaign, FoeGroup, Portrait, Profile, Seat, Secret, Subject
from campaigns.prepared import prepared, prepared_values
from campaigns.web.address import url
from rules.common.matching import words_in
from rules.common.words import without_the
from rules.engine.gm.foes import Foe, StatBlock


@dataclass(frozen=True)
class PersonCard:
    subject: Subject
    # Blank for anyone but the GM.
    profile: Profile
    secrets: list[Secret]
    # The picture's address, or empty.
    portrait: str
    campaign: Campaign

    @property
    def foe(self) -> Foe:
        return foe_of(self.campaign, self.profile)


def foe_of(campaign: Campaign, profile: Profile | FoeGroup) -> Foe:
    """An NPC's stat block, read with the campaign's rules."""
    return Foe(rules_of(campaign), StatBlock.read(profile.block))


def cards_for(seat: Seat, subjects: Iterable[Subject]) -> list[PersonCard]:
    """A card for each of these subjects, which must be ones that the seat may see."""
    subjects = list(subjects)
    if not subjects:
        return []
    ids = [subject.id for subject in subjects]
    profiles = {one.subject_id: one for one in _profiles(seat, ids)}
    secrets = _by_subject(_secrets(seat, ids))
    for subject in subjects:
        for secret in secrets[subject.id]:
            # Who reads a secret depends on its subject, which would otherwise be a query for each.
            secret.subject = subject
    portraits = {subject: _portrait_url(subject, version) for subject, version in _portraits(seat, ids)}
    blank = Profile(id="")
    return [
        PersonCard(
            subject=one,
            profile=profiles.get(one.id, blank),
            secrets=secrets[one.id],
            portrait=portraits.get(one.id, ""),
            campaign=seat.campaign,
        )
        for one in subjects
    ]


@prepared()
def _profiles(seat: Seat, subject_ids: list[str]) -> QuerySet[Profile]:
    return Profile.objects.looked_up_by(seat).filter(subject__in=subject_ids)


@prepared()
def _secrets(seat: Seat, subject_ids: list[str]) -> QuerySet[Secret]:
    return Secret.objects.looked_up_by(seat).filter(subject__in=subject_ids).order_by(*Secret.ORDER)


@prepared_values("subject_id", "id")
def _portraits(seat: Seat, subject_ids: list[str]) -> QuerySet[Portrait]:
    return Portrait.objects.looked_up_by(seat).filter(subject__in=subject_ids)


def _by_subject(secrets: Iterable[Secret]) -> dict[str, list[Secret]]:
    found = defaultdict(list)
    for secret in secrets:
        found[secret.subject_id].append(secret)
    return found


def _portrait_url(subject_id: str, version: str | None) -> str:
    return f"{url('portrait', subject_id)}?v={version}" if version else ""


def known_subject(seat: Seat, subject_id: str) -> Subject | None:
    return next(iter(_known(seat, subject_id)), None)


@prepared()
def _known(seat: Seat, subject_id: str) -> QuerySet[Subject]:
    return Subject.objects.visible_to(seat).filter(pk=subject_id)


@prepared()
def character_subjects(seat: Seat) -> QuerySet[Subject]:
    """The characters, oldest first and without their sheets. Those who wait to be taken are left out."""
    return Subject.objects.visible_to(seat).filter(kind=Subject.Kind.CHARACTER, spare=False).order_by("created", "id")


def cast(seat: Seat) -> QuerySet[Subject]:
    """Everyone and everything but the party."""
    return Subject.objects.visible_to(seat).exclude(kind=Subject.Kind.CHARACTER)


def cards_on_stage(seat: Seat) -> list[PersonCard]:
    """The people in the scene, in two queries at most. Only a GM sees a profile, and so a scene."""
    profiles: dict[str, Any] = {row.subject_id: row for row in _in_scene(seat)}
    subjects = by_name(row.subject for row in profiles.values())
    if not subjects:
        return []
    secrets = _by_subject(_secrets_in_scene(seat) if any(row.has_secrets for row in profiles.values()) else ())
    return [
        PersonCard(
            subject=one,
            profile=profiles[one.id],
            secrets=secrets[one.id],
            portrait=_portrait_url(one.id, profiles[one.id].picture),
            campaign=seat.campaign,
        )
        for one in subjects
    ]


@prepared("subject")
def _in_scene(seat: Seat) -> QuerySet[Profile]:
    here = Profile.objects.visible_to(seat).filter(in_scene=True).exclude(subject__kind=Subject.Kind.CHARACTER)
    secrets = Secret.objects.filter(subject=OuterRef("subject"))
    return here.annotate(picture=F("subject__portrait__id"), has_secrets=Exists(secrets))


@prepared("subject")
def _secrets_in_scene(seat: Seat) -> QuerySet[Secret]:
    return Secret.objects.visible_to(seat).filter(subject__profile__in_scene=True).order_by(*Secret.ORDER)


def by_name(subjects: Iterable[Subject]) -> list[Subject]:
    # Sorted here, because the two databases disagree about case and accents.
    return sorted(subjects, key=name_order)


def name_order(subject: Subject) -> tuple[str, str]:
    return _as_counted(subject.name), subject.id


@lru_cache(maxsize=8192)
def _as_counted(name: str) -> str:
    """A name with its numbers padded, so that Ghoul 2 comes before Ghoul 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), " ".join(words_in(name)))


def first_by_name(names: Iterable[tuple[str, str]], most: int) -> list[Subject]:
    """The first few of some subjects, each given as its name and its id."""
    first = heapq.nsmallest(most, ((_as_counted(name), pk) for name, pk in names))
    return by_name(subjects_among([pk for _, pk in first]))


@prepared()
def subjects_among(subject_ids: list[str]) -> QuerySet[Subject]:
    """The subjects with these ids, whoever asks. So give it only ids that the reader may see."""
    return Subject.objects.filter(pk__in=subject_ids)


def named(subjects: QuerySet[Subject], name: str) -> Subject | None:
    """The oldest of that name, in any case. Compared here because SQLite folds the case of ASCII only."""
    return next((one for one in subjects.order_by("created") if one.name.casefold() == name.casefold()), None)


def meant_by(subjects: QuerySet[Subject], typed: str) -> Subject | None:
    """The one that a GM means by a typed name, which may lack its "The" or have one too many."""
    bare = without_the(typed).casefold()
    alike = [one for one in subjects.order_by("created") if without_the(one.name).casefold() == bare]
    return min(alike, key=lambda one: one.name.casefold() != typed.casefold(), default=None)
