"""Reading people: each as a card that holds only what one seat may see."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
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
    secrets = defaultdict(list)
    for secret in Secret.objects.visible_to(seat).filter(subject__in=subjects).order_by(*Secret.ORDER):
        secrets[secret.subject_id].append(secret)
    portraits = portrait_urls(seat, [subject.id for subject in subjects])
    blank = Profile(id="")
    return [Card(one, profiles.get(one.id, blank), secrets[one.id], portraits.get(one.id, "")) for one in subjects]


def portrait_urls(seat: Seat, subject_ids: list[str]) -> dict[str, str]:
    found = Portrait.objects.visible_to(seat).filter(subject_id__in=subject_ids).values_list("subject_id", "id")
    return {subject: f"{reverse('portrait', args=[subject])}?v={version}" for subject, version in found}


def cast(seat: Seat) -> QuerySet[Subject]:
    """Everyone and everything but the party."""
    return Subject.objects.visible_to(seat).exclude(kind=Subject.Kind.CHARACTER)


def scene_for(seat: Seat) -> Scene:
    here = Profile.objects.visible_to(seat).filter(in_scene=True).values("subject_id")
    return Scene(cards_for(seat, by_name(cast(seat).filter(pk__in=here))), cast(seat).count())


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
