"""A SQLite file that can't be read whole is kept as it is, since a recovery tool may get more out of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import DatabaseError, connection
from django.utils import timezone

from umfsite.database import is_postgresql

# The database, and the two files that SQLite keeps beside it.
_ENDINGS = ("-wal", "-shm", "")


def is_damaged() -> bool:
    if is_postgresql():
        return False
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check(1)")
            return bool(cursor.fetchone()[0] != "ok")
    except (DatabaseError, UnicodeDecodeError) as error:
        # A file that is locked, or on a disk that has gone, may be sound.
        if getattr(error.__cause__, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN")):
            raise
        return True


@contextmanager
def set_aside() -> Iterator[Path]:
    """Rename the database so that an empty one takes its place, and put it back if the block fails."""
    connection.close()
    database = Path(connection.settings_dict["NAME"]).resolve()
    aside = database.with_name(f"damaged-{timezone.now():%Y-%m-%d-%H%M%S}-{database.name}")
    _move(database, aside)
    try:
        yield aside
    except BaseException:
        connection.close()
        for ending in _ENDINGS:
            Path(f"{database}{ending}").unlink(missing_ok=True)
        _move(aside, database)
        raise


def _move(old: Path, new: Path) -> None:
    for ending in _ENDINGS:
        if (file := Path(f"{old}{ending}")).exists():
            file.replace(f"{new}{ending}")
