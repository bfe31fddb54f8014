from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

from django.core.management.base import CommandError

from umfsite.backups.save import save
from umfsite.management.base import OperatorCommand


class Command(OperatorCommand):
    help = "Saves everything on this server to one file. The server can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}.")
        if file.exists() and not (file.is_file() and (is_zipfile(file) or not file.stat().st_size)):
            raise CommandError(f"{file} exists and is not a backup. Choose another name.")
        self.stdout.write(
            f"Saved {save(file):,} rows to {file}. It holds every secret on this server: keep it private."
        )
