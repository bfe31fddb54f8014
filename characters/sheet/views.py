"""The character sheet. The templates in a game's folder draw what differs between the games."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns import topics
from campaigns.live.pages import SCENE_STRIP, Page, Part
from campaigns.models import Seat
from campaigns.prepared import prepared
from campaigns.web.address import url
from characters.access import member_at
from characters.models import SheetNote
from characters.sheet import display
from characters.sheet.ties import Ties, gaps
from rules.engine.character.sheet import Active, Flag
from rules.packs.schema.effects import Dying

STATE = (topics.character("{character_id}"), topics.RULES, topics.CAMPAIGN)
# Everything but the tallies. The subject has the name, and says who may edit.
_BUILD = (topics.build("{character_id}"), topics.subject("{character_id}"), topics.RULES, topics.CAMPAIGN)


@prepared()
def _notes(seat: Seat, character_id: str) -> QuerySet[SheetNote]:
    return SheetNote.objects.visible_to(seat).filter(character_id=character_id).order_by("private")


class CharacterPage(Page):
    """A page about one character.

    Its templates also get `member`, `sheet`, `can` (this seat may change it) and `home` (the sheet's address).
    """

    def open(self, request: HttpRequest, *args: Any, **ids: Any) -> None:
        self.member = member_at(request, ids["character_id"])
        self.seat = self.member.seat

    @cached_property
    def context(self) -> dict[str, Any]:
        found = self.member
        home = url("sheet", found.id)
        return {**super().context, "member": found, "sheet": found.sheet, "can": found.editable, "home": home}

    def own(self, name: str) -> str:
        """The game's own template of that name."""
        return f"{self.member.game.templates}/{name}.html"

    def card(self, move_id: str) -> display.MoveCard:
        return display.MoveCard(self.member.sheet, self.member.sheet.rules.move(move_id))

    def cards(self, path_id: str) -> list[display.MoveCard]:
        return [self.card(move.id) for move in self.member.sheet.rules.by_path.get(path_id, ())]

    @cached_property
    def ties(self) -> Ties:
        return Ties(self.member)


class SheetPage(CharacterPage):
    template = "sheet/page.html"
    has_log = True
    has_panes = True
    # As many as fit between the line of talk and the foot of a laptop's screen. A phone shows none.
    log_size = 8
    parts = {
        **SCENE_STRIP,
        "bar-who": Part("sheet/bar_who.html", _BUILD),
        "who": Part("sheet/who.html", _BUILD),
        "vitals": Part("sheet/vitals.html", STATE),
        "waiting": Part("sheet/waiting.html", (*_BUILD, topics.prompts("{character_id}"))),
        "away": Part("journal/away.html", (topics.AWAY, topics.CAMPAIGN, topics.KNOWN)),
        "stats": Part("sheet/stats.html", _BUILD),
        "gear": Part("sheet/gear/section.html", _BUILD),
        "moves": Part("sheet/moves.html", _BUILD),
        "loose-ends": Part("sheet/story/loose_ends.html", (*_BUILD, topics.THREADS, topics.SEATS)),
        "details": Part("sheet/story/details.html", _BUILD),
        "wishes": Part("sheet/story/wishes.html", (topics.THREADS,)),
        "ties": Part("characters/ties.html", (topics.THREADS,)),  # in its drawer, if that is open
        "notes": Part(
            "sheet/story/notes.html",
            (topics.sheet_notes("{character_id}"), topics.subject("{character_id}"), topics.JOURNAL, topics.KNOWN),
        ),
        "portrait": Part("sheet/portrait.html", (topics.subject("{character_id}"),)),
        "whose": Part("sheet/whose.html", (topics.subject("{character_id}"), topics.SEATS)),
    }

    @property
    def tab(self) -> str:
        return "play" if super().tab and self.member.in_hand else super().tab

    @cached_property
    def notes(self) -> list[SheetNote]:
        return _notes(self.seat, self.member.id)

    @cached_property
    def players(self) -> dict[str | None, str]:
        """The names of the seats that own and borrow the sheet, by id."""
        subject = self.member.subject
        seats = Seat.objects.filter(pk__in=[subject.seat_id, subject.lent_to_id], removed=False)
        return dict(seats.values_list("id", "name"))

    @cached_property
    def warnings(self) -> list[Flag]:
        return list(self.member.sheet.warnings())

    @cached_property
    def asks_own_name(self) -> bool:
        """Whether this is the reader's sheet, and its name stands in for theirs."""
        return not self.seat.named and self.member.subject.seat_id == self.seat.id

    @property
    def basic_rolls(self) -> list[display.MoveCard]:
        """In the order of their hints, and then in the pack's."""
        manifest = self.member.game.manifest
        places = {key: place for place, key in enumerate(manifest.move_hints)}
        cards = (card for card in self.cards(manifest.sheet.basic_moves or "") if card.move.roll)
        return sorted(cards, key=lambda card: places.get(card.move.id, len(places)))

    @property
    def gaps(self) -> list[Flag]:
        return gaps(self.member, self.ties)

    @property
    def waiting(self) -> list[display.Prompt]:
        return display.waiting(self.member.sheet)

    def dying(self, way: Active[Dying]) -> display.Prompt:
        return display.dying(self.member.sheet, way)
