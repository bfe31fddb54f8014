"""The move picker, which the builder, "Add a move" and levelling share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any
from urllib.parse import quote, urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from pydantic import Field

from campaigns import topics
from campaigns.live.pages import Page, Part
from campaigns.web.address import url
from campaigns.web.forms import parse
from campaigns.web.htmx import htmx
from characters.access import played_at
from characters.queries import Member
from rules.common.inputs import Input, Key, Line
from rules.engine.actions.moves import Pick
from rules.engine.building import move_choices, move_shelves
from rules.engine.building.move_shelves import Shelf
from rules.engine.character.picks import Slot
from rules.engine.character.sheet import Sheet
from rules.packs.schema.moves import Move
from rules.reference import search

MAX_HITS = 6
Fields = list[tuple[str, str]]


class Draft(Input):
    """The moves of a level that isn't confirmed yet. They travel in the address, so Back and reloading keep them."""

    moves: Annotated[list[Pick], Field(max_length=60)] = []

    @property
    def fields(self) -> Fields:
        fields = []
        for place, pick in enumerate(self.moves):
            fields.append((f"moves.{place}.id", pick.id))
            fields += [(f"moves.{place}.choices.{key}", one) for key, given in pick.choices.items() for one in given]
            fields += [(f"moves.{place}.starts.{pool}", str(amount)) for pool, amount in pick.starts.items()]
        return fields

    def url(self, character_id: str, route: str = "level_up", **more: str) -> str:
        return _with_query(url(route, character_id), [*self.fields, *more.items()])

    def plus(self, picks: Sequence[Pick]) -> "Draft":
        return Draft(moves=[*self.moves, *picks])

    def before(self, move_id: str) -> "Draft | None":
        """The draft as it was until that move was chosen, if it was. What came later may have hung on it."""
        ids = [pick.id for pick in self.moves]
        return Draft(moves=self.moves[: ids.index(move_id)]) if move_id in ids else None


class Filters(Input):
    q: Line = ""
    path: Annotated[list[Key], Field(max_length=100)] = []
    stat: Key = ""
    offer: Line = ""


@dataclass
class Picker:
    """The moves on offer to a character. With a `draft`, taking a move only adds it to that."""

    member: Member
    sheet: Sheet
    here: str
    query: QueryDict
    draft: Draft | None = None
    grants: bool = False

    move_shelves = move_shelves
    move_choices = move_choices

    @cached_property
    def filters(self) -> Filters:
        return parse(Filters, self.query)

    @cached_property
    def hits(self) -> list[Move]:
        """The moves that the search finds, on every path, whichever are ticked."""
        found = search.find(self.sheet.rules, self.filters.q, kinds=["move"], limit=None)
        return move_shelves.among(self.sheet, (hit.id for hit in found), self.filters.stat)

    @cached_property
    def shelves(self) -> list[Shelf]:
        sheet, filters = self.sheet, self.filters
        if filters.q:
            left = len(self.hits) - MAX_HITS
            note = f"{left} more match. Keep typing to narrow them." if left > 0 else ""
            title = f"From every {self.member.game.manifest.words.path}"
            return [Shelf(title, self.hits[:MAX_HITS], note)] if self.hits else []
        if filters.path or filters.stat:
            return move_shelves.filtered(sheet, filters.path, filters.stat)
        if offer := move_shelves.offers(sheet).get(filters.offer):
            return [move_shelves.of_offer(sheet, offer)]
        return move_shelves.suggested(sheet)

    @property
    def unshelved(self) -> list[Slot]:
        """The free offers that a search or a filter would otherwise hide."""
        titles = {shelf.title for shelf in self.shelves}
        return [slot for label, slot in move_shelves.offers(self.sheet).items() if label not in titles]

    @property
    def kept(self) -> Fields:
        """What every link and search of this picker carries along."""
        return [*self.draft.fields, ("stage", "move")] if self.draft else []

    def link(self, **filters: str) -> str:
        return _with_query(self.here, [*self.kept, *filters.items()])

    def take_url(self, move: Move) -> str:
        if self.draft is None:
            return f"{url('take_move', self.member.id)}?move={quote(move.id)}"
        if move_choices.has_more_to_it(move):
            return self.draft.url(self.member.id, "level_move", move=move.id)
        return self.draft.plus([Pick(id=move.id)]).url(self.member.id)


class PickerPage(Page):
    """A page about one character, with a `picker`. A search asks the page itself, and gets the shelves alone."""

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        self.member = played_at(request, ids["character_id"])
        self.seat = self.member.seat

    @cached_property
    def sheet(self) -> Sheet:
        return self.member.sheet

    @property
    def sheet_url(self) -> str:
        return url("sheet", self.member.id)

    def respond(self) -> HttpResponse:
        if htmx(self.request):
            return HttpResponse(self.render("builder/picker/shelves.html"))
        return super().respond()


SUMMARY = Part("builder/summary.html", (topics.character("{character_id}"), topics.CAMPAIGN))


class AddMove(PickerPage):
    template = "builder/picker/add_move.html"
    parts = {"picker": Part("builder/picker/picker.html", SUMMARY.topics), "summary": SUMMARY}

    @cached_property
    def picker(self) -> Picker:
        here = url("add_move", self.member.id)
        return Picker(self.member, self.sheet, here=here, query=self.query, grants=self.seat.is_gm)


def _with_query(path: str, fields: Fields) -> str:
    return f"{path}?{urlencode(fields, safe='/')}" if fields else path
