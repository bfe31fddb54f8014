"""From bytes to a file that is safe to store, or a refusal that says why not."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from exchange.archive.format import FORMAT_VERSION, MAX_ENTRIES, MAX_ROWS, CampaignFile, File, lists_of
from exchange.archive.parsing import checks, homebrew, json_text
from exchange.archive.parsing.sheets import place
from exchange.archive.records.base import Record
from rules import library, own_games
from rules.common.refusal import Refusal, from_validation, invalid
from rules.engine.game import Game
from rules.games import GAMES

F = TypeVar("F", bound=File)
# Each call starts a pass over a list's JSON values.
Values = Callable[[], Iterator[Any]]
Apart = dict[str, Values]

MAX_LISTED = 200
_MAX_UNKNOWN = 10_000
_WHERE = {"campaign": "Import it from the home page.", "character": "Import it on a campaign's Files page."}


def read(shape: type[F], sent: bytes, at_table: Game | None = None) -> tuple[F, list[str]]:
    """A JSON export, and a sentence for each thing that was left out of it. Its log stays unread until it is used."""
    data, entries = json_text.split(sent, MAX_ENTRIES if shape is CampaignFile else MAX_ROWS)
    file, skipped = checked(shape, data, {"log": lambda: map(json_text.entry_value, entries)}, at_table=at_table)
    return file, shortened(skipped)


def checked(
    shape: type[F], data: dict[str, Any], apart: Apart, pictures: Iterable[str] = (), at_table: Game | None = None
) -> tuple[F, list[str]]:
    """The file whose fields are `data`, but for the lists that lie apart. `pictures` are those that came with it."""
    _check_heading(data, shape.model_fields["kind"].default)
    game = _game_of(data, shape, at_table)
    try:
        file = shape.model_validate({**data, "game": game.id})
    except ValidationError as error:
        raise _refusal(error) from None
    file.hold_game(game)
    unknown: dict[str, None] = {}
    skipped: list[str] = []
    _drop_unknown(file, "", unknown)
    file.homebrew = homebrew.sound(file.homebrew, library.catalogue(file.game), skipped)
    for name, values in apart.items():
        setattr(file, name, _Unread(name, lists_of(shape)[name], values, unknown))
    checks.check(file, skipped, pictures)
    return file, [*(f"The unknown field {name}." for name in unknown), *skipped]


def shortened(skipped: list[str]) -> list[str]:
    more = len(skipped) - MAX_LISTED
    return [*skipped[:MAX_LISTED], f"And {more:,} more."] if more > 0 else skipped


class _Unread:
    """A list's records, each made from its JSON as it is asked for."""

    def __init__(self, name: str, record: type[Record], values: Values, unknown: dict[str, None]) -> None:
        self._name, self._record, self._values, self._unknown = name, record, values, unknown
        self._is_clean = False

    def __iter__(self) -> Iterator[Record]:
        for at, value in enumerate(self._values()):
            try:
                one = self._record.model_validate(value)
            except ValidationError as error:
                raise _refusal(error, self._name, at) from None
            if not self._is_clean:
                _drop_unknown(one, f"{self._name}.", self._unknown)
            yield one
        self._is_clean = not self._unknown


def _check_heading(data: dict[str, Any], kind: str) -> None:
    version = data.get("format_version")
    if type(version) is not int or not 0 < version < 10**9:
        raise invalid("That isn't a UMF export: it has no format_version.")
    if version > FORMAT_VERSION:
        raise invalid(f"That file is in format {version}, and this server reads format {FORMAT_VERSION}. Update UMF.")
    if (found := str(data.get("kind"))) != kind:
        raise invalid(
            f"That file holds a {found}. {_WHERE[found]}" if found in _WHERE else f"That isn't a {kind} file."
        )


def _game_of(data: dict[str, Any], shape: type[File], at_table: Game | None) -> Game:
    """The game that the file brings with it, or else the one that it names: its new table's, or one of UMF's."""
    named, written = str(data.get("game")), data.get("game_file")
    if issubclass(shape, CampaignFile) and isinstance(written, str):
        return own_games.draft(written.encode(errors="replace"), "The campaign's own game")
    if at_table and at_table.manifest.id == named:
        return at_table
    if named not in GAMES and at_table:
        raise invalid(f"That character is for the game “{named[:60]}”, and this table plays {at_table.name}.")
    if named not in GAMES:
        raise invalid(f"That file is for the game “{named[:60]}”, which this server doesn't have.")
    return GAMES[named]


def _refusal(error: ValidationError, *within: int | str) -> Refusal:
    first = error.errors(include_url=False, include_input=False)[0]
    message = f"This file can't be used. At {place((*within, *first['loc']))}: {from_validation(error).message}"
    return Refusal(message, 413 if first["type"] == "too_long" else 422)


def _drop_unknown(part: BaseModel, within: str, unknown: dict[str, None]) -> None:
    if part.model_extra:
        if len(unknown) < _MAX_UNKNOWN:
            unknown.update(dict.fromkeys(within + name[:60] for name in islice(part.model_extra, _MAX_UNKNOWN)))
        part.model_extra.clear()
    for name, value in vars(part).items():
        # Most values are plain, and asking pydantic about each is slow.
        if value and not isinstance(value, str | int):
            for one in value if isinstance(value, list) else (value,):
                if isinstance(one, BaseModel):
                    _drop_unknown(one, f"{within}{name}.", unknown)
