from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from rules.engine import packs
from rules.engine.catalogue import Catalogue


class Command(BaseCommand):
    help = "Validates a rule pack (a YAML file, or a folder of them), naming the file and field of each fault."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path)

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        try:
            files = packs.read_files(path)
        except packs.BadPack as error:
            raise CommandError(error.message) from None
        if not files:
            raise CommandError(f"{path} holds no YAML file.")
        whole = packs.merged(list(files.values()))
        official = list(packs.read_files(settings.RULE_PACKS / whole.game).values())
        rules = Catalogue(packs.merged(official), whole)
        if faults := [f"{name}: {fault}" for name, pack in files.items() for fault in packs.faults_in(pack, rules)]:
            raise CommandError("\n".join(faults))
        self.stdout.write(f"{path}: no faults in {len(whole.moves)} moves")
