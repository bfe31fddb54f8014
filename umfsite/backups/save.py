"""A backup is a ZIP: `manifest.json`, a file of JSON lines for each table, and the pictures."""

import json
import zipfile
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from campaigns.jobs.consistent_reads import at_one_instant
from umfsite.backups import pictures, tables
from umfsite.folders import replacing

FORMAT = 1
MANIFEST = "manifest.json"


def member(table: str) -> str:
    return f"tables/{table}.jsonl"


def save(path: Path, *, pictures_beside: bool = False) -> int:
    """Writes every row as it stood at one instant, without holding up writers. Returns the number of rows."""
    with at_one_instant(), replacing(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        migrations = _applied_migrations()
        counts = {}
        for name, table in tables.tables_at(migrations).items():
            apart = pictures.COLUMN if name == pictures.TABLE else ""
            with archive.open(member(name), "w", force_zip64=True) as file:
                counts[name] = sum(1 for line in tables.dump(table, without=apart) if file.write(line)) - 1
            if apart:
                pictures.save_files(table, archive, path.parent if pictures_beside else None)
        manifest = {
            "format": FORMAT,
            "taken": timezone.now().isoformat(),
            "migrations": migrations,
            "rows": counts,
            "secret_key": settings.SECRET_KEY,
        }
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return sum(counts.values())


def _applied_migrations() -> list[tables.Migration]:
    loader = MigrationLoader(connection)
    if not loader.applied_migrations:
        raise CommandError(f"The database {connection.settings_dict['NAME']} is empty, so there is nothing to back up.")
    if not set(loader.applied_migrations) <= set(loader.disk_migrations):
        raise CommandError("The database was last used by a newer release, and only that one can back it up.")
    return sorted(loader.applied_migrations)
