import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from umfsite import folders
from umfsite.backups import automatic
from umfsite.backups.restore import has_data, read_manifest, restore
from umfsite.database import schema_lock, sole_use
from umfsite.management.base import OperatorCommand


class Command(OperatorCommand):
    help = "Loads a file from `umf backup` into this server's database, of either kind. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="replace the campaigns that are already here")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        manifest = read_manifest(file)
        with schema_lock(), sole_use("A server is using this database. Stop it, then restore."):
            if has_data():
                if not replace:
                    raise CommandError("This database already has campaigns. Add --replace to overwrite them.")
                self._keep_what_is_here()
            restore(file, manifest)
        if not os.environ.get("UMF_SECRET_KEY"):
            folders.store_secret_key(manifest.secret_key)
        self.stdout.write(f"Restored {sum(manifest.rows.values()):,} rows from {file}.")

    def _keep_what_is_here(self) -> None:
        try:
            self.stdout.write(f"What was here is saved in {automatic.keep('before-restore')}.")
        except CommandError as reason:
            # Going back to an older release has to stay possible.
            self.stdout.write(f"What was here was not saved. {reason}")
