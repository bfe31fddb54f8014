"""The web of ties: relations and entanglements, laid out from only what one seat may see."""

from collections import defaultdict
from dataclasses import dataclass

from campaigns.models import Relation, Seat, Subject, Thread
from campaigns.people.queries import by_name
from campaigns.threads.queries import threads_for
from table.ties.layout import Point, curve, layout

# More than this can't be read at once.
MAX_NODES = 30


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
    points, size = layout(len(drawn), tuple((number[tie.source], number[tie.target]) for tie in ties))
    taken: set[Point] = set()
    paths = [(tie, curve(points[number[tie.source]], points[number[tie.target]], points, taken)) for tie in ties]
    nodes = list(zip(drawn, points, strict=True))
    return Web(nodes=nodes, ties=paths, everyone=everyone, centre=centre, size=size)


def _ties(seat: Seat) -> list[Tie]:
    relations = Relation.objects.visible_to(seat).select_related("source", "target").order_by("created", "id")
    threads = threads_for(seat).filter(kind=Thread.Kind.ENTANGLEMENT, used_up=None).order_by("created", "id")
    ties = [Tie(one.source, one.target, one.text, secret=not one.is_public, entanglement=False) for one in relations]
    for one in threads:
        if one.owner and one.about and one.owner != one.about and one.about.is_known_to(seat):
            secret = one.secret or not (one.owner.revealed and one.about.revealed)
            ties.append(Tie(one.owner, one.about, one.text, secret=secret, entanglement=True))
    return ties


def _neighbourhood(everyone: list[Subject], ties: list[Tie], centre: Subject | None) -> list[Subject]:
    """Two steps out from the centre; without one, from the party, or else from whoever has the most ties."""
    near: dict[Subject, list[Subject]] = defaultdict(list)
    for tie in ties:
        near[tie.source].append(tie.target)
        near[tie.target].append(tie.source)
    party = [subject for subject in everyone if subject.kind == Subject.Kind.CHARACTER and not subject.spare]
    found = [centre] if centre else party or [max(everyone, key=lambda subject: len(near[subject]))]
    for _ in range(2):
        found = list(dict.fromkeys(found + [other for subject in found for other in near[subject]]))
    return found[:MAX_NODES]
