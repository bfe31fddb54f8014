"""The concepts to choose from, and one of them laid out ready to play. Nothing is stored until it is taken."""

from functools import cached_property
from typing import Any, Literal
from zlib import crc32

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import topics
from campaigns.changes.perform import perform
from campaigns.live.pages import Part, go_to, idempotency_key
from campaigns.models import Campaign, Seat
from campaigns.seats.access import seat_in
from campaigns.web.address import url
from campaigns.web.forms import parse
from characters.builder.views import StartPage
from characters.joining.actions import NewSpare
from characters.queries import Member, everyone, spares
from characters.sheet.actions import NewCharacter, Outline
from rules.common.inputs import Input, Key, Name
from rules.common.refusal import missing
from rules.engine.building import concepts
from rules.engine.character.sheet import Sheet
from rules.engine.rolls.results import total
from rules.games import GAMES
from rules.packs.schema.concepts import Concept
from rules.packs.schema.moves import Move

# As many as a phone shows at once. Folding away only one or two more would save nothing.
UNFOLDED, ALL_UNFOLDED = 6, 8
SHOWN_MOVES = 3


class ConceptsPage(StartPage):
    template = "concepts/list.html"
    parts = {
        "drafts": Part("concepts/drafts.html", (topics.PARTY,)),
        "concepts": Part("concepts/grid.html", (topics.PARTY, topics.RULES, topics.CAMPAIGN)),
        "spares": Part("concepts/spares.html", (topics.PARTY,)),
    }

    @cached_property
    def concepts(self) -> list[Concept]:
        return concepts.offered(self.game, self.rules, self.campaign.settings)

    @property
    def unfolded(self) -> int:
        return UNFOLDED if len(self.concepts) > ALL_UNFOLDED else ALL_UNFOLDED

    @cached_property
    def spares(self) -> list[Member]:
        return spares(self.seat)

    def player_of(self, concept: Concept) -> Member | None:
        return next((one for one in self.others if one.state.concept == concept.id), None)


class ConceptPage(StartPage):
    template = "concepts/one.html"

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        super().open(request, **ids)
        on_offer = concepts.offered(self.game, self.rules, self.campaign.settings)
        concept = next((one for one in on_offer if one.id == ids["key"]), None)
        if concept is None:
            raise missing()
        self.concept = concept

    @cached_property
    def sheet(self) -> Sheet:
        return concepts.preview(self.game, self.rules, self.concept)

    @property
    def stats(self) -> dict[str, int]:
        return {label: total(self.sheet.stat_terms(stat)) for stat, label in self.game.stats.items()}

    @cached_property
    def names(self) -> list[str]:
        """The names that nobody has. Each seat starts at its own, so that two who choose at once seldom match."""
        taken = {one.subject.name for one in everyone(self.seat)}
        free = [name for name in concepts.names_for(self.rules, self.concept) if name not in taken]
        start = crc32(self.seat.id.encode()) % len(free) if free else 0
        return free[start:] + free[:start]

    @property
    def shown_moves(self) -> list[tuple[Move, str]]:
        """The moves that the concept puts into plain words, or else the first that were chosen for it."""
        told = [(self.rules.moves[one.id], one.shown_as) for one in self.concept.moves if one.shown_as]
        held = sorted(self.sheet.moves.values(), key=lambda held: not held.paid)
        return told or [(one.move, one.move.summary) for one in held[:SHOWN_MOVES]]

    @property
    def is_newcomer(self) -> bool:
        """Whether the reader has yet to play here. Someone on their own is their campaign's GM only in name."""
        if self.seat.is_gm and self.campaign.kind != Campaign.Kind.SOLO:
            return False
        return not any(one.in_hand and one.state.ready for one in self.others)


class Choice(Input):
    concept: Key
    name: Name = ""
    then: Literal["play", "change", "leave"] = "play"


@require_POST
def make(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat, form = seat_in(request, campaign_id), parse(Choice, request.POST)
    kind = NewSpare if form.then == "leave" else NewCharacter
    build = concepts.FromConcept(concept=form.concept)
    action = kind(outline=Outline(name=form.name), build=build, ready=form.then != "change", drops_false_start=True)
    made = _made_already(seat, form) or perform(seat, action, idempotency_key(request)).subject_id
    if form.then == "leave":
        return go_to(request, f"{url('new_character', campaign_id)}#spares")
    first_step = GAMES[seat.campaign.game].build_steps[0].id
    return go_to(request, url("builder", made, first_step) if form.then == "change" else url("sheet", made))


def _made_already(seat: Seat, form: Choice) -> str | None:
    """The seat's character of this concept and name. Whoever presses Back and then Play now again wants no twin."""
    if not form.name or form.then == "leave":
        return None
    own = (one for one in everyone(seat) if one.subject.seat_id == seat.id)
    alike = (one for one in own if (one.subject.name, one.state.concept) == (form.name, form.concept))
    # A draft is no answer to Play now.
    return next((one.id for one in alike if one.state.ready or form.then == "change"), None)
