"""Brings the database up to this release."""

import logging

from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from rules.seeding import seed
from umfsite.backups import automatic
from umfsite.database import is_postgresql, schema_lock

log = logging.getLogger("umf")


def upgrade() -> None:
    with schema_lock():
        executor = MigrationExecutor(connection)
        _refuse_newer(executor.loader)
        targets = executor.loader.graph.leaf_nodes()
        if executor.migration_plan(targets):
            if executor.loader.applied_migrations and not is_postgresql():
                log.info("Upgrading the database, after a backup to %s", automatic.keep("before-upgrade"))
            executor.migrate(targets)
        seed()


def _refuse_newer(loader: MigrationLoader) -> None:
    if unknown := set(loader.applied_migrations) - set(loader.disk_migrations):
        app, name = min(unknown)
        raise CommandError(
            f"The database was last used by a newer release (it has {app}.{name}). "
            "Install that release, or restore a backup from before it."
        )
