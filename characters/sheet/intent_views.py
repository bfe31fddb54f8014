"""“What are you trying to do?”: a character's rolls, listed by what they are for."""

from dataclasses import dataclass
from functools import cached_property

from campaigns import topics
from campaigns.live.pages import Part
from characters.sheet.display import MoveCard
from characters.sheet.views import STATE, CharacterPage
from rules.packs.schema.learning import Intent
from rules.reference import intents


@dataclass(frozen=True)
class Way:
    """An intent with the move that anyone would roll for it, and this character's own that do it too."""

    intent: Intent
    card: MoveCard
    own: list[MoveCard]


class IntentsPage(CharacterPage):
    template = "sheet/intents/page.html"
    # A roll's bonus may be a pool, so this follows the tallies too.
    parts = {"intents": Part("sheet/intents/list.html", (*STATE, topics.subject("{character_id}")))}

    @property
    def tab(self) -> str:
        return "play" if super().tab and self.member.in_hand else super().tab

    @cached_property
    def ways(self) -> list[Way]:
        sheet, found = self.member.sheet, []
        for intent in intents.offered(sheet.rules):
            card = MoveCard(sheet, sheet.rules.moves[intent.move], wanted_stat=intent.stat or "")
            if card.had:
                found.append(Way(intent, card, [self.card(key) for key in intent.own if key in sheet.moves]))
        return found

    @property
    def other_moves(self) -> list[MoveCard]:
        """What else this character can do that no intent lists: their own moves, and the table's for everyone."""
        sheet = self.member.sheet
        listed = {card.move.id for way in self.ways for card in (way.card, *way.own)}
        own = (move for move in sheet.all_moves if move.id in sheet.moves or move.id.startswith("homebrew/"))
        return [self.card(move.id) for move in own if (move.roll or move.buttons) and move.id not in listed]
