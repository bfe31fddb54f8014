"""Reading people: each as a card that holds only what one seat may see."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, F, QuerySet, Subquery
from django.urls import reverse

from campaigns.models import Portrait, Profile, Seat, Secret, Subject
from rules.matching import Matcher, words_in

SCENE_TOPICS = ("subjects",)


@dataclass(frozen=True)
class Card:
    subject: Subject
    # Blank for anyone but the GM.
    profile: Profile
    secrets: list[Secret]
    # The picture's address, or empty.
    portrait: str


@dataclass(frozen=True)
class Scene:
    cards: list[Card]
    # How many NPCs, places and factions there are in all.
    total: int


def cards_for(seat: Seat, subjects: Iterable[Subject]) -> list[Card]:
    """For subjects that the seat may see."""
    subjects = list(subjects)
    if not subjects:
        return []
    profiles = {one.subject_id: one for one in Profile.objects.visible_to(seat).filter(subject__in=subjects)}
    secrets = _secrets_of(seat, subjects)
    portraits = portrait_urls(seat, [subject.id for subject in subjects])
    blank = Profile(id="")
    return [Card(one, profiles.get(one.id, blank), secrets[one.id], portraits.get(one.id, "")) for one in subjects]


def _secrets_of(seat: Seat, subjects: list[Subject]) -> dict[str, list[Secret]]:
    secrets = defaultdict(list)
    for secret in Secret.objects.visible_to(seat).filter(subject__in=subjects).order_by(*Secret.ORDER):
        secrets[secret.subject_id].append(secret)
    return secrets


def _portrait_url(subject_id: str, version: str | None) -> str:
    return f"{reverse('portrait', args=[subject_id])}?v={version}" if version else ""


def portrait_urls(seat: Seat, subject_ids: list[str]) -> dict[str, str]:
    found = Portrait.objects.visible_to(seat).filter(subject_id__in=subject_ids).values_list("subject_id", "id")
    return {subject: _portrait_url(subject, version) for subject, version in found}


def cast(seat: Seat) -> QuerySet[Subject]:
    """Everyone and everything but the party."""
    return Subject.objects.visible_to(seat).exclude(kind=Subject.Kind.CHARACTER)


def scene_for(seat: Seat) -> Scene:
    """In two queries, since the GM's table is the busiest page. Only a GM sees a profile, and so a scene."""
    everyone = Subquery(cast(seat).values("campaign_id").annotate(total=Count("id")).values("total"))
    here = Profile.objects.visible_to(seat).filter(in_scene=True).exclude(subject__kind=Subject.Kind.CHARACTER)
    rows = here.select_related("subject").annotate(picture=F("subject__portrait__id"), total=everyone)
    profiles = {row.subject_id: row for row in rows}
    subjects = by_name(row.subject for row in profiles.values())
    if not subjects:
        return Scene([], cast(seat).count())
    secrets = _secrets_of(seat, subjects)
    cards = [
        Card(one, profiles[one.id], secrets[one.id], _portrait_url(one.id, profiles[one.id].picture))
        for one in subjects
    ]
    return Scene(cards, profiles[subjects[0].id].total)


def by_name(subjects: Iterable[Subject]) -> list[Subject]:
    # Sorted here, because the two databases disagree about case and accents.
    return sorted(subjects, key=lambda subject: (words_in(subject.name), subject.id))


def matching(seat: Seat, subjects: Iterable[Subject], query: str) -> list[Subject]:
    """The best match first; with no query, all of them by name."""
    subjects = by_name(subjects)
    if not query.strip():
        return subjects
    rows = Profile.objects.visible_to(seat).values_list("subject_id", "role", "impulse", "status", "tags")
    words = {subject: " ".join(texts) for subject, *texts in rows}
    matcher = Matcher((one.name, f"{one.tagline} {words.get(one.id, '')}") for one in subjects)
    return [subjects[place] for place in matcher.best(query)]
