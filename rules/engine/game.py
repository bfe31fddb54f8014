"""What a game must supply. Everything else (seats, the log, pools, rolls, threads, NPCs) is shared."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from rules.engine.character.conversion import Loss, Stat
from rules.engine.character.edits import CharacterEdit, SheetAction, SheetRules
from rules.packs.schema.foes import FoeButton


class BuildStep(NamedTuple):
    """A step of the builder, drawn by templates/games/GAME/steps/ID.html or else templates/builder/steps/ID.html."""

    id: str
    name: str
    also: tuple[str, ...] = ()  # the codes of gaps and warnings, besides its id, that are put right here


class Setting(NamedTuple):
    """A house rule, kept in the campaign's settings: a switch, one of `options`, or a list of path ids."""

    id: str
    kind: Literal["switch", "choice", "paths"]
    label: str
    hint: str
    options: tuple[tuple[str, str], ...] = ()  # value and label, the default first


class Game(SheetRules, Protocol):
    id: str
    name: str
    settings: Sequence[Setting]
    actions: Mapping[str, type[SheetAction]]  # by type
    build: type[SheetAction]  # makes a character from the API's body
    build_steps: Sequence[BuildStep]  # the builder begins with the action "playbook", and ends with "play_now"

    def inflict(self, button: FoeButton, harm: int) -> SheetAction:
        """What an NPC's move does to its target, from an NPC whose usual attack deals `harm`."""

    def adopt(self, edit: CharacterEdit[Any], stats: Mapping[str, Stat], numbers: Mapping[str, int]) -> Iterator[Loss]:
        """Sets the numbers of a character from another game, and names those that don't fit."""

    def begin_level(self, edit: CharacterEdit[Any]) -> None:
        """Pays for the next level and opens its picks, or says why not. The action "level_up" starts with it."""

    def start_session(self, edit: CharacterEdit[Any], downtime: bool) -> None: ...
