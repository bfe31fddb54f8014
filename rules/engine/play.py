"""One change in the making: the characters that it may touch, and what it has to tell."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from rules.engine.catalogue import Catalogue
from rules.engine.dice import Bag
from rules.engine.inputs import Input
from rules.engine.refusal import invalid
from rules.engine.results import Toggle
from rules.engine.schema.moves import Move
from rules.engine.sheet import Sheet
from rules.engine.state import State

if TYPE_CHECKING:
    from rules.engine.game import Game

S = TypeVar("S", bound=Sheet)


@dataclass(frozen=True)
class Owing:
    """Something for the GM's to-do list."""

    character: str
    kind: str
    text: str


@dataclass
class Report:
    text: str = ""  # follows the character's name in the log: "took 5 damage"
    kind: str = ""
    said: list[str] = field(default_factory=list)
    data: dict[str, Any] = field(default_factory=dict)
    quiet: bool = False  # kept out of the log's list
    private: bool = False  # for the character's player and the GM alone
    owed: list[Owing] = field(default_factory=list)
    opens: str = ""  # a move to roll next
    writes: list[Move] = field(default_factory=list)  # for the campaign's homebrew
    revises: tuple[str, str, str | None] | None = None  # a text as stored and as typed, and the version typed over


class Table:
    def __init__(
        self,
        game: "Game",
        rules: Catalogue,
        settings: Mapping[str, Any],
        rng: Random,
        load_party: Callable[[], Iterable[tuple[str, str, State]]] = tuple,
        *,
        as_gm: bool = False,
    ) -> None:
        self.game, self.rules, self.settings, self.as_gm = game, rules, settings, as_gm
        self.bag = Bag(rng)
        self.report = Report()
        self.starts: dict[tuple[str, str], int] = {}  # by character and pool: what was chosen in place of its `start`
        self.plays: dict[str, Play[Any]] = {}
        self._load_party: Callable[[], Iterable[tuple[str, str, State]]] | None = load_party

    def seat(self, character_id: str, name: str, state: State) -> "Play[Any]":
        if character_id not in self.plays:
            self.plays[character_id] = Play(self, character_id, name, state)
        return self.plays[character_id]

    @property
    def party(self) -> "list[Play[Any]]":
        """Loaded only when a rule reaches beyond one sheet."""
        if self._load_party:
            for character in self._load_party():
                self.seat(*character)
            self._load_party = None
        return [play for play in self.plays.values() if not play.state.retired]


class Play(Generic[S]):
    """One character at the table. After changing `state`, call `refresh` before reading `sheet` again."""

    def __init__(self, table: Table, character_id: str, name: str, state: State) -> None:
        self.table, self.id, self.name, self.state = table, character_id, name, state
        self.report, self.rules = table.report, table.rules
        self.stored = state.model_dump(mode="json")
        self.sheet: S = self._read()
        self.hook_deeds = 0

    def _read(self, state: State | None = None) -> Any:
        return self.table.game.sheet(state or self.state, self.rules, self.table.settings)

    def refresh(self) -> S:
        self.sheet = self._read()
        return self.sheet

    @cached_property
    def as_stored(self) -> Sheet:
        """The sheet as it was before this change."""
        sheet: Sheet = self._read(type(self.state).model_validate(self.stored))
        return sheet

    @property
    def changed_in_private(self) -> bool:
        """Whether all that has changed is hidden from the other players."""
        game = self.table.game
        if (now := game.public(self.state, self.rules)) is self.state:
            return False
        before = self.as_stored.state
        return before != self.state and game.public(before, self.rules) == now

    @property
    def allies(self) -> "list[Play[S]]":
        return [play for play in self.table.party if play is not self]

    def ally(self, character_id: str, field: str = "ally") -> "Play[S]":
        found = next((play for play in self.table.party if play.id == character_id), None)
        if found is None:
            raise invalid("That character isn't in this party.", field)
        return found

    def tell(self, text: str, *, kind: str = "", quiet: bool = False) -> None:
        self.report.text, self.report.kind, self.report.quiet = text, kind, quiet

    def say(self, sentence: str) -> None:
        """A consequence. It is put under this character's name unless the change is theirs."""
        mine = next(iter(self.table.plays)) == self.id and self.report.kind != "party"
        self.report.said.append(f"{sentence[:1].upper()}{sentence[1:]}." if mine else f"{self.name}: {sentence}.")

    def owe(self, kind: str, text: str) -> None:
        self.report.owed.append(Owing(self.id, kind, text))


class SheetAction(Input):
    """A change to a character, from a page or the API. Its `type` field names it."""

    gm_only: ClassVar[bool] = False

    def pad(self, play: Play[Any]) -> list[Toggle]:
        """For a hit: what the player may switch on against it."""
        return []

    def apply(self, play: Play[Any]) -> None:
        raise NotImplementedError
