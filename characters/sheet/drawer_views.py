"""The sheet's drawers. Each is a template, the game's own if it has one, and is told what to show by `?key=`."""

from collections.abc import Mapping
from functools import cached_property
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.template import TemplateDoesNotExist
from django.template.loader import select_template
from django.views.decorators.http import require_http_methods

from campaigns.changes import log
from campaigns.changes.perform import perform
from campaigns.live.pages import idempotency_key, update_response
from campaigns.models import Entry
from campaigns.models.colours import COLOURS
from campaigns.seats.access import seat_of
from characters.authorship import Authorship
from characters.models import Character
from characters.sheet import display
from characters.sheet.action_views import posted_action
from characters.sheet.views import CharacterPage
from rules.common.refusal import missing
from rules.engine.character import spells
from rules.engine.character.state import R, find
from rules.engine.operations import steps
from rules.engine.operations.questions import casts
from rules.reference import intents, search


class Drawer(CharacterPage):
    colours = COLOURS

    @property
    def key(self) -> str:
        return self.query.get("key", "")[:200]

    def row(self, rows: Mapping[str, R]) -> R:
        return find(rows, self.key)

    @cached_property
    def authorship(self) -> Authorship:
        return Authorship(self.seat)

    @property
    def menu(self) -> list[steps.Node]:
        return steps.menu(self.member.sheet, self.key)

    @property
    def gm_menu(self) -> list[steps.Node]:
        return steps.gm_menu(self.member.sheet, self.key) if self.seat.is_gm else []

    @property
    def casting_moves(self) -> list[str]:
        return [move.name for move in self.member.sheet.all_moves if casts(move)]

    @property
    def spellbooks(self) -> list[display.MoveCard]:
        cards = (self.card(move.id) for move, _ in spells.preparing(self.member.sheet).values())
        # A move may not prepare any yet, as when its choice waits for a level.
        return [card for card in cards if card.spellbook]

    @property
    def found(self) -> list[display.MoveCard]:
        """The moves that a search finds, this character's own first."""
        sheet = self.member.sheet
        own = (key for intent in intents.intended(sheet.rules, self.key) for key in intent.own if key in sheet.moves)
        hits = search.find(sheet.rules, self.key, kinds=["move"])
        named = self.key.strip().lower()
        cards = [self.card(key) for key in dict.fromkeys([*own, *(hit.id for hit in hits)])]
        return sorted(cards, key=lambda card: (named not in card.move.name.lower(), not card.had))

    def address(self, entry: Entry | None = None) -> str:
        query = urlencode({name: value for name, value in (("key", self.key), ("entry", entry and entry.id)) if value})
        return f"{self.request.path}?{query}" if query else self.request.path

    def draw(self, name: str, entry: Entry | None) -> str:
        """The drawer's HTML. `entry` is what the drawer has just done."""
        try:
            template = select_template([self.own(f"drawers/{name}"), f"sheet/drawers/{name}.html"])
        except TemplateDoesNotExist:
            raise missing() from None
        return template.render({**self.context, "here": self.address(), "entry": entry})


@require_http_methods(["GET", "POST"])
def drawer(request: HttpRequest, character_id: str, name: str) -> HttpResponse:
    """One of the sheet's drawers. A POST runs one of the game's actions first, and the drawer stays open."""
    entry = None
    if request.method == "POST":
        seat = seat_of(request, Character, character_id)
        entry = perform(seat, posted_action(request, seat, character_id), idempotency_key(request))
    page = Drawer(request, request.GET, {"character_id": character_id})
    if entry is None:
        return HttpResponse(page.draw(name, log.result(page.seat, request.GET.get("entry", ""))))
    return update_response(request, page.seat, drawer=page.draw(name, entry), drawer_url=page.address(entry))
