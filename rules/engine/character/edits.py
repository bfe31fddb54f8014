"""One change in the making: the characters that it may touch, and what it has to tell."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from rules.common.adjustments import Adjustment, Path, adjusted
from rules.common.inputs import Input
from rules.common.refusal import invalid
from rules.common.words import capitalised
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import State
from rules.engine.dice import RememberedDice
from rules.engine.entry_data import RulesData
from rules.engine.rolls.results import RollShift, Toggle
from rules.packs.catalogue import Catalogue
from rules.packs.schema.concepts import Concept
from rules.packs.schema.manifest import Manifest
from rules.packs.schema.moves import Move
from rules.packs.schema.operations import Operation

S = TypeVar("S", bound=Sheet)


class SheetRules(Hashable, Protocol):
    """The part of a game that editing a sheet needs. `rules.engine.game.Game` adds the rest."""

    manifest: Manifest
    stats: Mapping[str, str]  # id: label

    def load(self, stored: Mapping[str, Any]) -> State: ...

    def public(self, state: State, rules: Catalogue) -> State:
        """The part of a state that other players may see."""

    def sheet(self, state: State, rules: Catalogue, settings: Mapping[str, Any]) -> Sheet: ...

    def start_concept(self, edit: "CharacterEdit[Any]", concept: Concept) -> None:
        """Sets a concept's playbook and stats, and whatever else only this game has."""

    def concept_fields(self, sheet: Any) -> dict[str, Any]:
        """Those same fields of a concept, read from a sheet."""

    def hit(self, amount: int, piercing: int = 0, ignores_armor: bool = False, cover: int = 0) -> "SheetAction":
        """An attack, as an action on its target."""

    def do(self, edit: "CharacterEdit[Any]", operation: Operation, amount: int, answer: str, move: Move) -> None:
        """Carries out the operations that depend on the game: heal, hurt, mark, clear and adjust."""


@dataclass(frozen=True)
class Todo:
    """A line for the GM's to-do list."""

    character: str
    kind: str
    text: str


@dataclass
class Report:
    """What a change has to tell: its log entry, and what follows from it."""

    text: str = ""  # follows the character's name in the log: "took 5 damage"
    kind: str = ""
    said: list[str] = field(default_factory=list)
    data: RulesData = field(default_factory=RulesData)
    quiet: bool = False  # kept out of the log's list
    removes: bool = False  # something was taken off the sheet, and is listed under Recently deleted
    private: bool = False  # for the character's player and the GM alone
    owed: list[Todo] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)  # the questions that it puts to the GM
    opens: str = ""  # a move to roll next
    shift: RollShift | None = None  # a change to a roll that has been made, which only the log can find
    writes: list[Move] = field(default_factory=list)  # for the campaign's homebrew


class PartyEdit:
    """One change to a party: its rules, its dice, its report, and the characters that it has loaded."""

    def __init__(
        self,
        game: SheetRules,
        rules: Catalogue,
        settings: Mapping[str, Any],
        rng: Random,
        load_party: Callable[[], Iterable[tuple[str, str, State]]] = tuple,
        *,
        as_gm: bool = False,
    ) -> None:
        self.game, self.rules, self.settings, self.as_gm = game, rules, settings, as_gm
        self.dice = RememberedDice(rng)
        self.report = Report()
        self.starts: dict[tuple[str, str], int] = {}  # by character and pool: what was chosen in place of its `start`
        self.edits: dict[str, CharacterEdit[Any]] = {}
        self.passing_hit = False  # a hit that an operation sent is landing, and can't be sent on in turn
        self._load_party: Callable[[], Iterable[tuple[str, str, State]]] | None = load_party

    def add(self, character_id: str, name: str, state: State) -> "CharacterEdit[Any]":
        if character_id not in self.edits:
            self.edits[character_id] = CharacterEdit(self, character_id, name, state)
        return self.edits[character_id]

    @property
    def everyone(self) -> "dict[str, CharacterEdit[Any]]":
        """All the characters by id, which are loaded only when a rule reaches beyond one sheet."""
        if self._load_party:
            for character in self._load_party():
                self.add(*character)
            self._load_party = None
        return self.edits

    @property
    def members(self) -> "list[CharacterEdit[Any]]":
        """The characters in play."""
        return [edit for edit in self.everyone.values() if not edit.state.retired]


class CharacterEdit(Generic[S]):
    """One character within a change. After changing `state`, call `refresh` before reading `sheet` again."""

    def __init__(self, party: PartyEdit, character_id: str, name: str, state: State) -> None:
        self.party, self.id, self.name, self.state = party, character_id, name, state
        self.report, self.rules = party.report, party.rules
        self.stored = state.model_dump(mode="json")
        self.sheet: S = self._read()
        self.hook_operations = 0
        self.adjustments: list[tuple[Path, Adjustment]] = []
        self._warned: set[str] = set()

    def _read(self, state: State | None = None) -> Any:
        return self.party.game.sheet(state or self.state, self.rules, self.party.settings)

    def refresh(self) -> S:
        self.sheet = self._read()
        return self.sheet

    def adjust(self, path: Path, value: int, adjustment: Adjustment) -> int:
        """The new value for the number at this path in the state. What was asked of it is kept for undo."""
        self.adjustments.append((path, adjustment))
        return adjusted(value, adjustment)

    @cached_property
    def as_stored(self) -> Sheet:
        """The sheet as it was before this change."""
        sheet: Sheet = self._read(type(self.state).model_validate(self.stored))
        return sheet

    @property
    def changed_in_private(self) -> bool:
        """Whether all that has changed is hidden from the other players."""
        game = self.party.game
        if (now := game.public(self.state, self.rules)) is self.state:
            return False
        before = self.as_stored.state
        return before != self.state and game.public(before, self.rules) == now

    @property
    def allies(self) -> "list[CharacterEdit[S]]":
        return [edit for edit in self.party.members if edit is not self]

    def ally(self, character_id: str, field: str = "ally") -> "CharacterEdit[S]":
        found = next((edit for edit in self.party.members if edit.id == character_id), None)
        if found is None:
            raise invalid("That character isn't in this party.", field)
        return found

    def tell(self, text: str, *, kind: str = "", quiet: bool = False) -> None:
        self.report.text, self.report.kind, self.report.quiet = text, kind, quiet

    def say(self, sentence: str) -> None:
        """Adds a consequence to the report, under this character's name unless the change is theirs."""
        mine = next(iter(self.party.edits)) == self.id and self.report.kind != "party"
        self.report.said.append(f"{capitalised(sentence)}." if mine else f"{self.name}: {sentence}.")

    def owe(self, kind: str, text: str) -> None:
        self.report.owed.append(Todo(self.id, kind, text))

    def warn(self, source: str, problem: str) -> None:
        """Says that something was done against the rules of the move named `source`, and tells the GM."""
        if problem not in self._warned:
            self._warned.add(problem)
            self.say(f"{problem.rstrip('.')}, so the GM is told")
            self.owe("ruling", f"{source} went ahead, and what comes of it is your call: {problem.rstrip('.')}")


class SheetAction(Input):
    """A change to a character, from a page or the API. Its `type` field names it."""

    gm_only: ClassVar[bool] = False
    # Its numbers are typed over the old ones, so undoing an earlier change leaves them as typed.
    types_numbers: ClassVar[bool] = False

    def pad(self, edit: CharacterEdit[Any]) -> list[Toggle]:
        """The toggles that the player may switch on against this action, if it is a hit."""
        return []

    def apply(self, edit: CharacterEdit[Any]) -> None:
        raise NotImplementedError
