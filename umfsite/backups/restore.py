"""Rebuilds the tables as the backup's release had them, fills them, then migrates: all of it or none."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pydantic
from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from umfsite.backups import automatic, pictures, tables
from umfsite.backups.save import FORMAT, MANIFEST, member
from umfsite.database import is_postgresql

_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, StopIteration, ValidationError)


class Manifest(pydantic.BaseModel):
    migrations: list[tables.Migration] = pydantic.Field(min_length=1)
    rows: dict[str, int]
    secret_key: str


def read_manifest(path: Path) -> Manifest:
    newer = f"{path} was made by a newer release. Upgrade, then restore it."
    try:
        with zipfile.ZipFile(path) as archive:
            content = json.loads(archive.read(MANIFEST))
        if content["format"] > FORMAT:
            raise CommandError(newer)
        manifest = Manifest.model_validate(content)
    except (*_UNREADABLE, TypeError) as error:
        raise CommandError(f"{path} is not a file from `umf backup`, or it is damaged.") from error
    if not set(manifest.migrations) <= set(MigrationLoader(None).disk_migrations):
        raise CommandError(newer)
    return manifest


def has_data() -> bool:
    """Whether the database holds anybody's data. The seeded rules don't count."""
    with connection.cursor() as cursor:
        for name in _our_tables():
            if not name.startswith(("rules_", "django_")):
                cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(name)} LIMIT 1")
                if cursor.fetchone():
                    return True
    return False


def restore(path: Path, manifest: Manifest) -> set[str]:
    """Returns the ids of the pictures that were neither in the backup, beside it, nor among this server's backups."""
    try:
        with zipfile.ZipFile(path) as archive, _all_or_nothing():
            _drop_tables()
            MigrationExecutor(connection, _after_each_migration).migrate(_latest(manifest.migrations))
            lacking = _fill(archive, manifest, [path.parent, automatic.folder()])
            executor = MigrationExecutor(connection, _after_each_migration)
            executor.migrate(executor.loader.graph.leaf_nodes())
    except (DataError, IntegrityError) as error:
        reason = str(error).partition("\n")[0]
        raise CommandError(f"The database refused a row in {path}: {reason}. Nothing was changed.") from error
    except _UNREADABLE as error:
        raise CommandError(f"{path} is damaged. Nothing was changed.") from error
    return lacking


def _after_each_migration(event: str, *_: object) -> None:
    """Run the checks that a commit would. PostgreSQL won't alter a table whose changed rows still wait for them.

    This also defers them all again. A foreign key that a migration adds is otherwise checked at once for the rest of
    the transaction, and would refuse a row that is loaded before the one that it points at.
    """
    if event == "apply_success" and is_postgresql():
        connection.check_constraints()


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    # SQLite changes tables inside a transaction only if its foreign keys were turned off beforehand.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def _our_tables() -> list[str]:
    """Our tables, found by name so that a newer release's are included and another program's are left alone."""
    prefixes = tuple(f"{app.label}_" for app in apps.get_app_configs())
    names = connection.introspection.table_names()
    return [name for name in names if name.startswith(prefixes) or name == "django_migrations"]


def _drop_tables() -> None:
    with connection.cursor() as cursor:
        for name in _our_tables():
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)}{' CASCADE' if is_postgresql() else ''}")


def _latest(migrations: list[tables.Migration]) -> list[tables.Migration]:
    """The migrations that no other needs. Naming one that another needs would be read as a request to go back."""
    graph = MigrationLoader(None).graph
    needed = {earlier for key in migrations for earlier in graph.forwards_plan(key)[:-1]}
    return [key for key in migrations if key not in needed]


def _fill(archive: zipfile.ZipFile, manifest: Manifest, folders: list[Path]) -> set[str]:
    found, lacking = tables.tables_at(manifest.migrations), set()
    with connection.cursor() as cursor:
        # A migration may have added rows, which the backup has too.
        for name in found:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
        for name, table in found.items():
            with archive.open(member(name)) as file:
                if name == pictures.TABLE:
                    rows = pictures.listed(iter(file))
                    count, lacking = len(rows), pictures.load_files(table, rows, archive, folders)
                else:
                    count = tables.load(table, iter(file))
                if count != manifest.rows[name]:
                    raise ValueError(f"{name} has lost rows")
        for statement in connection.ops.sequence_reset_sql(no_style(), list(found.values())):
            cursor.execute(statement)
    connection.check_constraints()
    return lacking
