"""What belongs to a seat, and so travels only in an archive: there it is filed under the seat's character."""

from typing import Annotated, Any, Self

from django.db.models import Case, QuerySet, When
from pydantic import Field

from campaigns import models
from campaigns.models import Seat, Subject
from campaigns.models.audience import Readers
from characters.models import Character
from exchange.archive.records.base import MAX_TEXT, Id, Knowers, Shape, Text, at_most
from exchange.archive.records.cases import SpotRecord
from exchange.archive.records.core import Dated, characters_shown
from rules import library
from rules.common.inputs import Name


def characters_by_seat(seat: Seat) -> dict[str, str]:
    """The character that each player's things are filed under: their oldest that hasn't retired, if they have one.

    A player's archive says nothing of who wrote what, but for that player.
    """
    own: list[Subject] = [one for one in seat.party.values() if seat.is_gm or one.is_owned_by(seat)]
    sheets = Character.objects.filter(campaign_id=seat.campaign_id)
    retired = set(sheets.filter(state__retired=True).values_list("pk", flat=True))
    gms = set(Seat.objects.filter(campaign_id=seat.campaign_id, role=Seat.Role.GM).values_list("pk", flat=True))
    # Until a character from an archive is claimed, its things have a keeper with the character's own id.
    filed = {one.id: one.id for one in own}
    for one in sorted(own, key=lambda one: one.id in retired):
        if one.seat_id and one.seat_id not in gms:
            filed.setdefault(one.seat_id, one.id)
    return filed


def rule_authors(seat: Seat) -> dict[str, dict[str, str]]:
    """The character whose player wrote each homebrew rule, by section and id. Only a GM's archive says."""
    filed, found = characters_by_seat(seat), dict[str, dict[str, str]]()
    if seat.is_gm:
        for (section, key), author in library.authors(seat.campaign.pack_id).items():
            if author in filed:
                found.setdefault(section, {})[key] = filed[author]
    return found


class PlayerSpotRecord(SpotRecord):
    """Where a card lies in one player's own arrangement. Its `layer` is that player's character."""

    plain_links = {"layer": Seat}

    layer: Id  # type: ignore[assignment]

    @classmethod
    def rows(cls, seat: Seat) -> QuerySet[Any]:
        # A character has one arrangement: its player's, or else its keeper's.
        layers = {character: layer for layer, character in characters_by_seat(seat).items()}
        in_turn = Case(*(When(layer=layer, then=turn) for turn, layer in enumerate(layers.values())), default=0)
        spots: QuerySet[Any] = cls.on_boards(seat).filter(layer__in=layers.values()).alias(turn=in_turn)
        return spots.order_by("turn", "in_city", *cls.order)

    @classmethod
    def complete(cls, seat: Seat, pairs: list[tuple[Any, Any]]) -> None:
        filed = characters_by_seat(seat)
        for row, one in pairs:
            one.layer = filed[row.layer]


class EarlierPassage(Shape):
    id: Id
    text: Text
    line: Annotated[int, Field(ge=0, le=MAX_TEXT)] = 0
    revealed: bool = False
    known_to: Knowers = None

    def as_stored(self) -> dict[str, Any]:
        known_to = "all" if self.revealed else self.known_to or "gm"
        return {"id": self.id, "text": self.text, "line": self.line, "author": None, "known_to": known_to}


class NoteVersionRecord(Dated):
    """A page as it stood before an edit. Only a GM's archive has these."""

    model = models.NoteVersion  # type: ignore[assignment]
    plain_links = {"note": models.Note}
    renamed = {"gm_only": "hidden"}
    converted = ("passages", "known_to")
    exempt = {"editor": "Seats stay with their server."}

    note: Id
    text: Text = ""
    passages: list[EarlierPassage] = at_most(1000)
    shared: bool = Field(False, description="Whether everyone could read the page then.")
    known_to: Knowers = Field(None, description="If not, the characters who could.")
    hidden: bool = Field(False, description="Whether only the GM may read this version.")
    editor_name: Name = ""

    @classmethod
    def rows(cls, seat: Seat) -> QuerySet[Any]:
        notes = models.Note.objects.filter(campaign_id=seat.campaign_id).values("pk")
        versions = models.NoteVersion.objects.filter(campaign_id=seat.campaign_id, note__in=notes)
        return versions.order_by(*cls.order) if seat.is_gm else versions.none()

    @classmethod
    def of(cls, row: models.NoteVersion, seat: Seat) -> Self:
        record, readers = super().of(row, seat), Readers.of(row.known_to)
        record.shared, record.known_to = readers.everyone, characters_shown(seat, readers.characters)
        record.passages = [_earlier(one, seat) for one in row.passages]
        return record

    def columns(self) -> dict[str, Any]:
        passages = [one.as_stored() for one in self.passages]
        return {**super().columns(), "passages": passages, "known_to": "all" if self.shared else self.known_to or "gm"}


def _earlier(passage: dict[str, Any], seat: Seat) -> EarlierPassage:
    readers = Readers.of(passage["known_to"])
    return EarlierPassage.model_construct(
        id=passage["id"],
        text=passage["text"],
        line=passage["line"],
        revealed=readers.everyone,
        known_to=characters_shown(seat, readers.characters),
    )
