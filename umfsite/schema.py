"""Brings the database up to this release."""

import logging

from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from rules.seeding import seed
from umfsite.backups import automatic
from umfsite.database import is_postgresql, schema_lock
from umfsite.shrinking import make_shrinkable

log = logging.getLogger("umf")


def upgrade() -> None:
    with schema_lock():
        executor = MigrationExecutor(connection)
        _refuse_newer(executor.loader)
        targets = executor.loader.graph.leaf_nodes()
        if executor.migration_plan(targets):
            if not executor.loader.applied_migrations:
                log.info("Setting up the database, the rules and the fonts. Later starts are quicker")
            elif not is_postgresql():
                log.info("Upgrading the database, after a backup to %s", automatic.keep("before-upgrade"))
            executor.migrate(targets)
        seed()
        make_shrinkable()


def check_up_to_date() -> None:
    """For a command that may run beside a server, and so mustn't migrate."""
    executor = MigrationExecutor(connection)
    _refuse_newer(executor.loader)
    if not executor.loader.applied_migrations:
        raise CommandError("This database is empty. Use the UMF_DATA_DIR or DATABASE_URL that the server uses.")
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("The database is from an older release. Run `umf serve` once, which upgrades it.")


def _refuse_newer(loader: MigrationLoader) -> None:
    if unknown := set(loader.applied_migrations) - set(loader.disk_migrations):
        app, name = min(unknown)
        raise CommandError(
            f"The database was last used by a newer release (it has {app}.{name}). "
            "Install that release, or restore a backup from before it."
        )
