"""Rolling for people, events and threads. Nothing is stored until the GM keeps it."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from random import SystemRandom
from typing import Literal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import topics
from campaigns.homebrew import rules_of
from campaigns.live.pages import Page, Part
from campaigns.missions.keep_actions import kept_results
from campaigns.models import Seat, Subject
from campaigns.seats.access import gm_in
from campaigns.web.forms import parse
from rules.common.inputs import Input, Key, Prose
from rules.common.refusal import missing
from rules.engine.gm import generators
from rules.packs.catalogue import Catalogue
from rules.packs.schema.prep import Generator, Table

_DICE = SystemRandom()
_TEMPLATES = {"quick": "generators/quick.html", "page": "generators/full.html", "drawer": "generators/full.html"}


class Request(Input):
    """A request for a roll. With `draws` it asks for the same result again, but for `part` re-rolled or stepped."""

    generator: Key = ""
    table: Key = ""
    place: Literal["quick", "page", "drawer"] = "drawer"
    draws: dict[Key, generators.Draw] = {}
    part: Key = ""
    step: Literal[-1, 0, 1] = 0
    name: Prose = ""  # the title as the GM left it


@dataclass
class Rolled:
    result: generators.Result
    rules: Catalogue
    asked: Request
    title: str

    @property
    def source(self) -> dict[str, str]:
        """The query that rolls it afresh."""
        return {"table": self.asked.table} if self.asked.table else {"generator": self.result.generator.id}

    @property
    def key(self) -> str:
        """The same for the same draws, on any screen."""
        draws = [(part, draw.table, draw.row, list(draw.further)) for part, draw in self.result.draws.items()]
        return hashlib.sha256(json.dumps([self.result.generator.id, draws]).encode()).hexdigest()[:16]

    @property
    def quick_tabs(self) -> list[Generator]:
        """The first generator of each kind."""
        first: dict[str, Generator] = {}
        for generator in self.rules.generators.values():
            first.setdefault(generator.kind, generator)
        return list(first.values())


def _generator(rules: Catalogue, asked: Request) -> Generator:
    if asked.table in rules.tables:
        return generators.for_table(rules.tables[asked.table])
    if asked.table or asked.generator not in rules.generators:
        raise missing()
    return rules.generators[asked.generator]


def _roll(seat: Seat, asked: Request) -> Rolled:
    rules = rules_of(seat.campaign)
    generator = _generator(rules, asked)
    characters = Subject.objects.visible_to(seat).filter(kind=Subject.Kind.CHARACTER, spare=False).order_by("created")
    needed = any(not part.tables for part in generator.parts)
    party = list(characters.values_list("name", flat=True)) if needed else []
    if not asked.draws:
        fresh = generators.generate(generator, rules.tables, _DICE, party)
        return Rolled(result=fresh, rules=rules, asked=asked, title=fresh.title)
    before = after = generators.resume(generator, rules.tables, asked.draws, party)
    if asked.part:
        after = before.stepped(asked.part, asked.step, _DICE) if asked.step else before.rerolled(asked.part, _DICE)
    # A typed name outlasts a new hair colour.
    title = asked.name if asked.name and after.title == before.title else after.title
    return Rolled(result=after, rules=rules, asked=asked, title=title)


def first_roll(seat: Seat, place: Literal["quick", "page"] = "quick") -> Rolled | None:
    """What a page opens on; None in a game with no generators."""
    first = next(iter(rules_of(seat.campaign).generators), None)
    return _roll(seat, Request(generator=first, place=place)) if first else None


class GeneratorsPage(Page):
    template = "generators/page.html"
    gm_only = True
    parts = {"kept": Part("generators/kept.html", (topics.SUBJECTS, topics.THREADS))}

    @property
    def kept(self) -> list[str]:
        return kept_results(self.seat)

    @cached_property
    def rolled(self) -> Rolled | None:
        return first_roll(self.seat, "page")

    @property
    def groups(self) -> dict[str, list[Table]]:
        groups: dict[str, list[Table]] = {}
        for table in rules_of(self.seat.campaign).tables.values():
            groups.setdefault(table.group or "Other tables", []).append(table)
        return groups


@require_safe
def roll(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = gm_in(request, campaign_id)
    asked = parse(Request, request.GET)
    template = "generators/drawer.html" if "open" in request.GET else _TEMPLATES[asked.place]
    return render(request, template, {"campaign": seat.campaign, "rolled": _roll(seat, asked)})
