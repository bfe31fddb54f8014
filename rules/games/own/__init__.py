"""A GM's own game, which comes from one file."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from rules.engine.character.sheet import OWN_POOL, Counter
from rules.engine.character.state import State
from rules.games.generic import GenericGame
from rules.games.generic.sheet import GenericSheet
from rules.games.generic.state import GenericState
from rules.games.own import defaults
from rules.packs.catalogue import Catalogue
from rules.packs.schema.game_file import GameFile
from rules.packs.schema.mechanics import Scores

MAX_SCORE = 99


class _OwnState(GenericState):
    # A version with a narrower range mustn't cut down the scores that sheets already have.
    score_rules = Scores(least=-MAX_SCORE, most=MAX_SCORE)


class _OwnSheet(GenericSheet):
    @cached_property
    def counters(self) -> list[Counter]:
        """Hold whose move a version has taken out stays stored, and out of sight."""
        return [one for one in super().counters if one.pool or one.id.startswith(OWN_POOL)]


class OwnGame(GenericGame):
    """One version of such a game. Its `id` is that version's alone, and `manifest.id` is what its file calls it."""

    def __init__(self, version_id: str, text: str, file: GameFile) -> None:
        rules = defaults.rules_of(file, version_id)
        super().__init__(defaults.manifest_of(file, rules))
        self.id, self.text, self.rules = version_id, text, Catalogue(rules)
        # The rules under its campaign's homebrew, by the latest revision of that.
        self.with_homebrew: dict[str, Catalogue] = {}

    @cached_property
    def _state(self) -> type[GenericState]:
        return _OwnState

    def sheet(self, state: State, rules: Catalogue, settings: Mapping[str, Any]) -> GenericSheet:
        return _OwnSheet(self.manifest, state, rules, settings)
