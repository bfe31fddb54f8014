"""The games, by id."""

from rules.engine.game import Game
from rules.games.kult import Kult
from rules.games.umf import Umf

_ALL: list[Game] = [Umf(), Kult()]
GAMES: dict[str, Game] = {game.id: game for game in _ALL}
DEFAULT_GAME = _ALL[0].id
