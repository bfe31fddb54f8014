import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.db import DatabaseError

from umfsite import folders
from umfsite.backups import automatic, damaged, pictures
from umfsite.backups.restore import Manifest, has_data, read_manifest, restore
from umfsite.database import is_postgresql, schema_lock, sole_use
from umfsite.management.base import OperatorCommand


class Command(OperatorCommand):
    help = "Loads a file from `umf backup` into this server's database, of either kind. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="replace the campaigns that are already here")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        manifest = read_manifest(file)
        with schema_lock(), sole_use("A server is using this database. Stop it, then restore."):
            if damaged.is_damaged():
                if not replace:
                    raise CommandError("This database is damaged. Add --replace to set it aside and restore.")
                lacking = self._restore_beside_damaged(file, manifest)
            elif not has_data():
                lacking = restore(file, manifest)
            elif not replace:
                raise CommandError("This database already has campaigns. Add --replace to overwrite them.")
            elif self._back_up_what_is_here(file):
                lacking = restore(file, manifest)
            else:
                lacking = self._restore_beside_damaged(file, manifest)
        if not os.environ.get("UMF_SECRET_KEY"):
            folders.store_secret_key(manifest.secret_key)
        self.stdout.write(f"Restored {sum(manifest.rows.values()):,} rows from {file}.")
        if lacking:
            self.stdout.write(
                f"Pictures that are missing or damaged: {len(lacking):,}. An automatic backup keeps them in the folder "
                f"`{pictures.FOLDER}` beside it. Copy that to {file.parent / pictures.FOLDER} and restore again with "
                "--replace, or upload them again."
            )
            for line in pictures.described(lacking):
                self.stdout.write(f"  {line}")

    def _back_up_what_is_here(self, file: Path) -> bool:
        """False where a value in a SQLite file is garbled, which SQLite's own check doesn't notice."""
        try:
            self.stdout.write(f"What was here is saved in {automatic.keep('before-restore', sparing=file)}.")
        except CommandError as reason:
            # Going back to an older release has to stay possible.
            self.stdout.write(f"What was here was not saved. {reason}")
        except (DatabaseError, ValueError, TypeError):
            if is_postgresql():
                raise
            return False
        return True

    def _restore_beside_damaged(self, file: Path, manifest: Manifest) -> set[str]:
        with damaged.set_aside() as kept:
            lacking = restore(file, manifest)
        self.stdout.write(f"The damaged database is kept as {kept}.")
        return lacking
