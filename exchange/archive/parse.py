"""From bytes to a file that is safe to store, or a refusal that says why not."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeVar, cast

from msgspec import Raw
from pydantic import BaseModel, ValidationError

from exchange.archive import checks, homebrew, json_text
from exchange.archive.format import FORMAT_VERSION, MAX_ENTRIES, MAX_ROWS, CampaignFile, File
from exchange.archive.log import EntryRecord
from rules import library, own_games
from rules.common.refusal import Refusal, from_validation, invalid
from rules.engine.game import Game
from rules.games import GAMES

F = TypeVar("F", bound=File)

MAX_LISTED = 200
MAX_ENTRY_KINDS = 100
_MAX_UNKNOWN = 10_000
_WHERE = {"campaign": "Import it from the home page.", "character": "Import it on a campaign's Files page."}


def read(shape: type[F], sent: bytes, at_table: Game | None = None) -> tuple[F, list[str]]:
    """The file, and a sentence for each thing that was left out of it. Its log is an `UnreadLog`."""
    data, entries = json_text.split(sent, MAX_ENTRIES if shape is CampaignFile else MAX_ROWS)
    _check_heading(data, shape.model_fields["kind"].default)
    game = _game_of(data, shape, at_table)
    try:
        file = shape.model_validate({**data, "game": game.id})
    except ValidationError as error:
        raise _refusal(error) from None
    file._game = game
    unknown: dict[str, None] = {}
    skipped: list[str] = []
    _drop_unknown(file, "", unknown)
    file.homebrew = homebrew.sound(file.homebrew, library.catalogue(file.game), skipped)
    checks.check(file, skipped)
    file.log = cast(list[EntryRecord], UnreadLog(entries, file, unknown, skipped))
    skipped[:0] = [f"The unknown field {place}." for place in unknown]
    if (more := len(skipped) - MAX_LISTED) > 0:
        skipped[MAX_LISTED:] = [f"And {more:,} more."]
    return file, skipped


class UnreadLog:
    """A checked log that stays as JSON, since its records would take fifteen times the room.

    Each pass over it makes the records afresh, so a change to one lasts only for that pass.
    """

    def __init__(self, entries: list[Raw], file: File, unknown: dict[str, None], skipped: list[str]) -> None:
        self._people = {person.id for person in file.people}
        self._entries: list[Raw] = []
        kinds = set()
        for place, raw in enumerate(entries):
            try:
                entry = EntryRecord.model_validate(json_text.entry_value(raw))
            except ValidationError as error:
                raise _refusal(error, "log", place) from None
            _drop_unknown(entry, "log.", unknown)
            kinds.add(entry.kind)
            if entry.roll and entry.roll.band not in GAMES[file.game].manifest.bands:
                continue
            self._entries.append(raw)
            if entry.person and entry.person not in self._people:
                skipped.append(f"A link in the log: its person, {entry.person}, isn't in the file.")
        if len(kinds) > MAX_ENTRY_KINDS:
            raise Refusal(f"A log holds {MAX_ENTRY_KINDS} kinds of entry at most.", 413)
        self._has_unknown = bool(unknown)
        checks.note_lost("a roll from another game", len(entries) - len(self._entries), skipped)

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[EntryRecord]:
        for raw in self._entries:
            entry = EntryRecord.model_validate(json_text.entry_value(raw))
            if self._has_unknown:
                _drop_unknown(entry, "", {})
            if entry.person not in self._people:
                entry.person = None
            yield entry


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
    if shape is CampaignFile and isinstance(written, str):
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
    message = f"This file can't be used. At {checks.place((*within, *first['loc']))}: {from_validation(error).message}"
    return Refusal(message, 413 if first["type"] == "too_long" else 422)


def _drop_unknown(part: BaseModel, place: str, unknown: dict[str, None]) -> None:
    if part.model_extra:
        if len(unknown) < _MAX_UNKNOWN:
            unknown.update(dict.fromkeys(place + name[:60] for name in islice(part.model_extra, _MAX_UNKNOWN)))
        part.model_extra.clear()
    for name, value in vars(part).items():
        # Most values are plain, and asking pydantic about each is slow.
        if value and not isinstance(value, str | int):
            for one in value if isinstance(value, list) else (value,):
                if isinstance(one, BaseModel):
                    _drop_unknown(one, f"{place}{name}.", unknown)
