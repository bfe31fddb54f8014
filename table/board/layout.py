"""Where cards lie. Once a card's spot is stored, only a person moves it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count

from django.db.models import QuerySet

from campaigns.models import Seat, Spot
from campaigns.prepared import prepared_values

Point = tuple[int, int]
Cell = tuple[int, int]

# A cell has room for the largest card, and for the words on a line to its neighbour.
CELL_WIDTH, CELL_HEIGHT = 300, 240
CARD_WIDTH, CARD_HEIGHT = 220, 180


@prepared_values("layer", "card", "x", "y")
def _spots(campaign_id: str, board: str, layers: list[str]) -> QuerySet[Spot]:
    return Spot.objects.filter(campaign_id=campaign_id, board=board, layer__in=layers)


class Arrangement:
    """The spots of one board, as one seat sees them.

    Cards that everyone on a case sees lie in a shared layer, and are placed by looking at that layer alone. Any other
    lies in the reader's own, so no gap and no order among the shared cards tells of a hidden one.
    """

    def __init__(self, seat: Seat, board: str) -> None:
        self.campaign_id, self.board = seat.campaign_id, board
        self.own = Spot.GM if seat.is_gm else seat.id
        self.layers: dict[str, dict[str, Point]] = {Spot.SHARED: {}, self.own: {}}
        for layer, card, x, y in _spots(seat.campaign_id, board, list(self.layers)):
            self.layers[layer][card] = (x, y)
        self._new: list[Spot] = []

    def place_shared(self, cards: list[str], lines: Iterable[tuple[str, str]]) -> dict[str, Point]:
        return self._place(Spot.SHARED, cards, lines, {}, aside=False)

    def place_own(
        self, cards: list[str], lines: Iterable[tuple[str, str]], shared: Mapping[str, Point], *, aside: bool
    ) -> dict[str, Point]:
        """`aside` keeps them left of where shared cards arrive, which can't know to avoid them."""
        return self._place(self.own, cards, lines, shared, aside=aside)

    def _place(
        self, layer: str, cards: list[str], lines: Iterable[tuple[str, str]], others: Mapping[str, Point], aside: bool
    ) -> dict[str, Point]:
        spots = self.layers[layer]
        placed = {**others, **{card: spots[card] for card in cards if card in spots}}
        # The spot of a card that has gone stays free for it, in case that is undone.
        taken = {cell for point in (*spots.values(), *others.values()) for cell in _cells_under(point)}
        near: dict[str, list[str]] = defaultdict(list)
        for one, other in lines:
            near[one].append(other)
            near[other].append(one)
        for card in _by_lines([card for card in cards if card not in spots], near):
            anchor = next((placed[other] for other in near[card] if other in placed), (0, 0))
            free = (cell for cell in _cells_around(anchor) if cell not in taken and cell[1] >= 0)
            column, row = next(cell for cell in free if (cell[0] < 0) == aside)
            taken.add((column, row))
            x, y = placed[card] = spots[card] = (column * CELL_WIDTH, row * CELL_HEIGHT)
            self._new.append(Spot(campaign_id=self.campaign_id, board=self.board, layer=layer, card=card, x=x, y=y))
        return {card: spots[card] for card in cards}

    @property
    def is_stored(self) -> bool:
        return not self._new

    def store(self) -> None:
        Spot.objects.bulk_create(self._new)
        self._new = []


def _by_lines(cards: list[str], near: Mapping[str, list[str]]) -> list[str]:
    """The cards in an order in which each follows one that it is joined to, where there is one."""
    waiting, ordered = dict.fromkeys(cards), []
    while waiting:
        group = [next(iter(waiting))]
        del waiting[group[0]]
        for card in group:
            for other in near[card]:
                if other in waiting:
                    del waiting[other]
                    group.append(other)
        ordered += group
    return ordered


def _cells_under(point: Point) -> set[Cell]:
    """The cells in which a new card would touch one at this point."""
    columns, rows = (
        [cell for cell in (at // size, at // size + 1) if abs(cell * size - at) < card]
        for at, size, card in ((point[0], CELL_WIDTH, CARD_WIDTH), (point[1], CELL_HEIGHT, CARD_HEIGHT))
    )
    return {(column, row) for column in columns for row in rows}


def _cells_around(point: Point) -> Iterator[Cell]:
    """Every cell, in widening rings. A point beyond the top or the left edge counts as on it."""
    column, row = max(0, round(point[0] / CELL_WIDTH)), max(0, round(point[1] / CELL_HEIGHT))
    for ring in count():
        for across, down in _ring(ring):
            yield column + across, row + down


@lru_cache(maxsize=32)
def _ring(ring: int) -> list[Cell]:
    """The steps to the cells that lie this many away, the nearest first."""
    span = range(-ring, ring + 1)
    edge = {*((a, b) for a in span for b in (-ring, ring)), *((a, b) for a in (-ring, ring) for b in span)}
    return sorted(edge, key=lambda step: (step[0] ** 2 + step[1] ** 2, abs(step[1]), step))
