"""Which games a costly sweep runs for."""

import pytest

from rules.games import GAMES

# The first game for each folder of templates. The rest share its pages, and have tests of their own for what they add.
_FIRST = {game.templates: game.id for game in reversed(GAMES.values())}
DRAWN_APART = [game for game in GAMES if game in _FIRST.values()]


def drawn_apart(others):
    """Those games as parameters. `others` marks all but the first."""
    return [DRAWN_APART[0], *(pytest.param(game, marks=others) for game in DRAWN_APART[1:])]
