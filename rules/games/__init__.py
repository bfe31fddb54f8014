"""The games, by id."""

from rules.engine.game import Game
from rules.games.umf import Umf

GAMES: dict[str, Game] = {game.id: game for game in [Umf()]}
