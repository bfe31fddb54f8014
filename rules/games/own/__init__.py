"""A GM's own game, which comes from one file."""

from functools import cached_property

from rules.games.generic import GenericGame
from rules.games.generic.state import GenericState
from rules.games.own import defaults
from rules.packs.catalogue import Catalogue
from rules.packs.schema.game_file import GameFile
from rules.packs.schema.mechanics import Scores

MAX_SCORE = 99


class _OwnState(GenericState):
    # A version with a narrower range mustn't cut down the scores that sheets already have.
    score_rules = Scores(least=-MAX_SCORE, most=MAX_SCORE)


class OwnGame(GenericGame):
    """One version of such a game. Its `id` is that version's alone, and `manifest.id` is what its file calls it."""

    def __init__(self, version_id: str, text: str, file: GameFile) -> None:
        rules = defaults.rules_of(file, version_id)
        super().__init__(defaults.manifest_of(file, rules))
        self.id, self.text, self.rules = version_id, text, Catalogue(rules)

    @cached_property
    def _state(self) -> type[GenericState]:
        return _OwnState
