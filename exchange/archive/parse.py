"""From bytes to a file that is safe to store, or a refusal that says why not."""

import json
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from exchange.archive import checks, homebrew
from exchange.archive.format import FORMAT_VERSION, File
from rules import library
from rules.common.refusal import Refusal, from_validation, invalid
from rules.games import GAMES

F = TypeVar("F", bound=File)

MAX_BYTES = 30 * 2**20
MAX_VALUES = 3_000_000
MAX_LISTED = 200
_WHERE = {"campaign": "Import it from the home page.", "character": "Import it on a campaign's Files page."}


def read(shape: type[F], sent: bytes) -> tuple[F, list[str]]:
    """The file, and a sentence for each thing that was left out of it."""
    data = _parsed(sent)
    _check_heading(data, shape.model_fields["kind"].default)
    try:
        file = shape.model_validate(data)
    except ValidationError as error:
        raise _refusal(error) from None
    unknown: dict[str, None] = {}
    _drop_unknown(file, "", unknown)
    skipped = [f"The unknown field {place}." for place in unknown]
    file.homebrew = homebrew.sound(file.homebrew, library.catalogue(file.game), skipped)
    checks.check(file, skipped)
    if (more := len(skipped) - MAX_LISTED) > 0:
        skipped[MAX_LISTED:] = [f"And {more:,} more."]
    return file, skipped


def _parsed(sent: bytes) -> Any:
    if len(sent) > MAX_BYTES:
        raise Refusal(f"That file is over {MAX_BYTES // 2**20} MB, the most that can be imported.", 413)
    # Counted before parsing, since a value takes far more memory than the bytes that spell it.
    if sum(map(sent.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise Refusal(f"That file holds over {MAX_VALUES:,} values, the most that can be imported.", 413)
    if sent.startswith(b"PK"):
        raise invalid("That is a zip file. Choose the export that ends in .json.")
    try:
        # An editor may have saved it with a byte-order mark, or as UTF-16.
        return from_json(sent.decode(json.detect_encoding(sent)), allow_inf_nan=False)
    except ValueError as error:
        if "recursion" in str(error):
            raise Refusal("That file is nested too deeply to be an export.", 413) from None
        raise invalid(f"That file isn't JSON, or it has been cut short: {str(error)[:200]}.") from None


def _check_heading(data: Any, kind: str) -> None:
    version = data.get("format_version") if isinstance(data, dict) else None
    if type(version) is not int or not 0 < version < 10**9:
        raise invalid("That isn't a UMF export: it has no format_version.")
    if version > FORMAT_VERSION:
        raise invalid(f"That file is in format {version}, and this server reads format {FORMAT_VERSION}. Update UMF.")
    if (found := str(data.get("kind"))) != kind:
        raise invalid(
            f"That file holds a {found}. {_WHERE[found]}" if found in _WHERE else f"That isn't a {kind} file."
        )
    if (game := str(data.get("game"))) not in GAMES:
        raise invalid(f"That file is for the game “{game[:60]}”, which this server doesn't have.")


def _refusal(error: ValidationError) -> Refusal:
    first = error.errors(include_url=False, include_input=False)[0]
    message = f"This file can't be used. At {checks.place(first['loc'])}: {from_validation(error).message}"
    return Refusal(message, 413 if first["type"] == "too_long" else 422)


def _drop_unknown(part: BaseModel, place: str, unknown: dict[str, None]) -> None:
    if part.model_extra:
        unknown.update(dict.fromkeys(place + name[:60] for name in part.model_extra))
        part.model_extra.clear()
    for name, value in vars(part).items():
        for one in value if isinstance(value, list) else (value,):
            if isinstance(one, BaseModel):
                _drop_unknown(one, f"{place}{name}.", unknown)
