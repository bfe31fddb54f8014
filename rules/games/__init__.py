"""The games, by id. Each is a folder of fixtures, which the generic game runs unless it has Python of its own."""

from collections.abc import Callable

from rules.engine.game import Game
from rules.games.generic import GenericGame
from rules.games.kult import Kult
from rules.packs import official
from rules.packs.schema.manifest import Manifest

_OWN_PYTHON: dict[str, Callable[[Manifest], Game]] = {"kult": Kult}


class Games(dict[str, Game]):
    """The games that come with UMF. Square brackets also find a GM's own, which is never listed and is never `in`."""

    # `rules.library` sets this, since those are in the database.
    find_own: Callable[[str], Game]

    def __missing__(self, game: str) -> Game:
        return self.find_own(game)


GAMES = Games({one.id: _OWN_PYTHON.get(one.id, GenericGame)(one) for one in official.manifests()})
DEFAULT_GAME = next(iter(GAMES))
