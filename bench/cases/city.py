"""A dossier and the city, with 3,000 people and with a tenth of that."""

import statistics
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db import transaction

from bench.client import Line, Tab
from bench.large import Large, large
from bench.report import Row
from campaigns.models import Map, Membership, Pin, Revealable, Subject, Turf, Whereabouts
from exchange.archive.staging import store
from tests.support.servers import Server

MOST = 1.5
_DISTRICTS, _PINS, _MEMBERS = 6, 20, 8


@dataclass(frozen=True)
class Shaped:
    built: Large
    place: Subject
    faction: Subject


@transaction.atomic
def shaped(built: Large) -> Shaped:
    """Six districts hold every other place, and nine people in ten are somewhere. One map has twenty pins."""
    known = {"campaign": built.table.gm.campaign, "revealed": True}
    people, places, factions = (
        [one for one in built.people if one.kind == kind] for kind in ("npc", "place", "faction")
    )
    Subject.objects.filter(pk__in=[one.id for one in (*places, *factions)]).update(revealed=True)
    districts, rest = places[:_DISTRICTS], places[_DISTRICTS:] or places
    rows: list[Revealable] = [drawn := Map(name="The city", **known)]
    for at, place in enumerate(places[_DISTRICTS:]):
        rows.append(Whereabouts(subject=place, place=districts[at % _DISTRICTS], **known))
    rows += (Whereabouts(subject=one, place=rest[at % len(rest)], **known) for at, one in enumerate(people) if at % 10)
    for at, faction in enumerate(factions):
        rows += (Membership(subject=one, faction=faction, **known) for one in people[at * _MEMBERS :][:_MEMBERS])
        rows.append(Turf(faction=faction, place=rest[at % len(rest)], **known))
    rows += (Pin(map=drawn, subject=one, x=at / _PINS, y=0.5, **known) for at, one in enumerate(places[:_PINS]))
    store(rows)
    return Shaped(built, rest[0], factions[0])


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    line, times = Line(server.port), defaultdict(list)
    cases = []
    for size, share in enumerate((options.size / 10, options.size)):
        city = shaped(large(share))
        table = city.built.table
        for who, seat in (("the GM", table.gm), ("a player", table.players[0])):
            home = f"{table.gm.campaign.url}city"
            cases.append((f"The city, for {who}", size, Tab(line, seat, home), home, "The city"))
            for subject in (city.place, city.faction):
                name, path = f"A {subject.kind}'s dossier, for {who}", f"{subject.url}/dossier"
                cases.append((name, size, Tab(line, seat, home), path, subject.name))
    for _ in range(options.samples + 1):
        for name, size, tab, path, shown in cases:
            times[name, size].append(tab.get(path).showing(shown).seconds)
    for name in dict.fromkeys(case[0] for case in cases):
        small, big = (statistics.median(times[name, size][1:]) for size in (0, 1))
        measured = f"{big / small:.2f}× ({small * 1000:.1f} ms, then {big * 1000:.1f} ms)"
        yield Row(f"{name}, with ten times the people", measured, f"{MOST}×", big <= MOST * small)
