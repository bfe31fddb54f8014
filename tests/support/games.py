"""Which games a costly sweep runs for."""

from rules.games import GAMES

# The first game for each folder of templates. The rest share its pages, and have tests of their own for what they add.
_FIRST = {game.templates: game.id for game in reversed(GAMES.values())}
DRAWN_APART = [game for game in GAMES if game in _FIRST.values()]
