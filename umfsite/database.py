"""Locks and checks that differ between SQLite and PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path

from django.core.management.base import CommandError
from django.db import connection

from umfsite.folders import locked


class Lock(IntEnum):
    """PostgreSQL advisory locks. The high bytes spell "umf"."""

    SCHEMA = 0x756D6601
    MAINTENANCE = 0x756D6602
    SERVING = 0x756D6603


def is_postgresql() -> bool:
    return connection.vendor == "postgresql"


def advisory(function: str, lock: Lock) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_{function}(%s)", [lock.value])
        return cursor.fetchone()[0] is not False


@contextmanager
def schema_lock() -> Iterator[None]:
    """Lets one of several PostgreSQL servers migrate and seed at a time. SQLite has only one: see `sole_use`."""
    if is_postgresql():
        advisory("advisory_lock", Lock.SCHEMA)
    try:
        yield
    finally:
        # Closing releases the lock even where the work failed or the connection broke.
        connection.close()


@contextmanager
def sole_use(refusal: str) -> Iterator[None]:
    """Refuses while a server is running on this database."""
    if is_postgresql():
        if not advisory("try_advisory_lock", Lock.SERVING):
            raise CommandError(refusal)
        yield
    else:
        with locked(Path(f"{connection.settings_dict['NAME']}.lock"), wait=False) as alone:
            if not alone:
                raise CommandError(refusal)
            yield


def describe_fault(error: Exception) -> str:
    """One line naming the database, without its password, and what went wrong."""
    config = connection.settings_dict
    place = f" at {config['HOST'] or 'localhost'}:{config['PORT'] or 5432}" if is_postgresql() else ""
    reason = str(error).strip().partition("\n")[0]
    return f"Can't use the database {config['NAME']}{place}: {reason}"
