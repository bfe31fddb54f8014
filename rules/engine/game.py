"""What a game must supply. Everything else (seats, the log, pools, rolls, threads, NPCs) is shared."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol

from rules.engine.building.conversion import Loss, Stat
from rules.engine.character.edits import CharacterEdit, SheetAction, SheetRules
from rules.packs.schema.foes import FoeButton
from rules.packs.schema.manifest import Manifest
from rules.packs.schema.mechanics import BuildStep, Setting


class ManifestGame:
    """The part of any game that is read straight from its manifest."""

    def __init__(self, manifest: Manifest) -> None:
        self.manifest, self.id, self.name = manifest, manifest.id, manifest.name
        self.stats: Mapping[str, str] = manifest.stat_labels
        self.settings: Sequence[Setting] = manifest.settings
        self.build_steps: Sequence[BuildStep] = manifest.steps


class Game(SheetRules, Protocol):
    id: str
    name: str
    templates: str  # the folder that draws what differs between games: "games/generic"
    settings: Sequence[Setting]
    build_steps: Sequence[BuildStep]

    @property
    def actions(self) -> Mapping[str, type[SheetAction]]:
        """The actions on its sheets, by type."""

    @property
    def build(self) -> type[SheetAction]:
        """The action that makes a character from the API's body."""

    def inflict(self, button: FoeButton, harm: int) -> SheetAction:
        """What an NPC's move does to its target, from an NPC whose usual attack deals `harm`."""

    def adopt(self, edit: CharacterEdit[Any], stats: Mapping[str, Stat], numbers: Mapping[str, int]) -> Iterator[Loss]:
        """Sets the numbers of a character from another game, and names those that don't fit."""

    def begin_level(self, edit: CharacterEdit[Any]) -> None:
        """Pays for the next level and opens its picks, or says why not. The action "level_up" starts with it."""

    def start_session(self, edit: CharacterEdit[Any], downtime: bool) -> None: ...
