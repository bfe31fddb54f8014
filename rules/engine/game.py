"""What a game must supply. Everything else (seats, the log, pools, rolls, threads, NPCs) is shared."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from rules.engine.character.conversion import Loss, Stat
from rules.engine.character.edits import CharacterEdit, SheetAction, SheetRules
from rules.packs.schema.base import Band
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
    band_names: Mapping[Band, str]  # "Partial hit"
    notice: str  # to read before choosing this game; "" if there is nothing to say
    weapon_damage: str  # a weapon's `damage` in words, around {amount} or {signed}
    health_word: str  # what an NPC runs out of
    impulse_word: str  # what moves an NPC
    playbook_word: str
    moves_word: str  # for the moves that not everyone has
    level_word: str
    gear_numbers: Mapping[str, str]  # the fields of Gear that it uses: label
    range_hint: str  # two of the tags that make gear a weapon
    has_advantage: bool  # whether a roll may take a third die and keep two
    has_wishes: bool  # whether a character has a dread, desires and entanglements, which are threads too
    lends_dice: bool  # whether a player can assist with a signature die
    group_questions: Sequence[str]  # at the end of a session
    personal_question: str  # "" if the game has none
    downtime_question: str  # for the GM as a session starts; "" if the game has none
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
