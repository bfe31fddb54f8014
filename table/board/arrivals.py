"""Storing the spot of each card that arrives on a case's board, as part of the change that brings it."""

from campaigns import topics
from campaigns.models import Case, CaseCard, Entry, Seat, Spot
from campaigns.models.boards import THINGS
from table.board.queries import case_board


def place_arrivals(entry: Entry) -> None:
    """Without this, a card would be placed afresh at each reading, and would shift as others came and went."""
    if not {topics.CASES, topics.KNOWN}.intersection(entry.topics):
        return
    pinned = CaseCard.objects.filter(campaign_id=entry.campaign_id, pinned=True, case__closed=False)
    if not (cards := list(pinned.select_related("case", *THINGS))):
        return
    spots = Spot.objects.filter(campaign_id=entry.campaign_id, board__in={card.case_id for card in cards})
    placed = set(spots.values_list("layer", "card"))
    gm = Seat(campaign=entry.campaign, role=Seat.Role.GM)
    waiting: dict[tuple[str, Case], None] = {}
    for card in cards:
        layers = [Spot.SHARED] if card.thing.chosen.everyone else [Spot.GM, *_players(gm, card)]
        waiting |= {(layer or Spot.GM, card.case): None for layer in layers if (layer, card.id) not in placed}
    for layer, case in waiting:
        # The GM's reading places the shared cards too.
        reader = gm if layer == Spot.GM else Seat(id=layer, campaign=entry.campaign, role=Seat.Role.PLAYER)
        case_board(reader, case, keep=True)


def _players(gm: Seat, card: CaseCard) -> list[str]:
    """The ids of the seats whose characters see a card that not everyone does."""
    knowers = (gm.party.get(pk) for pk in sorted(card.readers.characters))
    return [subject.seat_id for subject in knowers if subject and subject.seat_id]
