from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from rules.common.words import listed
from rules.engine.character import concepts
from rules.games import GAMES
from rules.packs import bundled, checks, loading
from rules.packs.catalogue import Catalogue
from rules.packs.schema.pack import SECTIONS


class Command(BaseCommand):
    help = "Validates a rule pack (a YAML file, or a folder of them), naming the file and field of each fault."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path)

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        try:
            files = loading.read_files(path)
        except loading.BadPack as error:
            raise CommandError(error.message) from None
        if not files:
            raise CommandError(f"{path} holds no YAML file.")
        whole = loading.merged(list(files.values()))
        if whole.game not in GAMES:
            raise CommandError(f"{next(iter(files))}: game: there is no game “{whole.game}”; use {listed(GAMES, 'or')}")
        rules = Catalogue(bundled.read([whole.game])[whole.game], whole)
        stats = GAMES[whole.game].stats
        if faults := [f"{name}: {one}" for name, pack in files.items() for one in checks.faults(pack, rules, stats)]:
            raise CommandError("\n".join(faults))
        if faults := concepts.faults(GAMES[whole.game], rules, whole.concepts):
            raise CommandError("\n".join(f"{path}: {one}" for one in faults))
        count = sum(len(getattr(whole, section)) for section in SECTIONS)
        self.stdout.write(f"{path}: no faults in {count} {'rule' if count == 1 else 'rules'}")
