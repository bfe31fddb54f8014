"""From a game's file to a game that can be played, or to its faults, each with its file and line."""

from collections.abc import Mapping
from typing import Any

from rules.games.own import OwnGame, checks
from rules.packs import loading, yaml_text
from rules.packs.lines import Source
from rules.packs.schema.game_file import GameFile
from rules.packs.schema.pack import GM_SECTIONS
from rules.packs.yaml_text import BadPack

MAX_BYTES = 2_000_000
MAX_FAULTS = 30


def read(version_id: str, written: bytes, name: str) -> OwnGame:
    """The game in the file called `name`, once it has passed every check."""
    if len(written) > MAX_BYTES:
        raise BadPack([f"{name}: A game's file may be {MAX_BYTES // 1_000_000} MB."], 413)
    text, data = parsed(written, name)
    return checked(version_id, text, data, {name: Source(text)})


def parsed(written: bytes, name: str) -> tuple[str, Any]:
    """A YAML file's text and its data."""
    try:
        text = yaml_text.decoded(written)
        return text, yaml_text.load(text)
    except BadPack as bad:
        faults = [f"{name}{', ' if fault.startswith('line ') else ': '}{fault}" for fault in bad.faults]
        raise BadPack(faults, bad.status) from None


def checked(version_id: str, text: str, data: object, sources: Mapping[str, Source]) -> OwnGame:
    """The game that `data` describes. `sources` are the texts that it was read from, by their files' names."""
    try:
        if not (isinstance(data, dict) and "manifest" in data):
            raise BadPack(["This isn't a whole game. One has a line such as “game: lantern”, and a manifest."])
        file = loading.validate_as(GameFile, data)
        game = OwnGame(version_id, text, file)
        if faults := checks.faults(file, game):
            raise BadPack(faults)
    except BadPack as bad:
        raise BadPack(_located(bad.faults, sources), bad.status) from None
    return game


def trusted(version_id: str, text: str) -> OwnGame:
    """A game that was checked when it was stored. A later release's stricter check mustn't shut its campaign."""
    return OwnGame(version_id, text, GameFile.model_validate(yaml_text.load(text)))


def for_players(game: OwnGame) -> str:
    """The file without the GM's prep, and without the comments that might tell of it."""
    return yaml_text.dump({name: part for name, part in yaml_text.load(game.text).items() if name not in GM_SECTIONS})


def _located(faults: list[str], sources: Mapping[str, Source]) -> list[str]:
    found = []
    for fault in faults[:MAX_FAULTS]:
        places = (f"{name}, line {line}" for name, one in sources.items() if (line := one.line_of(fault)))
        found.append(f"{next(places, next(iter(sources)))}: {fault}")
    return found + ([f"And {len(faults) - MAX_FAULTS:,} more."] if len(faults) > MAX_FAULTS else [])
