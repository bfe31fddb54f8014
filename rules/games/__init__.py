"""The games, by id. Each is a folder of fixtures, which the generic game runs unless it has Python of its own."""

from collections.abc import Callable

from rules.engine.game import Game
from rules.games.generic import GenericGame
from rules.games.kult import Kult
from rules.packs import official
from rules.packs.schema.manifest import Manifest

_OWN_PYTHON: dict[str, Callable[[Manifest], Game]] = {"kult": Kult}

GAMES: dict[str, Game] = {one.id: _OWN_PYTHON.get(one.id, GenericGame)(one) for one in official.manifests()}
DEFAULT_GAME = next(iter(GAMES))
