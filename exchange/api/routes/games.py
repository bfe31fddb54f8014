"""The official rules, open to anyone."""

from django.http import HttpRequest
from ninja import Router

from exchange.api.calls import Json, listing
from exchange.api.replies import Listing, Named
from rules import library
from rules.games import GAMES

router = Router(tags=["Games"], auth=None)


class Move(Named):
    path: str
    min_level: int
    rolls: bool
    stats: list[str]


class Playbook(Named):
    backgrounds: list[Named]
    gear: list[Named]


class Concept(Named):
    line: str


@router.get("/games", response=Listing[Named])
def list_games(request: HttpRequest) -> Json:
    return listing(request, [{"id": game.id, "name": game.name} for game in GAMES.values()])


@router.get("/games/{game}/concepts", response=Listing[Concept])
def list_concepts(request: HttpRequest, game: str) -> Json:
    """Whole starting characters. Make one with `{concept, name}`."""
    concepts = library.named(game, request).concepts.values()
    return listing(request, [concept.model_dump(include={"id", "name", "line"}) for concept in concepts])


@router.get("/games/{game}/moves", response=Listing[Move])
def list_moves(request: HttpRequest, game: str) -> Json:
    """`stats` are the fixed stats that a move may roll: none where it rolls something else, or not at all.

    Moves that a game borrows are listed under the game that they come from.
    """
    rules = library.named(game, request)
    moves = [
        {
            "id": move.id,
            "name": move.name,
            "path": move.path,
            "min_level": move.min_level,
            "rolls": move.roll is not None,
            "stats": move.roll.stats if move.roll and not move.roll.stat_from else [],
        }
        for move in rules.moves.values()
        if not rules.is_borrowed(move.id)
    ]
    return listing(request, moves)


@router.get("/games/{game}/playbooks", response=Listing[Playbook])
def list_playbooks(request: HttpRequest, game: str) -> Json:
    """`gear` holds the options to choose from."""
    playbooks = [
        one.model_dump(include={"id", "name", "backgrounds"})
        | {"gear": [item.model_dump() for item in (*one.gear, *one.bundles.values())]}
        for one in library.named(game, request).playbooks.values()
    ]
    return listing(request, playbooks)


@router.get("/games/{game}/gear", response=Listing[Named])
def list_gear(request: HttpRequest, game: str) -> Json:
    """What `take_gear` can name, besides a playbook's own options."""
    return listing(request, [{"id": item.id, "name": item.name} for item in library.named(game, request).gear.values()])
