"""Giving the room of deleted rows back to the disk, while the tables play on."""

import logging
import time
from contextlib import suppress
from pathlib import Path

from django.db import DatabaseError, connection

from campaigns.jobs.batches import in_batches
from campaigns.quota import has_room_to_copy
from rules.common.sizes import MB, size_text
from umfsite.database import is_postgresql

log = logging.getLogger("umf")

_INCREMENTAL = 2
_PAGES_AT_ONCE = 64
# Less than this would soon be used again.
_WORTH_GIVING_BACK = 16 * MB
_CHECKPOINT_TRIES = 50


def make_shrinkable() -> None:
    """Have a SQLite file keep track of its free pages. That rewrites it once, so it is done before serving."""
    if not is_postgresql() and _pragma("auto_vacuum") != _INCREMENTAL:
        _rewrite()


def give_back_if_much() -> None:
    """Shrink SQLite's file if much of it is free. PostgreSQL's own autovacuum does the same."""
    if not is_postgresql() and _pragma("auto_vacuum") == _INCREMENTAL and _free_bytes() >= _WORTH_GIVING_BACK:
        give_back()


def give_back() -> None:
    if is_postgresql():
        connection.cursor().execute("VACUUM")
    elif _pragma("auto_vacuum") != _INCREMENTAL:
        _rewrite()
    else:
        in_batches(range(0, _pragma("freelist_count"), _PAGES_AT_ONCE), _free_pages, heavy=True)
        _empty_write_ahead_log()


def _free_pages(steps: list[int]) -> None:
    with connection.cursor() as cursor:
        # Python stops a statement that returns no columns at its first step, which frees one page.
        for _ in range(_PAGES_AT_ONCE * len(steps)):
            cursor.execute("PRAGMA incremental_vacuum(1)").fetchall()


def _rewrite() -> None:
    used = used_bytes()
    # What is in use is copied, and then written back through the write-ahead log.
    if not has_room_to_copy(2 * used, Path(connection.settings_dict["NAME"]).parent):
        log.warning("The database file can't shrink until its disk has %s to spare.", size_text(2 * used))
        return
    if used >= _WORTH_GIVING_BACK:
        log.info("Rewriting the database file once, so that it can shrink. It holds %s.", size_text(used))
    try:
        _pragma(f"auto_vacuum = {_INCREMENTAL}")
        connection.cursor().execute("VACUUM")
        _empty_write_ahead_log()
    except DatabaseError as error:
        log.warning("The database file can't be made to shrink yet: %s", error)
        # Half a copy in the log would keep the disk full.
        with suppress(DatabaseError):
            _empty_write_ahead_log()


def _empty_write_ahead_log() -> None:
    """Writers wait for as long as this waits for readers, so it tries often and briefly. The file shrinks only now."""
    patience = _pragma("busy_timeout")
    _pragma("busy_timeout = 50")
    try:
        for _ in range(_CHECKPOINT_TRIES):
            _pragma("wal_checkpoint(PASSIVE)")
            if not _pragma("wal_checkpoint(TRUNCATE)"):
                return
            time.sleep(0.2)
    finally:
        _pragma(f"busy_timeout = {patience}")


def used_bytes() -> int:
    """The size of a SQLite file, less its free pages."""
    return _pragma("page_count") * _pragma("page_size") - _free_bytes()


def _free_bytes() -> int:
    return _pragma("freelist_count") * _pragma("page_size")


def _pragma(words: str) -> int:
    with connection.cursor() as cursor:
        rows = cursor.execute(f"PRAGMA {words}").fetchall()
    return int(rows[0][0]) if rows else 0
