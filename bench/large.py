"""A campaign of many people and linked notes, stored in bulk as an import would store it."""

import random
from dataclasses import dataclass
from functools import cache

from django.db import connection, transaction
from django.db.models import F
from PIL import Image

from bench import data
from campaigns.links import index
from campaigns.models import Note, Passage, Portrait, Profile, Subject
from campaigns.pictures.encoding import as_webp
from campaigns.pictures.intake import PORTRAIT_SIDE
from exchange.archive.staging import store

PEOPLE, NOTES, LINKS, PORTRAITS, ENTRIES = 3000, 4000, 15, 1500, 150_000
_SYLLABLES = [start + vowel + end for start in "bkmrt" for vowel in "aeo" for end in "ln"]
_WORDS = ("met", "owes", "followed", "warned", "robbed", "hid", "paid", "called", "watched", "feared")


@dataclass(frozen=True)
class Large:
    table: data.Table
    # Every tenth is a place and every fiftieth a faction. Every second one is known to the players.
    people: list[Subject]
    # Every second one is shared, and every tenth has a hidden passage.
    notes: list[Note]


@cache
@transaction.atomic
def large(share: float = 1) -> Large:
    """3,000 people and 4,000 notes of 15 links in 20 folders, with each count of rows multiplied by `share`."""
    table, rng = data.party(), random.Random(1)
    campaign = table.gm.campaign

    def name() -> str:
        return " ".join("".join(rng.choices(_SYLLABLES, k=length)).title() for length in (2, 3))

    kinds = ("faction" if at % 50 == 19 else "place" if at % 10 == 9 else "npc" for at in range(int(PEOPLE * share)))
    people = [Subject(campaign=campaign, kind=kind, name=name(), revealed=at % 2 == 0) for at, kind in enumerate(kinds)]
    notes = [
        Note(
            campaign=campaign,
            title=f"About {name()}",
            folder=f"District {at % 20}",
            shared=at % 2 == 0,
            text="\n\n".join(f"Somebody {rng.choice(_WORDS)} [[{one.name}]]." for one in rng.choices(people, k=LINKS)),
        )
        for at in range(int(NOTES * share))
    ]
    passages = [Passage(campaign=campaign, note=one, text="> [!secret]\n> It was staged.\n") for one in notes[::10]]
    profiles = [Profile(campaign=campaign, subject=one, role="Fixer") for one in people]
    store([*people, *profiles, *notes, *passages])
    index.build(campaign.id, store)
    if connection.vendor == "postgresql":
        # Autovacuum would have, had the campaign grown by play.
        connection.cursor().execute("ANALYZE")
    return Large(table, people, notes)


def add_portraits(built: Large) -> None:
    """Half of the people get one."""
    face, people = grainy(PORTRAIT_SIDE, PORTRAIT_SIDE), built.people[: len(built.people) * PORTRAITS // PEOPLE]
    store(Portrait(id=one.id, campaign_id=one.campaign_id, subject=one, image=face) for one in people)
    Subject.objects.filter(pk__in=[one.id for one in people]).update(portrait_version=F("id"))


def grainy(width: int, height: int) -> bytes:
    """A WebP about as large as a photograph's."""
    return as_webp(Image.effect_noise((width // 4, height // 4), 40).resize((width, height)).convert("RGB"))
