"""A case's board and the city's, from only what one seat may see."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from campaigns import topics
from campaigns.cases.queries import cards_on
from campaigns.models import Case, Connection, Seat, Subject, Thread
from campaigns.models.audience import EVERYONE, Readers
from campaigns.prepared import prepared
from table.board.layout import Arrangement, Point
from table.board.parts import JOINING, Board, Card, Line, facts_between, from_sheets

BOARD_TOPICS = (
    *(topics.BOARD, topics.CASES, topics.KNOWN, topics.CLUES, topics.HANDOUTS),
    *(topics.SUBJECTS, topics.TIES, topics.CITY, topics.THREADS),
)
CITY = "city"
# A larger city is drawn a part at a time.
MAX_CARDS = 150
_STEPS_OUT = 3


def case_board(seat: Seat, case: Case, *, keep: bool = False) -> Board:
    """`keep` stores the spots of cards that had none, and is only for a change, since reading writes nothing."""
    cards = [Card(one.id, one.thing.label, one.thing.chosen, one.thing) for one in cards_on(seat, case.id)]
    by_id = {card.id: card for card in cards}
    cards, lines = _with_facts(seat, cards)
    for one in _connections(seat, case.id):
        if one.source_id in by_id and one.target_id in by_id:
            chosen = Readers() if one.secret else EVERYONE
            lines.append(
                Line(one.id, by_id[one.source_id], by_id[one.target_id], text=one.text, chosen=chosen, connection=one)
            )
    for card in cards:
        card.is_shared = card.readers.everyone
    arrangement = Arrangement(seat, case.id)
    public = (line for line in lines if line.readers.everyone)
    shared = arrangement.place_shared([card.id for card in cards if card.is_shared], _ends(public))
    own = arrangement.place_own([card.id for card in cards if not card.is_shared], _ends(lines), shared, aside=True)
    if keep:
        arrangement.store()
    return Board(case.id, _laid(cards, shared | own), lines, case)


@prepared("character")
def _connections(seat: Seat, case_id: str) -> QuerySet[Connection]:
    return Connection.objects.visible_to(seat).filter(source__case=case_id).order_by("created", "id")


def city_board(seat: Seat, centre_id: str = "", *, keep: bool = False) -> Board:
    """The GMs share one arrangement of the city, and each player has their own.

    A card with no spot is laid near its ties. `keep` stores every spot, as the page asks once it has drawn them.
    """
    known = subjects_for(seat)
    centre, total = known.filter(pk=centre_id).first() if centre_id else None, known.count()
    key = centre.id if centre and total > MAX_CARDS else CITY
    subjects = list(known.order_by("created", "id")) if total <= MAX_CARDS else _neighbourhood(seat, known, centre)
    cards, lines = _with_facts(seat, [Card(one.id, one.title, one.chosen, one) for one in subjects])
    arrangement = Arrangement(seat, key)
    spots = arrangement.place_own([card.id for card in cards], _ends(lines), {}, aside=False)
    if keep:
        arrangement.store()
    board = Board(key, _laid(cards, spots), lines, centre=centre, total=total, is_partial=total > MAX_CARDS)
    board.is_loose = not arrangement.is_stored
    return board


def subjects_for(seat: Seat) -> QuerySet[Subject]:
    return Subject.objects.visible_to(seat).filter(spare=False)


def _with_facts(seat: Seat, cards: list[Card]) -> tuple[list[Card], list[Line]]:
    people = {card.thing.id: card for card in cards if isinstance(card.thing, Subject)}
    more, lines = from_sheets(seat, people)
    return cards + more, [*facts_between(seat, people), *lines]


def _ends(lines: Iterable[Line]) -> list[tuple[str, str]]:
    return [(line.source.id, line.target.id) for line in lines]


def _laid(cards: list[Card], spots: dict[str, Point]) -> list[Card]:
    for card in cards:
        card.x, card.y = spots[card.id]
    return cards


def _neighbourhood(seat: Seat, known: QuerySet[Subject], centre: Subject | None) -> list[Subject]:
    """The subjects nearest to the centre. Without one: those nearest to the party, and then the oldest."""
    oldest = known.order_by("created", "id").values_list("id", flat=True)
    found = dict.fromkeys([centre.id] if centre else oldest.filter(kind=Subject.Kind.CHARACTER))
    edge = list(found)
    for _ in range(_STEPS_OUT):
        if not edge or len(found) >= MAX_CARDS:
            break
        edge = list(dict.fromkeys(pk for pk in _joined_to(seat, edge) if pk not in found))[: MAX_CARDS - len(found)]
        found |= dict.fromkeys(edge)
    if centre is None:
        found |= dict.fromkeys(oldest[:MAX_CARDS])
    drawn = list(found)[:MAX_CARDS]
    rows = known.in_bulk(drawn)
    return [rows[pk] for pk in drawn if pk in rows]


def _joined_to(seat: Seat, ids: list[str]) -> Iterable[str]:
    for model, *ends in JOINING:
        rows = model.objects.visible_to(seat).filter(Q(**{f"{ends[0]}__in": ids}) | Q(**{f"{ends[1]}__in": ids}))
        if model is Thread:
            known = Q() if seat.is_gm else Subject.known_by(seat, "about__")
            rows = rows.filter(known & Q(kind=Thread.Kind.ENTANGLEMENT, used_up=None))
        for pair in rows.order_by("created", "id").values_list(*ends)[: 4 * MAX_CARDS]:
            yield from filter(None, pair)
