import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from rules.common.words import listed
from rules.engine.building import concepts
from rules.games import GAMES
from rules.games.generic import GenericGame
from rules.games.own import OwnGame, reading
from rules.packs import bundled, checks, loading, official, yaml_text
from rules.packs.catalogue import Catalogue, keyed
from rules.packs.json_schema import json_schema
from rules.packs.lines import Source
from rules.packs.schema.pack import SECTIONS, Pack


class Command(BaseCommand):
    help = "Validates homebrew or a whole game (a YAML file, or a folder of them), naming where each fault is."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, nargs="?")
        parser.add_argument("--schema", action="store_true", help="Print the format's JSON Schema, for an editor.")
        parser.add_argument("--join", action="store_true", help="Print a game's folder as one file, to upload.")

    def handle(self, *args: Any, path: Path | None, schema: bool, join: bool, **options: Any) -> None:
        if schema:
            self.stdout.write(json.dumps(json_schema(), indent=1))
            return
        if path is None:
            raise CommandError("Name a file or a folder, or ask for --schema.")
        try:
            game = _whole_game(path)
            pack = game.rules.packs[0] if game else _homebrew(path)
        except loading.BadPack as error:
            raise CommandError(error.message) from None
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}") from None
        if join:
            if game is None:
                raise CommandError(f"{path} isn't a game that one file can hold.")
            self.stdout.write(game.text)
            return
        count = len(keyed(pack))
        of_game = f" of the game {game.name}" if game else ""
        self.stdout.write(f"{path}: no faults in {count} {'rule' if count == 1 else 'rules'}{of_game}")


def _whole_game(path: Path) -> OwnGame | None:
    """The checked game at `path`, or None if only rules are there."""
    if path.is_dir():
        return _game_in_folder(path) if (path / official.MANIFEST).exists() and not _is_special(path) else None
    with path.open("rb") as opened:
        written = opened.read(yaml_text.MAX_BYTES + 1)
    _, data = reading.parsed(written, str(path))
    return reading.read("", written, str(path)) if isinstance(data, dict) and "manifest" in data else None


def _is_special(folder: Path) -> bool:
    """Whether it is one of UMF's games that does what no single file can: it has Python, or it borrows."""
    game = GAMES.get(folder.resolve().name) if folder.resolve().parent == official.FOLDER else None
    return game is not None and (not isinstance(game, GenericGame) or bool(game.manifest.borrows))


def _game_in_folder(folder: Path) -> OwnGame:
    files = [
        file for file in loading.pack_files(folder) if file.parent != folder or file.name not in official.NOT_PACKS
    ]
    rules = [reading.parsed(file.read_bytes(), str(file)) for file in files]
    packs = [pack for file in files for pack in loading.read_files(file).values()]
    if not packs:
        raise CommandError(f"{folder} holds a manifest, and no rules.")
    manifest_text, manifest = reading.parsed((folder / official.MANIFEST).read_bytes(), official.MANIFEST)
    data = {section: [rule for _, one in rules for rule in one.get(section, ())] for section in SECTIONS}
    sources = {str(folder / official.MANIFEST): Source(manifest_text, under="manifest")}
    sources |= {str(file): Source(text) for file, (text, _) in zip(files, rules, strict=True)}
    whole = {"game": packs[0].game, "manifest": manifest, **{name: found for name, found in data.items() if found}}
    return reading.checked("", yaml_text.dump(whole), whole, sources)


def _homebrew(path: Path) -> Pack:
    if not (files := loading.read_files(path)):
        raise CommandError(f"{path} holds no YAML file.")
    whole = loading.merged(list(files.values()))
    if whole.game not in GAMES:
        choices = f"use {listed(GAMES, 'or')}, or add a manifest"
        raise CommandError(f"{next(iter(files))}: game: there is no game “{whole.game}”; {choices}")
    rules, game = Catalogue(bundled.read([whole.game])[whole.game], whole), GAMES[whole.game]
    if faults := [f"{name}: {one}" for name, pack in files.items() for one in checks.faults(pack, rules, game.stats)]:
        raise CommandError("\n".join(faults))
    if faults := concepts.faults(game, rules, whole.concepts):
        raise CommandError("\n".join(f"{path}: {one}" for one in faults))
    return whole
