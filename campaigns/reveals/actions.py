"""Revealing, passing on, and closing a card."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns import topics
from campaigns.changes.perform import Action, Change
from campaigns.changes.visibility import reveal_of
from campaigns.models import Entry, Revealable, Subject
from campaigns.models.audience import EVERYONE, Readers
from campaigns.reveals import cards
from campaigns.reveals.audiences import addressed, deal_card, log_audience, log_waiting, names_of, set_audience
from campaigns.reveals.queries import find_revealable
from rules.common.inputs import Key
from rules.common.refusal import Refusal, invalid, missing

Characters = Annotated[list[Key], Field(max_length=200)]


def readers_named(change: Change, to: str | list[str]) -> Readers:
    """The readers that a request names. Each id must be of a character at this table."""
    readers = Readers.of(to)
    if not readers.characters <= change.seat.party.keys():
        raise invalid("One of those isn't a character at this table.", "to")
    return readers


class Reveal(Action):
    """Replaces the audience of an NPC, a place, a faction, a secret, a tie, a note, a clue, a handout or a case."""

    type: Literal["reveal"] = "reveal"
    in_api = True
    gm_only = True
    id: Key
    to: Literal["gm", "all"] | Characters

    def apply(self, change: Change) -> None:
        row = find_revealable(change.seat, self.id)
        if isinstance(row, Subject) and row.kind == Subject.Kind.CHARACTER:
            raise Refusal(f"{row.title} is a player's character, whom everyone knows.")
        before = row.readers
        set_audience(change, row, self.chosen(change, row))
        log_audience(change, row, before)

    def chosen(self, change: Change, row: Revealable) -> Readers:
        return readers_named(change, self.to)


class ChooseReaders(Reveal):
    """The drawer's chips. Only those that were changed count, since a player may have told someone meanwhile."""

    type: Literal["choose_readers"] = "choose_readers"  # type: ignore[assignment]
    in_api = False
    to: Characters = []
    # The chips that were ticked when the drawer was drawn.
    ticked: Characters = []
    was_public: bool = False

    def chosen(self, change: Change, row: Revealable) -> Readers:
        if not (self.to or self.ticked or self.was_public):
            raise invalid("Choose who sees it.", "to")
        added = readers_named(change, [pk for pk in self.to if pk not in self.ticked])
        dropped = readers_named(change, [pk for pk in self.ticked if pk not in self.to])
        if row.chosen.everyone and not self.was_public:
            return EVERYONE
        return Readers.of(row.chosen.characters - dropped.characters) | added


class TellOthers(Action):
    """Passes on what the seat's character knows: to these characters, or to everyone if `to` is left out."""

    type: Literal["tell_others"] = "tell_others"
    in_api = True
    page_only = ("with_ends",)
    id: Key
    to: Characters | None = None
    # Whether the people whom a secret or a tie is about are passed on too, without whom it shows to nobody.
    with_ends: bool = False

    def apply(self, change: Change) -> None:
        seat = change.seat
        row = find_revealable(seat, self.id)
        before = row.readers
        # A seat with two characters may know each end of a tie through a different one.
        teller = next((pk for pk in seat.character_ids if row.chosen & Readers.of([pk])), None)
        if teller is None:
            raise missing()
        if self.to == []:
            raise invalid("Choose whom to tell.", "to")
        cards.close(seat, [one for dealt in cards.waiting_for(seat) if dealt.row == row for one in dealt.entries])
        change.touch(topics.CARDS)
        if before.everyone:
            change.log("Everyone knows that already.", audience="private", quiet=True, undoable=False)
            return
        told = EVERYONE if self.to is None else readers_named(change, self.to)
        ends = [(end, end.chosen) for end in row.ends if self.with_ends]
        for one, chosen in (*ends, (row, row.chosen)):
            set_audience(change, one, chosen | told)
        # The entry is the same whether or not they knew, since a player mustn't learn that by telling them.
        readers = row.readers & (told | Readers.of([teller]))
        change.log(**reveal_of(row, told_by=seat.party[teller].title), **addressed(readers))
        change.entry.data |= {"teller": teller, "to": names_of(change, told.characters)}
        deal_card(change, known=before.characters)
        log_waiting(change, row, before)


class CloseCard(Action):
    """Marks a card as seen, on all of the seat's devices. One that has gone meanwhile is no cause for a refusal."""

    type: Literal["close_card"] = "close_card"
    entry: Key
    # Whether every card that was dealt before it is closed too.
    earlier: bool = False

    def apply(self, change: Change) -> None:
        seat = change.seat
        if last := Entry.objects.visible_to(seat).filter(pk=self.entry, closed_by__isnull=False).first():
            queue = [dealt for dealt in cards.waiting_for(seat) if self.earlier or last in dealt.entries]
            cards.close(seat, [last, *(one for dealt in queue for one in dealt.entries if one.seq < last.seq)])
        change.touch(topics.CARDS)
        change.log("A card is closed.", kind=cards.CLOSED, audience="private", quiet=True, undoable=False)
