"""The web of ties: relations and entanglements, laid out from only what one seat may see."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import ceil, dist, sqrt

from campaigns.models import Relation, Seat, Subject, Thread
from campaigns.people.queries import by_name
from campaigns.threads.queries import threads_for

# More than this can't be read at once.
MAX_NODES = 30
# Each node has a cell of its own, so that no name lies on another.
CELL_WIDTH, CELL_HEIGHT, MAX_COLUMNS = 150, 96, 7
BENDS = (0.1, -0.1, 0.2, -0.2, 0.3, -0.3)
CLEARANCE = 34

Point = tuple[float, float]


@dataclass(frozen=True)
class Tie:
    source: Subject
    target: Subject
    text: str
    # Whether the table at large doesn't know of it.
    secret: bool
    entanglement: bool


@dataclass(frozen=True)
class Web:
    nodes: list[tuple[Subject, Point]]
    # Each with the SVG path that draws it.
    ties: list[tuple[Tie, str]]
    # Everyone who has a tie, drawn or not.
    everyone: list[Subject]
    centre: Subject | None
    size: tuple[int, int]


def web_for(seat: Seat, centre_id: str = "") -> Web:
    ties = _ties(seat)
    everyone = by_name({end for tie in ties for end in (tie.source, tie.target)})
    centre = next((subject for subject in everyone if subject.id == centre_id), None)
    drawn = _neighbourhood(everyone, ties, centre) if centre or len(everyone) > MAX_NODES else everyone
    number = {subject: place for place, subject in enumerate(drawn)}
    ties = [tie for tie in ties if tie.source in number and tie.target in number]
    points, size = _layout(len(drawn), tuple((number[tie.source], number[tie.target]) for tie in ties))
    taken: set[Point] = set()
    paths = [(tie, _curve(points[number[tie.source]], points[number[tie.target]], points, taken)) for tie in ties]
    return Web(list(zip(drawn, points, strict=True)), paths, everyone, centre, size)


def _ties(seat: Seat) -> list[Tie]:
    relations = Relation.objects.visible_to(seat).select_related("source", "target").order_by("created", "id")
    threads = threads_for(seat).filter(kind=Thread.Kind.ENTANGLEMENT, used_up=None).order_by("created", "id")
    return [Tie(one.source, one.target, one.text, not one.is_public, False) for one in relations] + [
        Tie(one.owner, one.about, one.text, one.secret or not (one.owner.revealed and one.about.revealed), True)
        for one in threads
        if one.owner and one.about and one.owner != one.about
    ]


def _neighbourhood(everyone: list[Subject], ties: list[Tie], centre: Subject | None) -> list[Subject]:
    """Two steps out from the centre; without one, from the party, or else from whoever has the most ties."""
    near: dict[Subject, list[Subject]] = defaultdict(list)
    for tie in ties:
        near[tie.source].append(tie.target)
        near[tie.target].append(tie.source)
    party = [subject for subject in everyone if subject.kind == Subject.Kind.CHARACTER]
    found = [centre] if centre else party or [max(everyone, key=lambda subject: len(near[subject]))]
    for _ in range(2):
        found = list(dict.fromkeys(found + [other for subject in found for other in near[subject]]))
    return found[:MAX_NODES]


@lru_cache(maxsize=64)
def _layout(count: int, edges: tuple[tuple[int, int], ...]) -> tuple[list[Point], tuple[int, int]]:
    if not count:
        return [], (0, 0)
    # networkx and numpy are heavy, and only this page needs them.
    import networkx

    graph = networkx.Graph()
    # A faint pull between all keeps separate groups from flying apart and squeezing the rest.
    graph.add_edges_from(combinations(range(count), 2), weight=0.02)
    graph.add_edges_from(edges, weight=1)
    placed = networkx.spring_layout(graph, seed=7, iterations=200)
    columns = min(MAX_COLUMNS, ceil(sqrt(count * 2.4)))
    rows = max(2, ceil(count * 1.8 / columns))
    # Every other row is set in by half a cell, so that fewer nodes stand in a line.
    free = [
        ((column + 0.5 + row % 2 / 2) * CELL_WIDTH, (row + 0.45) * CELL_HEIGHT)
        for row in range(rows)
        for column in range(columns)
    ]
    xs, ys = (_spread([float(placed[node][axis]) for node in range(count)], free, axis) for axis in (0, 1))
    points = []
    for wanted in zip(xs, ys, strict=True):
        points.append(min((dist(cell, wanted), cell) for cell in free)[1])
        free.remove(points[-1])
    return points, (int((columns + 0.5) * CELL_WIDTH), rows * CELL_HEIGHT + 8)


def _spread(values: list[float], cells: list[Point], axis: int) -> list[float]:
    low, high = min(cell[axis] for cell in cells), max(cell[axis] for cell in cells)
    least, span = min(values), max(values) - min(values) or 1
    return [low + (value - least) / span * (high - low) for value in values]


def _curve(one: Point, other: Point, points: list[Point], taken: set[Point]) -> str:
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
