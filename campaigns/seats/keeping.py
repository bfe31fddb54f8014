"""What a player wrote, kept between the import of an archive and the claiming of their character.

Meanwhile its author is a keeper: a seat that has the character's id, and that nobody can sit in.
"""

from typing import Any

from campaigns.changes.recorder import Change
from campaigns.models import Attachment, Case, Connection, Lead, Note, Passage, Remark, Seat, Subject, Thread

# A note comes before its passages, whose readers depend on it.
AUTHORED: tuple[Any, ...] = (Thread, Note, Passage, Remark, Attachment, Case, Lead, Connection)


def keeper_for(character: Subject) -> Seat:
    return Seat(id=character.id, campaign_id=character.campaign_id, name=character.title, removed=True)


def hand_over(change: Change, character: Subject) -> None:
    """Give what was kept for a character to the seat that has just got it. A GM only minds it for its player."""
    if (character.seat and character.seat.is_gm) or not Seat.objects.filter(pk=character.id).exists():
        return
    for model in AUTHORED:
        for row in model.objects.filter(campaign=change.campaign, author=character.id):
            change.watch(row).author_id = character.seat_id
            change.save(row)
