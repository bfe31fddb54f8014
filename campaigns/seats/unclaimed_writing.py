"""What a player wrote, kept between the import of an archive and the claiming of their character.

Meanwhile its author is a keeper: a seat that has the character's id, and that nobody can sit in.
"""

from typing import Any

from django.db.models import Exists, OuterRef

from campaigns.changes.recorder import Change
from campaigns.models import Attachment, Case, Connection, Lead, Note, Passage, Remark, Seat, Spot, Subject, Thread
from rules import library

# A note comes before its passages, whose readers depend on it.
AUTHORED: tuple[Any, ...] = (Thread, Note, Passage, Remark, Attachment, Case, Lead, Connection)


def keeper_for(character: Subject) -> Seat:
    return Seat(id=character.id, campaign_id=character.campaign_id, name=character.title, removed=True)


def hand_over(change: Change, character: Subject) -> None:
    """Give what was kept for a character to the seat that has just got it. A GM only minds it for its player."""
    if character.seat is None or character.seat.is_gm:
        return
    _hand_over_spots(character.id, character.seat)
    if change.campaign.pack_id:
        for kind in library.MODELS:
            for rule in kind._default_manager.filter(pack=change.campaign.pack_id, author=character.id):
                change.watch(rule).author = character.seat.id
                change.save(rule)
    if Seat.objects.filter(pk=character.id).exists():
        for model in AUTHORED:
            for row in model.objects.filter(campaign=change.campaign, author=character.id):
                change.watch(row).author_id = character.seat_id
                change.save(row)


def _hand_over_spots(keeper_id: str, seat: Seat) -> None:
    """A card that the seat has already laid somewhere stays there."""
    kept = Spot.objects.filter(campaign=seat.campaign_id, layer=keeper_id)
    laid = Spot.objects.filter(campaign=seat.campaign_id, layer=seat.id, board=OuterRef("board"), card=OuterRef("card"))
    kept.exclude(Exists(laid)).update(layer=seat.id)
