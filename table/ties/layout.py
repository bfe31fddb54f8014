"""Where the web's nodes stand, and the curves between them."""

from functools import lru_cache
from itertools import combinations
from math import ceil, dist, sqrt
from random import Random

# Each node has a cell of its own, so that no name lies on another.
CELL_WIDTH, CELL_HEIGHT, MAX_COLUMNS = 150, 96, 7
BENDS = (0.1, -0.1, 0.2, -0.2, 0.3, -0.3)
CLEARANCE = 34
STEPS = 100

Point = tuple[float, float]


@lru_cache(maxsize=64)
def layout(count: int, edges: tuple[tuple[int, int], ...]) -> tuple[list[Point], tuple[int, int]]:
    if not count:
        return [], (0, 0)
    placed = _settle(count, edges)
    columns = min(MAX_COLUMNS, ceil(sqrt(count * 2.4)))
    rows = max(2, ceil(count * 1.8 / columns))
    # Every other row is set in by half a cell, so that fewer nodes stand in a line.
    free = [
        ((column + 0.5 + row % 2 / 2) * CELL_WIDTH, (row + 0.45) * CELL_HEIGHT)
        for row in range(rows)
        for column in range(columns)
    ]
    xs = _spread([place.real for place in placed], free, axis=0)
    ys = _spread([place.imag for place in placed], free, axis=1)
    points = []
    for wanted in zip(xs, ys, strict=True):
        points.append(min((dist(cell, wanted), cell) for cell in free)[1])
        free.remove(points[-1])
    return points, (int((columns + 0.5) * CELL_WIDTH), rows * CELL_HEIGHT + 8)


def _settle(count: int, edges: tuple[tuple[int, int], ...]) -> list[complex]:
    """Places for the nodes, where every two push apart and tied ones pull together (Fruchterman and Reingold)."""
    random = Random(7)
    places = [complex(random.random(), random.random()) * sqrt(count) for _ in range(count)]
    tied = {(min(edge), max(edge)) for edge in edges}
    for step in range(STEPS):
        forces = [0j] * count
        for one, other in combinations(range(count), 2):
            gap = places[one] - places[other]
            length = max(abs(gap), 0.01)
            # A faint pull between all keeps separate groups from flying apart and squeezing the rest.
            force = gap * (1 / length**2 - length * (1 if (one, other) in tied else 0.02))
            forces[one] += force
            forces[other] -= force
        stride = sqrt(count) / 4 * (1 - step / STEPS)
        places = [place + force / max(abs(force), 0.01) * stride for place, force in zip(places, forces, strict=True)]
    return places


def _spread(values: list[float], cells: list[Point], axis: int) -> list[float]:
    low, high = min(cell[axis] for cell in cells), max(cell[axis] for cell in cells)
    least, span = min(values), max(values) - min(values) or 1
    return [low + (value - least) / span * (high - low) for value in values]


def curve(one: Point, other: Point, points: list[Point], taken: set[Point]) -> str:
    """The gentlest bend that no other tie has taken, and that misses the nodes between if any does."""
    (x1, y1), (x2, y2) = sorted((one, other))
    pulls = [((x1 + x2) / 2 + (y1 - y2) * bend, (y1 + y2) / 2 + (x2 - x1) * bend) for bend in BENDS]
    between = [point for point in points if point not in (one, other)]

    def faults(pull: Point) -> tuple[bool, int]:
        along = [
            (_on_curve(x1, pull[0], x2, step / 12), _on_curve(y1, pull[1], y2, step / 12)) for step in range(1, 12)
        ]
        return pull in taken, sum(dist(spot, point) < CLEARANCE for spot in along for point in between)

    pull = min(pulls, key=faults)
    taken.add(pull)
    return f"M{x1:.0f} {y1:.0f}Q{pull[0]:.0f} {pull[1]:.0f} {x2:.0f} {y2:.0f}"


def _on_curve(start: float, pull: float, end: float, share: float) -> float:
    return (1 - share) ** 2 * start + 2 * share * (1 - share) * pull + share**2 * end
